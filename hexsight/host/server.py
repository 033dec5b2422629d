"""The routes and the socket of `protocol.messages`."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from assistant.errors import BadInput
from assistant.match import Match
from hexsight.host import photo_page
from hexsight.host.camera import Camera
from hexsight.host.door import Device, Door
from hexsight.host.orders import Proposed, Status
from hexsight.host.table import Table
from protocol.codec import Malformed, dumps, loads
from protocol.messages import VERSION, Changed, FromDevice, Hello, Join, Joined, Lobby, Preview, Reply, Whole
from protocol.patches import difference
from protocol.prompts import Note
from protocol.views import View

LARGEST_PHOTO = 64 << 20
WRONG_CODE = "That is not the code on the host's screen."
HEARTBEAT_SECONDS = 20

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    """One socket. It sends from a queue, so that a device that stops reading holds up nobody else."""

    table: Table
    device: Device
    socket: web.WebSocketResponse
    shown: View | None = None
    outbox: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def send(self, message: object) -> None:
        self.outbox.put_nowait(dumps(message))

    def refresh(self) -> None:
        view = self.table.view(self.device)
        if self.shown is None:
            self.send(Whole(view))
        elif patch := difference(self.shown, view):
            self.send(Changed(patch))
        self.shown = view

    async def deliver(self) -> None:
        try:
            while True:
                await self.socket.send_str(await self.outbox.get())
        except ConnectionError:
            return


class Server:
    def __init__(self, name: str, matches: Mapping[str, Match], door: Door) -> None:
        self.name, self.door, self.camera = name, door, Camera(self._hear_camera)
        self.tables = {table_id: Table(table_id, match, self.camera) for table_id, match in matches.items()}
        self._listeners: set[Listener] = set()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=LARGEST_PHOTO)
        application.router.add_get("/games", self._lobby)
        application.router.add_post("/join", self._join)
        application.router.add_get("/files/{hash}", self._file)
        application.router.add_post("/games/{game}/photo", self._photo)
        application.router.add_get("/games/{game}/socket", self._socket)
        application.router.add_get(photo_page.PATH, self._photo_page)
        application.router.add_post(photo_page.PATH, self._photo_from_page)
        application.on_shutdown.append(self._hang_up)
        return application

    def refresh(self, table: Table) -> None:
        for listener in self._listeners:
            if listener.table is table:
                listener.refresh()

    def free_deserted_seats(self) -> list[str]:
        """For the host's own screen: free the seats whose devices are not connected, and name them."""
        freed = []
        for table in self.tables.values():
            present = {listener.device for listener in self._listeners if listener.table is table}
            for seat in [seat for seat, holder in table.seats.holders.items() if holder not in present]:
                table.seats.free(seat)
                freed.append(table.seats.names[seat])
            self.refresh(table)
        return freed

    async def _lobby(self, request: web.Request) -> web.Response:
        listings = tuple(table.listing for table in self.tables.values())
        return web.json_response(text=dumps(Lobby(VERSION, self.door.host_id, self.name, listings)))

    async def _join(self, request: web.Request) -> web.Response:
        try:
            join: Join = loads(await request.read(), Join)
            if await self.door.opens_to(join.code):
                return web.json_response(text=dumps(Joined(self.door.admit(join.device))))
        except (Malformed, BadInput) as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        raise web.HTTPForbidden(text=WRONG_CODE)

    async def _file(self, request: web.Request) -> web.Response:
        self._device(request)
        for table in self.tables.values():
            if found := table.file(request.match_info["hash"]):
                return web.Response(body=found[0], content_type=found[1])
        raise web.HTTPNotFound(text="No view names that file any more.")

    async def _photo(self, request: web.Request) -> web.Response:
        self._device(request)
        try:
            await self.camera.read(self._table(request).id, await request.read())
        except BadInput as error:
            raise web.HTTPUnprocessableEntity(text=str(error)) from error
        return web.Response(status=204)

    async def _photo_page(self, request: web.Request) -> web.Response:
        return self._page(200, request.query.get("code", ""))

    async def _photo_from_page(self, request: web.Request) -> web.Response:
        form = await request.post()
        code, game, photo = str(form.get("code", "")), str(form.get("game", "")), form.get("photo")
        if not await self.door.opens_to(code):
            return self._page(403, "", game, WRONG_CODE)
        if game not in self.tables or not isinstance(photo, web.FileField):
            return self._page(400, code, game, "Pick a game and a photo.")
        try:
            await self.camera.read(game, photo.file.read())
        except BadInput as error:
            return self._page(422, code, game, f"That photo could not be used: {error}")
        return self._page(200, code, game, "The photo has been read. Look at the tablet.")

    def _page(self, status: int, code: str, chosen: str = "", message: str = photo_page.ADVICE) -> web.Response:
        text = photo_page.page((table.listing for table in self.tables.values()), code, chosen, message)
        return web.Response(status=status, text=text, content_type="text/html")

    def _hear_camera(self, report: Proposed | Status) -> None:
        table = self.tables[report.table]
        try:
            if isinstance(report, Status):
                table.proposer.status = report.text
            else:
                table.proposer.hear(report)
        except BadInput as error:
            table.proposer.status = str(error)
        self.refresh(table)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        device, table = self._device(request), self._table(request)
        listener = Listener(table, device, web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS))
        await listener.socket.prepare(request)
        delivering = asyncio.create_task(listener.deliver())
        try:
            async for frame in listener.socket:
                if frame.type is WSMsgType.TEXT:
                    self._hear(listener, frame.data)
        finally:
            self._listeners.discard(listener)
            delivering.cancel()
        return listener.socket

    def _hear(self, listener: Listener, text: str) -> None:
        try:
            message: FromDevice = loads(text, FromDevice)
        except Malformed as error:
            listener.send(_refusal("", f"That message could not be read: {error}"))
            return
        if isinstance(message, Hello):
            self._greet(listener, message)
            return
        try:
            reply = listener.table.answer(listener.device, message)
        except Exception:
            # A fault in one rule must not end the evening: nothing was saved, and undo and corrections still work.
            log.exception("%s could not be carried out", message)
            reply = _refusal(message.id, "Hexsight failed at that, and changed nothing. The host's screen says why.")
        if not isinstance(message, Preview):
            self.refresh(listener.table)
        listener.send(reply)

    def _greet(self, listener: Listener, hello: Hello) -> None:
        if hello.version == VERSION:
            self._listeners.add(listener)
            listener.refresh()
        else:
            listener.send(_refusal("", f"This host speaks version {VERSION} of the protocol, not {hello.version}."))

    async def _hang_up(self, application: web.Application) -> None:
        await asyncio.gather(*(listener.socket.close() for listener in list(self._listeners)))

    def _device(self, request: web.Request) -> Device:
        if device := self.door.device(request.headers.get("Authorization", "").removeprefix("Bearer ")):
            return device
        raise web.HTTPUnauthorized(text="Join with the code on the host's screen first.")

    def _table(self, request: web.Request) -> Table:
        if table := self.tables.get(request.match_info["game"]):
            return table
        raise web.HTTPNotFound(text="This host has no such game.")


def _refusal(message_id: str, text: str) -> Reply:
    return Reply(message_id, refusal=(Note("", text),))

"""The routes of `protocol.messages`."""

from functools import partial
from pathlib import Path

from aiohttp import web

from assistant.errors import BadInput
from hexsight.host import page, photo_page, printing, reporting
from hexsight.host.apart import Errands, apart
from hexsight.host.artworks import Artworks
from hexsight.host.camera import Camera
from hexsight.host.door import Door
from hexsight.host.guard import DEVICE, NOTHING_ELSE, POLICY, Guard
from hexsight.host.lobby import Lobby
from hexsight.host.orders import Proposed, Status
from hexsight.host.picking import CameraPicker
from hexsight.host.sockets import Room, Sockets
from hexsight.host.table import Shared, Table
from hexsight.host.tables import Tables
from hexsight.teaching.rooms import CopyRooms
from protocol import messages
from protocol.codec import Malformed, dumps, loads
from protocol.messages import LOBBY, VERSION, Join, Joined

LARGEST_PHOTO, LARGEST_FILE = 64 << 20, 300 << 20
WRONG_CODE = "That is not the code on the host's screen."
GAME = "/games/{game:[^/]+}"
PUBLIC = ("/", "/page/{name}", "/games", "/join", photo_page.PATH)


class Server:
    def __init__(self, name: str, home: Path, door: Door) -> None:
        self.name, self.door, self.camera = name, door, Camera(self._hear_camera)
        self._sockets, self._guard = Sockets(), Guard(door, PUBLIC)
        self._errands = Errands(self._sockets.refresh_all)
        self.picker = CameraPicker(self.camera, self._errands)
        artworks = Artworks(self._errands)
        self.tables = Tables(home, Shared(self.camera, self.picker, artworks))
        self._copies = CopyRooms(home, artworks, self._sockets.refresh_all)
        self.lobby = Lobby(name, self.tables, lambda table_id: bool(self._sockets.devices_in(self.tables[table_id])))

    def application(self) -> web.Application:
        application = web.Application(client_max_size=LARGEST_PHOTO)
        self._guard.protect(application)
        application.add_routes(
            [
                *page.ROUTES,
                web.get("/games", self._games),
                web.post("/join", self._join),
                web.get("/files/{hash}", self._file),
                web.post(f"{GAME}/photo", self._photo),
                web.post(f"{GAME}/position", self._position),
                web.post(f"{GAME}/letter", self._letter_in),
                web.get(f"{GAME}/letter", self._letter_out),
                web.post(f"{GAME}/upload", self._upload),
                web.get(f"{GAME}/camera", self._camera_picture),
                web.get(f"{GAME}/past/{{revision:[0-9]{{1,9}}}}", self._past),
                web.get(f"{GAME}/report", self._report),
                web.get(f"{GAME}/socket", self._socket),
                web.get(printing.ROUTE, self._print),
                web.get(photo_page.PATH, self._photo_page),
                web.post(photo_page.PATH, self._photo_from_page),
            ]
        )
        application.on_shutdown.append(self._sockets.hang_up)
        return application

    def close(self) -> None:
        self._errands.close()
        self._copies.close()
        self.camera.close()
        self.tables.close()

    def free_deserted_seats(self) -> list[str]:
        """For the host's own screen: free the seats whose devices are not connected, and name them."""
        freed = []
        for table in self.tables.values():
            present = self._sockets.devices_in(table)
            for seat in [seat for seat, holder in table.seats.holders.items() if holder not in present]:
                table.seats.free(seat)
                freed.append(table.seats.names[seat])
            self._sockets.refresh(table)
        return freed

    async def _games(self, request: web.Request) -> web.Response:
        listings = tuple(table.listing for table in self.tables.values())
        return web.json_response(text=dumps(messages.Lobby(VERSION, self.door.host_id, self.name, listings)))

    async def _join(self, request: web.Request) -> web.Response:
        try:
            join: Join = loads(await request.read(), Join)
            if await self.door.opens_to(join.code):
                token = self.door.admit(join.device)
                response = web.json_response(text=dumps(Joined(token)))
                self._guard.remember(response, token)
                return response
        except (Malformed, BadInput) as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        raise web.HTTPForbidden(text=WRONG_CODE)

    async def _file(self, request: web.Request) -> web.Response:
        rooms: list[Room] = [self.lobby, *self.tables.values(), *self._copies.open.values()]
        for room in rooms:
            if found := room.file(request.match_info["hash"]):
                return web.Response(body=found[0], content_type=found[1])
        raise web.HTTPNotFound(text="No view names that file any more.")

    async def _photo(self, request: web.Request) -> web.Response:
        await self._read_photo(request.match_info["game"], await request.read())
        return web.Response(status=204)

    async def _read_photo(self, game: str, photo: bytes) -> None:
        if room := self._copies.find(game):
            room.take_photo(photo)
            self._sockets.refresh(room)
        else:
            await self.camera.read(self._table_called(game).id, photo)

    async def _upload(self, request: web.Request) -> web.Response:
        if (room := self._copies.find(request.match_info["game"])) is None:
            raise web.HTTPNotFound(text="Only a copy that is being taught takes files.")
        return web.Response(text=room.bench.receive(await request.clone(client_max_size=LARGEST_FILE).read()))

    async def _position(self, request: web.Request) -> web.Response:
        device, text, table = request[DEVICE], await request.read(), self._table(request)
        table.take_position(device, text)
        self._sockets.refresh(table)
        return web.Response(status=204)

    async def _letter_in(self, request: web.Request) -> web.Response:
        device, text, table = request[DEVICE], await request.read(), self._table(request)
        table.take_letter(device, text)
        self._sockets.refresh(table)
        return web.Response(status=204)

    async def _letter_out(self, request: web.Request) -> web.Response:
        return web.Response(text=self._table(request).letterbox.text)

    async def _camera_picture(self, request: web.Request) -> web.Response:
        return web.Response(body=await self.camera.peek(self._table(request).id), content_type="image/jpeg")

    async def _past(self, request: web.Request) -> web.Response:
        device, table = request[DEVICE], self._table(request)
        return web.json_response(text=dumps(table.past(device, int(request.match_info["revision"]))))

    async def _report(self, request: web.Request) -> web.Response:
        table = self._table(request)
        file, players = table.match.journal.file, table.seats.players()
        text = await apart(partial(reporting.make_report, file, self.tables.home, players))
        return web.Response(
            text=text, content_type="text/html", headers={POLICY: f"{NOTHING_ELSE}; {reporting.ALLOWED}"}
        )

    async def _print(self, request: web.Request) -> web.Response:
        pdf = await apart(partial(printing.make_pdf, self.tables.home, **request.match_info))
        return web.Response(body=pdf, content_type="application/pdf")

    async def _photo_page(self, request: web.Request) -> web.Response:
        return self._page(200, request.query.get("code", ""))

    async def _photo_from_page(self, request: web.Request) -> web.Response:
        form = await request.post()
        code, game, photo = str(form.get("code", "")), str(form.get("game", "")), form.get("photo")
        if not await self.door.opens_to(code):
            return self._page(403, "", game, WRONG_CODE)
        if game not in (*self.tables, *self._copies.open) or not isinstance(photo, web.FileField):
            return self._page(400, code, game, "Pick a game and a photo.")
        try:
            await self._read_photo(game, photo.file.read())
        except BadInput as error:
            return self._page(422, code, game, f"That photo could not be used: {error}")
        return self._page(200, code, game, "The photo has been read. Look at the tablet.")

    def _page(self, status: int, code: str, chosen: str = "", message: str = photo_page.ADVICE) -> web.Response:
        games, copies = (
            [table.listing for table in self.tables.values()],
            self._copies.listings(self._sockets.devices_in),
        )
        text = photo_page.page(copies, games, code, chosen, message)
        headers = {POLICY: f"{NOTHING_ELSE}; {photo_page.ALLOWED}"}
        return web.Response(status=status, text=text, content_type="text/html", headers=headers)

    def _hear_camera(self, report: Proposed | Status) -> None:
        if (table := self.tables.get(report.table)) is None:
            return  # it has been put away
        if isinstance(report, Status):
            table.proposer.status = report.text
        else:
            table.proposer.hear(report)
        self._sockets.refresh(table)

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        device = request[DEVICE]
        game = request.match_info["game"]
        room = self.lobby if game == LOBBY else self._copies.find(game) or self._table(request)
        return await self._sockets.serve(request, room, device)

    def _table(self, request: web.Request) -> Table:
        return self._table_called(request.match_info["game"])

    def _table_called(self, game: str) -> Table:
        if table := self.tables.get(game):
            return table
        raise web.HTTPNotFound(text="This host has no such game.")

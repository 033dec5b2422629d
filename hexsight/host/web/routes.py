"""The routes of `protocol.messages`."""

import asyncio
from functools import partial
from typing import IO

from aiohttp import web

from assistant.errors import BadInput
from hexsight.host.access.door import WRONG_CODE
from hexsight.host.access.quotas import Quota, TooMany
from hexsight.host.apart import apart
from hexsight.host.games import reporting
from hexsight.host.games.table import Table
from hexsight.host.lobby import printing
from hexsight.host.server import Server
from hexsight.host.web import page, photo_page, uploads
from hexsight.host.web.guard import DEVICE, NOTHING_ELSE, POLICY, Guard
from hexsight.host.web.porter import Porter
from protocol import limits
from protocol.codec import Malformed, dumps, from_a_device
from protocol.messages import LOBBY, VERSION, Join, Joined, Lobby

GAME = "/games/{game:[^/]+}"
PUBLIC = ("/", "/page/{name}", "/games", "/join", photo_page.PATH)


class Routes:
    def __init__(self, server: Server, porter: Porter) -> None:
        self._server, self._guard = server, Guard(server.door, porter, PUBLIC)
        # The photo page's code is inside its upload, so strangers get that far. They do not use up the devices' quota.
        self._uploads, self._forms = (Quota("uploads", limits.MOST_UPLOADS, limits.MOST_UPLOADS_EACH) for _ in range(2))
        self._documents = Quota("reports and PDFs", limits.MOST_DOCUMENTS, limits.MOST_DOCUMENTS)
        self._one_photo_in_memory = asyncio.Lock()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=limits.LARGEST_PHOTO)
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
        application.on_shutdown.append(self._server.sockets.hang_up)
        return application

    async def _games(self, request: web.Request) -> web.Response:
        server, listings = self._server, tuple(table.listing for table in self._server.tables.values())
        return web.json_response(text=dumps(Lobby(VERSION, server.door.host_id, server.name, listings)))

    async def _join(self, request: web.Request) -> web.Response:
        async with uploads.body(request, "That message", limits.LARGEST_MESSAGE) as file:
            try:
                join: Join = from_a_device(file.read(), Join)
            except Malformed as error:
                raise web.HTTPBadRequest(text=str(error)) from error
        if not self._server.door.opens_to(join.code, request.remote or ""):
            raise web.HTTPForbidden(text=WRONG_CODE)
        token = self._server.door.admit(join.device)
        response = web.json_response(text=dumps(Joined(token)))
        self._guard.remember(response, token)
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        server, game = self._server, request.match_info["game"]
        room = server.lobby if game == LOBBY else server.copies.find(game) or self._table_called(game)
        return await server.sockets.serve(request, room, request[DEVICE])

    async def _file(self, request: web.Request) -> web.Response:
        for room in self._server.rooms:
            if found := room.file(request[DEVICE], request.match_info["hash"]):
                return web.Response(body=found[0], content_type=found[1])
        raise web.HTTPNotFound(text="No view of this device's names that file any more.")

    async def _photo(self, request: web.Request) -> web.Response:
        with self._uploads.taken(request[DEVICE]):
            async with uploads.body(request, "That photo", limits.LARGEST_PHOTO) as photo:
                await self._read_photo(request.match_info["game"], photo)
        return web.Response(status=204)

    async def _read_photo(self, game: str, photo: IO[bytes]) -> None:
        if room := self._server.copies.find(game):
            room.take_photo(photo.read())
            self._server.sockets.refresh(room)
        else:
            async with self._one_photo_in_memory:
                await self._server.camera.read(self._table_called(game).id, photo.read())

    async def _upload(self, request: web.Request) -> web.Response:
        if (room := self._server.copies.find(request.match_info["game"])) is None:
            raise web.HTTPNotFound(text="Only a copy that is being taught takes files.")
        return web.Response(text=room.bench.receive(await self._read(request, "That file", limits.LARGEST_FILE)))

    async def _position(self, request: web.Request) -> web.Response:
        text, table = await self._read(request, "That position", limits.LARGEST_TEXT), self._table(request)
        table.take_position(request[DEVICE], text)
        self._server.sockets.refresh(table)
        return web.Response(status=204)

    async def _letter_in(self, request: web.Request) -> web.Response:
        text, table = await self._read(request, "That letter", limits.LARGEST_TEXT), self._table(request)
        table.take_letter(request[DEVICE], text)
        self._server.sockets.refresh(table)
        return web.Response(status=204)

    async def _letter_out(self, request: web.Request) -> web.Response:
        return web.Response(text=self._table(request).letter(request[DEVICE]))

    async def _camera_picture(self, request: web.Request) -> web.Response:
        return web.Response(body=await self._table(request).live_picture(request[DEVICE]), content_type="image/jpeg")

    async def _past(self, request: web.Request) -> web.Response:
        seen = self._table(request).past(request[DEVICE], int(request.match_info["revision"]))
        return web.json_response(text=dumps(seen))

    async def _report(self, request: web.Request) -> web.Response:
        table = self._table(request)
        job = partial(reporting.make_report, table.match.journal.file, self._server.tables.home, table.seats.players())
        with self._documents.taken(request[DEVICE]):
            text = await apart(job)
        headers = {POLICY: f"{NOTHING_ELSE}; {reporting.ALLOWED}"}
        return web.Response(text=text, content_type="text/html", headers=headers)

    async def _print(self, request: web.Request) -> web.Response:
        with self._documents.taken(request[DEVICE]):
            pdf = await apart(partial(printing.make_pdf, self._server.tables.home, **request.match_info))
        return web.Response(body=pdf, content_type="application/pdf")

    async def _photo_page(self, request: web.Request) -> web.Response:
        return self._page(200, request.query.get("code", ""))

    async def _photo_from_page(self, request: web.Request) -> web.Response:
        with self._forms.taken(request.remote):
            async with uploads.photo_form(request) as (fields, photo):
                code, game = fields.get("code", ""), fields.get("game", "")
                try:
                    if not self._server.door.opens_to(code, request.remote or ""):
                        return self._page(403, "", game, WRONG_CODE)
                    if game not in (*self._server.tables, *self._server.copies.open) or not photo:
                        return self._page(400, code, game, "Pick a game and a photo.")
                    await self._read_photo(game, photo)
                except TooMany as error:
                    return self._page(429, "", game, str(error))
                except BadInput as error:
                    return self._page(422, code, game, f"That photo could not be used: {error}")
        return self._page(200, code, game, "The photo has been read. Look at the tablet.")

    def _page(self, status: int, code: str, chosen: str = "", message: str = photo_page.ADVICE) -> web.Response:
        games = [table.listing for table in self._server.tables.values()]
        copies = self._server.copies.listings(self._server.sockets.devices_in)
        text = photo_page.page(copies, games, code, chosen, message)
        headers = {POLICY: f"{NOTHING_ELSE}; {photo_page.ALLOWED}"}
        return web.Response(status=status, text=text, content_type="text/html", headers=headers)

    async def _read(self, request: web.Request, what: str, largest: int) -> bytes:
        with self._uploads.taken(request[DEVICE]):
            async with uploads.body(request, what, largest) as file:
                return file.read()

    def _table(self, request: web.Request) -> Table:
        self._server.pace.count(request[DEVICE].id)
        return self._table_called(request.match_info["game"])

    def _table_called(self, game: str) -> Table:
        if table := self._server.tables.get(game):
            return table
        raise web.HTTPNotFound(text="This host has no such game.")

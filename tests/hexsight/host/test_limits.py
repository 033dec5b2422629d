"""Going past each limit, at one real host that may use 1 GB of memory. The game goes on after each."""

import asyncio
import io
import json
import struct
import zipfile
import zlib
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import aiohttp
import pytest

from assistant.files.catalog import find_scenario
from assistant.match import Match
from protocol import limits
from protocol.client import Connection, Refused
from protocol.codec import dumps
from protocol.messages import Hello, Preview, Sit
from tests.hexsight.host.callers import call, elsewhere, joined, session
from tests.hexsight.host.tables import asynchronous
from tests.support.games import action
from tests.support.hosts import served

resource = pytest.importorskip("resource")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="the cap needs Linux")]

GIGABYTE, MEGABYTE = 10**9, 10**6
COPY = "+copy+yugoslavia"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    home = tmp_path_factory.mktemp("limits")
    with closing(Match.start(home / "game.hexsight", *find_scenario("ossel"), home)) as match:
        match.act("kestrian", action("ready"))
    with served(home / "game.hexsight", home=home) as host:
        resource.prlimit(host.process.pid, resource.RLIMIT_DATA, (GIGABYTE, GIGABYTE))  # its children inherit it
        yield host


@asynccontextmanager
async def another(host):
    async with session(host.address, (await joined(host.address, host.code)).token) as caller:
        yield caller


@asynccontextmanager
async def calling(host):
    """As a device that has joined. A player who was there before must be able to act afterwards."""
    async with Connection(await joined(host.address, host.code), "game") as player:
        await player.sit(["kestrian"])
        try:
            async with another(host) as caller:
                yield caller
            assert not (await player.act(action("correct-score", side="kestrian", amount=1))).refusal
        finally:
            await player.sit([])


async def megabytes(number):
    for _ in range(number):
        yield bytes(MEGABYTE)


@asynchronous
async def test_a_message_that_is_too_deep_is_refused_and_one_too_large_ends_its_socket(host):
    async with calling(host) as caller:
        async with caller.ws_connect("/games/game/socket") as socket:
            for depth in (limits.DEEPEST_MESSAGE + 1, 200_000):
                await socket.send_str("[" * depth + "]" * depth)
                assert "nested more deeply than the limit of 16" in await socket.receive_str()
            await socket.send_str(dumps(Sit("just fits", ())).ljust(limits.LARGEST_MESSAGE))
            assert (await socket.receive_json())["id"] == "just fits"
        for size in (limits.LARGEST_MESSAGE + 2, 50 * MEGABYTE):
            async with caller.ws_connect("/games/game/socket", compress=15) as socket:
                await socket.send_str(" " * size)
                assert (await socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    async with Connection(await joined(host.address, host.code), "game") as device:
        reply = await device.preview(action("move", unit="x" * MEGABYTE))
        assert reply.refusal[0].text == "That is larger than the limit of 0.5 MB."


@pytest.mark.parametrize(
    ("path", "largest"),
    [
        ("/join", "0.5"),
        ("/games/game/position", "10"),
        ("/games/game/letter", "10"),
        ("/games/game/photo", "70"),
        ("/photo", "70"),
        (f"/games/{COPY}/upload", "320"),
    ],
)
@asynchronous
async def test_an_upload_that_is_too_large_is_refused_before_it_is_sent(host, path, largest):
    async with calling(host) as caller:
        status, text = await call(caller, "POST", path, headers={"Content-Length": str(5 * GIGABYTE)})
        assert (status, f"larger than the limit of {largest} MB" in text) == (413, True)


@asynchronous
async def test_uploads_of_no_stated_size_are_cut_off_and_the_largest_file_is_taken(host):
    async with calling(host) as caller, another(host) as other:
        sending = [call(each, "POST", "/games/game/photo", data=megabytes(71)) for each in (caller, other) * 2]
        assert {status for status, _ in await asyncio.gather(*sending)} == {413}
        form = aiohttp.FormData({"code": "x" * MEGABYTE}, default_to_multipart=True)
        assert (await call(other, "POST", "/photo", data=form))[0] == 413
        assert (await call(caller, "POST", f"/games/{COPY}/upload", data=megabytes(320)))[0] == 200
    with pytest.raises(Refused, match="limit of 10 MB"):
        await (await joined(host.address, host.code)).send_position("game", bytes(11 * MEGABYTE))


@asynchronous
async def test_uploads_and_reports_in_hand_are_counted(host):
    async def never_ending():
        yield b"x"
        await asyncio.Event().wait()

    async with calling(host) as caller:
        for method, path, data, most in (
            ("POST", "/games/game/photo", never_ending, limits.MOST_UPLOADS_EACH),
            ("GET", "/games/game/report", bytes, limits.MOST_DOCUMENTS),
        ):
            calls = [asyncio.create_task(call(caller, method, path, data=data())) for _ in range(most + 1)]
            status, text = await next(asyncio.as_completed(calls))
            assert (status, f"limit of {most} " in text) == (429, True)
            for each in calls:
                each.cancel()


def blank_png(side):
    def chunk(kind, content):
        return struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))

    header, rows = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0), zlib.compress(bytes(side * (side // 8 + 1)))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


BUILD_FILE = """<VASSAL.build.GameModule name="Bomb"><VASSAL.build.module.Map><VASSAL.build.module.map.BoardPicker>
<VASSAL.build.module.map.boardPicker.Board image="map.png" name="Map">
<VASSAL.build.module.map.boardPicker.board.HexGrid dx="866" dy="1000" x0="500" y0="500">
<VASSAL.build.module.map.boardPicker.board.mapgrid.HexGridNumbering first="H" hLeading="1" vLeading="1"/>
</VASSAL.build.module.map.boardPicker.board.HexGrid></VASSAL.build.module.map.boardPicker.Board>
</VASSAL.build.module.map.BoardPicker></VASSAL.build.module.Map></VASSAL.build.GameModule>"""


def module(picture):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("buildFile.xml", BUILD_FILE)
        with archive.open("images/map.png", "w") as entry:
            entry.writelines(picture)
    return file.getvalue()


@asynchronous
async def test_a_small_file_that_unpacks_to_gigabytes_is_refused(host, opencv):
    async with calling(host), Connection(await joined(host.address, host.code), COPY) as owner:
        for side in (8_400, 24_000):
            with pytest.raises(Refused, match="larger than 70 megapixels"):
                await owner.host.send_photo("game", blank_png(side))
        await owner.act(action("open/module"))
        for picture, cause in (([blank_png(24_000)], "70 megapixels"), ([bytes(MEGABYTE)] * 501, "the limit is 500")):
            await owner.act(action("read", module=[await owner.host.upload(COPY, module(picture)), "bomb.vmod"]))
            assert cause in repr(await owner.until(lambda view: not view.prompt.progress))


@asynchronous
async def test_a_flood_is_refused_and_the_device_may_go_on_afterwards(host):
    async with calling(host) as caller, caller.ws_connect("/games/game/socket") as socket:
        answers = []
        while "limit of 100 requests a second" not in "".join(answers[-100:]):
            for _ in range(100):
                await socket.send_str(dumps(Preview("flood", action("move"))))
            answers += [await socket.receive_str() for _ in range(100)]
        assert len(answers) > limits.MOST_IN_A_BURST
        await asyncio.sleep(2 / limits.REQUESTS_A_SECOND)
        await socket.send_str(dumps(Sit("calm", ())))
        assert (await socket.receive_json())["refusal"] == []


@asynchronous
async def test_strangers_who_hold_connections_open_make_way_for_the_table(host):
    async def opened(source):
        reader, writer = await asyncio.open_connection(*host.address.split(":"), local_addr=(source, 0))
        stack.callback(writer.close)
        return reader

    async with AsyncExitStack() as stack, calling(host) as caller:
        first, *_, extra = [await opened(elsewhere(0)) for _ in range(limits.MOST_CONNECTIONS_EACH + 1)]
        assert (await extra.read()).endswith(b"This address is at its limit of 100 connections.")
        for number in range(limits.MOST_CONNECTIONS + 100):
            await opened(elsewhere(1 + number % 20))
        with suppress(ConnectionError):
            assert await first.read() == b""
        assert (await call(caller, "GET", "/games/game/past/0"))[0] == 200
        assert len([*Path(f"/proc/{host.process.pid}/fd").iterdir()]) < limits.MOST_CONNECTIONS + 50


@asynchronous
async def test_a_host_that_is_full_of_devices_says_so(host):
    async with calling(host), AsyncExitStack() as stack:
        callers = [await stack.enter_async_context(another(host)) for _ in range(20)]
        sockets = []
        with suppress(aiohttp.ClientError):
            for caller in callers * 30:
                sockets.append(await stack.enter_async_context(caller.ws_connect("/games/game/socket", compress=15)))
        assert limits.MOST_CONNECTIONS - 5 < len(sockets) < limits.MOST_CONNECTIONS
        reader, writer = await asyncio.open_connection(*host.address.split(":"))
        with closing(writer):
            assert (await reader.read()).endswith(b"The host is at its limit of 500 connections.")
        await sockets[-1].send_str(dumps(Hello(1)))
        assert json.loads(await sockets[-1].receive_str())["kind"] == "whole"

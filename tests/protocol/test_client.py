"""The client against a scripted host, which can fail at moments that a real one cannot be made to."""

import asyncio
import contextlib
import functools
import socket
from dataclasses import replace

import pytest
from aiohttp import web

from protocol import calls
from protocol.client import Connection, Host, Refused, Unreachable
from protocol.codec import dumps, loads
from protocol.messages import VERSION, Act, Changed, FromDevice, Hello, Join, Joined, Lobby, Reply, Sit, Whole
from protocol.patches import difference
from protocol.prompts import Action, Form, Prompt
from protocol.views import Seat, View
from tests.support.relay import Relay

START = View(1, "A game", "board", Prompt("Move"), seats=(Seat("red", "Red", "#ff0000"),))


class ScriptedHost:
    """It forgets a device's seats with its socket, as a host that has restarted does."""

    def __init__(self):
        self.version = VERSION
        self.token = "token"
        self.acts_to_drop = 0
        self.heard = []
        self.photos = []
        self.sockets = []

    @contextlib.asynccontextmanager
    async def running(self):
        app = web.Application()
        app.router.add_get("/games", self.lobby)
        app.router.add_post("/join", self.join)
        app.router.add_get("/files/{hash}", self.file)
        app.router.add_post("/games/one/photo", self.photo)
        app.router.add_get("/games/one/socket", self.converse)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        try:
            yield f"127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    def check(self, request):
        if request.headers.get("Authorization") != f"Bearer {self.token}":
            raise web.HTTPUnauthorized(text="join first")

    async def lobby(self, request):
        return web.Response(text=dumps(Lobby(self.version, "id", "Laptop", ())))

    async def join(self, request):
        if loads(await request.read(), Join).code != "1234":
            raise web.HTTPForbidden(text="that is not the code")
        return web.Response(text=dumps(Joined(self.token)))

    async def file(self, request):
        self.check(request)
        return web.Response(text=request.match_info["hash"])

    async def photo(self, request):
        self.check(request)
        self.photos.append(await request.read())
        return web.Response(status=204)

    async def converse(self, request):
        self.check(request)
        link = web.WebSocketResponse()
        await link.prepare(request)
        self.sockets.append(link)
        view = START
        async for frame in link:
            message = loads(frame.data, FromDevice)
            self.heard.append(message)
            if isinstance(message, Hello):
                await link.send_str(dumps(Whole(view)))
            elif isinstance(message, Act) and self.acts_to_drop:
                self.acts_to_drop -= 1
                await link.close()
            else:
                before, view = view, self.after(view, message)
                await link.send_str(dumps(Changed(difference(before, view))))
                await link.send_str(dumps(Reply(message.id, Form("move", "Move"))))
        return link

    def after(self, view, message):
        if isinstance(message, Sit):
            return replace(view, seats=tuple(replace(seat, mine=seat.id in message.seats) for seat in view.seats))
        return replace(view, revision=view.revision + 1) if isinstance(message, Act) else view


def with_host(test):
    async def run():
        script = ScriptedHost()
        async with script.running() as address, asyncio.timeout(30):
            await test(script, Host(address, script.token))

    @functools.wraps(test)
    def wrapper():
        asyncio.run(run())

    del wrapper.__wrapped__  # or pytest takes the arguments for fixtures
    return wrapper


@with_host
async def test_the_code_gives_a_token_that_opens_files_and_photos(script, host):
    host.token = ""
    assert (await host.lobby()).name == "Laptop"
    with pytest.raises(Refused, match=r"^join first$") as refusal:
        await host.file("abc")
    assert refusal.value.status == 401
    with pytest.raises(Refused, match=r"^that is not the code$"):
        await host.join("0000", "Tablet")
    assert await host.join("1234", "Tablet") == "token"
    assert await host.file("abc") == b"abc"
    await host.send_photo("one", b"picture")
    assert script.photos == [b"picture"]


@with_host
async def test_another_version_says_which_end_to_update(script, host):
    script.version = VERSION + 1
    with pytest.raises(Refused, match="update this device"):
        await host.lobby()


@with_host
async def test_a_reply_comes_after_the_change_that_it_made(script, host):
    async with Connection(host, "one") as table:
        assert (await table.preview(Action("move"))).form.label == "Move"
        await table.act(Action("move"))
        assert table.view.revision == 2
    with pytest.raises(Unreachable):
        await table.act(Action("move"))


@with_host
async def test_a_lost_act_is_sent_again_under_its_id_once_the_seat_is_back(script, host):
    seen = []
    async with Connection(host, "one", lambda: seen.append((table.online, table.view.seats[0].mine))) as table:
        await table.sit(["red"])
        script.acts_to_drop = 1
        assert not (await table.act(Action("move"))).refusal
    assert [message.kind for message in script.heard] == ["hello", "sit", "act", "hello", "sit", "act"]
    assert script.heard[2] == script.heard[5]
    assert (False, True) in seen
    assert all(seated for _, seated in seen)


@with_host
async def test_a_host_that_turns_the_device_away_ends_the_waiting(script, host):
    async with Connection(host, "one") as table:
        script.token = "another"
        await script.sockets[0].close()
        with pytest.raises(Refused, match="join first"):
            await table.until(lambda view: view.revision > 1)
        assert table.refused.status == 401
        assert not table.online


@with_host
async def test_an_unknown_game_is_refused_on_entering(script, host):
    with pytest.raises(Refused) as refusal:
        async with Connection(host, "two"):
            pass
    assert refusal.value.status == 404


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_a_proxy_in_the_environment_is_not_used(monkeypatch, closed_port):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "")

    @with_host
    async def visit(script, host):
        await host.lobby()
        async with Connection(host, "one") as table:
            assert table.view == START

    visit()


@pytest.mark.parametrize("address", ["127.0.0.1:{port}", "127.0.0.1:port", "[:{port}", "two words:{port}"])
def test_a_bad_address_is_one_line(address, closed_port):
    host = Host(address.format(port=closed_port))
    with pytest.raises(Unreachable, match=r"^cannot reach [^\n]+: [^\n]+$"):
        asyncio.run(host.lobby())


def cause_at(address):
    with pytest.raises(Unreachable) as failure:
        asyncio.run(Host(address).lobby())
    return failure.value.cause


def test_a_closed_port_and_a_name_that_cannot_be_one_have_their_own_causes(closed_port):
    assert cause_at(f"127.0.0.1:{closed_port}") == "closed"
    assert cause_at(f"{'a' * 64}.invalid:{closed_port}") == "address"


def test_an_unknown_name_has_its_own_cause(monkeypatch):
    # So that no name server is asked.
    monkeypatch.setattr(socket, "getaddrinfo", functools.partial(socket.getaddrinfo, flags=socket.AI_NUMERICHOST))
    assert cause_at("laptop.invalid:81") == "name"


def test_silence_has_its_own_cause():
    with socket.create_server(("127.0.0.1", 0)) as deaf, pytest.raises(Unreachable) as failure:
        asyncio.run(Host(f"127.0.0.1:{deaf.getsockname()[1]}")._request("/games", patience=0.05))
    assert failure.value.cause == "silence"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (b"HTTP/1.0 404 Not Found\r\n\r\nNo such page", "not a Hexsight host"),
        (b"HTTP/1.0 200 OK\r\n\r\n<html>A printer</html>", "not a Hexsight host"),
        (b"220 a mail server\r\n", "not a Hexsight host"),
        (b'HTTP/1.0 200 OK\r\n\r\n{"version": 0, "host_id": "id", "games": "in another shape"}', "update the host"),
    ],
)
def test_another_program_is_told_from_another_version(answer, words):
    async def reply(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async def call():
        async with await asyncio.start_server(reply, "127.0.0.1", 0) as server:
            await Host(f"127.0.0.1:{server.sockets[0].getsockname()[1]}").lobby()

    with pytest.raises((Unreachable, Refused), match=words):
        asyncio.run(call())


@pytest.mark.parametrize("woken", [False, True])
def test_a_link_that_dies_without_closing_is_replaced(monkeypatch, woken):
    monkeypatch.setattr(calls, "PING_SECONDS", 600 if woken else 0.1)

    @with_host
    async def visit(script, host):
        with Relay(host.address) as relay:
            host.address = relay.address
            async with Connection(host, "one") as table:
                await table.sit(["red"])
                relay.go_dead()
                if woken:
                    table.renew()
                assert not (await table.act(Action("move"))).refusal
                assert table.view.seats[0].mine
                assert len(script.sockets) > 1

    visit()

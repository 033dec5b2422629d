"""Who gets in, and who stays in."""

import asyncio
import json
import os
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import pytest

from hexsight.host.access.guesses import Guesses
from hexsight.host.access.quotas import TooMany
from hexsight.host.hosting import hosting
from protocol.client import Connection, Host, Refused
from protocol.codec import dumps
from protocol.limits import FREE_GUESSES, MOST_GUESSERS
from protocol.messages import LOBBY, Act, Hello
from tests.hexsight.host.callers import call, elsewhere, joined, session, spectator, try_code
from tests.hexsight.host.tables import asynchronous, table
from tests.support.games import action
from tests.support.hosts import hexsight, served


@pytest.fixture
def clock(monkeypatch):
    """The door's own, which stands still."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("hexsight.host.access.guesses.time", clock)
    return clock


@asynchronous
async def test_a_browser_gets_in_by_its_cookie_and_no_other_site_can_use_it(home):
    async with table(home) as (hosted, *_), session(address := hosted.addresses[0]) as browser:
        assert hosted.server.invitation().link == f"http://{address}/#code={hosted.code}&game=game"
        assert (await call(browser, "GET", "/games/game/past/0"))[0] == 401
        async with browser.post("/join", json={"code": hosted.code, "device": "phone"}) as answer:
            assert {"HttpOnly", "SameSite=Strict"} <= set(answer.headers["Set-Cookie"].split("; "))
            assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
        for headers, status in (
            ({"Origin": f"http://{address}"}, 200),
            ({"Origin": "http://127.0.0.1:1"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "localhost"}, 200),
            ({"Host": "rebound.example", "Origin": "http://rebound.example"}, 421),
            ({"Host": "127.0.0.1.example"}, 421),
        ):
            assert (await call(browser, "GET", "/games/game/past/0", headers=headers))[0] == status, headers


@asynchronous
async def test_a_guesser_is_refused_at_once_and_holds_up_nobody_else(home, clock):
    async with table(home) as (hosted, first, _), session(hosted.addresses[0], source=elsewhere(0)) as guesser:
        answers = await asyncio.gather(*(try_code(guesser, "wrong") for _ in range(40)))
        statuses = [status for status, _ in answers]
        assert (statuses.count(403), statuses.count(429)) == (FREE_GUESSES, 40 - FREE_GUESSES)
        status, text = await try_code(guesser, hosted.code)
        assert (status, text.startswith("Too many wrong codes. Try again in 1 s")) == (429, True)

        assert (await joined(hosted.addresses[0], hosted.code)).token
        assert not (await first.act(action("end-phase"))).refusal
        hosted.server.usher.change_code()
        assert (await try_code(guesser, hosted.code))[0] == 200


def tries_made(clock, addresses, seconds):
    """By guessers who each try all that they may, at each of these times."""
    tries, guesses = 0, Guesses()
    for clock.now in seconds:
        for address in map(str, range(addresses)):
            with suppress(TooMany):
                while True:
                    guesses.check(address)
                    guesses.wrong(address)
                    tries += 1
    return tries


def test_four_hours_allow_an_address_nineteen_tries_and_more_addresses_do_not_help_for_ever(clock):
    assert tries_made(clock, 1, range(4 * 3600)) == 19
    assert tries_made(clock, 4 * MOST_GUESSERS, [0]) == FREE_GUESSES * (MOST_GUESSERS + 1)


@pytest.mark.slow
@asynchronous
async def test_a_seat_outlasts_a_killed_host_and_nobody_can_slip_into_it(home):
    hexsight("new", "ossel", file := home / "game.hexsight", home=home)
    with served(file, home=home) as first:
        owner = await joined(first.address, first.code, "Ann")
        async with Connection(owner, "game") as device:
            await device.sit(["kestrian"])
        first.process.kill()
    with served(file, home=home) as second:
        async with Connection(await joined(second.address, second.code), "game") as rival:
            assert "Ann holds the Kestrian seat" in (await rival.sit(["kestrian"])).refusal[0].text
            async with Connection(Host(second.address, owner.token), "game") as device:
                assert (device.view.seat, rival.view.seat) == ("kestrian", "")
    assert not any(owner.token.encode() in each.read_bytes() for each in home.rglob("*") if each.is_file())


@asynchronous
async def test_a_revoked_device_is_cut_off_loses_its_seat_and_cannot_walk_back_in(home):
    async with table(home) as (hosted, first, second), spectator(hosted, LOBBY, "laptop") as screen:
        old_code, token = hosted.code, first.host.token
        async with Connection(first.host, LOBBY) as lurking, await first.host.open_socket("game") as silent:
            (field,) = (await screen.preview(action("revoke"))).form.fields
            (option,) = (option for option in field.options if option.label.startswith("kestrian tablet: connected"))
            assert option.label.endswith("Kestrian in game")
            assert not (await screen.act(action("revoke", device=option.value))).refusal
            with suppress(Exception):  # it never said hello, and may not have noticed yet
                await silent.send(dumps(Act("late", first.view.revision, action("end-phase"))))
            await silent.wait_closed()
            for device in (first, lurking):
                with pytest.raises(Refused, match="Join with the code"):
                    await device.until(lambda _: False)
        assert old_code in lurking.view.prompt.text
        assert hosted.code in screen.view.prompt.text
        view = await second.until(lambda view: not view.seats[0].holder)
        assert view.record.phase == "Kestrian Movement Phase"
        with pytest.raises(Refused, match="not the code"):
            await first.host.join(old_code, "again")
    async with hosting([], home, "127.0.0.1", 0) as hosted:
        assert (hosted.server.door.device(token), hosted.server.door.device(second.host.token).name) == (
            None,
            "marenne tablet",
        )


@asynchronous
async def test_only_the_hosts_own_screen_revokes_frees_seats_or_changes_the_code(home):
    async with table(home) as (hosted, first, second), spectator(hosted, LOBBY) as screen:
        code = hosted.code
        async with (
            session(hosted.addresses[0], first.host.token, elsewhere(0)) as phone,
            phone.ws_connect(f"/games/{LOBBY}/socket") as socket,
        ):
            await socket.send_str(dumps(Hello(1)))
            assert "Revoke" not in await socket.receive_str()
            for verb in ("revoke", "new-code", "free-seat"):
                await socket.send_str(dumps(Act(verb, 0, action(verb))))
                assert "not something that this seat can do" in await socket.receive_str()
        assert hosted.code == code
        await screen.act(action("new-code"))
        assert hosted.code != code

        await second.sit([])
        async with spectator(hosted, name="flat battery") as lost:
            await lost.sit(["marenne"])
        while not (options := (await screen.preview(action("free-seat"))).form.fields[0].options):
            await asyncio.sleep(0.02)
        assert [option.label for option in options] == ["Marenne in game, held by flat battery"]
        await screen.act(action("free-seat", seat=options[0].value))
        assert not (await second.sit(["marenne"])).refusal
        await screen.act(action("new-code", others="revoke"))
        assert [device.name for device in hosted.server.door.devices.values()] == ["TV"]


@pytest.mark.slow
@asynchronous
async def test_the_terminal_lists_revokes_and_frees_and_obeys_no_name(home):
    keys, terminal = pytest.importorskip("pty").openpty()
    with os.fdopen(keys, "wb", 0) as keyboard, os.fdopen(terminal) as stdin, served(home=home, stdin=stdin) as host:

        def answer(typed, start):
            keyboard.write(typed)
            return next(line.strip() for line in host.process.stdout if line.strip().startswith(start))

        await joined(host.address, host.code, "\x1b[2JEve\r\nJoin code: 1")
        assert answer(b"\xff\n Free \n", "Freed") == "Freed: none"
        assert answer(b"devices\n", "1 ").startswith("1  \ufffd[2JEve Join code: 1: not connected; joined ")
        assert answer(b"revoke 2\n", "There is no device 2")
        assert host.code not in answer(b"revoke 1\n", "Join code:")
        assert answer(b"devices\n", "No device has joined")


@asynchronous
async def test_two_hosts_on_one_data_folder_keep_their_own_devices_and_games_in_any_order_of_starting(home):
    async def started(stack, port):
        return await stack.enter_async_context(hosting([], home, "127.0.0.1", port, name="laptop"))

    hosts = {}
    async with AsyncExitStack() as stack:
        ports = [int((await started(stack, 0)).addresses[0].partition(":")[2]) for _ in range(2)]
    async with AsyncExitStack() as stack:
        for name, port in zip(("one", "two"), ports, strict=True):
            hosted = await started(stack, port)
            hosts[name] = await joined(hosted.addresses[0], hosted.code)
            async with Connection(hosts[name], LOBBY) as lobby:
                await lobby.act(action("start", name=name))
        lobbies = [await host.lobby() for host in hosts.values()]
        assert lobbies[0].host_id != lobbies[1].host_id
        with pytest.raises(Refused, match="Join with the code"):
            await Host(hosts["two"].address, hosts["one"].token).past("two", 0)
    async with AsyncExitStack() as stack:
        for port in reversed(ports):
            await started(stack, port)
        assert [await host.lobby() for host in hosts.values()] == lobbies
        assert [(await host.past(name, 0)).revision for name, host in hosts.items()] == [0, 0]


@asynchronous
async def test_a_stranger_learns_only_which_games_there_are(home):
    async with table(home) as (hosted, *_), session(hosted.addresses[0]) as stranger:
        listing = json.loads((await call(stranger, "GET", "/games"))[1])
        assert listing.keys() == {"version", "host_id", "name", "games"}
        assert listing["games"][0].keys() == {"id", "name", "game", "scenario", "turn", "turns"}

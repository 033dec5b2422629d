"""Starting, resuming and printing, through a real host's lobby."""

import asyncio
import json
import os
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from assistant.engine.options import ON
from assistant.engine.rules import rules_for
from assistant.files.catalog import find_game, game_ids
from assistant.match import Match
from hexsight.host.games.shelf import file_stem
from hexsight.host.hosting import hosting
from protocol.client import Connection, Host, Refused
from protocol.codec import dumps
from protocol.messages import LOBBY, Act, Download, Hello
from tests.hexsight.host.tables import asynchronous
from tests.support.games import action
from tests.support.hosts import hexsight


@asynccontextmanager
async def lobby(home):
    async with hosting([], home, "127.0.0.1", 0, code="135790", name=home.name) as hosted:
        host = Host(hosted.addresses[0])
        await host.join(hosted.code, "tablet")
        async with Connection(host, LOBBY) as device:
            yield device


async def listed(device):
    return [game.id for game in (await device.host.lobby()).games]


async def fields(device, verb, picks):
    return {field.name: field for field in (await device.preview(action(verb, picks=picks))).form.fields}


async def goes_to(device, act):
    async with await device.host.open_socket(LOBBY) as socket:
        await socket.send(dumps(Hello(1)))
        await socket.send(dumps(act))
        while (message := json.loads(await socket.recv()))["kind"] != "reply":
            pass
    return message["goto"]


@asynchronous
async def test_a_game_starts_with_its_rulings_and_the_lobby_invites_other_devices(home):
    async with lobby(home) as device:
        view = device.view
        assert (view.board, view.seats) == ("", ())
        assert f"{device.host.address}, with the code 135790" in view.prompt.text
        assert (await device.host.file(view.prompt.picture)).startswith(b"\xff\xd8")
        assert (await device.sit(["soviet"])).refusal
        assert "cannot be picked" in (await device.act(action("start", game="chess"))).refusal[0].text

        picks = {"game": "yugoslavia", "name": "Friday / <b>"}
        assert "ruling-1" not in await fields(device, "start", picks)
        picks["rulings"] = "changed"
        picks["ruling-1"] = (await fields(device, "start", picks))["ruling-1"].options[0].value
        assert "ruling-2" in await fields(device, "start", picks)
        assert (await device.act(action("start", picks=picks))).goto == "friday-b"
        async with Connection(device.host, "friday-b") as game:
            assert len(game.view.record.sections[-1].entries) == 1

        for verb in ("first-game", "first-game", "quick-combat"):
            goto = (await device.act(action(verb))).goto
        async with Connection(device.host, goto) as game:
            assert (game.view.board, len(game.view.seats)) == ("", 2)
        assert await listed(device) == ["friday-b", "first-game", "first-game-2", "ossel-quick-combat"]


@asynchronous
async def test_a_device_that_waits_in_the_lobby_is_offered_the_game_that_another_starts(home):
    def labels(view):
        return [form.label for form in view.prompt.forms]

    async with lobby(home) as waiting, Connection(waiting.host, LOBBY) as starting:
        assert "Join a game" not in labels(waiting.view)
        first, newest = [(await starting.act(action(verb))).goto for verb in ("first-game", "start")]
        await waiting.until(lambda view: "Join a game" in labels(view))
        offered = (await fields(waiting, "join", {}))["table"].options
        assert [option.label for option in offered] == ["Ossel Bridges At Dawn", "First game"]
        assert (await waiting.act(action("join"))).goto == newest
        assert (await waiting.act(action("join", table=first))).goto == first
        assert (await waiting.act(action("join", table="chess"))).refusal


@asynchronous
async def test_open_games_outlast_a_restart_and_a_repeated_start_acts_once(home):
    start = Act("once", 0, action("first-game"))
    async with lobby(home) as device:
        assert [await goes_to(device, start) for _ in range(2)] == ["first-game"] * 2
        for name in ("done", "lost"):
            await device.act(action("start", name=name))
        async with Connection(device.host, "first-game"):
            assert (await device.act(action("put-away", open="first-game"))).refusal
        await device.act(action("put-away", open="done"))
    (home / "games" / "lost.hexsight").unlink()
    async with lobby(home) as device:
        assert await goes_to(device, start) == "first-game"
        assert await listed(device) == ["first-game"]
        assert [(await device.act(action("resume", file="done.hexsight"))).goto for _ in range(2)] == ["done"] * 2
        assert await listed(device) == ["first-game", "done"]


@asynchronous
async def test_a_second_host_is_refused_a_game_until_the_first_puts_it_away(home):
    async with lobby(home) as first:
        await first.act(action("start", name="ours"))
        done = await asyncio.to_thread(
            hexsight, "serve", home / "games" / "ours.hexsight", "--bind", "127.0.0.1", "--port", 0, home=home
        )
        assert (done.returncode, "another host has this game open" in done.stderr) == (2, True)
        async with lobby(home) as second:
            assert "another host" in (await second.act(action("resume"))).refusal[0].text
            await first.act(action("put-away", open="ours"))
            assert (await second.act(action("resume"))).goto == "ours"


@asynchronous
async def test_every_scenario_is_offered_and_starts_with_its_options_and_as_quick_combat(home):
    async with lobby(home) as device:
        offered = [option.value for option in (await fields(device, "start", {}))["game"].options]
        assert sorted(offered) == game_ids()
        for game in map(find_game, offered):
            picks = {"game": game.id, f"{game.id}-scenario": game.scenarios[-1].id}
            form = await fields(device, "start", picks)
            assert len(form[f"{game.id}-scenario"].options) == len(game.scenarios)
            options = [one.id for one in rules_for(game, game.scenarios[-1]).switches if not one.is_usually_on]
            assert set(options) <= form.keys()
            for verb, turned_on in (("start", options), ("quick-combat", [])):
                goto = (await device.act(action(verb, picks=picks | dict.fromkeys(turned_on, ON)))).goto
                with closing(Match.open(home / "games" / f"{goto}.hexsight", home)) as match:
                    state = match.position.state
                    assert (match.position.scenario.id, state.is_quick) == (game.scenarios[-1].id, verb != "start")
                    assert [name for name, is_on in state.switches.items() if is_on] == turned_on


@asynchronous
async def test_a_damaged_or_newer_file_is_listed_with_its_cause(home):
    async with lobby(home) as device:
        await device.act(action("start", name="good"))
        good, torn, newer = (home / "games" / f"{name}.hexsight" for name in ("good", "torn", "newer"))
        torn.write_bytes(good.read_bytes()[:5000])
        newer.write_bytes(good.read_bytes())
        with closing(sqlite3.connect(newer)) as database:
            database.execute("PRAGMA user_version = 99")
        for day, file in enumerate((newer, good, torn), 1):
            os.utime(file, (0, (day + 0.5) * 86400))
        labels = [option.label for option in (await fields(device, "resume", {}))["file"].options]
        assert [label.split(":")[0] for label in labels] == ["torn", "good", "newer"]
        for label, words in zip(labels, ("damaged", "Bridges at Dawn", "newer Hexsight"), strict=True):
            assert words in label
            assert "Jan 1970" in label
        assert "damaged" in (await device.act(action("resume", file=torn.name))).refusal[0].text
        assert (await device.act(action("resume", file="../games/good.hexsight"))).refusal


@asynchronous
async def test_sheets_to_print_are_downloaded(home, opencv):
    async with lobby(home) as device:
        sheets = (await fields(device, "print", {"game": "dmz"}))["dmz-sheets"]
        assert [option.value for option in sheets.options] == ["markers", "tags"]
        download = (await device.act(action("print", paper="letter"))).download
        assert download.name == "ossel-bridges-at-dawn-kit.pdf"
        assert (await device.host.download(download)).startswith(b"%PDF")
        with pytest.raises(Refused, match="unknown paper"):
            await device.host.download(Download("", download.path + "s"))


@pytest.mark.parametrize(
    ("name", "stem"),
    [("CON", "con-game"), ("nul.txt", "nul-txt"), ("end. ", "end"), ("../a:b", "a-b"), ("?", "game"), ("Żory", "żory")],
)
def test_a_name_makes_a_file_on_any_system(name, stem):
    assert file_stem(name) == stem

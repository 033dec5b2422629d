"""Rendered photos and video, through the real vision process, to the game."""

import multiprocessing
from random import Random

import aiohttp
import pytest

from assistant.files.catalog import find_game
from hexsight.sample import sample_picture
from protocol.client import Refused
from tests.hexsight.host.tables import asynchronous, press, resumed, table
from tests.support.games import action, position, position_text
from tests.support.hosts import hexsight
from tests.support.video import Video
from vision.live.capture import ENDED

OSSEL = find_game("ossel")


def places(view):
    return {name: counter.hex for name, counter in view.counters.items() if counter.hex}


def photo(view, scenario=None, turned=None, **moved):
    faces = {name: counter.face for name, counter in view.counters.items()} | (turned or {})
    counters = [(faces[name], label) for name, label in (places(view) | moved).items() if label]
    return sample_picture(OSSEL, counters, scenario=scenario)


def notes(view):
    return [note.text for notice in view.notices for note in notice.notes]


@asynchronous
async def test_a_photo_proposes_moves_and_changes_nothing_until_they_are_accepted(home):
    async with table(home) as (_, first, second):
        with pytest.raises(Refused):
            await first.host.send_photo("game", b"not a picture")
        await second.host.send_photo("game", photo(first.view, u8="1203", u7="0605", u9=""))
        proposal, doubt = (await first.until(lambda view: view.notices)).notices
        assert [note.case for note in proposal.notes] == ["5.11", ""]
        assert (await first.host.file(doubt.picture)).startswith(b"\xff\xd8")
        assert first.view.counters["u8"].hex == "1304"

        assert (await second.act(action("accept-photo"))).refusal
        assert "nobody has accepted" in (await first.act(action("end-phase"))).refusal[0].text
        await first.act(action("accept-photo"))
        assert (first.view.counters["u8"].hex, first.view.counters["u7"].hex) == ("1203", "0705")
        await first.act(action("undo"))
        assert first.view.counters["u8"].hex == "1304"

        choice = proposal.forms[2]
        await first.until(lambda view: view.notices[0].forms[2:3] == (choice,))
        assert choice.fields[0].value == ("u8",)
        assert (await first.preview(action(choice.verb, moves="u7"))).form.submit == "Accept 1 anyway"
        await press(first, "Choose", moves="u7")
        assert (first.view.counters["u8"].hex, first.view.counters["u7"].hex) == ("1304", "0605")
        assert any("overrode a rule" in line.text for line in first.view.log)

        await first.act(action(next(form.verb for form in doubt.forms if "eliminated" in form.label)))
        assert first.view.counters["u9"].box == "Eliminated"


def titled(title):
    return lambda view: view.notices and view.notices[0].title == title


@pytest.mark.slow
@asynchronous
async def test_a_scan_on_resuming_lists_corrections_and_players_catch_up_from_a_photo(home):
    async with table(home):
        pass
    async with resumed(home) as (_, first, second):
        await first.host.send_photo("game", photo(first.view, u8="1203"))
        view = await second.until(titled("The photo shows 1 difference"))
        assert notes(view) == ["Kestrian armor U-12: 1304 to 1203"]
        assert (await first.act(action("accept-photo"))).refusal
        await first.host.send_photo("game", photo(first.view))
        await first.until(titled("The table agrees with the game"))
        await first.host.send_photo("game", photo(first.view, u8="1203"))
        await first.until(titled("The photo shows 1 move"))
        await press(first, "Discard")

        await press(second, "Catch up: take the position")
        before, turned, moved = first.view, {"u8": "kestrian-armor-6-3-12"}, {"u8": "0303", "u7": "0605", "u9": ""}
        await second.host.send_photo("game", photo(before, turned=turned, **moved))
        await second.until(titled("The photo shows 3 differences"))
        await press(second, "Correct the game")
        await press(second, "It was eliminated")
        view = await second.until(titled("The table agrees with the game"))
        on_map = {counter.hex: counter for counter in view.counters.values() if counter.hex}
        assert on_map.keys() == {*(places(before) | moved).values()} - {""}
        assert (on_map["0303"].face, on_map["0303"].badges) == (turned["u8"], ())
        assert [line.text.split(":")[0] for line in view.log[-3:]] == ["Corrected by hand"] * 3
        await press(second, "Catch up: set the turn", turn=3, phase="marenne/movement")
        assert (second.view.record.turn, second.view.record.phase) == (3, "Marenne Movement Phase")


@asynchronous
async def test_a_game_under_way_starts_from_a_position_file(home):
    text = position_text("tank kestrian armor 6-3-12 0902\nfoe marenne infantry U-8 0305", "ossel", board="")
    async with table(home) as (_, first, _):
        with pytest.raises(Refused):
            await first.host.send_position("game", b"\xff not a position")
        await first.host.send_position("game", text.encode())
        view = await first.until(lambda view: view.record.turn == 3)
        assert sorted(places(view).values()) == ["0305", "0902"]


@pytest.mark.slow
@asynchronous
async def test_a_phone_sends_a_photo_from_the_page_even_after_vision_has_crashed(home):
    async with table(home) as (hosted, first, _), aiohttp.ClientSession() as phone:
        address = f"http://{hosted.addresses[0]}/photo"

        async def send(code, picture):
            form = aiohttp.FormData({"code": code, "game": "game"})
            form.add_field("photo", picture, filename="photo.jpg")
            async with phone.post(address, data=form) as answer:
                return answer.status, await answer.text()

        async with phone.get(address, params={"code": '"><b>'}) as answer:
            assert 'value="&quot;&gt;&lt;b&gt;"' in await answer.text()
        assert (await send("0", b"x"))[0] == 403
        status, page = await send(hosted.code, b"x")
        assert (status, "could not be used" in page) == (422, True)

        (vision,) = multiprocessing.active_children()
        vision.kill()
        picture = photo(first.view, u8="1203")
        status, page = await send(hosted.code, picture)
        if "crashed" in page:  # it was sent before the host had heard of the crash
            status, page = await send(hosted.code, picture)
        assert status == 200
        assert notes(await first.until(notes)) == ["Kestrian armor U-12: 1304 to 1203"]


@asynchronous
async def test_a_photo_of_a_map_that_was_never_calibrated_says_what_to_do(home):
    async with table(home, "yugoslavia") as (_, first, _):
        with pytest.raises(Refused, match="hexsight calibrate"):
            await first.host.send_photo("game", sample_picture(OSSEL, []))


@pytest.mark.parametrize(
    ("game", "source", "cause"), [("ossel", "gone.mp4", "no such file"), ("yugoslavia", ".", "calibrate")]
)
def test_a_camera_that_can_never_work_is_refused(home, game, source, cause):
    hexsight("new", game, home / "game", home=home)
    done = hexsight("serve", home / "game", "--bind", "127.0.0.1", "--port", 0, "--camera", source, home=home)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr


TURN = """
    tank kestrian armor U-12 1304
    twin1 kestrian infantry U-8 1407
    twin2 kestrian infantry U-8 1508
    under kestrian mechanized 3-3-12 1305
    gun kestrian artillery 4-1-6/1-9 1305
    guard marenne infantry 2-3-8 0802
    horse marenne cavalry U-12 0305
"""


@pytest.mark.slow
@asynchronous
async def test_a_video_of_a_whole_turn_gives_the_true_position(home):
    start = position(TURN, game="ossel", head="turn = 1", board="")
    video = Video(size=(1280, 720)).lay(
        {label: [unit.face.key for unit in stack] for label, stack in start.stacks.items()}
    )
    video.hold(1000).cross().hold().move("1304", "0902").hold()
    video.move("1305", "1205").hold().nudge().hold()
    video.move("1407", "1208").move("1508", "1408").hold().light(0.7).hold()
    video.move("1305", "1105").hold().move("1105", "1305").hold()
    video.turn_over("0902", "kestrian-armor-6-3-12").hold()
    shown = []

    def record():
        if watching and (not shown or shown[-1] != notes(watching[0].view)):
            shown.append(notes(watching[0].view))

    watching = []
    async with table(home, start, record) as (hosted, first, second):
        watching.append(first)
        hosted.server.picker.start_with("game", str(video.write(home / "turn.mp4")))
        await first.until(lambda view: ENDED in view.camera)
        assert [len(proposed) for proposed in shown] == [0, 1, 2, 4, 5, 4, 5]
        assert first.view.revision == 0

        for taken in (
            action("accept-photo"),
            action("end-phase"),
            action("table", table="mobile"),
            action("attack", on="guard"),
        ):
            assert (await first.act(taken)).refusal == ()
        await second.until(lambda view: view.prompt.forms)
        await second.act(action("fire"))
        view = second.view
        assert view.prompt.title == "Roll for the attack"
        on_top = {counter.hex: counter.face for counter in view.counters.values()}
        assert on_top == video.tops
        assert not (await first.until(lambda view: not view.notices)).notices


@pytest.mark.slow
@asynchronous
async def test_a_phase_of_twenty_moves_is_read_from_one_photo(home):
    kinds = ["armor U-12", "mechanized U-12", "infantry U-8", "armor 5-2-12", "artillery 3-1-7/1-9"]
    hexes = [f"{column}{row:02}" for column in (13, 14, 15, 16) for row in range(4, 9)]
    units = [f"k{label} kestrian {kinds[index % 5]} {label}" for index, label in enumerate(hexes)]
    start = position("\n".join([*units, "m marenne infantry U-8 0305"]), game="ossel", head="turn = 1", board="")
    random, moved = Random(3), {}
    async with table(home, start) as (_, first, _):
        for name in (f"k{label}" for label in hexes):
            (_, ends) = (await first.preview(action("move", unit=name))).form.fields
            moved[name] = random.choice(sorted({option.value for option in ends.options} - {*moved.values()}))
        await first.host.send_photo("game", photo(first.view, **moved))
        (proposal,) = (await first.until(lambda view: view.notices)).notices
        assert (proposal.title, [form.label for form in proposal.forms]) == (
            "The photo shows 20 moves",
            ["Accept", "Choose", "Discard"],
        )
        await first.act(action("accept-photo"))
        wanted = {label: first.view.counters[name].face for name, label in moved.items()}
        assert {
            label: first.view.counters[name].face for name, label in places(first.view).items() if name != "m"
        } == wanted

"""Counters that Hexsight has never seen, in rendered photos, through the real vision process."""

import pytest

from tests.hexsight.host.tables import asynchronous, press, table, verb_of
from tests.support.games import action, position
from tests.vision.artwork import printed_faces
from tests.vision.learning.boxes import (
    ARMOR,
    BACK,
    CAVALRY,
    FREE_SET_UP,
    GUARDS,
    INFANTRY,
    PARTISAN,
    SET_UP,
    TANK,
    free_set_up_photo,
    looks,
    made_up_map,
    marker,
    ossel_photo,
    photo_on,
)


async def show(device, photo):
    """The notices that this photo brings."""
    before = [notice.picture for notice in device.view.notices[:1]]
    await device.host.send_photo("game", photo)
    return (await device.until(lambda view: view.notices and view.notices[0].picture not in before)).notices


async def asked(device, title):
    view = await device.until(lambda view: view.notices and view.notices[-1].title == title)
    return view.notices[-1]


async def noted(device, text):
    await device.until(lambda view: any(text in note.text for notice in view.notices for note in notice.notes))


def places(view):
    return {counter.hex: counter.face for counter in view.counters.values() if counter.hex}


@pytest.mark.slow
@asynchronous
async def test_a_fixed_set_up_teaches_every_face_and_the_next_photo_is_read_with_them(home):
    async with table(home) as (_, first, _):
        (summary,) = await show(first, ossel_photo(SET_UP))
        assert summary.text == "16 counters seen, 7 faces learned."
        assert looks(home) == set(SET_UP.values())

        moved = {label: face for label, face in SET_UP.items() if label != "1304"} | {"1203": TANK}
        (summary,) = await show(first, ossel_photo(moved, seed=1))
        assert [note.text for note in summary.notes] == ["Kestrian armor U-12: 1304 to 1203"]

        verb = verb_of(first.view, "Correct a learned face")
        assert len((await first.preview(action(verb))).form.fields[0].options) == 7
        await press(first, "Correct a learned face", look=CAVALRY, face="nothing")
        assert looks(home) == set(SET_UP.values()) - {CAVALRY}
        assert first.view.notices == ()


@pytest.mark.slow
@asynchronous
async def test_later_in_a_game_each_new_face_is_asked_about_once(home):
    units = "a kestrian armor U-12 0902\nb kestrian armor U-12 1002\nc marenne infantry U-8 0305"
    start = position(f"{units}\nd marenne cavalry U-12 0305", game="ossel", board="")
    counters = [("0305", INFANTRY), ("0305", CAVALRY), ("0902", TANK), ("1002", TANK)]
    async with table(home, start) as (_, first, _):
        await show(first, ossel_photo(counters))
        question = await asked(first, "Which counter is on top in 0305?")
        assert (await first.host.file(question.picture)).startswith(b"\xff\xd8")
        assert looks(home) == set()
        await press(first, "Marenne cavalry")
        await asked(first, "Which counter is this, in 0902 and 1002?")
        await press(first, "They differ")
        for label in ("0902", "1002"):
            await asked(first, f"Which counter is in {label}?")
            await press(first, "Kestrian armor U-12")

        await show(first, ossel_photo([*counters[:3], ("1002", BACK)], seed=1))
        assert looks(home) == {CAVALRY, TANK}
        await asked(first, "Which counter is in 1002?")
        assert (await first.act(action(verb_of(first.view, "Another counter"), face="../elsewhere"))).refusal
        await press(first, "Another counter", face=BACK)
        await noted(first, "in 1002 has been turned over")
        assert looks(home) == {CAVALRY, TANK, BACK}


@pytest.mark.slow
@asynchronous
async def test_one_photo_of_a_free_set_up_is_asked_about_by_groups_and_places_both_sides(home):
    counters = {"2010": PARTISAN, "2112": PARTISAN, "2209": ARMOR, "3810": GUARDS, "3012": GUARDS}
    photo, start = free_set_up_photo(home, counters), position(FREE_SET_UP, head='phase = "set-up"', board="")
    async with table(home, start) as (_, soviet, nato):
        while not nato.view.prompt.title.startswith("NATO/Yugoslav set-up"):
            device = nato if nato.view.prompt.forms else soviet
            verb = next(form.verb for form in device.view.prompt.forms if form.ready)
            assert (await device.act(action(verb))).refusal == ()
            await nato.until(lambda view, device=device: view.revision == device.view.revision)
        await show(nato, photo)
        for hexes, name in (
            ("this, in 2010 and 2112", "Yugoslav infantry"),
            ("in 2209", "Yugoslav armor"),
            ("this, in 3012 and 3810", "Soviet mechanized"),
        ):
            await asked(nato, f"Which counter is {hexes}?")
            await press(nato, name)
        await noted(nato, "still to be set up in the game: Yugoslav infantry U-8.")
        assert looks(home, "yugoslavia") == {PARTISAN, ARMOR, GUARDS}
        await press(nato, "Accept")
        assert places(nato.view) == {"2010": PARTISAN, "2112": PARTISAN, "2209": ARMOR}

        (left,) = (name for name in "abc" if not nato.view.counters[name].hex)
        await nato.act(action("place", unit=left, to="2020"))
        await nato.act(action("ready"))
        await noted(soviet, "enters to 3012. Flagged: Set up the 35th and 102nd Guards")
        await press(soviet, "Accept the unflagged")
        assert places(soviet.view)["3810"] == GUARDS


@pytest.mark.slow
@asynchronous
async def test_suppression_and_rubble_markers_are_asked_about_once_and_are_never_units(home):
    units = "a soviet armor 5-3-8 0505\nd hungarian-rebel infantry 1-2-4 1010 suppressed = true"
    start = position(units, game="budapest", head='turn = 3\nphase = "movement"', board="")
    board, tank = made_up_map(home, "budapest"), next(iter(printed_faces(1).values()))
    suppressed, rubble = marker("SUPPRESSED", (90, 220, 240)), marker("RUBBLE", (200, 200, 205))
    async with table(home, start) as (_, soviet, _):
        await show(soviet, photo_on(board, {"0505": tank, "0707": rubble, "1010": suppressed}))
        for label, answer in (("0505", "Soviet armor"), ("0707", "A marker"), ("1010", "A marker")):
            await asked(soviet, f"Which counter is in {label}?")
            await press(soviet, answer)

        moved = {"0506": tank, "0707": rubble, "0606": rubble, "1010": suppressed}
        (summary,) = await show(soviet, photo_on(board, moved, seed=2))
        assert [note.text for note in summary.notes] == ["Soviet armor 5-3-8: 0505 to 0506"]

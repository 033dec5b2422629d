import math
from functools import cache

import pytest

from assistant.board import grid_of, sheets_of
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.calibration import load
from calibration.pictures import encode_picture
from protocol.drawing import Text
from tests.calibration.printkit.printed import artwork_of
from tests.hexsight.host.tables import asynchronous
from tests.hexsight.teaching.rooms import stroke, teaching
from tests.vision.artwork import Map, printed_map
from tests.vision.tables import Shot, photo

NEAR = 0.12  # in hexes; the fit is worst, at 0.1, where the frame runs close beside the top row


@cache
def ossel():
    scenario, artwork = find_scenario("ossel")[1], artwork_of("ossel")
    return photo(Map(grid_of(scenario.map.facts), artwork.picture, artwork.centres, 128), {}, Shot(tilt=15, turn=184))


async def send(owner, taken):
    """Where each hex then lies on the board that the owner sees."""
    await owner.do("photo", {"photo": await owner.upload(encode_picture(taken.picture))})
    tile = owner.view.artwork.tiles[-1]
    scale = (tile.at[0] + tile.width) / taken.picture.shape[1]
    return {label: (x * scale, y * scale) for label, (x, y) in taken.centres.items()}


def ringed(owner, places):
    ring = owner.view.tracing["4-taps"][-1].points[1:]
    middle = [sum(axis) / len(ring) for axis in zip(*ring, strict=True)]
    assert [sum(axis) / 2 for axis in zip(*owner.view.focus, strict=True)] == pytest.approx(middle, abs=0.01)
    return min(places, key=lambda label: math.dist(places[label], middle))


def numbers(owner):
    return {shape.text: shape.at for shape in owner.view.tracing["3-numbers"] if isinstance(shape, Text)}


def verbs(owner):
    return [form.verb for form in owner.view.prompt.forms]


@pytest.mark.slow
@asynchronous
async def test_a_photo_and_the_numbers_of_the_ringed_hexes_teach_the_map(home):
    copy, taken = Copy(*find_scenario("ossel"), home), ossel()
    async with teaching(home, "ossel", "map") as owner:
        places = await send(owner, taken)
        await owner.do("tap", {"number": ringed(owner, places).lstrip("0")})
    async with teaching(home, "ossel") as owner:
        assert "a photo waits" in owner.view.prompt.forms[0].label
        await owner.do("open/map")
        assert await owner.connection.host.file(owner.view.artwork.tiles[0].picture)
        for _ in range(2):
            await owner.do("tap", {"number": ringed(owner, places)})
        assert numbers(owner).keys() == places.keys()
        assert max(math.dist(at, places[label]) for label, at in numbers(owner).items()) < NEAR

        await owner.do("mend")
        await owner.do("brush", {"stroke": stroke(places["0101"], places["0103"])})
        await owner.do("mended")
        assert "would leave off the map 0101, 0102, 0103" in owner.notes
        assert "accept" not in verbs(owner)
        await owner.do("corners")
        assert copy.calibrations == []

        await owner.do("accept")
        kept = load(copy.calibration)
        assert kept.grid == copy.setting().board.grid == Grid.between("0101", "1610")
        assert max(math.dist(kept.centres[label], at) for label, at in taken.centres.items()) < NEAR * taken.pitch
        assert owner.view.prompt.forms[0].label == "Next: Terrain"
        assert await owner.connection.host.file(owner.view.artwork.tiles[0].picture)
        await owner.do("undo")
        assert (copy.calibrations, verbs(owner)[0]) == ([], "accept")


@pytest.mark.slow
@asynchronous
async def test_a_further_sheet_with_no_numbers_is_named_mended_joined_and_forgotten(home):
    copy, sheet = Copy(*find_scenario("bundeswehr"), home), Grid.between("0101", "0806")
    async with teaching(home, "bundeswehr", "map") as owner:
        await owner.do("photo", {"photo": await owner.upload(b"no picture")})
        assert "not a JPEG" in owner.notes
        places = await send(owner, photo(printed_map(sheet.without(["0806"])), {}, Shot((900, 700))))
        await owner.do("look", {"at": stroke(places["0403"])})
        assert (await owner.attempt("tap", {"number": "five"})).refusal
        await owner.do("unnumbered")
        await owner.do("name", {"name": "2"})
        assert "must be letters" in owner.notes
        await owner.do("name", {"name": " b"})
        await owner.do("accept")
        assert sheets_of(copy.facts()) == (Grid.between("B0101", "B0806").without(["B0806"]),)

        await owner.do("reopen")
        await owner.do("mend")
        await owner.do("brush", {"tool": "add", "stroke": stroke((places["0805"][0], places["0805"][1] + 1))})
        await owner.do("mended")
        await owner.do("accept")
        assert len(copy.calibrations) == 1

        await owner.do("join", {"one": "3902", "other": "b101"})
        assert "another pair" in owner.notes
        assert (await owner.attempt("join", {"one": "3909", "other": "B0102"})).refusal
        await owner.do("join", {"one": "3902", "other": "B0102"})
        assert "are joined" in owner.notes
        assert {"B0104", "B0105"} <= set(copy.setting().board.neighbours["3905"])
        assert "B0806" in copy.setting().board

        await owner.do("forget", {"sheet": "B0101"})
        assert (copy.facts(), copy.calibrations) == ({}, [])

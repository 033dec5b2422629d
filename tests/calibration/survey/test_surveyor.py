import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest

from assistant.board import Board
from assistant.facts import Fact, complete_key, hexside_key, sheet_key, terrain_key
from assistant.grid import Grid
from assistant.maps import Legend
from calibration.survey.measuring import measure
from calibration.survey.surveyor import Sighting, Surveyor
from tests.calibration.survey.maps import EXAMPLES, GRID, RIVER, ROAD, ROUTE, TERRAIN, calibrated

LEGEND = Legend(("clear", "woods", "rough"), ("river", "bridge"), ("road", "trail"), (), ())
STRETCHES = {
    hexside_key(layer, *link): True for layer, links in (("river", RIVER), ("road", ROAD)) for link in links[:2]
}


@cache
def surveyor(*calibrations):
    return Surveyor(measure(calibrations or [calibrated()], GRID), GRID, LEGEND)


def board(examples=EXAMPLES, lines=STRETCHES):
    values = {sheet_key(): GRID.words, **{terrain_key(label): name for label, name in examples.items()}, **lines}
    return Board({key: Fact(value, "test") for key, value in values.items()})


def names(proposals):
    return {label: guess.name for label, guess in proposals.terrain.items()}


@pytest.mark.parametrize(
    "parts",
    [[(GRID,)], [(GRID, True)], [(Grid.between("0101", "0608"),), (Grid.between("0501", "1008"),)]],
    ids=["upright", "upside down", "in two photos"],
)
def test_a_few_examples_give_the_whole_map(parts):
    proposals = surveyor(*(calibrated(*part) for part in parts)).propose(board())
    assert names(proposals) == {label: name for label, name in TERRAIN.items() if label not in EXAMPLES}
    assert set(proposals.doubted_hexes) <= set(ROUTE)  # no example has a road
    assert (proposals.present("river"), proposals.present("road")) == (RIVER[2:], ROAD[2:])
    assert proposals.lines["bridge"] == dict.fromkeys(set(RIVER) & set(ROAD), Sighting(present=True, sure=False))
    assert "trail" not in proposals.lines


def test_nothing_is_proposed_without_an_example():
    proposals = surveyor().propose(board({}, {}))
    assert not proposals.terrain
    assert not any(proposals.lines.values())


def test_a_terrain_with_no_example_is_doubted_and_one_correction_mends_all_of_it():
    examples = {label: name for label, name in EXAMPLES.items() if name != "woods"}
    woods = {label for label, name in TERRAIN.items() if name == "woods"}
    assert woods <= set(surveyor().propose(board(examples)).doubted_hexes)
    mended = names(surveyor().propose(board(examples | {"0303": "woods"})))
    assert {label for label, name in mended.items() if name == "woods"} == woods - {"0303"}


def test_confirming_one_doubt_settles_most_that_are_like_it():
    before = surveyor().propose(board()).doubted_hexes
    after = surveyor().propose(board(EXAMPLES | {before[0]: TERRAIN[before[0]]})).doubted_hexes
    assert len(after) < len(before) / 2


def test_what_is_denied_or_complete_is_not_proposed():
    lines = STRETCHES | {hexside_key("river", *RIVER[-1]): False, complete_key("road"): True}
    proposals = surveyor().propose(board(lines=lines))
    assert (proposals.present("river"), proposals.present("road")) == (RIVER[2:-1], [])


def test_a_hex_that_the_photo_missed_is_never_sure():
    known = calibrated().known.copy()
    known[:, 9 * 64 - 50 :] = False
    proposals = surveyor(replace(calibrated(), known=known)).propose(board())
    assert {label for label in proposals.terrain if label.startswith("10")} <= set(proposals.doubted_hexes)


def test_proposing_needs_no_opencv():
    script = "import sys; sys.modules['cv2'] = None; import hexsight.teaching.terrain"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

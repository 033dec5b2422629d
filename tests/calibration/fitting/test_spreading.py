import math

import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_game
from assistant.grid import Grid
from calibration.fitting.spreading import find_cells
from calibration.pictures import decode_picture
from hexsight.sample import sample_picture
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, photo, position

RAGGED = Grid.between("0101", "1209").without(["0101", "0102", "0201", "0609", "0709", "0708", "1205"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("artwork", "shot", "counters"),
    [
        pytest.param({}, Shot(tilt=30, turn=183), 0, id="tilted from the far side"),
        pytest.param({"seed": 3}, Shot(turn=92, lens=0.025), 0, id="sideways through a wide lens"),
        pytest.param({"seed": 1, "ink": (175, 225, 245)}, Shot(), 0, id="faint pale lines"),
        pytest.param({}, Shot(), 25, id="a game in progress"),
    ],
)
def test_every_hex_of_a_ragged_map_is_found_with_no_taps(artwork, shot, counters):
    board, faces = printed_map(RAGGED, **artwork), printed_faces(20)
    taken = photo(board, {label: faces[name] for label, name in position(board, faces, counters, 1).items()}, shot)
    cells = find_cells(taken.picture)
    true = set(map(cells.at, taken.centres.values()))
    assert true <= cells.printed
    assert len(cells.printed - true) <= 1  # a lake's shore runs along the sides of the missing 0201
    assert max(math.dist(cells.centres[cells.at(at)], at) for at in taken.centres.values()) < 0.08 * taken.pitch


@pytest.mark.slow
def test_a_map_with_no_hexes_is_refused():
    with pytest.raises(BadInput, match="no hex grid"):
        find_cells(photo(printed_map(RAGGED, broken=1), {}, Shot()).picture)


@pytest.mark.slow
def test_a_title_beside_the_map_is_not_taken_for_a_hex():
    assert len(find_cells(decode_picture(sample_picture(find_game("ossel"), [], seed=3))).printed) == 160

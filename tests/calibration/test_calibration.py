import json
import math
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from assistant.errors import BadInput
from assistant.grid import Grid
from calibration.calibration import calibrate, from_artwork, load, save
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Photo, Shot, photo, position

GRID = Grid.between("0101", "1209")
CORNERS = "0202", "1102", "1108", "0208"


@pytest.fixture(scope="module")
def empty():
    return photo(printed_map(GRID), {}, Shot())


@pytest.fixture(scope="module")
def drawn():
    board = printed_map(GRID)
    return from_artwork(board.picture, GRID, board.centres)


def worst_miss(calibration, taken):
    return max(math.dist(calibration.centres[label], at) for label, at in taken.centres.items()) / taken.pitch


@pytest.mark.parametrize(
    ("artwork", "shot"),
    [
        pytest.param({}, Shot(tilt=30, turn=183), id="tilted from the far side"),
        pytest.param({}, Shot(turn=92, lens=0.025), id="sideways through a wide lens"),
        pytest.param({"seed": 1, "ink": (175, 225, 245)}, Shot(), id="faint pale lines"),
        pytest.param({"seed": 2, "broken": 0.3}, Shot(), id="broken lines"),
    ],
)
def test_rough_taps_give_every_centre(artwork, shot):
    taken = photo(printed_map(GRID, **artwork), {}, shot)
    assert worst_miss(calibrate(taken.picture, GRID, taken.taps(*CORNERS, miss=0.3)), taken) < 0.06


def test_three_taps_on_a_tilted_game_in_progress_are_enough():
    board, faces = printed_map(GRID), printed_faces(20)
    taken = photo(board, {label: faces[name] for label, name in position(board, faces, 30, 1).items()}, Shot(tilt=25))
    assert worst_miss(calibrate(taken.picture, GRID, taken.taps(*CORNERS[:3])), taken) < 0.06


def test_the_taps_say_which_columns_are_low():
    taken = photo(printed_map(replace(GRID, low_columns="odd")), {}, Shot())
    calibration = calibrate(taken.picture, GRID, taken.taps(*CORNERS))
    assert calibration.grid.low_columns == "odd"
    assert worst_miss(calibration, taken) < 0.06


def test_numbers_may_run_the_other_way_round(empty):
    taken = Photo(empty.picture[:, ::-1].copy(), {label: (1399 - x, y) for label, (x, y) in empty.centres.items()})
    calibration = calibrate(taken.picture, GRID, taken.taps(*CORNERS))
    assert calibration.grid.mirrored
    assert worst_miss(calibration, taken) < 0.06


@pytest.mark.parametrize(
    ("named", "tapped", "cause"),
    [
        (CORNERS[:2], CORNERS[:2], "at least three"),
        (("0202", "0205", "0208"), ("0202", "0205", "0208"), "in one line"),
        (("0202", "0205", "0208"), CORNERS[:3], "in one line"),
        (("0202", "1102", "4040"), CORNERS[:3], "4040 is not on the map"),
        (("0202", "1102", "1108", "0206"), CORNERS, "the tap for 0206 is in hex 0208"),
        (("0202", "0902", "0906"), CORNERS[:3], "check .*hex number"),
    ],
)
def test_bad_taps_are_refused_with_the_likely_cause(empty, named, tapped, cause):
    with pytest.raises(BadInput, match=cause):
        calibrate(empty.picture, GRID, dict(zip(named, empty.taps(*tapped).values(), strict=True)))


def test_a_tap_off_the_picture_is_refused(empty):
    with pytest.raises(BadInput, match="0202, at 1500,20, is off the picture"):
        calibrate(empty.picture, GRID, empty.taps(*CORNERS) | {"0202": (1500, 20)})


@pytest.mark.slow
def test_a_map_with_no_grid_is_refused():
    taken = photo(printed_map(GRID, broken=1), {}, Shot())
    with pytest.raises(BadInput, match="no hex grid"):
        calibrate(taken.picture, GRID, taken.taps(*CORNERS))


def test_a_saved_calibration_comes_back_the_same(tmp_path, drawn):
    save(drawn, tmp_path / "map.board")
    loaded = load(tmp_path / "map.board")
    assert (loaded.sheet, loaded.centres) == (drawn.sheet, drawn.centres)
    assert np.array_equal(loaded.reference, drawn.reference)
    assert np.array_equal(loaded.known, drawn.known)
    assert [path.name for path in tmp_path.iterdir()] == ["map.board"]


def test_a_board_file_keeps_the_numbering_and_the_ragged_edge(tmp_path):
    grid = Grid.between("Y1", "AB4", "odd", ["straight-rows", "mirrored"]).without(["Y1", "AB4"])
    board = printed_map(grid)
    save(from_artwork(board.picture, replace(grid, mirrored=False), board.centres), tmp_path / "map.board")
    assert load(tmp_path / "map.board").grid == grid


def test_a_board_file_of_the_first_format_still_opens(tmp_path, drawn):
    save(drawn, tmp_path / "new.board")
    facts = {"format": 1, "first": "0101", "last": "1209", "low_columns": "even", "mirrored": True}
    with zipfile.ZipFile(tmp_path / "new.board") as new, zipfile.ZipFile(tmp_path / "old.board", "w") as old:
        old.writestr("board.json", json.dumps(facts | {"centres": drawn.centres}))
        for name in ("reference.png", "known.png"):
            old.writestr(name, new.read(name))
    assert load(tmp_path / "old.board").grid == replace(GRID, mirrored=True)


def test_a_failed_save_leaves_the_old_file(tmp_path, drawn, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "map.board"
    path.write_bytes(b"the old one")
    monkeypatch.setattr(zipfile.ZipFile, "writestr", full_disk)
    with pytest.raises(BadInput, match=r"map\.board: no space"):
        save(drawn, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the old one"]


def from_the_future(path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("board.json", json.dumps({"format": 99}))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no such file"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"IDAT", b"....", 1)), "damaged"),
        (from_the_future, "newer"),
    ],
)
def test_a_bad_calibration_is_named_with_the_cause(tmp_path, drawn, spoil, cause):
    save(drawn, tmp_path / "map.board")
    spoil(tmp_path / "map.board")
    with pytest.raises(BadInput, match=rf"map\.board: .*{cause}"):
        load(tmp_path / "map.board")

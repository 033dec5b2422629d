import json
import math
import re
from functools import cache
from pathlib import Path

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.files.own_sheets import record_sheet
from assistant.grid import Grid
from calibration.pictures import encode_picture, read_picture
from hexsight.cli import main
from tests.vision.artwork import printed_map
from tests.vision.tables import Shot, photo

LETTERED = Grid.between("X1", "EE6", "odd", ["straight-rows", "mirrored"]).without(["X1", "EE6"])


@cache
def taken():
    return photo(printed_map(LETTERED), {}, Shot((800, 600), turn=95))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.jpg").write_bytes(encode_picture(taken().picture))


def calibrate(labels, options):
    taps = [f"--tap={label.lower()}={x:.0f},{y:.0f}" for label, (x, y) in taken().taps(*labels.split()).items()]
    return main(["calibrate", "map.jpg", *taps, *options.split()])


@pytest.mark.slow
def test_taps_alone_give_the_numbering_and_the_edges(capsys, home):
    assert calibrate("Y2 DD2 DD5 Y5", "--sheet 2 --add x1 --remove EE1 --copy ossel --json") == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["first"], answer["last"], answer["missing"]) == ("2X1", "2EE6", ["2EE1", "2EE6"])
    assert (answer["low_columns"], answer["numbering"]) == ("odd", ["straight-rows", "mirrored"])
    assert math.dist(answer["centres"]["2BB3"], taken().centres["BB3"]) < 0.06 * taken().pitch
    assert "2BB3" in Copy(*find_scenario("ossel"), home).setting().board


@pytest.mark.slow
def test_an_open_numbering_names_the_pixel_to_tap_next(capsys):
    assert calibrate("Y2 DD2 DD4", "--out map.board --preview grid.jpg") == 2
    pixel = re.search(r"which rows are set in.* the hex at (\d+),(\d+)", capsys.readouterr().err).groups()
    assert read_picture(Path("grid.jpg")).shape == taken().picture.shape
    assert not Path("map.board").exists()
    wanted = min(taken().centres, key=lambda label: math.dist(taken().centres[label], tuple(map(int, pixel))))
    assert calibrate(f"Y2 DD2 DD4 {wanted}", "--out map.board") == 0
    assert "46 hexes from X1 to EE6" in capsys.readouterr().out


@pytest.mark.slow
def test_a_rectangle_may_have_straight_rows(capsys):
    assert calibrate("Y2 DD2 DD5 Y5", "--first X1 --last EE6 --out map.board --json") == 0
    centres = json.loads(capsys.readouterr().out)["centres"]
    assert max(math.dist(centres[label], at) for label, at in taken().centres.items()) < 0.06 * taken().pitch


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("", "give --out, --copy or --preview"),
        ("--out b --part", "--part needs --copy"),
        ("--preview map.jpg", "the photo itself"),
        ("--out b --first X1 --last EE6 --add X1", "leave out --first"),
        ("--out b --tap Z3=9000,5", "off the picture"),
        ("--out b --tap 3Z=9,5", "not a hex number"),
    ],
)
def test_options_that_do_not_go_together_are_refused(capsys, options, complaint):
    assert calibrate("Y2 DD2 DD5", options) == 2
    assert complaint in capsys.readouterr().err


def test_sheets_are_joined_parted_and_forgotten(capsys, home):
    copy = Copy(*find_scenario("bundeswehr"), home)
    record_sheet(copy, Grid.between("B0101", "B0510"))
    before = copy.file.read_bytes()
    assert main(["sheets", "bundeswehr", "--join", "3902/B0101", "3909/B0102"]) == 2
    assert "cannot lie so" in capsys.readouterr().err
    assert copy.file.read_bytes() == before

    assert main(["sheets", "bundeswehr", "--join", "3902/b101", "3902-B0102", "--json"]) == 0
    assert [sheet["joined"] for sheet in json.loads(capsys.readouterr().out)["sheets"]] == [True, True]
    assert "B0105" in copy.setting().board.neighbours["3905"]
    assert main(["sheets", "bundeswehr", "--apart"]) == 0
    assert "B0510, even columns low: no photo; not yet joined" in capsys.readouterr().out
    assert main(["sheets", "bundeswehr", "--forget", "B0303"]) == 0
    assert copy.facts() == {}

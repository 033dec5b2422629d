import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration.pictures import encode_picture
from calibration.printkit.pictures import all_faces
from calibration.vassal.naming import FaceNames
from hexsight.cli import main
from tests.calibration.vassal.modules import FACES, GRID, small_game
from tests.vision.artwork import printed_map
from tests.vision.tables import Shot, photo


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.vmod").write_bytes(small_game())


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_a_photo_of_the_paper_copy_is_scanned_against_what_was_imported(capsys):
    found = answer(capsys, "vassal", "game.vmod", "--out", "out")
    assert found["centres"]["0505"] == pytest.approx(printed_map(GRID).centres["0505"], abs=1.5)
    assert [each["name"] for each in found["pieces"]] == ["Soviet artillery 5-1-7/1-9", "1/22 Guards", "Turn"]
    assert found["missing"] == [{"picture": "ghost.png", "cause": "it is not in the module"}]

    taken = photo(printed_map(GRID), {"0303": FACES[1], "0806": FACES[2]}, Shot(tilt=20, turn=170))
    Path("table.jpg").write_bytes(encode_picture(taken.picture))
    seen = answer(capsys, "scan", "table.jpg", "--board", "out/map.board", "--counters", "out/counters")["counters"]
    assert {label: each["face"] for label, each in seen.items()} == {"0303": "1-22-Guards", "0806": "b-reduced"}


@pytest.mark.slow
def test_a_copy_takes_the_map_and_the_counters_and_a_second_import_adds_nothing(home, capsys):
    copy = Copy(*find_scenario("yugoslavia"), home)
    Path("game.vmod").write_bytes(small_game(grid=Grid.between("0101", "3926"), pitch=40))
    named = answer(capsys, "vassal", "game.vmod", "--copy", "yugoslavia")["named"]
    assert named == {"Soviet-artillery-5-1-7-1-9": "soviet-artillery-5-1-7-1-9"}
    waiting = {"unnamed/1-22-Guards.png", "unnamed/b-reduced.png", "unnamed/Turn.png"}
    assert files(copy.folder) == {"map.board", "counters/soviet-artillery-5-1-7-1-9.png", *waiting}

    (own := copy.faces / "soviet-artillery-5-1-7-1-9.png").write_bytes(b"the owner's")
    Path("game.vmod").write_bytes(small_game())
    answer(capsys, "vassal", "game.vmod", "--copy", "yugoslavia", "--only", "counters")
    assert (len(files(copy.folder)), own.read_bytes()) == (5, b"the owner's")


def test_another_games_map_changes_nothing(home, capsys):
    assert main(["vassal", "game.vmod", "--copy", "yugoslavia"]) == 2
    assert "would leave off the map" in capsys.readouterr().err
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("readme.txt", "not a VASSAL module"), ("Game.vmod", "give the Game.vmod in it"), ("../buildFile", "leave the")],
)
def test_what_is_no_module_is_refused_with_the_cause(capsys, entry, cause):
    with ZipFile("game.vmod", "w") as archive:
        archive.writestr(entry, "")
    assert main(["vassal", "game.vmod", "--out", "out"]) == 2
    assert cause in (said := capsys.readouterr().err) and "game.vmod: " in said
    assert not Path("out").exists()


def test_a_build_file_alone_is_told_from_a_damaged_module(capsys):
    Path("buildFile.xml").write_text("<VASSAL.build.GameModule/>")
    assert main(["vassal", "buildFile.xml"]) == 2
    assert "give the whole module" in capsys.readouterr().err


def test_only_a_whole_name_tells_which_face_a_picture_is():
    game, scenario = find_scenario("yugoslavia")
    known = FaceNames(game, all_faces(game, scenario))
    assert known.meant_by(["x17", "ARTILLERY_Soviet_5_1_7_1_9"]).key == "soviet-artillery-5-1-7-1-9"
    for name in ("Soviet U-12", "armor U-12", "Soviet artillery 1-5-7/1-9", "Soviet armor U-12 back"):
        assert known.meant_by([name]) is None

import json

import pytest
from PIL import Image

from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from calibration.pictures import encode_picture
from hexsight.cli import main
from tests.calibration.counters.pools import filled, plain
from tests.calibration.cutting.sheets import ossel_faces, rows, sheet


@pytest.fixture
def counters(capsys):
    def run(*words):
        status, printed = main(["counters", *map(str, words), "--json"]), capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


def column(listed, key):
    return [face[key] for face in listed["faces"]]


def test_a_proposal_is_kept_only_when_it_is_accepted(home, counters):
    copy = filled(home, "ossel", "aaabccccc")
    fronts = ["kestrian-infantry-u-8", "kestrian-infantry-u-8", "kestrian-mechanized-u-12"]
    assert column(counters("ossel"), "proposed") == fronts
    assert not copy.faces.exists()
    listed = counters("ossel", "--accept", "1-2")
    assert column(listed, "name") == [*fronts[:2], None]
    assert [file.name for file in copy.faces.iterdir()] == ["kestrian-infantry-u-8.png"]
    assert (fronts[0] in listed["lacking"], fronts[2] in listed["lacking"]) == (False, True)


def test_the_run_goes_on_from_an_answer_and_an_answer_is_put_right(home, counters):
    copy = filled(home, "ossel", "aaabb")
    assert column(counters("ossel", "--name", "1=Marenne armor U – 12"), "proposed") == [None, "marenne-cavalry-u-12"]
    counters("ossel", "--name", "1=marenne-mechanized-u-12", "2=marker")
    assert {file.stem for file in copy.faces.iterdir()} == {"marenne-mechanized-u-12", "marker-3"}
    assert column(counters("ossel", "--name", "1=", "2=skip"), "name") == [None, "skipped"]
    assert (list(copy.faces.iterdir()), len(list((copy.folder / "unnamed").iterdir()))) == ([], 3)
    assert len(counters("ossel", "--split", "1")["faces"]) == 4
    assert counters("ossel", "--discard", "1")["faces"] == []


def test_a_picture_that_came_in_another_way_is_left_alone(home, counters):
    copy = filled(home, "ossel", "a")
    copy.faces.mkdir()
    (own := copy.faces / "kestrian-armor-u-12.jpg").write_bytes(b"the owner's")
    for name in ("1=Kestrian armor U-12", "1=skip"):
        counters("ossel", "--name", name)
        assert {file: file.read_bytes() for file in copy.faces.iterdir()} == {own: b"the owner's"}


def test_turning_reaches_a_named_face(home, counters, tmp_path):
    copy = filled(home, "ossel", "a")
    counters("ossel", "--accept", "all")
    counters("ossel", "--turn", "all=right", "--tray", tmp_path / "tray.jpg")
    with Image.open(copy.faces / "kestrian-infantry-u-8.png") as face, Image.open(tmp_path / "tray.jpg") as tray:
        assert (face.getpixel((7, 0)), tray.format) == ((255, 255, 255), "JPEG")


def test_a_modules_pictures_are_proposed_from_their_file_names(home, counters):
    (pool := Copy(*find_scenario("yugoslavia"), home).folder / "unnamed").mkdir(parents=True)
    for level, stem in enumerate(("Turn", "yug_art_3-1-7_1-9")):
        (pool / f"{stem}.png").write_bytes(plain(level))
    assert column(counters("yugoslavia"), "proposed") == [None, "yugoslav-artillery-3-1-7-1-9"]


def test_factors_are_the_facts_that_a_game_asks_for(home, counters):
    typed = "north-korean-27th-division=Infantry U – 8 ×2; 3−1−7  /  1−9"
    listed = counters("dmz", "--factors", typed)
    facts = Copy(*find_scenario("dmz"), home).facts()
    assert facts["roster/north-korean-27th-division"].value == ("artillery 3-1-7/1-9", "infantry U-8", "infantry U-8")
    (front,) = (key for key in listed["lacking"] if key.startswith("north-korean") and key.endswith("u-8"))
    assert front.replace("u-8", "2-3-8") in counters("dmz", "--factors", f"{front}=2-3-8 x2")["lacking"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        *((["--factors", f"american-armor-u-12={half}-1-12"], "whole numbers") for half in ("½", "1/2", "0,5")),
        (["--factors", "american-armor-u-12=3-2-12", "american-15-2-artillery=3-1-7/1-9 x2"], "the rules have 1"),
        (["--factors", "american-armor-u-12"], "give the factors"),
        (["--factors", "nobody=1-1-1"], "none of the counters"),
        (["--name", "1=marker", "2=marker"], "there is no face 2"),
        (["--name", "1=Martian armor 1-1-1"], "not a nation, a type and factors"),
        (["--accept", "first"], "not the number of a face"),
        (["--shows", "both"], "goes with --cut"),
        (["--cut", "missing.png"], "missing.png"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(home, counters, words, cause):
    filled(home, "dmz", "a")
    before = counters("dmz")
    assert cause in counters("dmz", *words)
    assert counters("dmz") == before


@pytest.mark.slow
@pytest.mark.parametrize(("lay", "shows", "step"), [(sheet, "sheet-backs", -1), (rows, "turned-over", 1)])
def test_backs_in_a_second_picture_are_proposed_from_their_fronts(counters, tmp_path, lay, shows, step):
    fronts = ["kestrian-infantry-u-8"] * 4 + ["kestrian-mechanized-u-12"] * 4
    backs = [f"kestrian-infantry-{back}-8" for back in ("3-3", "2-3", "2-2", "1-2")]
    backs += [f"kestrian-mechanized-{back}-12" for back in ("3-3", "3-2", "2-3", "2-2")]
    for keys, said in ((fronts, "fronts"), (backs[:4][::step] + backs[4:][::step], shows)):
        (file := tmp_path / f"{said}.png").write_bytes(
            encode_picture(lay([ossel_faces()[key] for key in keys], 4).picture, ".png")
        )
        listed = counters("ossel", "--cut", file, "--shows", said)
    assert column(listed, "proposed") == [fronts[0], fronts[-1], *backs]
    assert [files[0][-7:-4] for files in column(listed, "files")[2:6]] == ["001", "002", "003", "004"][::step]

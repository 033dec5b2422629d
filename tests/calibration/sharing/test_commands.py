import json
import zipfile

import pytest

from assistant.files import copies
from hexsight.cli import main
from tests.calibration.sharing.owners import (
    FACE,
    calibrate,
    everything_in,
    exported,
    give_face,
    owner,
    repacked,
    values,
)

TAUGHT = {
    "terrain/0505": "woods",
    "hexside/river/0504/0505": True,
    "hexside/road/0101/off": True,
    "complete/river": True,
    "place/zagreb": ("1010", "1011"),
    "chart/town/move": 0.5,
    "table/soviet-air/4/A": 8,
    f"mix/{FACE}": ("3-2-12", "3-2-12", "4-2-12"),
}
ODD, WIDER = {"sheet/": ("0101", "3926", "odd")}, {"sheet/": ("0101", "4026", "even")}


@pytest.fixture
def friend(tmp_path):
    return tmp_path / "friend"


@pytest.fixture
def merge(tmp_path, capsys):
    def run(content, *words):
        (file := tmp_path / "club.hexcopy").write_bytes(content)
        status, (out, error) = main(["merge", str(file), "--json", *words]), capsys.readouterr()
        return status, json.loads(out or "{}"), error

    return run


def conflicts(answer):
    return {each["id"]: (each["mine"], each["theirs"]) for each in answer["conflicts"]}


@pytest.mark.parametrize("words", [[], ["--no-pictures"]])
def test_a_copy_arrives_whole_and_its_private_parts_stay_at_home(home, friend, monkeypatch, tmp_path, words):
    theirs = owner(friend, TAUGHT)
    calibrate(theirs, 5)
    give_face(theirs, f"{FACE}.png", 90)
    theirs.identity(make=True)
    theirs.file.write_text("# lent to Jo\n" + theirs.file.read_text())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEXSIGHT_HOME", str(friend))
    assert [main(["share", "yugoslavia", *words]) for _ in range(2)] == [0, 2]
    with zipfile.ZipFile("yugoslavia.hexcopy") as archive:
        assert len(archive.namelist()) == (2 if words else 4)
        assert b"Jo" not in archive.read("maps/yugoslavia/copy.toml")
    monkeypatch.setenv("HEXSIGHT_HOME", str(home))
    assert main(["merge", "yugoslavia.hexcopy", "--dry-run"]) == 0
    assert everything_in(home) == {}
    assert main(["merge", "yugoslavia.hexcopy"]) == 0
    mine, merged = owner(home), everything_in(home)
    assert values(mine) == TAUGHT
    if words:
        assert [path.name for path in mine.folder.iterdir()] == ["copy.toml"]
    else:
        assert exported(mine) == exported(theirs)
    assert main(["merge", "yugoslavia.hexcopy"]) == 0
    assert everything_in(home) == merged


def test_conflicts_are_shown_first_and_each_goes_the_way_the_owner_says(home, friend, merge):
    theirs = owner(friend, TAUGHT | {"terrain/0606": "town", "terrain/0707": "city", "table/soviet-air/3/A": 8})
    mine = owner(home, {"terrain/0505": "rough", "terrain/0606": "grove", "place/zagreb": ("1010", "1012")})
    mine.file.write_text("# my notes\n" + mine.file.read_text())
    give_face(theirs, f"{FACE}.png", 90)
    give_face(mine, f"{FACE}.jpg", 200)
    before, content = everything_in(home), exported(theirs)
    status, answer, error = merge(content, "--mine", "terrain")
    assert (status, answer["merged"], everything_in(home)) == (2, False, before)
    assert "--mine all or --theirs all" in error
    assert conflicts(answer) == {
        "terrain/0505": ("rough", "woods"),
        "terrain/0606": ("grove", "town"),
        "place/zagreb": ("2 in all, with 1012", "2 in all, with 1011"),
        "table/soviet-air/3/A": ("9 (the rulebook)", "8"),
        f"face/{FACE}": ("your picture", "another picture"),
    }
    assert "no conflict 'terrain/505'" in merge(content, "--mine", "terrain/505", "--theirs", "all")[2]
    assert merge(content, "--mine", "all", "--theirs", "terrain/0606", "faces")[0] == 0
    kept = {"terrain/0505": "rough", "place/zagreb": ("1010", "1012")}
    assert values(mine) == TAUGHT | kept | {"terrain/0606": "town", "terrain/0707": "city"}
    assert [file.name for file in mine.faces.iterdir()] == [f"{FACE}.png"]
    assert mine.file.read_text().startswith("# my notes")


@pytest.mark.parametrize("whose", ["mine", "theirs"])
def test_a_complete_layer_conflicts_with_a_hexside_that_it_lacks(home, friend, merge, whose):
    river, road = "hexside/river/0504/0505", "hexside/road/0504/0505"
    content = exported(owner(friend, {"complete/river": True, road: True}))
    mine = owner(home, {"complete/road": True, river: True})
    assert conflicts(merge(content, f"--{whose}", "all")[1]) == {river: ("yes", "no"), road: ("no", "yes")}
    found = [mine.setting().board.has(layer, "0504", "0505") for layer in ("river", "road")]
    assert found == [whose == "mine", whose == "theirs"]


def test_hexes_under_another_numbering_never_mix(home, friend, merge):
    theirs = owner(friend, ODD | {"terrain/0606": "town", "chart/town/move": 1})
    mine, content = owner(home, {"terrain/0505": "rough", "chart/city/move": 2}), exported(theirs, False)
    calibrate(mine, 5)
    before = everything_in(home)
    for words in ([], ["--theirs", "all"], ["--both", "map"]):
        status, answer, _ = merge(content, *words)
        assert (status, list(conflicts(answer)), everything_in(home)) == (2, ["map"], before)
    assert "odd columns" in conflicts(answer)["map"][1]
    merge(content, "--mine", "map")
    charts = {"chart/town/move": 1, "chart/city/move": 2}
    assert (values(mine), mine.calibration.exists()) == ({"terrain/0505": "rough"} | charts, True)
    assert "Your calibration goes" in merge(content, "--theirs", "map")[1]["notes"][0]
    assert (values(mine), mine.calibrations) == (ODD | {"terrain/0606": "town"} | charts, [])


@pytest.mark.parametrize("with_pictures", [True, False])
def test_maps_that_were_calibrated_apart_merge_only_on_the_owners_word(home, friend, merge, with_pictures):
    theirs, mine = owner(friend, {"terrain/0606": "town"}), owner(home, {"terrain/0505": "rough"})
    calibrate(theirs, 5)
    calibrate(mine, 9)
    content, board = exported(theirs, with_pictures), mine.calibration.read_bytes()
    assert merge(content)[1]["conflicts"][0]["title"] == "The maps were calibrated separately"
    assert merge(content, "--both", "map")[0] == 0
    assert (values(mine).keys(), mine.calibration.read_bytes()) == ({"terrain/0505", "terrain/0606"}, board)


def test_a_calibration_that_is_numbered_otherwise_does_not_slip_in(home, friend, merge):
    calibrate(theirs := owner(friend), 5, "odd")
    owner(home, {"terrain/0505": "rough"})
    assert merge(exported(theirs))[1]["conflicts"][0]["choices"] == ["mine", "theirs"]


@pytest.mark.parametrize(
    ("own", "offered", "can_combine"),
    [
        ({"terrain/0505": "rough"}, WIDER | {"terrain/4001": "town"}, True),
        ({"complete/river": True}, WIDER | {"terrain/4001": "town"}, False),
        ({"sheet/": ("0101", "3927", "even")}, WIDER | {"terrain/4001": "town"}, False),
        ({"hexside/road/3905/off": True}, WIDER, False),
    ],
)
def test_maps_with_other_edges_combine_only_if_all_stays_true(home, friend, merge, own, offered, can_combine):
    mine = owner(home, own)
    assert merge(exported(owner(friend, offered)), "--both", "map")[1]["merged"] == can_combine
    assert values(mine) == (own | offered if can_combine else own)


def test_each_map_of_a_game_is_decided_by_itself(home, friend, merge):
    for folder, offset in ((home, 5), (friend, 9)):
        for name in ("ossel", "ossel/road-to-valdenne"):
            calibrate(copy := owner(folder, {"chart/town/move": 3}, name), offset)
    status, answer, _ = merge(exported(copy), "--mine", "map")
    assert (status, {each["id"]: each["chosen"] for each in answer["conflicts"]}) == (
        2,
        {"map": "mine", "valley:map": None},
    )
    merge(exported(copy), "--mine", "map", "--theirs", "valley:map")
    assert owner(home, name="ossel/road-to-valdenne").calibration.read_bytes() == copy.calibration.read_bytes()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"shared.toml": "format = 2\nbox = 'x'"}, "format 2, from a newer Hexsight; this one reads format 1"),
        ({"shared.toml": None}, "not a copy that Hexsight has exported"),
        ({"shared.toml": "format = 1\ngame = 'chess'"}, "unknown game 'chess'"),
        ({"shared.toml": "format = 1\ngame = 'yugoslavia'\n[maps.moon]"}, "unknown map 'moon'"),
        ({"../outside.png": "x"}, "could leave the folder"),
        ({f"spare/{number}": "" for number in range(20_000)}, "the limit is 20,000"),
        ({"maps/yugoslavia/copy.toml": None}, "has no maps/yugoslavia/copy.toml"),
        ({"maps/yugoslavia/copy.toml": "[map.hexes]\ntown = ['9999']"}, "copy.toml: map.hexes.town: hex 9999"),
        ({"maps/yugoslavia/copy.toml": "[map]\nfirst = '0101'\nlast = '0202'"}, "the game's scenarios name"),
        ({"maps/yugoslavia/copy.toml": "[mix]\n'a/b' = '1-2-8'"}, "not the name of a counter"),
        ({"maps/yugoslavia/1.board": "torn"}, "1.board: not a calibration"),
        ({"counters/torn.png": "torn"}, "counters/torn.png: not a JPEG"),
        ({"counters/a:b.png": "x"}, "some systems cannot hold"),
        ({f"counters/{FACE.upper()}.jpg": "x"}, "two pictures are named"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(home, friend, merge, changes, cause):
    calibrate(theirs := owner(friend, TAUGHT), 5)
    give_face(theirs, f"{FACE}.png", 90)
    status, _, error = merge(repacked(exported(theirs), changes))
    assert (status, everything_in(home)) == (2, {})
    assert "club.hexcopy: " in error
    assert cause in error


def test_a_full_disk_half_way_leaves_the_copy_as_it_was(home, friend, merge, monkeypatch):
    theirs, mine = owner(friend, ODD | TAUGHT), owner(home, {"terrain/0505": "rough"})
    give_face(theirs, f"{FACE}.png", 90)
    calibrate(mine, 5)
    content, before, writes = exported(theirs), everything_in(home), [copies.replace_file]

    def write_once(file, text):
        if not writes:
            raise OSError(28, "No space left on device")
        writes.pop()(file, text)

    monkeypatch.setattr(copies, "replace_file", write_once)
    assert "no space left" in merge(content, "--theirs", "map")[2]
    assert everything_in(home) == before


def test_an_empty_copy_is_not_exported(capsys, tmp_path):
    assert main(["share", "dmz", "--out", str(tmp_path / "out")]) == 2
    assert "nothing to share" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()

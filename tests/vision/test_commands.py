import json

import pytest

from assistant.grid import Grid
from calibration.pictures import encode_picture
from hexsight.cli import main
from tests.vision.artwork import printed_faces, printed_map
from tests.vision.tables import Shot, photo

BOARD, FACES = printed_map(Grid.between("0101", "0806")), printed_faces(3)
CALIBRATE = ["calibrate", "game.jpg", "--first", "0101", "--last", "0806", "--out", "map.board"]
SCAN = ["scan", "game.jpg", "--board", "map.board", "--counters", "faces"]


@pytest.fixture
def taps(tmp_path, monkeypatch):
    """In a folder with a photo of one counter, and the faces."""
    monkeypatch.chdir(tmp_path)
    taken = photo(BOARD, {"0403": FACES["unit-1"]}, Shot((800, 600)))
    (tmp_path / "game.jpg").write_bytes(encode_picture(taken.picture))
    (tmp_path / "faces").mkdir()
    for name, face in FACES.items():
        (tmp_path / "faces" / f"{name}.png").write_bytes(encode_picture(face, ".png"))
    return [f"--tap={label}={x:.0f},{y:.0f}" for label, (x, y) in taken.taps("0101", "0801", "0806").items()]


def test_calibrate_then_scan(taps, capsys):
    assert main([*CALIBRATE, *taps, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["centres"].keys() == BOARD.centres.keys()

    assert main([*SCAN, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["photo"], answer["unseen"]) == ("game.jpg", [])
    assert {label: (seen["face"], seen["sure"]) for label, seen in answer["counters"].items()} == {
        "0403": ("unit-1", True)
    }

    assert main([*SCAN, "--learn"]) == 0
    assert "0403  unit-1\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("extra", "complaint"),
    [
        ("--tap=0303", "--tap 0303: write a hex and a pixel"),
        ("--tap=0101=5,5", "--tap 0101=5,5: hex 0101 is tapped twice"),
        ("--tap=0303=nan,5", "game.jpg: the tap for 0303"),
        ("--out=game.jpg", "--out game.jpg: that is the photo itself"),
    ],
)
def test_a_refused_calibration_is_one_line_and_changes_nothing(taps, tmp_path, capsys, extra, complaint):
    (tmp_path / "map.board").write_text("the old one")
    assert main([*CALIBRATE, *taps, extra]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert (tmp_path / "map.board").read_text() == "the old one"

"""The PDF itself, as a printer would see it."""

import re
from collections import Counter
from itertools import pairwise

import cv2
import numpy as np
import pypdfium2
import pytest

from assistant.board import Board
from assistant.files.catalog import find_scenario
from calibration.printkit.paper import COUNTER, PAPERS
from calibration.printkit.pictures import PIXELS_PER_MM, all_faces, face_pictures
from calibration.printkit.roster import roster
from hexsight.cli import main
from tests.calibration.printkit.printed import artwork_of, kit_of
from tests.calibration.printkit.printer import POINTS_PER_MM, grey, has_blank_margins, markers_in, text_of

GAME, SCENARIO = find_scenario("ossel/bridges-at-dawn")
MAP, COUNTERS, CHARTS, RULES = range(4)


@pytest.fixture(scope="module")
def kits():
    return {paper: pypdfium2.PdfDocument(kit_of("ossel/bridges-at-dawn", paper)) for paper in PAPERS}


@pytest.fixture(scope="module")
def artwork():
    return artwork_of("ossel")


@pytest.mark.parametrize("paper", PAPERS)
def test_five_pages_keep_inside_a_printers_margins(kits, paper):
    assert len(kits[paper]) == 5
    for page in kits[paper]:
        assert sorted(page.get_size()) == pytest.approx(np.multiply(PAPERS[paper], POINTS_PER_MM), abs=0.01)
        assert has_blank_margins(page)


@pytest.mark.parametrize("paper", PAPERS)
def test_markers_read_in_black_and_white_and_lie_as_in_the_cameras_artwork(kits, artwork, paper):
    printed, known = markers_in(grey(kits[paper][MAP], 4)), markers_in(artwork.picture)
    assert sorted(printed) == sorted(known) == [0, 1, 2, 3]
    for number, corners in printed.items():
        expected = (known[number] - known[0][0]) / PIXELS_PER_MM
        assert (corners - printed[0][0]) / 4 == pytest.approx(expected, abs=0.6)
    west, east, south = (known[number][0] for number in (0, 1, 2))
    assert west[0] < min(x for x, _ in artwork.centres.values()) < max(x for x, _ in artwork.centres.values()) < east[0]
    assert east[1] < south[1]


def test_hexes_are_16_mm_and_lie_where_the_artwork_says(artwork):
    grid = Board(SCENARIO.map.facts).grid
    assert artwork.centres.keys() == grid.cubes.keys()
    assert artwork.picture.dtype == np.uint8
    assert artwork.counter_size == pytest.approx(12.7 * PIXELS_PER_MM)
    for (_, upper), (x, lower) in pairwise(artwork.centres[label] for label in ("0206", "0207", "0208")):
        assert lower - upper == pytest.approx(16 * PIXELS_PER_MM)
        top = round(upper) + 56
        hexside = top + artwork.picture[top : top + 16, round(x) + 26].sum(axis=1).argmin()
        assert hexside == pytest.approx((upper + lower) / 2, abs=1)
    x, y = artwork.centres["0604"]
    blue, _, red = artwork.picture[round(y), round(x)]
    assert blue > red, "the lake is blue, so the channels are in OpenCV's order"


@pytest.mark.slow
def test_every_counter_is_on_the_sheet_at_true_size_with_its_back_across_the_fold(kits):
    sheet = grey(kits["a4"][COUNTERS], 96 / COUNTER)[:1150]
    faces = {
        key: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for key, picture in face_pictures(GAME, all_faces(GAME)).items()
    }
    for piece, count in Counter(roster(GAME, SCENARIO)).items():
        unfolded = np.vstack([faces[piece.front.key], np.rot90(faces[piece.back.key], 2)])
        scores = cv2.matchTemplate(sheet, unfolded, cv2.TM_CCOEFF_NORMED)
        assert cv2.connectedComponents((scores > 0.88).astype(np.uint8))[0] - 1 >= count, piece
    printed = Counter(text_of(kits["a4"][COUNTERS]).split())
    backs = Counter(row for piece in roster(GAME, SCENARIO) for row in str(piece.back.factors).split("/"))
    assert backs <= printed


def test_faces_differ_from_each_other_and_armies_differ_in_grey():
    faces = all_faces(GAME)
    pictures = face_pictures(GAME, faces)
    assert {picture.shape for picture in pictures.values()} == {(96, 96, 3)}
    assert len({picture.tobytes() for picture in pictures.values()}) == len(faces)
    for face in faces:
        shade = np.median(cv2.cvtColor(pictures[face.key], cv2.COLOR_BGR2GRAY))
        assert shade < 110 if face.nation == "kestrian" else shade > 150
    assert face_pictures(GAME, []) == {}


def test_the_charts_mark_just_the_unverified_cells_and_list_every_force(kits):
    text = text_of(kits["a4"][CHARTS])
    unverified = [
        key for key, fact in GAME.charts.items() if key.startswith("table/") and "not compared" in fact.source
    ]
    assert len(re.findall(r"\w\*", text)) == len(unverified) > 0
    for force in SCENARIO.forces:
        assert force.name in text
        assert all(label in text for _, label in force.counters if label)


def test_the_leaflet_has_every_case_of_the_games_own_rules(kits):
    text = text_of(kits["a4"][RULES], kits["a4"][RULES + 1])
    cases = "11.0 12.1 12.2 12.3 13.11 13.12 13.22 13.23 13.3 14.0 15.1 15.2 15.3 16.4"
    assert set(cases.split()) <= set(text.split())
    assert f"at most {SCENARIO.special.whole('supply_length')} hexes" in text


def test_the_command_prints_the_game_in_the_box(tmp_path, capsys):
    assert main(["print", "--out", str(tmp_path / "kit.pdf"), "--paper", "Letter"]) == 0
    assert pypdfium2.PdfDocument((tmp_path / "kit.pdf").read_bytes())[MAP].get_size() == pytest.approx((792, 612))
    assert "Crossing the Ossel" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "out", "cause"),
    [
        (["yugoslavia"], "kit.pdf", "published game"),
        (["ossel/kursk"], "kit.pdf", "unknown scenario"),
        (["ossel", "--markers"], "kit.pdf", "its own corner markers"),
        (["chess"], "kit.pdf", "unknown game"),
        (["--paper", "a3"], "kit.pdf", "--paper"),
        ([], "missing/kit.pdf", "kit.pdf: no such file"),
    ],
)
def test_the_command_refuses_in_one_line_and_writes_nothing(tmp_path, capsys, words, out, cause):
    assert main(["print", *words, "--out", str(tmp_path / out)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert not list(tmp_path.iterdir())

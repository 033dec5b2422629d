import math

import cv2
import numpy as np
import pytest
from PIL import Image

from assistant.errors import BadInput
from assistant.grid import Grid
from assistant.hexes import COLUMN_SPACING
from calibration.pictures import decode_picture
from calibration.vassal.counters import cropped
from calibration.vassal.importing import read_module
from calibration.vassal.summary import Wishes
from tests.calibration.vassal.modules import (
    FACES,
    GRID,
    PITCH,
    board,
    dressed,
    hex_grid,
    layer,
    mask,
    module,
    piece,
    png,
    prototype,
    upright_grid,
    uses,
    zone,
)
from tests.vision.artwork import PAPERS, printed_map

MAP = printed_map(GRID)


@pytest.fixture
def read(tmp_path):
    def read(parts, pictures, wishes=None, **options):
        (tmp_path / "game.vmod").write_bytes(module(parts, pictures, **options))
        return read_module(tmp_path / "game.vmod", wishes or Wishes())

    return read


def worst_miss(imported, centres):
    assert imported.fitted.calibration.centres.keys() == centres.keys()
    return max(math.dist(at, centres[label]) for label, at in imported.fitted.calibration.centres.items())


def with_charts(picture):
    """A ruled table below the map, under the same grid."""
    wide = cv2.copyMakeBorder(picture, 0, 300, 0, 160, cv2.BORDER_CONSTANT, value=(200, 220, 225))
    for top in range(len(picture), len(wide), 26):
        cv2.line(wide, (30, top), (800, top), (30, 30, 30), 2)
        cv2.putText(wide, "Ae  D1 | Ex  Br | D2  A1 | De " * 2, (36, top + 20), 0, 0.7, (30, 30, 30))
    return wide


@pytest.mark.parametrize("style", [{}, {"seed": 1, "ink": (175, 225, 245)}, {"seed": 2, "broken": 0.1}])
def test_an_authors_rough_grid_is_moved_onto_the_print_and_trimmed_to_it(read, style):
    printed = printed_map(GRID, **style)
    imported = read([board(upright_grid(off=(6, -8), stretch=1.006))], {"map.png": with_charts(printed.picture)})
    assert imported.fitted.calibration.grid == GRID
    assert worst_miss(imported, printed.centres) < 0.03 * PITCH


def test_a_badly_broken_grid_may_lose_hexes_at_its_edge_but_the_rest_lie_true(read):
    printed = printed_map(GRID, seed=2, broken=0.3)
    centres = read([board(upright_grid(off=(6, -8)))], {"map.png": printed.picture}).fitted.calibration.centres
    assert centres.keys() >= Grid.between("0202", "1108").cubes.keys()
    assert max(math.dist(at, printed.centres[label]) for label, at in centres.items()) < 0.03 * PITCH


def test_a_sideways_descending_grid_in_a_zone(read):
    turned, width = np.rot90(MAP.picture), MAP.picture.shape[1]
    centres = {label: (y, width - 1 - x) for label, (x, y) in MAP.centres.items()}
    x, y = centres["1201"]
    numbering = {"vDescend": "true", "stagger": "false", "hOff": -1, "vOff": 1}
    grid = hex_grid(numbering, sideways="true", x0=round(y - PITCH * COLUMN_SPACING), y0=round(x - 37), dy=PITCH)
    imported = read([board(zone(grid, "map", 0, 0, 880, 950))], {"map.png": with_charts(turned)})
    assert imported.fitted.calibration.grid == GRID
    assert worst_miss(imported, centres) < 0.03 * PITCH


def test_a_bare_corner_is_off_the_map_but_woods_that_hide_the_lines_are_on_it(read):
    ragged = GRID.without(["1201", "1202", "1101", "1102"])
    picture = printed_map(ragged, seed=3).picture.copy()
    inside = np.zeros(picture.shape[:2], np.uint8)
    for label in ragged.cubes:
        rim = cv2.ellipse2Poly(np.rint(MAP.centres[label]).astype(int), (round(0.6 * PITCH),) * 2, 0, 0, 360, 60)
        cv2.fillConvexPoly(inside, rim, 1)
    picture[inside == 0] = PAPERS[3]
    picture[480:, :330] = cv2.resize(np.random.default_rng(1).integers(40, 160, (50, 40, 3), np.uint8), (330, 392))
    assert read([board(upright_grid())], {"map.png": picture}).fitted.calibration.grid == ragged


def test_the_likeliest_board_has_printed_hexes_and_another_can_be_asked_for(read):
    small = Grid.between("0101", "0605")
    parts = [
        board(upright_grid(), "Small", "small"),
        board(upright_grid(), "Dead pile", "plain.png"),
        board(zone(upright_grid(), "West", 0, 0, 500, 900) + zone(upright_grid(), "East", 500, 0, 1000, 900)),
        board(upright_grid(), "Drawn", "map.svg"),
        board("", "Turns", "plain.png"),
    ]
    plain = with_charts(np.full((900, 1000, 3), 200, np.uint8))
    pictures = {"map.png": MAP.picture, "small.gif": printed_map(small).picture, "plain.png": plain, "map.svg": b"<a/>"}
    summary = read(parts, pictures, build_name="buildFile").summary
    assert (summary.boards, summary.board, summary.grid) == (("Dead pile", "Map", "Small"), "Map", GRID.words)
    assert "SVG" in summary.missing["map.svg"]
    assert read(parts, pictures, Wishes("small")).summary.grid == small.words
    assert "has no printed hexes" in read(parts, pictures, Wishes("Dead pile")).summary.lines[0]
    with pytest.raises(BadInput, match="no board 'Turns' with a hex grid; it has 'Dead pile', 'Map', 'Small'"):
        read(parts, pictures, Wishes("Turns"))


def test_hexes_with_no_numbers_are_counted_from_the_corner_and_can_be_renumbered(read):
    parts, pictures = [board(upright_grid(numbering=None))], {"map.png": MAP.picture}
    summary = read(parts, pictures).summary
    assert (summary.grid, summary.numbered) == (GRID.words, False)
    assert read(parts, pictures, Wishes().renumbered("0303", "2005")).summary.grid == ("1803", "2911", "odd")


@pytest.mark.parametrize("dress", [{}, {"shadow": 255}, {"shadow": 255, "fall": (-5, 8), "radius": 0}, {"shadow": 0}])
def test_a_counter_is_cropped_to_the_cardboard(dress):
    face = cropped(dressed(FACES[1], **dress))
    assert face.shape == FACES[1].shape
    # An opaque shadow shows behind the rounded corners.
    assert np.array_equal(face[10:-10], FACES[1][10:-10]) and np.array_equal(face[:, 10:-10], FACES[1][:, 10:-10])


def test_backs_and_reduced_sides_are_faces_and_badges_and_cards_are_not(read):
    symbol = Image.new("RGBA", (128, 128))
    symbol.paste((255, 0, 0, 255), (50, 50, 78, 78))
    parts = [
        prototype("Unit", mask("back"), layer("badge.png"), layer("symbol.png")),
        piece("Guards", "a.png", layer("a-reduced.png"), uses("Unit")),
        piece("guards", "é.png", uses("Unit")),
        piece("Twin", "a.png"),
        piece("Steps", "", layer("c.png", "d.png", always=True)),
        piece("Built up", "blank.png", layer("symbol.png", always=True)),
        piece("Card", "card.png", mask("back"), slot="CardSlot"),
        piece("Lost", "lost.png", uses("Unit")),
        piece("Torn", "torn.png"),
    ]
    names = ("a.png", "a-reduced.png", "back", "e\u0301.png", "c.png", "d.png")
    pictures = dict(zip(names, map(dressed, FACES), strict=False)) | {
        "badge.png": FACES[7][:30, :30],
        "symbol.png": symbol,
        "blank.png": np.full((128, 128, 3), 200, np.uint8),
        "card.png": MAP.picture[:350, :250],
        "torn.png": png(FACES[8])[:200],
    }
    imported = read(parts, pictures)
    assert {each.name: each.faces for each in imported.summary.pieces} == {
        "Guards": ("Guards", "a-reduced", "back"),
        "guards": ("guards~2", "back"),
        "Twin": ("Guards",),
        "Steps": ("Steps", "d"),
        "Built up": ("Built-up",),
    }
    assert np.array_equal(decode_picture(imported.pictures["a-reduced"]), FACES[1])
    assert decode_picture(imported.pictures["Built-up"])[[5, 64], 64].tolist() == [[200, 200, 200], [0, 0, 255]]
    assert imported.summary.left_out == ("Card", "Lost", "Torn")
    assert imported.summary.missing == {
        "lost.png": "it is not in the module",
        "torn.png": "the picture is damaged or cut short",
    }

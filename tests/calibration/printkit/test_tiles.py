"""The large map's PDF, cut out and glued together."""

import cv2
import numpy as np
import pypdfium2
import pytest

from assistant.board import grid_of
from assistant.files.catalog import find_scenario
from calibration.printkit.marker_places import FIRST_TAG, LOOSE_IDS, printed_markers
from calibration.printkit.paper import HEX, PAPERS, PRINTABLE
from calibration.printkit.pictures import PIXELS_PER_MM
from calibration.printkit.poster import OVERLAP, lay_out
from calibration.printkit.tiles import ORIGIN, tiles
from tests.calibration.printkit.printed import artwork_of, kit_of
from tests.calibration.printkit.printer import grey, has_blank_margins, markers_in, text_of

GAME, SCENARIO = find_scenario("ossel/road-to-valdenne")
POSTER = lay_out(SCENARIO.map)
SCALE = 2  # pixels a millimetre


@pytest.fixture(scope="module", params=["letter", pytest.param("a4", marks=pytest.mark.slow)])
def paper(request):
    return request.param


@pytest.fixture(scope="module")
def kit(paper):
    return pypdfium2.PdfDocument(kit_of(f"ossel/{SCENARIO.id}", paper))


@pytest.fixture(scope="module")
def artworks():
    return {scenario.map.id: artwork_of(f"ossel/{scenario.id}") for scenario in GAME.scenarios}


def cut_out(picture, corner, size, scale):
    """A part of a picture that has `scale` pixels a millimetre, resampled to `SCALE`."""
    shift = np.multiply(corner, scale) + (scale / SCALE - 1) / 2
    matrix = np.column_stack([np.eye(2) * scale / SCALE, shift])
    soft = cv2.GaussianBlur(picture, (0, 0), scale / 2)
    return cv2.warpAffine(soft, matrix, [round(side * SCALE) for side in size], flags=cv2.WARP_INVERSE_MAP | 1)


def test_each_tile_with_its_overlap_is_its_part_of_the_cameras_artwork(kit, paper, artworks):
    artwork = artworks[SCENARIO.map.id]
    whole = cv2.cvtColor(artwork.picture, cv2.COLOR_BGR2GRAY)
    surround = np.add(artwork.centres["0101"], 0.5) / PIXELS_PER_MM - POSTER.centres["0101"]
    start = np.subtract(PAPERS[paper], PRINTABLE) / 2 + ORIGIN
    assert [tile.overlap for tile in tiles(POSTER)] == [(x, y) for y in (OVERLAP, 0) for x in (OVERLAP, OVERLAP, 0)]
    for tile in tiles(POSTER):
        size = np.add(POSTER.tile, tile.overlap)
        printed = cut_out(grey(kit[tile.number], 4), start, size, 4)[3:-3, 3:-3]
        expected = cut_out(whole, surround + tile.corner, size, PIXELS_PER_MM)[3:-3, 3:-3]
        assert np.corrcoef(printed.ravel(), expected.ravel())[0, 1] > 0.98, tile
        assert f"Sheet {tile.number} of 6" in text_of(kit[tile.number])


def test_every_page_keeps_inside_a_printers_margins_and_every_force_is_listed(kit):
    assert len(kit) == 13
    assert all(map(has_blank_margins, kit))
    forces = text_of(kit[10])
    for force in SCENARIO.forces:
        assert force.name in forces
        assert all(label in forces for _, label in force.counters if label)
    rules = text_of(kit[11], kit[12])
    assert "Pontarel" in rules
    assert "Veldrin" not in rules


@pytest.mark.parametrize("printed", GAME.maps, ids=lambda printed: printed.id)
def test_the_table_of_markers_says_which_map_it_is_and_where_its_hexes_lie(artworks, printed):
    artwork, grid = artworks[printed.id], grid_of(printed.facts)
    found = markers_in(cv2.resize(artwork.picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))
    assert sorted(found) == sorted(printed.markers)
    for number, corners in found.items():
        marker = printed_markers()[number]
        assert (marker.game, marker.map) == (GAME.id, printed.id)
        for label in (grid.first, grid.last):
            expected = np.subtract(marker.corners, grid.centre(label)) * HEX * PIXELS_PER_MM + artwork.centres[label]
            assert corners * 4 + 1.5 == pytest.approx(expected, abs=0.75 * PIXELS_PER_MM)


def test_no_id_is_used_twice():
    assert len(printed_markers()) == 4 * len(GAME.maps)
    assert max(printed_markers()) < min(LOOSE_IDS) <= max(LOOSE_IDS) < FIRST_TAG

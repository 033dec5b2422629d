"""From the real PDF, through a poor printer and a camera, to the scanner."""

import cv2
import numpy as np
import pypdfium2
import pytest

from assistant.board import grid_of
from assistant.files.catalog import find_scenario
from calibration.calibration import from_artwork
from calibration.pictures import decode_picture, encode_picture, shrunk
from calibration.printkit.paper import COUNTER, PAPERS, PRINTABLE
from calibration.printkit.pictures import FACE_PIXELS, all_faces, face_pictures, tag_pictures
from calibration.printkit.poster import lay_out
from calibration.printkit.roster import roster
from calibration.printkit.tiles import ORIGIN, tiles
from tests.calibration.printkit.printed import artwork_of, kit_of
from tests.calibration.printkit.printer import grey
from tests.vision.tables import faces_read
from vision.scanner import Scanner
from vision.staging import Camera, Piece, photographed, scene, table_picture

SHRUNK = 0.94
SCALE = 6  # pixels to a millimetre of the unshrunk page
SURROUND = 6


def fitted(page):
    """In black and white, and shrunk towards the middle of its sheet."""
    small = grey(page, SCALE * SHRUNK)
    width, height = np.rint(np.divide(small.shape[::-1], SHRUNK)).astype(int)
    left, top = (width - small.shape[1]) // 2, (height - small.shape[0]) // 2
    sheet = np.full((height, width), 255, np.uint8)
    sheet[top : top + small.shape[0], left : left + small.shape[1]] = small
    return sheet


def one_sheet(kit, poster):
    """The map's picture, and where its poster starts."""
    sheet = fitted(kit[0])
    return sheet, (np.array(sheet.shape[::-1]) - np.multiply(poster.size, SCALE * SHRUNK)) / 2


def glued_tiles(kit, poster):
    scale = SCALE * SHRUNK
    start = np.rint((np.subtract(PAPERS["a4"], PRINTABLE) / 2 + ORIGIN) * scale).astype(int)
    whole = np.full(np.rint(np.add(poster.size, 2 * SURROUND) * scale).astype(int)[::-1], 255, np.uint8)
    for tile in tiles(poster):
        width, height = (np.add(poster.tile, tile.overlap) * scale).astype(int)
        left, top = np.rint(np.add(tile.corner, SURROUND) * scale).astype(int)
        whole[top : top + height, left : left + width] = grey(kit[tile.number], scale)[start[1] :, start[0] :][
            :height, :width
        ]
    return whole, np.full(2, SURROUND * scale)


def cut_counters(page, pieces):
    """By face. The strips are the page's first large inked blocks, with a millimetre to cut off all round."""
    scale, side = FACE_PIXELS / COUNTER, FACE_PIXELS
    sheet = grey(page, scale)
    inked = cv2.morphologyEx((sheet < 250).astype(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5)))
    blocks = [box[:3] for box in cv2.connectedComponentsWithStats(inked)[2][1:] if box[3] > 2 * side]
    places = [
        (left + round(scale) + index * side, top + round(scale))
        for left, top, width in sorted(blocks, key=lambda box: box[1])
        for index in range(width // side)
    ]
    sheet, counters = cv2.cvtColor(sheet, cv2.COLOR_GRAY2BGR), {}
    for piece, (x, y) in zip(pieces, places, strict=False):
        front, back = np.vsplit(sheet[y : y + 2 * side, x : x + side], 2)
        counters |= {piece.back.key: cv2.rotate(back, cv2.ROTATE_180), piece.front.key: front}
    return counters


def scanner_for(artwork, scenario, faces):
    return Scanner(from_artwork(artwork.picture, grid_of(scenario.map.facts), artwork.centres), faces)


def scattered(labels, names, seed):
    return dict(
        zip(np.random.default_rng(seed).choice(list(labels), len(names), replace=False).tolist(), names, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "assemble", "counter_page", "size"),
    [
        ("ossel/bridges-at-dawn", one_sheet, 1, (1600, 1200)),
        pytest.param("ossel/road-to-valdenne", glued_tiles, 7, (4032, 3024), marks=pytest.mark.slow),
    ],
)
def test_a_shrunken_black_and_white_print_scans_and_its_armies_differ(name, assemble, counter_page, size):
    game, scenario = find_scenario(name)
    kit, poster = pypdfium2.PdfDocument(kit_of(name, "a4")), lay_out(scenario.map)
    faces = face_pictures(game, all_faces(game, scenario))
    counters = cut_counters(kit[counter_page], roster(game, scenario))
    dark, light = ([np.median(counters[key]) for key in faces if key.startswith(army)] for army in game.nations)
    assert max(dark) + 40 < min(light)

    sheet, origin = assemble(kit, poster)
    sheet, scale, random = cv2.cvtColor(sheet, cv2.COLOR_GRAY2BGR), SCALE * SHRUNK, np.random.default_rng(1)
    truth = scattered(poster.centres, list(faces), seed=1)
    pieces = [
        Piece(
            counters[key], origin + np.multiply(poster.centres[label], scale), COUNTER * scale, random.uniform(-20, 20)
        )
        for label, key in truth.items()
    ]
    picture = photographed(scene(sheet, pieces, Camera.over(sheet, tilt=14, turn=3, size=size), random), random)
    scan = scanner_for(artwork_of(name), scenario, faces).scan(decode_picture(encode_picture(picture)))
    assert faces_read(scan) == truth
    assert not scan.unseen


@pytest.mark.slow
def test_tags_are_read_for_sure_in_a_small_picture():
    game, scenario = find_scenario("ossel")
    artwork, tags = artwork_of("ossel"), tag_pictures(game)
    truth = scattered(artwork.centres, list(tags), seed=2)
    placed = [(tags[name], artwork.centres[label]) for label, name in truth.items()]
    picture = shrunk(table_picture(artwork.picture, placed, artwork.counter_size, seed=2), 1 / 4)
    scan = scanner_for(artwork, scenario, face_pictures(game, all_faces(game)) | tags).scan(picture)
    assert faces_read(scan) == truth
    assert all(seen.sure for seen in scan.counters.values())

"""Loose corner markers and counter tags."""

from itertools import product

import cv2
import pypdfium2
import pytest

from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_game, find_scenario
from assistant.files.copies import Copy
from assistant.units import Face, Factors, Strength
from calibration.printkit.marker_places import FIRST_TAG, LOOSE_IDS
from calibration.printkit.pictures import all_faces, tag_pictures
from calibration.printkit.tags import STRENGTHS, tag_id
from hexsight.cli import main
from tests.calibration.printkit.printer import grey, has_blank_margins, markers_in, text_of

OSSEL, YUGOSLAVIA = find_game("ossel"), find_game("yugoslavia")


def face(nation, kind, factors):
    return Face(nation, kind, Factors.parse(factors))


def printed(folder, *words):
    assert main(["print", *words, "--out", str(folder / "aids.pdf")]) == 0
    pages = pypdfium2.PdfDocument((folder / "aids.pdf").read_bytes())
    assert all(map(has_blank_margins, pages))
    return pages


def tags_on(pages):
    return {number for page in pages for number in markers_in(grey(page, 8), cv2.aruco.DICT_4X4_1000)}


def test_loose_markers_run_clockwise_from_the_first_hex(tmp_path):
    (page,) = printed(tmp_path, "yugoslavia", "--markers", "--paper", "letter")
    found = markers_in(grey(page, 2))
    assert sorted(found) == list(LOOSE_IDS)
    north_west, north_east, south_east, south_west = (found[number][0] for number in LOOSE_IDS)
    assert north_west[0] == south_west[0] < north_east[0] == south_east[0]
    assert north_west[1] == north_east[1] < south_west[1]
    assert "By hex 3926" in text_of(page)


def test_the_printed_tags_decode_to_the_ids_of_their_faces(tmp_path, home):
    assert tags_on(printed(tmp_path, "ossel", "--tags")) == {tag_id(OSSEL, each) for each in all_faces(OSSEL)}


def test_an_owners_mix_adds_tags_for_the_backs(tmp_path, home):
    mix = {"mix/soviet-armor-u-12": Fact(("4-2-12", "9-2-12"), OWNER)}
    Copy(*find_scenario("yugoslavia"), home).learn(mix)
    pages = printed(tmp_path, "yugoslavia", "--tags")
    faces = [*all_faces(YUGOSLAVIA), face("soviet", "armor", "4-2-12")]
    assert tags_on(pages) == {tag_id(YUGOSLAVIA, each) for each in faces}
    assert "A blank face has no tag" in text_of(pages[0])
    assert tag_pictures(YUGOSLAVIA, mix).keys() == {f"{each.key}+tag" for each in faces}


@pytest.mark.parametrize("name", ["bundeswehr", "dmz", "jerusalem", "ossel", "yugoslavia"])
def test_every_face_that_could_turn_up_has_an_id_of_its_own(name):
    game = find_game(name)
    faces = {each for scenario in game.scenarios for each in all_faces(game, scenario)}
    faces |= {
        Face(front.nation, front.type, Factors(front.factors.allowance, Strength(*pair)), front.formation)
        for front, pair in product(faces, product(range(STRENGTHS), repeat=2))
        if front.factors.strength is None and any(pair)
    }
    ids = {tag_id(game, each) for each in faces}
    assert len(ids) == len(faces)
    assert ids <= set(range(FIRST_TAG, 1000))


def test_ids_stay_as_they_were_printed():
    """The last front of each list moves if anything is put before it."""
    assert tag_id(OSSEL, face("kestrian", "armor", "U-12")) == 50
    assert tag_id(OSSEL, face("marenne", "mechanized", "5-4-12")) == 482
    assert tag_id(YUGOSLAVIA, face("yugoslav", "mechanized", "U-12")) == 704

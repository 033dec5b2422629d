"""A board that was taught from several photos: two parts of one sheet, and a further sheet."""

from dataclasses import replace

import numpy as np
import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.files.own_sheets import join_sheets
from assistant.grid import Grid
from calibration.adopting import adopt
from calibration.calibration import from_artwork
from calibration.pictures import encode_picture
from calibration.printkit.pictures import face_pictures
from tests.calibration.cutting.sheets import ossel_faces
from tests.support.games import position
from tests.vision.artwork import printed_map
from tests.vision.tables import Shot, photo
from vision.live.frames import Frame
from vision.live.watcher import Watcher
from vision.post import Post

CORNERS = ("0101", "0810"), ("0901", "1610"), ("B0101", "B0810")
WEST, EAST, FURTHER = (printed_map(Grid.between(*pair), seed) for seed, pair in enumerate(CORNERS))
UNITS = "tank kestrian armor U-12 1504\nguard marenne infantry U-8 0305"
FRONT_AND_CAMPAIGN = "nato-front", "contemporary-campaign"
IN_THE_CAMPAIGN = 'scenario = "contemporary-campaign"\nturn = 3\nphasing = "soviet"\nphase = "land-movement"'
ON_THREE_SHEETS = """
    seen soviet armor 7-9-5 NW0505
    twin soviet armor 7-9-5 NW2020
    east soviet armor 7-9-5 NE1010
    foe chinese infantry 2-2-4 SE2020
"""


@pytest.fixture
def post(home):
    copy = Copy(*find_scenario("ossel"), home)
    for part in (WEST, EAST, FURTHER):
        adopt(copy, from_artwork(part.picture, part.grid, part.centres), more_to_come=True)
    for other in ("B0510", "B0410"):
        join_sheets(copy, "1301", other)
    start = position(UNITS, game="ossel", board="", head='turn = 2\nphasing = "kestrian"\nphase = "movement"')
    return Post(replace(start, known=copy.setting()), copy)


def picture_of(part, tank=""):
    return photo(part, {tank: ossel_faces()["kestrian-armor-u-12"]} if tank else {}, Shot((900, 900))).picture


def moves(post):
    return [(move.start, move.end) for move in post.propose().changes.moves]


@pytest.mark.slow
def test_a_photo_of_any_part_is_read_and_says_nothing_of_the_others(post):
    post.read(picture_of(EAST, "1404"))
    assert moves(post) == [("1504", "1404")]
    assert not post.propose().doubts
    assert "Hexes out of sight: 160." in [remark.text for remark in post.propose().remarks]


@pytest.mark.slow
def test_a_move_across_a_seam_is_read_from_one_picture_of_both_sheets(post):
    both = np.hstack([picture_of(EAST), picture_of(FURTHER, "B0609")])
    post.read(both)
    assert moves(post) == [("1504", "B0609")]

    post.tracker.forget()
    watchers = [Watcher(scanner) for scanner in post.scanners()]
    scans = {each.scanner: scan for each in watchers if (scan := each.see(Frame(both, 0, photo=True)))}
    post.see(both, scans, live=False)
    assert moves(post) == [("1504", "B0609")]
    assert [each.sees_map for each in watchers] == [False, True, True]

    with pytest.raises(BadInput, match="cannot be found"):
        post.read(picture_of(printed_map(WEST.grid, seed=9)))


@pytest.mark.slow
def test_a_campaign_is_read_a_part_at_a_time_with_the_calibration_of_one_front(home):
    corner = printed_map(Grid.between("NW0101", "NW1209"), seed=4)
    front, campaign = (Copy(*find_scenario(f"objective-moscow/{name}"), home) for name in FRONT_AND_CAMPAIGN)
    adopt(front, from_artwork(corner.picture, corner.grid, corner.centres), more_to_come=True)
    start = position(ON_THREE_SHEETS, game="objective-moscow", board="", head=IN_THE_CAMPAIGN)
    face = start.unit("seen").face
    pictures = face_pictures(start.game, [face])
    campaign.faces.mkdir(parents=True)
    (campaign.faces / f"{face.key}.jpg").write_bytes(encode_picture(pictures[face.key]))
    post = Post(replace(start, known=campaign.setting()), campaign)
    post.read(photo(corner, {"NW0605": pictures[face.key]}, Shot((1200, 1000))).picture)
    assert moves(post) == [("NW0505", "NW0605")]
    assert not post.propose().doubts
    assert not post.propose().changes.gone

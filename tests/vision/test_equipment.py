import pytest

from assistant.board import grid_of
from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.grid import Grid
from calibration import calibration
from calibration.printkit.pictures import all_faces, face_pictures, map_artwork, marker_pictures, tag_pictures
from vision.album import Shot
from vision.equipment import Equipment
from vision.staging import table_picture

GAME, SCENARIO = find_scenario("ossel")
GRID = grid_of(SCENARIO.map.facts)
TANK, GUN = "kestrian-armor-u-12", "marenne-artillery-2-2-6-1-8"


def picture_of(counters, seed=0):
    artwork = map_artwork(GAME)
    faces = face_pictures(GAME, all_faces(GAME)) | tag_pictures(GAME) | marker_pictures(GAME, SCENARIO)
    placed = [(faces[face], artwork.centres[label]) for label, face in counters.items()]
    return table_picture(artwork.picture, placed, artwork.counter_size, seed)


def read(equipment, picture):
    scan = Shot.of(picture, equipment.scanners(GRID)[0].scan(picture)).scan
    return {label: seen.face for label, seen in scan.counters.items() if seen.sure}, scan.unseen


def test_plain_counters_tags_and_markers_are_read_with_nothing_taught(home):
    picture = picture_of({"0404": TANK, "0806": f"{TANK}+tag", "1207": f"{GUN}+tag", "0905": "marker-1"})
    equipment = Equipment(Copy(GAME, SCENARIO, home))
    assert read(equipment, picture) == ({"0404": TANK, "0806": TANK, "1207": GUN, "0905": "marker-1"}, set())
    with pytest.raises(BadInput, match="calibrated as 0101 to 1610, but this game's has other hexes"):
        equipment.scanners(Grid.between("0101", "1212"))


@pytest.mark.slow
def test_a_hex_that_was_covered_at_calibration_is_learned_and_kept(home):
    copy = Copy(GAME, SCENARIO, home)
    set_up = {label: face.key for force in SCENARIO.forces for face, label in force.counters if label}
    in_play = picture_of(set_up)
    centres = Equipment(copy).scanners(GRID)[0].scan(in_play).centres
    copy.folder.mkdir(parents=True)
    taps = {label: centres[label] for label in ("0202", "1502", "1509", "0209")}
    calibration.save(calibration.calibrate(in_play, GRID, taps), copy.calibration)
    before, later, equipment = copy.calibration.read_bytes(), picture_of({"0806": TANK}, seed=1), Equipment(copy)
    assert read(equipment, later)[0] == {"0806": TANK}
    equipment.learn(later)
    assert copy.calibration.read_bytes() != before
    assert read(Equipment(copy), later) == ({"0806": TANK}, set())
    assert read(Equipment(copy), picture_of({"1304": GUN}, seed=2)) == ({"1304": GUN}, set())

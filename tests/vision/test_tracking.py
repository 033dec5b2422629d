from assistant.proposals import SeenMove, expected
from tests.support.games import Playing, position
from vision.sightings import Scan, Sighting
from vision.tracking import track

TWIN, GUN, ENEMY = "soviet-infantry-u-4", "soviet-artillery-3-1-7-1-9", "yugoslav-infantry-1-2-8"
UNITS = """
    a soviet infantry U-4 0202
    b soviet infantry U-4 0206
    g soviet artillery 3-1-7/1-9 0101
    d yugoslav infantry 1-2-8 1210
"""
AS_IT_STANDS = {"0202": TWIN, "0206": TWIN, "0101": GUN, "1210": ENEMY}


def tracked(gone=(), come=None, unseen=(), unsure=(), units=UNITS):
    faces = {label: face for label, face in AS_IT_STANDS.items() if label not in gone} | (come or {})
    counters = {label: Sighting(face, label not in unsure, (), ()) for label, face in faces.items()}
    moves, doubts = track(expected(Playing(position(units)).position), Scan(counters, frozenset(unseen), {}))
    return moves, [doubt.hexes for doubt in doubts]


def test_an_unchanged_table_proposes_nothing():
    assert tracked() == ([], [])


def test_twins_take_the_pairing_that_is_legal():
    moves, _ = tracked(gone=["0202"], come={"0210": TWIN})
    assert moves == [SeenMove("a", "0202", "0206"), SeenMove("b", "0206", "0210")]


def test_a_twin_stays_put_where_one_move_explains_the_picture():
    assert tracked(gone=["0202"], come={"0204": TWIN})[0] == [SeenMove("a", "0202", "0204")]


def test_an_illegal_move_is_proposed_only_from_a_sure_sighting():
    assert tracked(gone=["1210"], come={"1211": ENEMY}) == ([SeenMove("d", "1210", "1211")], [])
    assert tracked(gone=["1210"], come={"1211": ENEMY}, unsure=["1211"]) == ([], [("1210",), ("1211",)])


def test_a_missing_unit_is_a_doubt_and_never_a_loss():
    assert tracked(gone=["0101"]) == ([], [("0101",)])


def test_a_unit_under_a_hand_is_not_missing():
    assert tracked(gone=["0101"], unseen=["0101", "0102"]) == ([], [("0101", "0102")])


def test_counters_with_no_known_face_are_followed_by_where_they_can_go():
    nameless = dict.fromkeys(["0202", "0206", "0801", "1210"])
    assert tracked(gone=["0101"], come=nameless)[0] == [SeenMove("g", "0101", "0801")]


def test_a_counter_turned_over_too_early_is_pointed_out():
    assert tracked(come={"0202": "soviet-infantry-2-2-4"}) == ([], [("0202",)])


def test_an_eliminated_counter_left_on_the_map_is_not_brought_back():
    assert tracked(units=UNITS.replace("1210", "eliminated")) == ([], [("1210",)])

"""The tracker on sightings that are typed, so that each test shows one decision."""

from dataclasses import replace
from random import Random

import numpy as np

from assistant.proposals import SeenMove, answer_from
from assistant.units import INTRINSIC
from calibration.pictures import decode_picture
from tests.support.games import Playing, position
from vision.sightings import Scan, Sighting
from vision.tracking import Tracker

TWIN, GUN, ENEMY = "soviet-infantry-u-4", "soviet-artillery-3-1-7-1-9", "yugoslav-infantry-1-2-8"
UNITS = """
    a soviet infantry U-4 0202
    b soviet infantry U-4 0206
    g soviet artillery 3-1-7/1-9 0101
    d yugoslav infantry 1-2-8 1210
"""
PITCH = 40
PICTURE = np.zeros((14 * PITCH, 12 * PITCH, 3), np.uint8)


class Watched:
    """A game, and the counters on its table, which begin as the game has them."""

    def __init__(self, units=UNITS, **settings):
        self.game, self.tracker = Playing(position(units, **settings)), Tracker()
        self.table = {label: stack[-1].face.key for label, stack in self.game.position.stacks.items()}

    def move(self, start, end):
        self.table[end] = self.table.pop(start)
        return self

    def look(self, unseen=(), unsure=(), live=False):
        grid = self.game.position.board.grid
        centres = {label: tuple((np.add(grid.centre(label), 0.6) * PITCH).tolist()) for label in grid.cubes}
        counters = {
            label: Sighting(face, bool(face) and label not in unsure, (face,) if face else (), (centres[label],) * 4)
            for label, face in self.table.items()
            if label not in unseen
        }
        self.tracker.see(self.game.position, PICTURE, Scan(counters, frozenset(unseen), centres), live)
        return self.proposal

    @property
    def proposal(self):
        return self.tracker.propose(self.game.position)


def everything(proposal):
    return list(proposal.changes.moves), [remark.hexes for remark in proposal.remarks], [d.hex for d in proposal.doubts]


def test_an_unchanged_table_proposes_nothing_even_if_a_counter_is_doubtful():
    assert everything(Watched().look(unsure=["0202"])) == ([], [], [])


def test_twins_take_the_pairing_that_is_legal():
    proposal = Watched().move("0202", "0210").look()
    assert proposal.changes.moves == (SeenMove("a", "0202", "0206"), SeenMove("b", "0206", "0210"))
    assert not any(move.flags for move in proposal.checked)


def test_a_twin_stays_put_where_one_move_explains_the_picture():
    assert Watched().move("0202", "0204").look().changes.moves == (SeenMove("a", "0202", "0204"),)


def test_a_breach_is_flagged_only_on_a_sure_sighting():
    (checked,) = Watched().move("1210", "1211").look().checked
    assert checked.flags[0].case == "5.11"
    assert everything(Watched().move("1210", "1211").look(unsure=["1211"])) == ([], [], ["1211", "1210"])


def test_a_move_taken_back_withdraws_its_proposal():
    watched = Watched()
    assert watched.move("0202", "0204").look(live=True).checked
    assert everything(watched.move("0204", "0202").look(live=True)) == ([], [], [])


def test_a_move_that_is_also_tapped_in_is_not_entered_twice():
    for live in (True, False):
        watched = Watched()
        watched.move("0202", "0204").look(live=live)
        watched.game.do("move", unit="a", to="0204")
        assert watched.proposal.checked == ()


def test_a_camera_points_out_a_counter_that_the_game_has_moved_and_a_photo_does_not():
    for live, flagged in ((True, ["0202"]), (False, [])):
        watched = Watched()
        watched.look(live=live)
        watched.game.do("move", unit="a", to="0203")
        assert [checked.move.end for checked in watched.proposal.checked if checked.flags] == flagged


def test_a_missing_unit_is_a_question_with_a_crop_and_is_asked_once():
    watched = Watched()
    del watched.table["0101"]
    (doubt,) = watched.look().doubts
    assert (doubt.unit, list(doubt.answers)) == ("g", ["there", "box:eliminated", "box:exited"])
    assert max(decode_picture(doubt.picture).shape) < 3 * PITCH
    watched.tracker.settle(doubt, "there")
    assert everything(watched.look()) == ([], [], [])


def test_a_missing_unit_is_not_explained_away_as_lying_on_its_twin():
    watched = Watched(UNITS + "c soviet infantry U-4 1002").move("1002", "1003")
    del watched.table["0202"]
    assert everything(watched.look()) == ([SeenMove("c", "1002", "1003")], [], ["0202"])


def test_a_doubtful_counter_is_asked_about_once_and_then_counts_as_sure():
    watched = Watched().move("0202", "0204")
    proposal = watched.look(unsure=["0204"])
    assert proposal.checked[0].flags
    assert proposal.doubts[0].answers == {TWIN: "Soviet infantry U-4", "marker": "A marker", "none": "No unit"}
    watched.tracker.settle(proposal.doubts[0], TWIN)
    again = watched.look(unsure=["0204"])
    assert (again.doubts, again.checked[0].flags) == ((), ())


def test_a_unit_under_a_hand_a_marker_or_another_counter_is_not_missing():
    assert everything(Watched().look(unseen=["0101"])) == ([], [("0101",)], [])
    marked = Watched()
    marked.table["0101"] = marked.table["0909"] = "marker-suppressed"
    assert everything(marked.look()) == ([], [], [])
    assert everything(Watched().move("0202", "0101").look()) == ([SeenMove("a", "0202", "0101")], [], [])


def test_a_stack_splits_into_the_counters_that_history_knows():
    watched = Watched(UNITS.replace("0101", "0202"))
    watched.table |= {"0202": TWIN, "0402": GUN}
    assert everything(watched.look()) == ([SeenMove("g", "0202", "0402")], [], [])


def test_close_ups_form_one_scan_before_anything_is_called_removed():
    watched = Watched().move("0101", "0801")
    west = {label for label in watched.game.position.board.neighbours if label < "07"}
    first = watched.look(unseen=watched.game.position.board.neighbours.keys() - west)
    assert (first.changes.gone, first.doubts, first.changes.moves) == ((), (), ())
    assert everything(watched.look(unseen=west)) == ([SeenMove("g", "0101", "0801")], [], [])


def test_a_newer_close_up_wins_over_an_older_picture():
    watched = Watched()
    watched.look()
    assert everything(watched.move("0101", "0801").look(unseen=["0101"])) == ([SeenMove("g", "0101", "0801")], [], [])


def test_counters_with_no_known_face_are_followed_by_where_they_can_go():
    watched = Watched().move("0101", "0801")
    watched.table = dict.fromkeys(watched.table)
    assert watched.look().changes.moves == (SeenMove("g", "0101", "0801", sure=False),)


def test_a_tag_stands_for_its_face():
    watched = Watched()
    watched.table["0101"] += "+tag"
    assert everything(watched.look()) == ([], [], [])


def test_an_eliminated_counter_left_on_the_map_is_pointed_out_and_not_brought_back():
    watched = Watched(UNITS.replace("1210", "eliminated"))
    watched.table["1210"] = ENEMY
    assert everything(watched.look()) == ([], [("1210",)], [])


def follow(watched):
    changes = watched.look().changes
    while answer := answer_from(watched.game.position, changes, Random(0)):
        watched.game.position = answer[2].position
    return watched.game


FIGHT = """
    a soviet armor U-12 0504
    b soviet armor 3-2-12 0404
    d yugoslav infantry 1-2-8 0505
"""


def fighting():
    watched = Watched(FIGHT, head='turn = 3\nphase = "combat"')
    watched.game.do("die", die=1).do("attack", on="d", by=["a", "b"], table="active")
    watched.table["0504"] = "soviet-armor-4-2-12"
    assert str(follow(watched).position.unit("a").face.factors) == "4-2-12"
    return watched


def test_a_reveal_a_retreat_and_an_advance_on_the_table_answer_their_prompts():
    watched = fighting()
    watched.game.do("die", die=2)
    assert follow(watched.move("0505", "0405")).step == "mb.retreat"
    game = follow(watched.move("0405", "0507").move("0504", "0506"))
    assert (game.where("d"), game.where("a"), game.step) == ("0507", "0506", "advance")


def test_a_counter_taken_off_the_table_pays_an_exchange():
    watched = fighting()
    watched.game.do("die", die=4)
    del watched.table["0505"], watched.table["0404"]
    game = follow(watched)
    assert (game.where("a"), game.where("b")) == ("0504", "box:eliminated")


def fortified(label):
    """The usual game, with a hex's own defense that is not on the table."""
    watched = Watched()
    state = watched.game.position.state
    enemy = state.units["d"]
    fort = replace(enemy, id="fort", face=replace(enemy.face, type=INTRINSIC), location=label)
    watched.game.position = replace(watched.game.position, state=replace(state, units=state.units | {"fort": fort}))
    return watched


def test_a_hexs_own_defense_is_never_missed():
    proposal = fortified("0808").look()
    assert everything(proposal) == ([], [], [])
    assert proposal.changes == Watched().look().changes


def test_a_hexs_own_defense_is_not_taken_for_an_unread_counter_there():
    watched = fortified("0808")
    watched.table["0808"] = None
    (doubt,) = watched.look().doubts
    assert (doubt.hex, doubt.unit) == ("0808", "")
    assert INTRINSIC not in str(doubt)


def corrections(watched, **look):
    watched.look(**look)
    return watched.tracker.propose(watched.game.position, corrects=True)


def test_a_correction_knows_no_bounds_and_takes_the_nearest_twin():
    proposal = corrections(Watched().move("0206", "1101").move("1210", "0110"))
    assert proposal.changes.moves == (SeenMove("d", "1210", "0110"), SeenMove("b", "0206", "1101"))
    assert not any(move.flags for move in proposal.checked)


def test_in_correcting_a_unit_whose_hex_another_has_taken_is_asked_about():
    watched = Watched().move("0101", "1210")
    assert [doubt.unit for doubt in corrections(watched, live=True).doubts] == ["d"]
    watched.game.do("correct-unit", unit="g", hex="1210")
    assert [doubt.unit for doubt in corrections(watched, live=True).doubts] == ["d"]


def test_in_correcting_a_new_counter_is_one_still_to_come_before_it_is_one_of_the_dead():
    watched = Watched(f"{UNITS}x soviet armor U-12 eliminated\ny soviet armor U-12 reinforcements")
    watched.table["0707"] = "soviet-armor-4-2-12"
    (move,) = corrections(watched).changes.moves
    assert (move.unit, move.end, str(move.factors)) == ("y", "0707", "4-2-12")


def test_in_correcting_only_a_unit_out_of_sight_is_remarked_on_and_its_twin_is_flagged():
    assert everything(corrections(Watched(), unseen=["0909"])) == ([], [], [])
    assert everything(corrections(Watched(), unseen=["0101"])) == ([], [("0101",)], [])
    (checked,) = corrections(Watched().move("0101", "0505"), unseen=["0101"]).checked
    assert checked.flags

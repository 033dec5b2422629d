"""Stacks, boxes and swapped counters, on sightings that are typed."""

from random import Random

from assistant.proposals import BENEATH, HQ_BOX, carry_out, put_away
from assistant.units import HELD
from hexsight.host.camera.notices import notices
from tests.assistant.rules.objective_moscow.positions import playing
from tests.vision.test_tracking import Watched, everything
from vision.findings import UNDER
from vision.pairing import cardboard
from vision.tracking import Tracker

CORPS = """
    h soviet corps-hq 1-1-5 0505
    a soviet armor U-5 0505
    b soviet motorized U-5 0505
    g soviet artillery U-5 0507
"""


class Front(Watched):
    def __init__(self, game):
        self.game, self.tracker = game, Tracker()
        self.table = {label: stack[-1].face.key for label, stack in cardboard(game.position).items()}

    def accepted(self):
        moves = self.proposal.changes.moves
        now = carry_out(self.game.position, "soviet", moves, Random(0), flagged_too=True)[0].position
        return {unit.id: unit.location for unit in now.state.units.values() if unit.on_map}


def test_a_stack_is_taken_to_have_gone_with_its_top_and_that_is_flagged():
    front = Front(playing(CORPS)).move("0505", "0504")
    assert {each.move.unit: each.flags for each in front.look().checked} == {"h": (BENEATH,), "a": (BENEATH,), "b": ()}
    assert not front.proposal.doubts


def test_a_missing_stack_is_one_question_and_may_lie_under_another_counter():
    front = Front(playing(CORPS))
    del front.table["0505"]
    (doubt,) = front.look().doubts
    front.tracker.settle(doubt, UNDER + "0507")
    assert set(front.accepted().values()) == {"0507"}


def test_units_in_a_box_are_not_missed_go_with_their_hq_and_may_come_out():
    front = Front(playing(CORPS).do("correct-hq-box", units=["a", "b"]))
    assert everything(front.look()) == ([], [], [])
    assert not front.move("0505", "0504").look().doubts
    front.table["0506"] = "soviet-armor-u-5"
    front.look()
    assert front.accepted() == {"h": "0504", "b": "0504", "a": "0506", "g": "0507"}


def test_a_unit_that_vanishes_from_its_hq_is_offered_the_box():
    front = Front(playing(CORPS))
    front.table["0505"] = "soviet-corps-hq-1-1-5"
    (doubt,) = front.look().doubts
    assert HQ_BOX in doubt.answers
    assert HELD in put_away(front.game.position, "soviet", doubt, HQ_BOX, Random(0))[1].position.unit("b").marks


def test_a_swap_on_mobilizing_is_no_loss_whichever_of_table_and_game_is_first():
    for game, table in ("PW", "WP"):
        front = Front(playing(f'a soviet armor U-5 0202 formation = "II-{game}"'))
        front.table["0202"] = f"soviet-ii-{table.lower()}-armor-u-5"
        assert everything(front.look()) == ([], [("0202",)], [])


def test_only_its_owner_is_asked_about_a_camouflaged_stack():
    front = Front(playing(CORPS, '[map.hexes]\nforest = ["0505"]\n'))
    del front.table["0505"]
    proposal = front.look()
    told = {side: notices(front.game.position, proposal, False, side) for side in ("soviet", "us")}
    assert (len(told["soviet"]), len(told["us"])) == (2, 1)


def test_the_enemy_is_not_told_what_moves_beneath_a_camouflaged_stack():
    front = Front(playing(CORPS, '[map.hexes]\nforest = ["0505"]\n'))
    proposal = front.move("0505", "0504").look()
    assert "armor" in repr(notices(front.game.position, proposal, True, "soviet"))
    assert "armor" not in repr(notices(front.game.position, proposal, False, "us"))

"""14.0 Untried units and 20.0 Recon. The mixes are made up."""

from random import Random

import pytest

from assistant.engine.transition import preview
from assistant.errors import Impossible
from assistant.history import past_view
from assistant.match import Match
from assistant.report import report
from assistant.views import view
from tests.assistant.rules.cold_war_battles.scenes import (
    GUN,
    MPLA,
    PAIR,
    SADF,
    TANK,
    attack,
    fighting,
    is_dead,
    judge,
    moving,
    scene,
)
from tests.assistant.rules.scenes import missing, refused
from tests.support.games import action

UNTRIED = "foot hungarian-rebel infantry U-4 0707\n"
SCOUT = "tank soviet cavalry 2-2-6 0706\n"
MIX = '[mix]\nhungarian-rebel-infantry-u-4 = ["1-1-4", "2-3-4", "3-7-4"]\n'
RECON = {"on": ["recon"], "more": MIX}


def turn_over(game, unit, **factors):
    return game.do("turn-over", picks={f"{unit}/{name}": value for name, value in factors.items()})


def test_14_2_counters_are_turned_over_by_their_owners_once_all_fire_is_committed():
    game = attack(fighting(TANK.replace("5-3-6", "U-6") + UNTRIED + "cover hungarian-rebel artillery U-4 0710\n"))
    assert game.step == "cwb.protective-fire"
    assert game.do("fire").position.step.sides(game.position) == ("soviet", "hungarian")
    turn_over(turn_over(game, "tank", attack=4, defense=2), "foot", attack=1, defense=3)
    assert game.do("die", die=1).position.state.last_combat.heading == "+1"
    assert game.position.unit("cover").is_untried


def test_14_2_a_bombardment_turns_over_the_gun_and_its_target_and_a_gun_that_falls_short_adds_nothing():
    game = fighting(UNTRIED + "gun soviet artillery U-4 0702\nlong soviet rocket 2-1-9/1-4 0701\n")
    game.do("attack", on="foot", by=["gun", "long"])
    turn_over(turn_over(game, "gun", attack=4, fpf=1, range=4, defense=1), "foot", attack=1, defense=3)
    shown = game.position.step.describe(game.position).working
    assert (shown.attack, shown.reasons[0].case) == (2, "10.3")


def test_14_2_alike_counters_in_one_hex_are_asked_about_by_number():
    game = fighting(TANK + UNTRIED + UNTRIED.replace("foot", "twin"))
    labels = [field.label for field in attack(game, "tank", "foot twin").form("turn-over").fields]
    assert labels[::2] == [f"Rebel infantry U-4 in 0707, {number} of 2: attack" for number in (1, 2)]


def test_14_2_a_question_cannot_know_a_back():
    assert missing(judge, scene(TANK + UNTRIED)) == {"strength/foot"}


def test_14_4_a_unit_with_no_defense_dies_as_it_is_turned_over():
    game = turn_over(attack(fighting(TANK + UNTRIED)), "foot", attack=1, defense=0)
    assert (is_dead(game, "foot"), game.step) == (True, "cwb.advance")
    game = turn_over(attack(fighting(PAIR.replace("5-3-6", "U-6") + GUN), "tank gun"), "tank", attack=3, defense=0)
    assert (is_dead(game, "tank"), game.step, game.position.state.last_combat) == (True, "cwb.combat", None)


def test_14_4_a_unit_with_no_attack_stays():
    game = turn_over(attack(fighting(PAIR.replace("5-3-6", "U-6"))), "tank", attack=0, defense=1)
    assert game.step == "cwb.combat-roll"


@pytest.mark.parametrize(
    ("kind", "may"), [("cavalry", True), ("police", True), ("special-forces", True), ("armor", False)]
)
def test_20_2_who_may_make_a_recon(kind, may):
    assert ("recon" in moving(SCOUT.replace("cavalry", kind) + UNTRIED, **RECON).verbs) == may
    assert "recon" not in moving(SCOUT + UNTRIED).verbs


def test_20_1_a_recon_comes_at_the_end_of_the_units_own_move():
    game = moving(SCOUT.replace("0706", "0704") + UNTRIED + GUN, **RECON).do("move", unit="tank", to="0706")
    assert "recon" in game.verbs
    assert "recon" not in game.do("move", unit="gun", to="0701").verbs


def test_20_1_one_that_stays_put_may_look_once_and_then_not_move():
    game = moving(SCOUT + UNTRIED, **RECON).do("recon").do("seen")
    assert (refused(game.do, "move", unit="tank", to="0705"), game.position.unit("foot").is_untried) == ("7.3", True)
    assert "recon" not in game.do("end-phase").verbs
    assert "recon" in moving(SCOUT + UNTRIED, **RECON).do("end-phase").verbs


def test_20_1_what_was_seen_is_what_is_turned_over():
    game = moving(SCOUT + UNTRIED, **RECON).do("recon").do("draw")
    (told,) = (line for line in game.lines if line.audience)
    attack(game.do("seen").do("end-phase"))
    assert (told.audience, str(game.position.unit("foot").face.factors) in told.text) == (("soviet",), True)


def test_20_3_a_recon_from_the_air_spends_the_point_and_keeps_off_air_defense():
    units = SADF + MPLA.replace("1-2-4 0707", "U-4 0303") + "flak mpla air-defense U-4 0909\nnear mpla armor U-8 0910\n"
    game = moving(units, on=["recon"], air={"south-african/gunship": 1})
    assert game.options("air-recon", "at").keys() == {"0303"}
    assert "air-recon" not in game.do("air-recon", at="0303").do("seen").verbs
    assert "air-recon" not in moving(TANK + UNTRIED, air={"soviet/tac": 1}, **RECON).verbs


class Loaded(Random):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def randint(self, least, most):
        return min(self.face, most)


def shown_to_others(match):
    """Every view, replay, preview and report that is not for the Soviet player's eyes."""
    views = [view(match, "hungarian"), view(match, ""), view(match, "hungarian", shared=True)]
    views += [past_view(match, step, reader) for step in range(match.revision + 1) for reader in ("hungarian", "")]
    forms = [*views[0].prompt.forms, *views[0].tools]
    drafts = [
        action(form.verb, unit="foot", on="tank", by="foot") for form in forms if form.verb not in ("undo", "redo")
    ]
    drafts += [action("correct-chart", chart="mixes", front="hungarian-rebel-infantry-u-4")]
    return views, [preview(match.position, "hungarian", draft) for draft in drafts], report(match)


def test_20_1_nothing_that_others_see_changes_with_what_a_recon_drew(tmp_path):
    units = SCOUT + UNTRIED + "cover hungarian-rebel artillery 2-4-3/1-4 0710\nfar hungarian-rebel infantry U-4 0303\n"
    start, matches = scene(units, "movement", **RECON), []
    for face in (1, 3):
        (tmp_path / str(face)).mkdir()
        matches.append(Match.start_from(tmp_path / str(face) / "game", start, tmp_path, Loaded(face), own_map=True))
    deeds = [action("recon"), action("draw"), "undo", "redo", action("seen"), action("end-phase")]
    deeds += [action("attack", by="tank", on="foot", table="assault")]
    for deed in deeds:
        for match in matches:
            getattr(match, deed)(start.all_sides) if isinstance(deed, str) else match.act("soviet", deed)
        assert shown_to_others(matches[0]) == shown_to_others(matches[1])
    assert view(matches[0], "soviet").log != view(matches[1], "soviet").log
    assert view(matches[0], "soviet", shared=True) == view(matches[1], "soviet", shared=True)
    with pytest.raises(Impossible):
        preview(matches[0].position, "hungarian", action("seen"))
    for match in matches:
        match.close()

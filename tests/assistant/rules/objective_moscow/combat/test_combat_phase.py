import pytest

from assistant.errors import Illegal
from assistant.rules.objective_moscow.combat.attacks import targets
from assistant.rules.objective_moscow.marks import FIRST_TO_ATTACK
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.combat.scenes import ROUGH, chances, playing, scene

TANK = "a american armor 12-16-5 0504\n"
FOE = "d soviet armor 4-4-5 0505\n"
UNTRIED = "d soviet armor U-5 0505\n"
MADE_UP_MIX = '[mix]\nsoviet-armor-u-5 = ["0-0-5", "12-12-5"]\n'


def test_an_attack_from_the_form_to_the_result():
    game = playing(TANK + FOE + "far american armor 1-1-5 0101")
    assert list(game.options("attack", "target")) == ["0505"]
    form = game.form("attack", target="0505")
    assert (form.fields[1].value, form.working.heading) == (("a",), "3-1")
    assert chances(form) == {"Ex": 1 / 6, "De": 1 / 6, "Not entered": 4 / 6}
    assert form.working.outlook == ("4 more points would make it 4-1.",)
    game.do("attack", target="0505").do("die", die=1)
    assert "12 against 4, Combat Results table, column 3-1, die 1. De" in " ".join(line.text for line in game.lines)
    assert (game.where("d"), game.position.word(FIRST_TO_ATTACK)) == (ELIMINATED, "us")


def test_11_14_nobody_attacks_or_is_attacked_twice():
    game = playing(TANK + FOE + "j american bomber 8-1-20 0505", '[cells.combat]\n3 = "? ? ? A1 ? ? ? ? ? ? ?"')
    game.do("attack", target="0505", attackers="j").do("die", die=3)
    assert targets(game.position, game.position.unit("a")) == []
    with pytest.raises(Illegal, match="has been attacked"):
        game.do("attack", target="0505", attackers="a")


def test_a_phase_with_nothing_to_attack_ends_by_itself():
    game = playing("a american armor 12-16-5 0101\n" + FOE)
    assert game.position.state.phase != "combat"


def test_a_hex_with_no_enemy_is_no_target():
    form = playing(TANK + FOE).form("attack", target="0101")
    assert (form.ready, form.notes[0].case) == (False, "11.11")


def test_14_0_a_camouflaged_unit_is_unknown_until_the_attack_is_committed():
    game = playing(TANK + "e soviet mountain 7-7-4 0505\n" + FOE, ROUGH)
    form = game.form("attack", target="0505")
    assert (form.working.defense, form.working.column, form.working.odds) == (None, None, ())
    assert "mountain" not in repr(form).lower()
    game.do("attack", target="0505")
    assert game.position.step.describe(game.position).working.defense == 29


def test_11_91_the_chances_come_from_the_mix():
    form = playing(TANK + UNTRIED, MADE_UP_MIX).form("attack", target="0505")
    assert form.working.defense is None
    assert chances(form) == {"Ex": 1 / 12, "D1": 1 / 12, "De": 1 / 2, "Not entered": 4 / 12}
    assert not playing(TANK + UNTRIED).form("attack", target="0505").working.odds


def test_11_91_a_defender_with_no_strength_goes_without_a_roll():
    game = playing(TANK + UNTRIED, MADE_UP_MIX).do("attack", target="0505").do("turn-over", d="0-0-5")
    assert game.where("d") == ELIMINATED
    assert not any(line.die for line in game.lines)


def test_11_92_an_attacker_that_turns_out_to_have_no_attack_takes_no_part():
    game = playing(TANK + UNTRIED, phasing="soviet").do("attack", target="0504")
    game.do("turn-over", picks={"d/attack": 0, "d/defense": 1})
    assert game.where("d") == "0505"
    assert "11.92" in {line.case for line in game.lines}


def test_11_52_under_1_4_takes_no_die():
    game = playing(TANK + "d soviet armor 3-3-5 0505", phasing="soviet").do("attack", target="0504")
    assert game.where("d") == ELIMINATED
    assert not any(line.die for line in game.lines)


def test_a_missing_cell_is_asked_for_and_the_die_stands():
    game = playing(TANK + FOE).do("attack", target="0505").do("die", die=4)
    game.do("answer", picks={"table/combat/4/3-1": "De"})
    assert (game.where("d"), [line.die for line in game.lines if line.die]) == (ELIMINATED, [4])


def test_what_is_skipped_is_decided_by_hand_and_not_asked_again():
    units = "j american bomber 24-1-20 0505\nk american bomber 24-1-20 0707\ne soviet armor 4-4-5 0707\n" + FOE
    game = playing(units).do("attack", target="0505").do("die", die=4).do("skip").do("result", cell="A1")
    assert game.do("attack", target="0707").do("die", die=4).verbs == ["result"]


def test_unknown_terrain_is_asked_for_only_if_the_column_turns_on_it():
    river = 'unknown = ["minor-river"]'
    assert playing("a american armor 90-1-5 0504\n" + FOE, river).do("attack", target="0505").verbs == ["roll", "die"]
    game = playing(TANK + FOE, river).do("attack", target="0505").do("skip")
    assert [option.label for option in game.options("column", "column").values()] == ["1-1", "2-1", "3-1"]
    game.do("column", column=4).do("die", die=1)
    assert game.where("d") == ELIMINATED


def test_a_correction_that_takes_the_attacker_away_calls_the_attack_off():
    game = playing(TANK + FOE + "b american armor 1-1-5 0101").do("attack", target="0505")
    game.do("correct-unit", unit="a", where=ELIMINATED)
    assert game.step != "om.combat-roll"
    assert game.where("d") == "0505"


def test_targets_leave_out_units_that_cannot_attack():
    position = scene(TANK + FOE + "h american corps-hq 0-0-5 0504")
    assert [targets(position, position.unit(name)) for name in "ah"] == [["0505"], []]

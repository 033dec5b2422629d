"""Untried units, the Active table and air points: 11.0, 16.0, 17.0 and 18.26."""

import pytest

from assistant.rules.modern_battles.tables import phase_tables
from tests.assistant.games.bundeswehr.scenes import (
    ASSAULT,
    COUNTERATTACK,
    FOOT,
    INVASION,
    TANK,
    catch_up,
    correct,
    opened,
    playing,
    staged,
)
from tests.assistant.rules.scenes import attack, judge, logged, refused, resolve
from tests.assistant.rules.switching import cited, switched


@pytest.mark.parametrize("scenario", [INVASION, COUNTERATTACK, ASSAULT])
def test_11_0_all_but_the_guns_are_untried(scenario):
    assert all(unit.is_untried != unit.is_gun for unit in opened(scenario).state.units.values())


def test_11_0_strengths_are_turned_up_after_the_defensive_fire_and_the_attack_stands():
    units = "tank soviet armor U-12 0706\nfoot british infantry U-12 0707\ngun british artillery 1-2-7/2-12 0710"
    game = attack(playing(units, phase="combat").do("table", table="mobile"))
    assert game.step == "mb.protective-fire"
    game.do("fire", guns="gun")
    for unit in ("tank", "foot"):
        assert game.position.unit(unit).is_untried
        game.do("turn-over", picks={f"{unit}/attack": 1, f"{unit}/defense": 4})
    assert game.verbs == ["roll", "die"]
    assert game.do("die", die=1).position.state.last_combat.heading == "-6,5"


def tables(game, turn, side):
    return phase_tables(catch_up(game, turn, f"{side}/combat").position)


def test_16_0_the_soviets_pick_either_table_in_every_turn():
    game = playing(TANK + FOOT, phase="combat").do("table", table="active")
    assert all(tables(game, turn, "soviet") == ("active", "mobile") for turn in (8, 9, 10))


def test_16_0_nato_has_one_spell_of_two_turns_running():
    game = playing(TANK + FOOT, phase="combat", phasing="nato").do("table", table="mobile")
    assert tables(game, 8, "nato") == ("active", "mobile")
    game.do("table", table="active")
    assert (tables(game, 9, "nato"), tables(game, 10, "nato")) == (("active",), ("mobile",))
    assert tables(correct(game, "active-since/nato", 0), 10, "nato") == ("active", "mobile")


def test_18_26_only_an_attack_with_germans_in_it_is_kept_to_the_mobile_table():
    start = staged(TANK + FOOT + "brit british armor 4-3-12 0705", COUNTERATTACK, phase="combat", phasing="nato")
    assert judge(start, "brit", "tank", table="active").table == "active"
    assert refused(judge, start, "brit foot", "tank", table="active") == "18.26"
    assert judge(staged(TANK + FOOT, COUNTERATTACK, phase="combat"), table="active").table == "active"


@pytest.mark.parametrize(
    ("turn", "die", "points"),
    [(3, 6, 6), (1, 1, 1), (1, 2, 2), (1, 3, 4), (1, 5, 8), (1, 6, 10), (2, 1, 0), (6, 6, 1), (6, 2, 0)],
)
def test_17_11_17_12_the_roll_for_air_points(turn, die, points):
    game = playing(TANK, turn=turn).do("die", die=die).do("end-phase")
    assert (game.position.count("air/soviet"), game.position.count("air/nato")) == (points, 0)
    assert f"have {points} air point" in logged(game, "17.11")


def test_17_0_there_is_no_roll_after_turn_6():
    assert playing(TANK).do("end-phase").position.count("air/soviet") == 0


def test_17_11_players_who_catch_up_to_the_combat_phase_still_roll():
    game = catch_up(playing(TANK), 3, "soviet/combat").do("die", die=6)
    assert game.position.count("air/soviet") == 6


def test_17_11_the_roll_can_be_corrected():
    game = correct(playing(TANK, turn=2).do("die", die=6), "supremacy/2", 2)
    assert game.do("end-phase").position.count("air/soviet") == 2


def test_17_13_air_points_barrage_alone_and_never_defend():
    game = playing("tank soviet armor 5-3-12 0101\n" + FOOT, turn=1).do("die", die=6).do("end-phase")
    assert resolve(game, by="", air=7).position.state.last_combat.attack == 7
    start = staged(TANK + FOOT, phase="combat", phasing="nato", more=switched("no-defensive-air", False))
    assert refused(judge, start, "foot", "tank", air_fpf=1) == "17.13"


@pytest.mark.parametrize("on", [True, False])
def test_17_13_defensive_air_in_the_later_scenarios(on):
    game = attack(playing(TANK + FOOT, COUNTERATTACK, phase="combat", more=switched("no-defensive-air", on)))
    if not on:
        game.do("fire", air=2)
    assert game.do("die", die=1).position.state.last_combat.defense == (3 if on else 5)
    assert cited(game)["no-defensive-air"] == on


@pytest.mark.parametrize(
    ("scenario", "nato", "soviet"),
    [
        (COUNTERATTACK, [10, 6, 6, 6, 5, 5, 5, 3, 3, 2], [0, 0, 0, 0, 1, 1, 1, 3, 3, 4]),
        (ASSAULT, [4, 4, 4, 4, 4, 4, 5, 5, 6, 6], [4, 4, 3, 3, 2, 2, 1, 1, 0, 0]),
    ],
)
def test_18_26_18_37_the_air_schedules(scenario, nato, soviet):
    game = playing(TANK, scenario)
    turns = [catch_up(game, turn, "nato/combat").position for turn in range(1, 11)]
    assert [[turn.count(f"air/{side}") for turn in turns] for side in ("nato", "soviet")] == [nato, soviet]

"""13.0 Air mobility and 19.0 Paratrooper operations."""

import pytest

from tests.assistant.rules.cold_war_battles.scenes import MPLA, fighting, is_dead, is_suppressed, moving, resolve
from tests.assistant.rules.scenes import asked, refused

PARA = "tank sadf parachute 3-3-4 0706\n"
FLAK = "flak mpla air-defense 0-1-4 0303\n"
LIFT = {"south-african/transport": 1}


def test_13_1_a_helicopter_takes_one_unit_anywhere_as_its_whole_move():
    game = moving(PARA + MPLA + "other sadf parachute 3-3-4 1010\n", air=LIFT).do("airlift", unit="tank", to="0708")
    assert game.where("tank") == "0708"
    assert "airlift" not in game.verbs
    assert refused(game.do, "move", unit="tank", to="0709") == "7.3"


def test_13_2_only_the_units_that_the_scenario_names_fly():
    assert "airlift" not in moving(PARA.replace("parachute", "armor"), air=LIFT).verbs


def test_13_3_not_onto_an_enemy_nor_to_or_from_near_air_defense():
    game = moving(PARA + MPLA + FLAK, air=LIFT)
    assert [refused(game.do, "airlift", unit="tank", to=label) for label in ("0707", "0305")] == ["13.3"] * 2
    assert "airlift" not in moving(PARA.replace("0706", "0305") + FLAK, air=LIFT).verbs


def test_13_4_a_unit_may_fly_out_of_a_retreat_even_a_fatal_one_but_not_into_a_zone():
    game = resolve(fighting(PARA + MPLA + "trap mpla infantry 1-1-4 0705\n", "A1", air=LIFT), on="foot trap")
    assert refused(game.do, "evacuate", unit="tank", to="0708") == "13.4"
    assert (game.do("evacuate", unit="tank", to="1212").where("tank"), game.step) == ("1212", "cwb.advance")


def test_13_4_not_on_br_but_in_place_of_an_advance():
    game = resolve(fighting(PARA + MPLA, "BR", air=LIFT)).do("retreat").do("retreat", unit="foot", route="0708")
    assert game.verbs == ["retreat"]
    assert resolve(fighting(PARA + MPLA, "DE", air=LIFT)).do("evacuate", unit="tank", to="1212").step == "cwb.combat"


def jump(to="0505", others="", **settings):
    return moving(PARA.replace("0706", "1414") + others, on=["paratroopers"], **settings).do("drop", unit="tank", to=to)


def test_19_1_there_is_no_drop_without_the_option():
    assert "drop" not in moving(PARA.replace("0706", "1414")).verbs


def test_19_3_a_landing_is_the_units_whole_move():
    game = jump().do("die", die=5)
    assert (game.where("tank"), refused(game.do, "move", unit="tank", to="0506")) == ("0505", "7.3")


def test_19_4_not_onto_an_enemy():
    assert refused(jump, "0707", MPLA) == "19.4"


@pytest.mark.parametrize(
    ("terrain", "others", "safest"),
    [
        ("airfield", "", 6),
        ("savanna", "", 5),
        ("marsh", "", 4),
        ("clear", MPLA.replace("0707", "0506") + "more mpla infantry 1-1-4 0504\n", 4),
        ("clear", FLAK.replace("0303", "0506"), 3),
        ("marsh", FLAK.replace("0303", "0506") + MPLA.replace("0707", "0504"), 1),
    ],
)
def test_19_6_the_modifiers_add_up(terrain, others, safest):
    steps = [jump(others=others, **{terrain: "0505"}).do("die", die=die).step for die in range(safest, 7)[:2]]
    assert steps == ["cwb.movement", "cwb.scatter"][: len(steps)]


def test_19_6_terrain_that_nobody_has_entered_is_asked_for_or_given_by_hand():
    game = jump(default="")
    assert asked(game) == {"terrain/0505"}
    assert game.do("skip").do("ground", modifier="1").do("die", die=5).step == "cwb.scatter"


def test_19_7_el_only_suppresses_in_angola():
    assert is_suppressed(jump(others=FLAK.replace("0303", "0506")).do("die", die=6), "tank")


@pytest.mark.parametrize(("die", "end"), [(1, "0504"), (2, "0604"), (4, "0506"), (6, "0404")])
def test_19_7_a_scatter_goes_clockwise_from_north(die, end):
    assert jump().do("die", die=6).do("die", die=die).where("tank") == end


def test_19_7_a_scatter_off_the_map_or_onto_any_other_unit_that_leaves_no_room_kills():
    assert is_dead(jump("0501").do("die", die=6).do("die", die=1), "tank")
    assert is_dead(jump(others=MPLA.replace("0707", "0504")).do("die", die=5).do("die", die=1), "tank")
    assert is_dead(jump(others="friend sadf armor 1-1-4 0504\n").do("die", die=6).do("die", die=1), "tank")


def test_19_7_where_north_is_not_known_the_players_tap_the_hex():
    game = jump(unknown=["north-edge"]).do("die", die=6).do("die", die=2)
    assert game.position.step.describe(game.position).title == "It scatters northeast"
    assert game.do("scatter", to="0405").where("tank") == "0405"

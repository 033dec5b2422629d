"""The exclusive rules of Crossing the Ossel, on its own map, against its leaflet."""

import pytest

from assistant.engine.rules import UNSUPPLIED
from tests.assistant.rules.scenes import column, judge, moves, play_until, put, refused, resolve, retreats
from tests.support.games import Playing, position

VELDRIN = "foot marenne infantry 2-3-8 0905\n"
BRIDGES_HELD = "north marenne infantry 1-2-8 1002\nsouth marenne infantry 1-2-8 0808\n" + VELDRIN


def ossel(units, turn=1, phase="movement", phasing="kestrian"):
    return position(units, game="ossel", head=f'turn = {turn}\nphase = "{phase}"\nphasing = "{phasing}"', board="")


def supplied(units, unit="tank"):
    start = ossel(units)
    return start.rules.is_supplied(start, start.unit(unit))


def points(game):
    return [side.points for side in game.position.rules.score(game.position).sides]


def test_the_leaflets_example():
    attackers = "tank kestrian armor 5-3-12 1004\nwing kestrian mechanized 3-2-12 1005\n"
    guns = "gun kestrian artillery 4-1-6/1-9 1205\ncover marenne artillery 2-2-6/1-8 0705"
    judged = judge(ossel(VELDRIN + attackers + guns), "tank wing gun", fpf="cover", air=1, die=1)
    shown = judged.working
    assert (shown.attack, shown.defense, shown.heading, judged.result) == (13, 5, "+2,3", "D2")


def test_12_1_a_ford_costs_three_more_and_a_bridge_nothing():
    assert moves(ossel("tank kestrian armor 5-3-12 1005"), "tank")["0905"] == 0.5
    assert moves(ossel(BRIDGES_HELD + "tank kestrian armor 5-3-12 1107"), "tank")["1007"] == 4


@pytest.mark.parametrize(("by", "heading"), [("ford", "0"), ("tank", "+1"), ("tank ford", "+4,5")])
def test_12_1_the_smaller_of_river_and_bridge_applies(by, heading):
    units = "foot marenne infantry 2-3-8 1002\ntank kestrian armor 5-3-12 1103\nford kestrian armor 5-3-12 1102"
    assert column(ossel(units), by) == heading


@pytest.mark.parametrize(("allowance", "ends"), [(8, "0905 0906 1006"), (9, "0905")])
def test_12_2_only_the_slow_retreat_across_the_unbridged_river(allowance, ends):
    start = ossel(f"foot marenne infantry 2-3-{allowance} 1005\ntank kestrian armor 5-3-12 1105")
    ford_ends = set(retreats(start)[0].split()) - {"1106"}
    assert ford_ends == set(ends.split())


def test_12_3_a_lake_takes_no_unit_and_no_zone():
    start = ossel("foot marenne infantry 2-3-8 0505")
    lake = {"0504", "0603", "0604"}
    assert lake.isdisjoint(moves(start, "foot"))
    assert lake.isdisjoint(start.rules.zone(start, start.unit("foot")))


def test_13_22_a_blocked_entry_gives_way_to_either_side():
    units = 'new kestrian infantry U-8 reinforcements force = "rifle-brigade"\nfoot marenne infantry 2-3-8 1605\n'
    game = Playing(ossel(units + "tank kestrian armor 5-3-12 1609", turn=2))
    assert set(game.options("enter", "entry", unit="new")) == {"1604", "1606"}


def test_14_0_nobody_leaves_the_map():
    assert "exit" not in Playing(ossel("tank kestrian armor 5-3-12 1605")).verbs


def test_15_1_supply_runs_three_hexes_from_a_road():
    assert supplied("tank kestrian armor 5-3-12 1602")
    assert not supplied("tank kestrian armor 5-3-12 1601")


def test_15_2_supply_crosses_the_river_only_at_a_bridge():
    assert supplied("tank kestrian armor 5-3-12 1007")
    assert not supplied(BRIDGES_HELD + "tank kestrian armor 5-3-12 1007")


def test_15_2_a_friend_keeps_a_line_open_through_an_enemy_zone():
    units = BRIDGES_HELD.replace("0905", "1004") + "tank kestrian armor 5-3-12 0905\n"
    assert not supplied(units + "idle kestrian infantry 1-2-8 1405")
    assert supplied(units + "guard kestrian infantry 1-2-8 1005")


def test_15_1_what_is_traced_holds_for_the_phase():
    game = Playing(ossel("tank kestrian armor 5-3-12 1601")).do("move", unit="tank", to="1602")
    assert UNSUPPLIED in game.position.unit("tank").marks
    assert UNSUPPLIED not in game.do("end-phase").position.unit("tank").marks


def test_15_3_no_supply_halves_the_allowance_rounding_down():
    assert max(moves(ossel("gun kestrian artillery 3-1-7/1-9 1305 supplied = false"), "gun").values()) == 4


def test_15_3_no_supply_halves_the_attack_silences_guns_and_spares_the_defense():
    lines = ["tank kestrian armor 5-3-12 1005", VELDRIN.strip(), "cover marenne artillery 2-2-6/1-8 0705"]
    start = ossel("".join(f"{line} supplied = false\n" for line in lines))
    working = judge(start).working
    assert (working.attack, working.defense, working.reasons[0].case) == (2, 3, "15.3")
    assert refused(judge, start, fpf="cover") == "15.3"


def test_15_3_an_exchange_uses_printed_strengths():
    units = "tank kestrian armor 3-3-12 1205 supplied = false\nwing kestrian armor 4-2-12 1405\n"
    game = Playing(ossel(units + "foot marenne infantry 2-3-8 1305", phase="combat")).do("table", table="active")
    resolve(game, "tank wing", die=2)
    assert game.do("lose", units="tank").step == "advance"


@pytest.mark.parametrize("turn", [1, 6])
def test_16_3_air_points_follow_the_turn_record(turn):
    now = Playing(ossel(VELDRIN, turn, "combat")).position
    for side, schedule in now.scenario.special.raw("air").items():
        assert now.count(f"air/{side}") == schedule[turn - 1]


def test_16_4_an_objective_changes_hands_at_the_end_of_a_phase_and_stays_so():
    game = Playing(ossel("tank kestrian armor 5-3-12 1005")).do("move", unit="tank", to="0905")
    assert points(game)[0] == 2
    assert points(game.do("end-phase")) == [6, 10]
    assert points(put(game, "tank", "1405").do("end-phase")) == [6, 10]


def test_16_4_passing_through_takes_nothing():
    game = Playing(ossel("tank kestrian armor 5-3-12 1005")).do("move", unit="tank", to="0805").do("end-phase")
    assert game.position.word("holder/0905") == ""


def test_16_4_an_objective_out_of_supply_scores_nothing_and_a_kill_scores_one():
    units = "a marenne cavalry 2-1-12 1605\nb marenne cavalry 2-1-12 1609\nlost marenne infantry 1-2-8 eliminated"
    game = play_until(Playing(ossel(units, turn=6, phasing="marenne")), 7, "", "")
    assert game.position.state.verdict == "The Marenne side wins, by 14 to 1 points."

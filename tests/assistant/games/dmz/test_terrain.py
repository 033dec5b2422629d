"""12.0 to 16.0: rivers, entering and leaving the map, hills and the DMZ."""

import pytest

from assistant.games.dmz import rulings
from assistant.units import EXITED
from tests.assistant.games.dmz.scenes import NORTH, PAIR, SOUTH, cited, fight, fighting, playing, rows, scene
from tests.assistant.rules.scenes import column, missing, moves, refused, retreats

TANK = "t american armor 4-3-12 0707\n"
WAY = "0707 0708 0709"
MARINES = "".join(f'm{n} south-korean infantry U-8 reinforcements force = "marines"\n' for n in range(3))


def test_12_0_a_river_costs_six_more_and_a_stream_one():
    costs = moves(scene(NORTH, last="0707", river="0706/0707 0607/0707", stream="0706/0705"), "n")
    assert (costs["0707"], costs["0705"]) == (2, 2)
    assert (
        moves(scene(NORTH, default="mountain", clear="0707", river="0706/0707 0606/0707 0806/0707"), "n")["0707"] == 7
    )


def test_12_0_a_river_adds_a_column_to_the_hex_only_if_every_attacker_crosses_it():
    start = scene(PAIR + "m north-korean infantry 1-1-8 0708", river="0706/0707", grove="0707")
    assert (column(start, "n", "s"), column(start, "n m", "s")) == ("+1", "+2,3")


def test_12_0_no_retreat_crosses_a_river_even_by_road_but_any_may_cross_a_stream():
    sides = "0707/0607 0707/0708 0707/0807"
    assert retreats(scene(PAIR, river=sides, road=WAY), unit="s") == ("", False)
    assert retreats(scene(PAIR, stream=sides), unit="s") == ("0607 0708 0807", False)


@pytest.mark.parametrize(
    ("ruling", "units", "features", "costs"),
    [
        (rulings.RIVERS_COST_ON_ROADS, SOUTH, {"road": WAY, "stream": "0707/0708"}, (1.5, 0.5)),
        (rulings.FAST_TRAILS, SOUTH, {"trail": WAY}, (0.25, 1)),
        (rulings.ROADS_CROSS_THE_DMZ, SOUTH, {"road": WAY, "dmz": "0708"}, (0.5, 3)),
        (rulings.TANKS_USE_TRAILS, "s" + TANK[1:], {"trail": WAY, "rough": "0708"}, (1, None)),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_12_0_to_16_0_each_ruling_on_movement_sets_the_cost_and_is_cited(ruling, units, features, costs):
    for off, cost in zip(("", ruling.id), costs, strict=True):
        game = playing(units, phasing="south", off=off, **features)
        assert moves(game.position, "s").get("0708") == cost
        assert cost is None or cited(game.do("move", unit="s", to="0708"), ruling)


def test_13_13_each_unit_of_a_column_pays_for_the_road_behind_the_entry_hex():
    game = playing(MARINES, turn=6, phasing="south", last="0526", road="off 0126 0125 0124 0123")
    costs = []
    for unit, end in (("m0", "0123"), ("m1", "0124"), ("m2", "0125")):
        costs.append(moves(game.position, unit)["0126"])
        game.do("move", unit=unit, to=end)
    assert costs == [0.5, 1, 1.5]


def test_13_14_an_enemy_unit_shuts_the_entry_hex_and_its_zone_stops_a_unit_there():
    def reached(enemy):
        return list(moves(scene(f"{MARINES}n north-korean infantry 1-1-8 {enemy}", turn=6, last="0526"), "m0"))

    assert (reached("0126"), reached("0125")) == ([], ["0126"])


def test_14_12_the_north_leaves_only_by_road_or_trail_and_the_south_anywhere():
    assert refused(playing(NORTH, last="0909").do, "exit", unit="n", **{"from": "0709"})
    by_trail = playing(NORTH, last="0909", trail="0708 0709 off")
    assert by_trail.do("exit", unit="n", **{"from": "0709"}).where("n") == EXITED
    game = playing(SOUTH, phasing="south", last="0909").do("exit", unit="s", **{"from": "0709"})
    assert refused(game.do, "move", unit="s", to="0709") == "14.11"


def test_14_14_no_retreat_leaves_the_map():
    assert retreats(scene(PAIR, last="1407"), 2, unit="s")[0] == "0507 0907"


@pytest.mark.parametrize("unit", ["north-korean infantry 1-1-8", "american mechanized 1-1-12"])
def test_15_11_others_pay_the_chart_on_a_trail(unit):
    assert moves(scene(f"u {unit} 0707", trail=WAY), "u")["0708"] == 1


@pytest.mark.parametrize(
    ("unit", "costs"),
    [
        ("north-korean infantry U-8", (3, 3)),
        ("american infantry 1-1-8", (3, 3)),
        ("american mechanized U-12", (4, 6)),
        ("south-korean artillery 1-1-5/1-8", (4, 6)),
        ("north-korean armor U-12", (None, None)),
    ],
)
def test_15_12_and_15_21_hills_cost_infantry_three_and_are_shut_to_tanks(unit, costs):
    found = moves(scene(f"u {unit} 0707", rough="0708", mountain="0706"), "u")
    assert (found.get("0708"), found.get("0706")) == costs


def test_15_21_a_tank_retreats_into_hills_only_along_a_road():
    assert retreats(scene(NORTH + TANK, rough="0607 0708 0807", road=WAY), unit="t") == ("0708", False)


def test_15_22_a_tank_in_hills_controls_no_roadless_hills():
    start = scene(TANK, default="rough", clear="0607", road=WAY, trail="0806 0906")
    assert start.rules.zone(start, start.unit("t")) == {"0607", "0708", "0806"}
    below = scene(TANK, default="rough", clear="0707")
    assert len(below.rules.zone(below, below.unit("t"))) == 6


def test_16_0_a_dmz_hex_costs_three():
    assert moves(scene(NORTH, dmz=rows(7, 7)), "n")["0707"] == 3


def test_16_0_one_attacker_in_the_dmz_shifts_a_column_on_top_of_terrain():
    start = scene(PAIR + "m north-korean infantry 1-1-8 0708", dmz="0706", grove="0707")
    assert (column(start, "m n", "s"), column(start, "m", "s")) == ("+1", "-4,3")


def test_16_0_the_attackers_hex_is_asked_for_only_if_the_outlines_do_not_settle_it():
    assert missing(column, scene(PAIR, default="", clear="0707"), "n", "s") == {"terrain/0706"}
    assert column(scene(PAIR, default="", clear="0707", south_korea=rows(5, 14)), "n", "s") == "+4,5"


def test_22_37_the_counterstroke_ignores_the_dmz():
    assert column(scene(PAIR, scenario="counterstroke", dmz="0706"), "n", "s") == "+4,5"
    assert moves(scene(NORTH, scenario="counterstroke", dmz="0707"), "n")["0707"] == 1


@pytest.mark.parametrize(
    ("scenario", "turn", "heading"),
    [
        ("battle-for-seoul", 1, "+9,11"),
        ("battle-for-seoul", 2, "+6,8"),
        ("battle-for-seoul", 3, "+4,5"),
        ("us-withdrawal", 1, "+9,11"),
        ("alternative-us-withdrawal", 1, "+4,5"),
        ("counterstroke", 1, "+4,5"),
    ],
)
def test_22_17_surprise_shifts_the_norths_first_attacks(scenario, turn, heading):
    assert column(scene(PAIR, scenario=scenario, turn=turn), "n", "s") == heading
    assert column(scene(PAIR, scenario=scenario, turn=turn, phasing="south"), "s", "n") == "0"


@pytest.mark.parametrize(("off", "heading"), [("", "-4,3"), ("surprise-last", "-7")])
def test_22_17_surprise_comes_after_terrain_has_stopped_at_the_edge(off, heading):
    game = fight(fighting(NORTH + "s american infantry 1-14-8 0707", turn=1, rough="0707", off=off))
    assert game.position.state.last_combat.heading == heading
    assert cited(game, rulings.SURPRISE_LAST)

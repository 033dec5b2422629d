import pytest

from assistant.games.budapest.rulings import ONE_BLOCKED_ROAD
from tests.assistant.games.budapest.scenes import PAIR, REBEL, SOVIET, cited, playing, scene
from tests.assistant.rules.scenes import logged, moves, refused, retreats

FRIEND = "f soviet infantry 2-2-6 0705\n"


def may_stack(one, other, **settings):
    return "0705" in moves(scene(f"a {one.format('0706')}\nb {other.format('0705')}", **settings), "a")


@pytest.mark.parametrize(
    ("features", "room"),
    [
        ({}, True),
        ({"square": "0705"}, True),
        ({"squares": "0705", "urban": "0705"}, True),
        ({"objective": "0705"}, False),
        ({"objectives": "0705"}, False),
        ({"objectives": "0705", "squares": "0705"}, False),
        ({"suburban": "0705"}, False),
        ({"square": "0705", "ledger": 'rubble = "0705"'}, True),
        ({"square": "0705", "ledger": 'rubble = "0705"', "off": "rubble-keeps-stacking"}, False),
    ],
)
def test_7_9_two_units_stack_only_in_clear_hexes_and_squares(features, room):
    assert ("0705" in moves(scene(SOVIET + FRIEND, **features), "s")) == room


def test_7_9_three_never_stack():
    assert "0705" not in moves(scene(SOVIET + FRIEND + "h soviet armor 2-2-6 0705"), "s")


@pytest.mark.parametrize(
    "features", [{"objective": "0707"}, {"objectives": "0707"}, {"objective": "0707", "ledger": 'rubble = "0707"'}]
)
def test_8_3_and_16_31_zones_reach_out_of_an_objective_but_not_into_it(features):
    start = scene(PAIR, **features)
    assert "0707" not in start.rules.zone(start, start.unit("s"))
    assert "0706" in start.rules.zone(start, start.unit("r"))


def test_8_3_a_unit_leaves_an_objective_with_its_whole_allowance():
    assert "0711" in moves(scene(PAIR, objective="0707"), "r")
    assert "0711" not in moves(scene(PAIR), "r")


@pytest.mark.parametrize(
    ("one", "other", "allowed"),
    [
        ("hungarian-rebel infantry", "hungarian-army armor", True),
        ("american special-forces", "hungarian-rebel infantry", True),
        ("american recon", "hungarian-army infantry", False),
        ("american recon", "american special-forces", True),
        ("american parachute", "american parachute", False),
        ("american special-forces", "american parachute", False),
        ("american recon", "american artillery", False),
    ],
)
def test_16_10_and_16_18_who_stacks_on_the_hungarian_side(one, other, allowed):
    assert may_stack(one + " U-6 {}", other + " U-6 {}") == allowed


@pytest.mark.parametrize(
    ("one", "other", "allowed"), [("2G", "2G", True), ("2G", "33G", False), ("128G", "SC", True), ("", "33G", True)]
)
def test_16_23_divisions_do_not_stack(one, other, allowed):
    units = ["soviet armor U-6 {}" + (f' formation = "{name}"' if name else "") for name in (one, other)]
    assert may_stack(*units) == allowed


def test_16_33_an_embassy_may_be_crossed_but_not_held():
    game = playing(SOVIET, embassies="0705 0101")
    assert moves(game.position, "s")["0704"] == 2
    assert "0705" not in moves(game.position, "s")
    assert refused(game.do, "move", unit="s", to="0705") == "16.33"


def test_16_33_a_retreat_goes_on_through_an_embassy():
    blocked = PAIR + "a soviet armor 1-1-6 0506\nb soviet armor 1-1-6 0907\n"
    assert "0708" in retreats(scene(blocked), unit="r")[0]
    ends = retreats(scene(blocked, embassies="0708 0101"), unit="r")[0]
    assert "0708" not in ends and "0709" in ends


def test_16_33_overt_intervention_opens_the_embassies():
    assert "0705" in moves(scene(SOVIET, embassies="0705 0101", on="overt-nato"), "s")


def column(force, count=1, allowance=2):
    return "".join(f'c{n} soviet armor U-{allowance} reinforcements force = "{force}"\n' for n in range(count))


EAST_ROAD = "off 1407 1307 1207 1107 1007"


def test_16_26_each_unit_of_a_column_pays_for_one_more_road_hex():
    game = playing(column("guards-33", 5), road=EAST_ROAD)
    assert [moves(game.position, "c0")[label] for label in ("1407", "1107")] == [0.5, 2]
    game.do("move", unit="c0", to="1107")
    assert moves(game.position, "c1")["1407"] == 1
    for unit, end in (("c1", "1207"), ("c2", "1307"), ("c3", "1407")):
        game.do("move", unit=unit, to=end)
    assert moves(game.position, "c4") == {}


def test_16_25_each_force_keeps_to_its_edge():
    road = "0107 0207 0307 0407 0507 0607 0707 0807 0907 1007 1107 1207 1307 1407"
    edges = {
        force: {"0107", "1407"} & set(moves(scene(column(force), road=road), "c0"))
        for force in ("guards-33", "guards-128", "corps-troops")
    }
    assert edges == {"guards-33": {"1407"}, "guards-128": {"0107"}, "corps-troops": {"0107", "1407"}}


@pytest.mark.parametrize(("east", "entry"), [("1407", "1101"), ("0107", "0301")])
def test_16_25_the_2nd_guards_enter_east_of_the_danube(east, entry):
    start = scene(column("guards-2"), road="0302 0301 off 1101 1102", north_edge="0701", east_edge=east)
    assert {"0301", "1101"} & set(moves(start, "c0")) == {entry}


def test_16_25_the_second_wave_waits_for_turn_2():
    game = playing(column("from-the-east"), turn=1, road=EAST_ROAD)
    assert refused(game.do, "move", unit="c0", to="1407") == "6.1"


def test_16_26_a_blocked_road_lets_units_onto_its_edge_and_no_farther():
    start = scene(column("guards-33", allowance=8) + REBEL.replace("0707", "1407"), road=EAST_ROAD)
    assert set(moves(start, "c0")) == {f"14{row:02}" for row in range(1, 15)} - {"1407"}


def test_16_26_but_not_into_a_hex_that_no_unit_may_enter():
    water = 'hexes.danube = ["1403"]\n[terrain.danube]\nmove = "prohibited"'
    start = scene(column("guards-33") + REBEL.replace("0707", "1407"), road=EAST_ROAD, more=water)
    assert {"1402", "1403"} & set(moves(start, "c0")) == {"1402"}


@pytest.mark.parametrize(("on", "cost"), [("", 0.5), ("special-forces", 1)])
def test_16_26_and_22_1_special_forces_get_no_road_rate_as_they_enter(on, cost):
    spetsnaz = column("corps-troops").replace("armor", "special-forces")
    assert moves(scene(spetsnaz, road=EAST_ROAD, on=on), "c0")["1407"] == cost


def test_16_26_whether_one_blocked_road_of_two_is_enough():
    units, road = column("guards-33") + REBEL.replace("0707", "1407"), "1307 1407 off 1402 1302"
    assert "1412" not in moves(scene(units, road=road, off="one-blocked-road"), "c0")
    assert cited(playing(units, road=road).do("move", unit="c0", to="1412"), ONE_BLOCKED_ROAD)


def test_16_26_entry_is_unchecked_while_the_roads_are_unknown():
    options = playing(column("guards-33"), unknown=["road"]).options("move", "to", unit="c0")
    assert options["1403"].unchecked and "0103" not in options


RIVER = " ".join(
    f"{column:02}06/{other}"
    for column in range(2, 14)
    for other in (f"{column:02}07", *(f"{column + side:02}07" for side in (-1, 1) if column % 2 == 0))
)
CROSSING = "s soviet infantry 5-3-2 0706\ne soviet engineer 1-1-6 0705\n"


def test_16_27_engineers_bridge_the_rivers_within_two_hexes():
    assert moves(scene(CROSSING, river=RIVER), "s")["0707"] == 1
    assert "0708" not in moves(scene(CROSSING.replace("0705", "0703"), river=RIVER), "s")


def test_16_27_the_bridges_are_not_for_the_hungarians():
    assert "0708" not in moves(scene(CROSSING.replace("s soviet", "s hungarian-army"), river=RIVER), "s")


def test_16_27_a_divisions_own_engineers_neither_bridge_nor_are_held():
    divisional = 'd soviet engineer 1-1-6 0605 formation = "2G"\n'
    assert "0708" not in moves(scene(CROSSING.replace("0705", "0101") + divisional, river=RIVER), "s")
    game = playing(CROSSING + divisional, river=RIVER).do("move", unit="s", to="0708")
    assert game.do("move", unit="d", to="0604").where("d") == "0604"


def test_16_27_engineers_that_have_moved_bridge_nothing():
    game = playing(CROSSING, river=RIVER).do("move", unit="e", to="0605")
    assert "0708" not in moves(game.position, "s")


def test_16_27_engineers_whose_bridge_was_needed_may_not_move_afterwards():
    game = playing(CROSSING, river=RIVER).do("move", unit="s", to="0708")
    assert "stay put" in logged(game, "16.27")
    assert refused(game.do, "move", unit="e", to="0704") == "16.27"


def test_16_27_any_other_move_leaves_them_free():
    game = playing(CROSSING, river=RIVER).do("move", unit="s", to="0606").do("move", unit="e", to="0704")
    assert game.where("e") == "0704"


def test_16_28_soviet_helicopters_lift_only_airborne_and_special_forces():
    units = SOVIET + "p soviet parachute U-6 0101\nq soviet special-forces U-6 0102\nk soviet police U-6 0103"
    assert set(playing(units, ledger='"air/soviet/transport" = 1').options("airlift", "unit")) == {"p", "q"}


def test_16_19_nato_helicopters_lift_no_hungarians():
    units = REBEL + "p american parachute U-6 0101\nq american special-forces U-6 0102"
    game = playing(units, phasing="hungarian", on="overt-nato", ledger='"air/hungarian/transport" = 1')
    assert set(game.options("airlift", "unit")) == {"p", "q"}


JUMPER = 'p american parachute U-6 paradrop force = "airborne"\n'


def jump(die):
    return playing(JUMPER, phasing="hungarian", on="overt-nato").do("drop", unit="p", to="0707").do("die", die=die)


def test_16_20_and_19_6_the_82nd_jumps_once_and_adds_1_to_its_die():
    game = jump(4)
    assert (game.where("p"), "drop" in game.verbs) == ("0707", False)
    assert jump(5).step == "cwb.scatter"


def test_19_7_a_bad_landing_eliminates_and_scores():
    game = playing(JUMPER, phasing="hungarian", on="overt-nato", urban="0707")
    game.do("drop", unit="p", to="0707").do("die", die=6)
    assert (game.where("p"), game.position.adjustment("soviet")) == ("box:eliminated", 20 + 3)


def test_16_15_the_hungarian_player_is_reminded_of_those_that_wait():
    game = playing(JUMPER, phasing="hungarian", on="overt-nato")
    assert [note.case for note in game.position.step.describe(game.position).notes] == ["16.15"]


def test_16_29_nobody_else_jumps():
    assert "drop" not in playing(JUMPER, phasing="hungarian", on="covert-nato").verbs
    assert "drop" not in playing("p soviet parachute U-6 paradrop", on="overt-nato").verbs


def test_20_3_only_nato_scouts_from_the_air():
    units = "s soviet armor U-6 0101\nr hungarian-rebel infantry U-4 0707"
    settings = {"on": "overt-nato recon", "ledger": '"air/soviet/tac" = 1\n"air/hungarian/tac" = 1'}
    assert "air-recon" in playing(units, phasing="hungarian", **settings).verbs
    assert "air-recon" not in playing(units, **settings).verbs

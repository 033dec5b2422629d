from collections import Counter
from random import Random

import pytest

from assistant.engine.transition import opening as before_the_set_up
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.rules.cold_war_battles.air import air_left
from assistant.setting import Setting
from assistant.units import POOL, SET_UP
from tests.assistant.games.angola.scenes import (
    COMMUNIST,
    CUITO_BASE,
    MAVINGA_BASE,
    SOUTH,
    open_hexes,
    opening,
    playing,
    points,
    to_the_placing,
    waiting,
)
from tests.assistant.rules.scenes import asked, logged, moves, refused
from tests.support.games import Playing

BUYING = "bought-reinforcements"
AT_MAVINGA = "red mpla infantry 1-1-4 1211\n"
SOUTH_EDGE, EAST_EDGE = {f"{n:02}14" for n in range(1, 15)}, {f"14{n:02}" for n in range(1, 15)}
GARRISON = "".join(
    f"{name} sadf infantry {factors} {label}\n"
    for name, factors, label in (("a", "4-1-4", "0707"), ("b", "3-1-4", "0909"))
)


def setting_up(option="", **settings):
    game = playing("", bases="", phase="set-up", option=option, **settings).do("options")
    while game.step == "questions":
        game.do("skip")
    return game.do("draw") if game.step == "cwb.draw" else game


def one(game, nation, kind):
    return next(
        unit.id
        for unit in game.position.state.units.values()
        if (unit.nation, unit.face.type) == (nation, kind) and unit.location != POOL
    )


def distances(game, unit, centre):
    return {game.position.board.distance(label, centre) for label in open_hexes(game, unit)}


def test_the_order_of_battle_is_the_rulebooks():
    _, scenario = find_scenario("angola")
    counts = Counter()
    for force in scenario.forces:
        counts[force.nation, force.turn or force.when[:9]] += sum(roster.count for roster in force.rosters)
    assert (scenario.turns, scenario.sides[0].id, scenario.set_up[0]) == (9, COMMUNIST, SOUTH)
    assert +counts == {
        ("mpla", ""): 28,
        ("soviet", ""): 1,
        ("mpla", 5): 7,
        ("cuban", 5): 6,
        ("mpla", "If Cuito "): 6,
        ("cuban", "If Cuito "): 6,
        ("sadf", ""): 4,
        ("sadf", 1): 2,
        ("sadf", 2): 1,
        ("sadf", 3): 7,
        ("sadf", 5): 1,
        ("sadf", "By rotati"): 3,
        ("sadf", "If called"): 9,
    }
    assert not any(force.counters for force in scenario.forces), "no factor is printed, so none may ship"


def test_an_empty_copy_is_asked_only_for_what_the_set_up_needs(tmp_path):
    game = Playing(before_the_set_up(Copy(*find_scenario("angola"), tmp_path).setting())).do("options")
    screens = []
    while game.step == "questions":
        screens.append(
            Counter(fact.split("/")[-1] if fact.startswith("place") else fact.split("/")[0] for fact in asked(game))
        )
        game.do("skip")
    assert screens == [
        {"sheet": 1},
        {"cuito-cuanavale": 1},
        {"mavinga": 1},
        {"towns": 1},
        {"roster": 5},
        {"roster": 10},
    ]
    assert game.step == "cwb.draw"


def test_17_19_south_africa_sets_up_first_with_sixteen_unita_units():
    game = setting_up(village="0707")
    assert (game.step, game.side) == ("deploy", SOUTH)
    ready = Counter((unit.nation, unit.is_untried) for unit in game.position.units_in(SET_UP))
    assert ready == {("sadf", False): 4, ("unita", True): 16, ("mpla", True): 28, ("soviet", True): 1}
    assert distances(game, one(game, "sadf", "base"), "1212") == {0, 1}
    assert max(distances(game, one(game, "sadf", "special-forces"), "1212")) == 9
    assert min(distances(game, one(game, "unita", "guerrilla"), "0202")) == 9
    assert open_hexes(game, one(game, "unita", "infantry")) == game.position.board.grid.around(["0707", "1212"], 2)


def test_17_19_the_owners_list_of_towns_serves_while_the_terrain_is_unknown():
    game = setting_up(default="", towns="0707 0202")
    assert open_hexes(game, one(game, "unita", "infantry")) == game.position.board.grid.around(["0707", "1212"], 2)


def test_17_19_unita_never_sets_up_in_cuito_itself():
    game = setting_up(default="", towns="0204")
    assert {"0202", "0203"} & open_hexes(game, one(game, "unita", "infantry")) == {"0203"}


def test_17_9_the_communists_set_up_around_cuito_and_the_bases_hexes_are_kept():
    game, random = setting_up(), Random(1)
    game.do("place", unit=one(game, "sadf", "base"), to="1211")
    while game.step == "deploy":
        if unplaced := game.position.step.unplaced(game.position):
            if game.side == COMMUNIST and len(unplaced) == 29:
                assert open_hexes(game, one(game, "mpla", "air-defense")) == {"0202"}
                assert max(distances(game, one(game, "soviet", "communications"), "0202")) == 4
            game.do("place", unit=unplaced[0].id, to=random.choice(sorted(open_hexes(game, unplaced[0].id))))
        else:
            game.do("ready")
    assert (game.position.state.turn, game.side, game.step) == (1, COMMUNIST, "angola.opening")
    assert game.position.word(f"base-site/{SOUTH}") == "1211"


@pytest.mark.parametrize(("side", "row"), [(SOUTH, [0, 2, 3, 4, 5, 6]), (COMMUNIST, [0, 0, 1, 2, 2, 3])])
@pytest.mark.parametrize(
    ("settings", "less"), [({}, 0), ({"turn": 7}, 1), ({"bases": ""}, 1), ({"turn": 7, "bases": ""}, 2)]
)
def test_18_4_air_points_by_the_die_less_monsoon_and_shortage(side, row, settings, less):
    def taken(die):
        game = opening("", side, ledger={f"air/{side}/tac": 9}, **settings).do("die", die=die)
        return air_left((game.do("air") if game.step == "cwb.choose-air" else game).position, side, "tac")

    assert [taken(die) for die in range(1, 7)] == ([0] * less + row)[:6]


def test_a_quiet_communist_reinforcement_phase_is_only_the_roll():
    assert opening("", COMMUNIST).do("die", die=1).step == "cwb.movement"


@pytest.mark.parametrize(("units", "price", "more"), [("", 6, 3), (AT_MAVINGA, 3, 2)])
def test_17_27_a_second_roll_adds_to_the_first_once_a_turn(units, price, more):
    game = opening(units, turn=4).do("die", die=6).do("air", gunship=1)
    first = air_left(game.position, SOUTH, "tac")
    game.do("second-roll").do("die", die=3).do("air")
    assert (air_left(game.position, SOUTH, "tac"), air_left(game.position, SOUTH, "gunship")) == (first + more, 1)
    assert points(game) == (price, 0)
    assert "second-roll" not in game.verbs


@pytest.mark.parametrize(("off", "edges"), [("", {"0107", "0601"}), ("communists-enter-west", {"0601"})])
def test_17_10_december_brings_both_commands_by_the_edges_near_cuito(off, edges):
    game = to_the_placing(opening("", COMMUNIST, turn=5, off=off))
    units = waiting(game, "mpla-december", "cuban-december")
    assert Counter(unit.nation for unit in units if unit.is_untried) == {"mpla": 7, "cuban": 6}
    assert open_hexes(game, units[-1].id) & {"0107", "0601", "0801", "0109", "0203"} == edges


@pytest.mark.parametrize(
    ("enemy", "off", "count"),
    [
        ("sadf infantry 1-1-4 0203", "", 12),
        ("sadf infantry 1-1-4 0204", "", 0),
        ("sadf artillery 1-1-7/1-4 0203", "", 0),
        ("unita infantry 1-1-4 0203", "", 0),
        ("unita infantry 1-1-4 0203", "only-sadf-threatens", 12),
    ],
)
def test_17_10_an_enemy_at_cuito_brings_the_contingency_units(enemy, off, count):
    game = to_the_placing(opening(f"x {enemy}", COMMUNIST, off=off))
    assert len(waiting(game, "mpla-contingency", "cuban-contingency")) == count
    assert ("only-sadf-threatens" in logged(game, "17.10")) == ("unita" in enemy)


def test_17_10_they_come_only_once():
    game = to_the_placing(opening("x sadf infantry 1-1-4 0203", COMMUNIST))
    to_the_placing(game.do("correct-turn", turn=4, phase="communist/reinforcement"))
    assert len(game.position.units_of("mpla-contingency", "cuban-contingency")) == 12
    assert logged(game, "17.10").count("contingency") == 1


@pytest.mark.parametrize(
    ("units", "bases", "mavinga"),
    [("", MAVINGA_BASE, {"1212"}), ("", CUITO_BASE, set()), (AT_MAVINGA, MAVINGA_BASE, set())],
)
def test_17_21_the_sadf_comes_by_the_south_edge_or_a_safe_mavinga(units, bases, mavinga):
    game = to_the_placing(opening(units, turn=2, bases=bases))
    assert open_hexes(game, waiting(game, "sadf-september")[0].id) == SOUTH_EDGE | mavinga


def test_the_edges_are_asked_for_with_the_first_reinforcement_and_only_once():
    game = to_the_placing(opening("", turn=2, unknown=["north-edge", "east-edge"]))
    assert asked(game) == {"place/north-edge"}
    game.do("skip").do("skip").do("correct-turn", turn=3, phase=f"{SOUTH}/reinforcement")
    assert to_the_placing(game).step == "cwb.reinforcement"


@pytest.mark.parametrize(("off", "nearest"), [("", 8), ("eight-is-far-enough", 9)])
def test_17_24_one_pick_a_turn_and_a_guerrilla_keeps_away_from_cuito(off, nearest):
    game = to_the_placing(opening("g unita guerrilla U-6 pool force = 'unita'", turn=4, off=off))
    assert [unit.id for unit in waiting(game, "unita")] == ["g"]
    assert min(distances(game, "g", "0202")) == nearest


@pytest.mark.parametrize(("bases", "is_open"), [(MAVINGA_BASE, True), (CUITO_BASE, False)])
def test_17_24_other_unita_units_come_by_the_east_edge_or_beside_the_base(bases, is_open):
    game = to_the_placing(opening("u unita infantry U-4 pool force = 'unita'", turn=4, bases=bases))
    assert open_hexes(game, "u") == EAST_EDGE | set(game.position.board.neighbours["1212"] * is_open)


def test_nothing_is_for_sale_without_the_option():
    assert [opening("", side).verbs for side in (COMMUNIST, SOUTH)] == [["roll", "die", "refit"]] * 2


@pytest.mark.parametrize(("units", "times"), [("", 2), (AT_MAVINGA, 1)])
def test_17_25_each_unit_is_sold_once_and_costs_double_unless_mavinga_is_threatened(units, times):
    game, paid = opening(units, option=BUYING), []
    for force in game.options("call-sadf", "force"):
        before = points(game)[0]
        if game.do("call-sadf", force=force).step == "angola.delay":
            game.do("die", die=1)
        paid.append((points(game)[0] - before) / times)
    assert paid == [4, 3, 3, 3, 2, 2, 1, 1, 4]
    assert "call-sadf" not in game.verbs
    bought = [force.id for force in game.position.scenario.forces if force.case == "17.25"]
    assert {unit.force for unit in waiting(to_the_placing(game), *bought)} == {"2nd-para", "2nd-swa"}


def test_17_26_the_players_say_if_a_mavinga_that_nobody_has_entered_is_threatened():
    game = opening("red mpla infantry 1-1-4 0707", option=BUYING, unknown=["mavinga"])
    assert points(game.do("call-sadf", threat="yes", force="2nd-para")) == (4, 0)
    assert points(game.do("call-sadf", threat="no", force="2nd-swa")) == (6, 0)


@pytest.mark.parametrize(("die", "turn"), [(1, 4), (2, 4), (3, 5), (4, 5), (5, 6), (6, 6)])
def test_17_26_the_delay_is_half_the_die_rounded_up(die, turn):
    game = opening("", option=BUYING).do("call-sadf", force="k-police").do("die", die=die)
    for now in (turn - 1, turn):
        game.do("correct-turn", turn=now, phase=f"{SOUTH}/movement")
        assert len(waiting(game, "k-police")) == (now == turn)


def test_17_26_a_unit_that_would_come_too_late_is_paid_for_all_the_same():
    game = opening("", turn=8, option=BUYING).do("call-sadf", force="k-police").do("die", die=3)
    assert points(game) == (2, 0)
    assert game.position.rules.is_called_off(game.position, "k-police")


@pytest.mark.parametrize(("off", "turn"), [("", 2), ("set-up-is-turn-one", 1)])
def test_17_26_units_can_be_called_for_in_the_set_up(off, turn):
    game = (
        setting_up(BUYING, off=off).do("call-sadf", force="2nd-para").do("call-sadf", force="k-police").do("die", die=1)
    )
    assert (game.position.count("arrival/2nd-para"), game.position.count("arrival/k-police")) == (1, turn)
    assert points(game) == (10, 0)
    assert game.do("no-more").step == "cwb.draw"


def test_17_12_each_east_german_unit_costs_3_and_has_its_own_delay():
    game = opening("", COMMUNIST, option=BUYING)
    game.do("call-east-german").do("die", die=1).do("call-east-german").do("die", die=6)
    assert points(game) == (0, 6)
    assert "call-east-german" not in game.verbs
    due = [
        len(waiting(game.do("correct-turn", turn=turn, phase="communist/movement"), "east-germans"))
        for turn in (3, 4, 5, 6)
    ]
    assert due == [0, 1, 1, 2]


def test_17_23_seven_attack_factors_over_any_turns_of_1988_bring_the_82nd():
    assert "withdraw" not in opening(GARRISON, turn=5).verbs
    game = to_the_placing(opening(GARRISON, turn=6).do("withdraw", units="a"))
    assert not waiting(game, "82nd-brigade")
    game.do("correct-turn", turn=7, phase=f"{SOUTH}/reinforcement").do("withdraw", units="b")
    assert "withdraw" not in game.verbs
    assert len(waiting(to_the_placing(game), "82nd-brigade")) == 3
    assert (game.where("a"), points(game)) == ("box:exited", (0, 0))


def test_17_23_the_82nd_moves_double_in_the_turn_that_it_enters():
    game = to_the_placing(opening(GARRISON, turn=6).do("withdraw", units=["a", "b"]))
    unit = waiting(game, "82nd-brigade")[0].id
    game.do("place", unit=unit, to="0714").do("end-phase")
    assert max(moves(game.position, unit).values()) == 8
    assert max(moves(game.do("correct-turn", turn=7, phase=f"{SOUTH}/movement").position, unit).values()) == 4


def test_17_23_a_unit_needs_a_path_home_unless_it_is_airborne():
    ring = "n mpla infantry 1-1-4 0706\ns mpla infantry 1-1-4 0708\n"
    assert refused(opening(GARRISON + ring, turn=6).do, "withdraw", units="a") == "17.23"
    engaged, airborne = GARRISON + ring.splitlines()[0], GARRISON.replace("infantry", "parachute") + ring
    assert {opening(units, turn=6).do("withdraw", units="a").where("a") for units in (engaged, airborne)} == {
        "box:exited"
    }


def test_17_23_a_gun_counts_its_barrage():
    gun = "gun sadf artillery 5-1-7/1-4 0707"
    assert opening(gun, turn=6).do("withdraw", units="gun").position.count("withdrawn") == 5
    assert refused(opening(gun, turn=6, off="guns-rotate").do, "withdraw", units="gun") == "17.23"


def test_17_23_no_unit_is_held_back_for_want_of_a_path_to_a_mavinga_that_nobody_has_entered():
    ring = "n mpla infantry 1-1-4 0706\ns mpla infantry 1-1-4 0708\n"
    game = opening(GARRISON + ring, turn=6, unknown=["mavinga"])
    assert "unchecked" in game.form("withdraw", units="a").hints[-1].text
    assert game.do("withdraw", units="a").where("a") == "box:exited"


def test_17_12_an_east_german_unit_that_would_come_too_late_is_not_promised():
    game = opening("", COMMUNIST, turn=9, option=BUYING).do("call-east-german").do("die", die=1)
    position, rules = game.position, game.position.rules
    assert rules.whereabouts(position, position.units_of("east-germans")[0]) == "Not in this game"
    assert not [entry for entry in rules.ledger_entries(position) if entry.case == "17.12"]


def test_17_10_each_commands_contingency_has_a_ledger_of_its_own_name():
    game = opening("", COMMUNIST, unknown=["cuito-cuanavale"])
    ledgers = {option.label: key for key, option in game.options("correct-ledger", "entry").items()}
    game.do("correct-ledger", entry=ledgers["MPLA contingency reinforcements arrive"], value=3)
    assert "Cuban contingency reinforcements arrive" in ledgers
    assert {unit.nation for unit in waiting(to_the_placing(game), "mpla-contingency", "cuban-contingency")} == {"mpla"}


@pytest.mark.parametrize("turn", [2, 3])
def test_17_10_a_force_whose_turn_is_set_after_its_call_up_still_arrives_once(turn):
    game = playing("", phasing=COMMUNIST, unknown=["cuito-cuanavale"])
    game.do("correct-ledger", entry="arrival/mpla-contingency", value=turn)
    called = game.position.units_of("mpla-contingency")
    assert called
    assert all(game.position.rules.is_due(game.position, unit) for unit in called)
    game.do("correct-ledger", entry="arrival/mpla-contingency", value=4)
    assert (game.position.units_of("mpla-contingency"), game.step) == (called, "cwb.movement")


def test_17_19_hexes_by_a_town_are_unchecked_only_while_the_towns_are_unknown():
    game = setting_up(default="", village="0707", unknown=["towns"])
    options = game.options("place", "to", unit=one(game, "unita", "infantry"))
    sure = {label for label, option in options.items() if not option.unchecked}
    assert sure == game.position.board.grid.around(["0707", "1212"], 2)
    assert set(game.position.board.neighbours) - set(options) == {"0202"}


def test_17_19_the_map_is_searched_for_towns_once_and_not_for_each_placement(monkeypatch):
    game, looks = setting_up(village="0707"), []
    unit, terrain_in = one(game, "unita", "infantry"), Setting.terrain_in
    open_hexes(game, unit)
    monkeypatch.setattr(Setting, "terrain_in", lambda *args: looks.append(args) or terrain_in(*args))
    assert "0708" in open_hexes(game.do("place", unit=unit, to="0707"), unit)
    assert len(looks) < 10

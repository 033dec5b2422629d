"""Rivers, reinforcements, exits and the slow start: 12.1, 13.0, 14.0, 18.17 and 18.26."""

import pytest

from assistant.units import ELIMINATED, EXITED
from tests.assistant.games.bundeswehr.scenes import (
    ASSAULT,
    COUNTERATTACK,
    FOOT,
    INVASION,
    TANK,
    ledger,
    playing,
    staged,
)
from tests.assistant.rules.scenes import logged, moves, refused, resolve, retreats
from tests.assistant.rules.switching import cited, switched

ROLLED = ledger({"supremacy/1": 0, "supremacy/2": 0})
ROUND_0707 = "0707/0708 0707/0607 0707/0807 0707/0606 0707/0806"


@pytest.mark.parametrize(("bridge", "cost"), [({}, 4), ({"bridge": "0707/0708"}, 1)])
def test_12_11_a_river_costs_3_more_except_at_a_bridge(bridge, cost):
    assert moves(staged(FOOT, river=f"{ROUND_0707} 0707/0706", **bridge), "foot")["0708"] == cost


def test_12_12_a_unit_may_retreat_across_a_river():
    assert retreats(staged(TANK + FOOT, river=ROUND_0707)) == ("0607 0708 0807", False)


@pytest.mark.parametrize(
    ("scenario", "turn", "nation", "cost"),
    [
        (INVASION, 10, "soviet", 1),
        (INVASION, 10, "west-german", 0.5),
        (COUNTERATTACK, 2, "soviet", 1),
        (COUNTERATTACK, 3, "soviet", 0.5),
        (ASSAULT, 1, "soviet", 0.5),
    ],
)
def test_18_17_18_26_the_cost_of_a_road(scenario, turn, nation, cost):
    start = staged(f"a {nation} armor 4-2-12 0707", scenario, turn, road="0707 0708", woods="0708")
    assert moves(start, "a")["0708"] == cost


@pytest.mark.parametrize(
    ("scenario", "turn", "unit", "allowance"),
    [
        (INVASION, 1, "soviet armor U-12", 6),
        (INVASION, 1, "soviet artillery 3-1-7/1-9", 6),
        (INVASION, 1, "british armor U-12", 6),
        (INVASION, 1, "west-german armor U-12", 12),
        (INVASION, 2, "soviet armor U-12", 12),
        (INVASION, 2, "british armor U-12", 12),
        (COUNTERATTACK, 1, "british armor U-12", 12),
    ],
)
def test_18_17_the_first_turn_is_slow(scenario, turn, unit, allowance):
    assert max(moves(staged(f"a {unit} 0101", scenario, turn), "a").values()) == allowance


@pytest.mark.parametrize(
    ("scenario", "turn", "nation", "force", "entry", "costs"),
    [
        (INVASION, 2, "west-german", "brigade-2", "0108", ["½", "1", "1½"]),
        (INVASION, 1, "soviet", "southern-division", "3908", ["1", "2", "3"]),
        (COUNTERATTACK, 3, "soviet", "reserve-3", "3026", ["½", "1", "1½"]),
    ],
)
def test_13_13_a_column_enters_by_road(scenario, turn, nation, force, entry, costs):
    units = "".join(f'{name} {nation} mechanized U-12 reinforcements force = "{force}"\n' for name in "abc")
    side = "soviet" if nation == "soviet" else "nato"
    game = playing(units, scenario, turn, phasing=side, last="3926", road=f"off {entry}", more=ROLLED)
    for name, cost in zip("abc", costs, strict=True):
        assert game.options("leg", "to", unit=name)[entry].label == cost
        game.do("enter", unit=name, entry=entry, to=max(game.options("enter", "to", unit=name, entry=entry)))


@pytest.mark.parametrize(
    ("unit", "force", "by_the_west"),
    [("artillery 3-1-6/1-12", "divisional-guns-4", True), ("cavalry U-12", "recon-4", False)],
)
def test_18_17_only_the_extra_guns_may_enter_anywhere_on_the_west_edge(unit, force, by_the_west):
    start = staged(f'a west-german {unit} reinforcements force = "{force}"', last="3926")
    entries = start.rules.entries(start, start.unit("a"))
    assert ("1701" in entries, "0120" in entries) == (True, by_the_west)


@pytest.mark.parametrize(("on", "entry"), [(True, "0120"), (False, "1318")])
def test_18_12_where_the_divisional_troops_start(on, entry):
    units = 'a west-german cavalry U-12 reinforcements force = "divisional-troops"'
    game = playing(units, turn=1, phasing="nato", last="3926", more=switched("divisional-troops-enter", on))
    assert {"0120", "1318"}.intersection(game.position.rules.entries(game.position, game.position.unit("a"))) == {entry}
    assert cited(game) == {"divisional-troops-enter": on}


@pytest.mark.parametrize("on", [True, False])
def test_18_36_a_group_that_is_listed_for_two_turns(on):
    units = 'a west-german artillery 1-2-7/2-12 reinforcements force = "reserve-7"'
    game = playing(units, ASSAULT, phasing="nato", last="3926", more=switched("group-on-each-turn", on))
    assert ("a" in game.options("move", "unit")) == on
    assert cited(game) == {"group-on-each-turn": on}
    assert ("Reinforcements" in [section.title for section in game.position.rules.record(game.position)]) == on


def test_14_0_an_exit_pays_for_one_more_hex_like_the_last():
    game = playing("a soviet armor U-12 0207", woods="0107")
    assert game.options("exit", "from", unit="a")["0107"].label == "4"
    game.do("exit", unit="a", picks={"from": "0107"})
    assert (game.where("a"), game.position.word("exit/a")) == (EXITED, "west")
    assert "a" not in game.options("move", "unit")


def test_14_0_a_unit_needs_the_points_to_leave():
    assert refused(playing("a soviet armor U-12 1307").do, "exit", unit="a", picks={"from": "0107"}) == "14.0"


def test_14_0_a_unit_that_is_driven_off_the_map_is_eliminated():
    game = playing("tank soviet armor 5-3-12 0102\nfoot west-german mechanized 2-3-12 0101", phase="combat")
    resolve(game.do("table", table="mobile"))
    assert game.where("foot") == ELIMINATED
    assert "cannot retreat" in logged(game, "7.74")

"""The cities and the levels of victory: 18.19, 18.28 and 18.38."""

import pytest

from tests.assistant.games.bundeswehr.scenes import (
    ASSAULT,
    COUNTERATTACK,
    INVASION,
    catch_up,
    correct,
    ledger,
    playing,
    staged,
)
from tests.assistant.rules.scenes import logged, play_until, put
from tests.assistant.rules.switching import cited, switched

CITIES = {
    "bergen": "0302",
    "ebstorf": "0304",
    "egestorf": "0306",
    "munster": "0308",
    "soltau": "0310",
    "luneburg": "0312 0313",
}
RAIDER = "a soviet armor 5-3-12 0303\n"
SCREEN = "".join(f"s{row} british infantry U-12 12{row:02}\n" for row in (2, 5, 8, 11, 14))
"""Its zones reach from the north edge to the south."""


def scored(cities, scenario=INVASION, soviet="", nato="", guns=0, units="", more=""):
    """`soviet` and `nato` are the edges by which their units have left."""
    entries = {f"holder/{label}": "soviet" for name in list(CITIES)[:cities] for label in CITIES[name].split()}
    for nation, edges in (("soviet", soviet), ("british", nato)):
        for number, edge in enumerate(edges.split()):
            units += f"{nation}{number} {nation} armor 4-2-12 exited\n"
            entries[f"exit/{nation}{number}"] = edge
    units += "".join(f"gun{number} soviet artillery 3-1-7/1-9 eliminated\n" for number in range(guns))
    return playing(units, scenario, more=more + ledger(entries), **CITIES)


def level(game):
    points = {side.side: side.points for side in game.position.rules.score(game.position).sides}
    assert points["nato"] == -points["soviet"]
    return points["soviet"]


def ended(game):
    last = game.position.all_sides[-1]
    return catch_up(game, 10, f"{last}/combat").do("end-phase")


@pytest.mark.parametrize(
    ("scenario", "levels"),
    [
        (INVASION, [-3, -2, -1, 0, 1, 2, 3]),
        (COUNTERATTACK, [-3, -2, -1, 0, 1, 2, 3]),
        (ASSAULT, [-3, -2, -1, 0, 0, 1, 2]),
    ],
)
def test_the_level_for_each_number_of_cities(scenario, levels):
    assert [level(scored(cities, scenario)) for cities in range(7)] == levels


def test_18_19_four_cities_and_one_exit_are_a_soviet_tactical_victory():
    assert "The Soviet side wins, with a Tactical victory" in ended(scored(4, soviet="west")).position.state.verdict


@pytest.mark.parametrize(
    ("scenario", "tally", "expected"),
    [
        (INVASION, {"soviet": "north east", "nato": "east west"}, 0),
        (INVASION, {"guns": 3}, -1),
        (INVASION, {"soviet": "west " * 5}, 3),
        (INVASION, {"soviet": "west " * 4, "guns": 4}, 2),
        (COUNTERATTACK, {"soviet": "west " * 2}, 0),
        (COUNTERATTACK, {"soviet": "west " * 3}, 1),
        (COUNTERATTACK, {"nato": "east", "guns": 2}, -2),
        (ASSAULT, {"soviet": "west " * 6, "guns": 2}, 2),
        (ASSAULT, {"nato": "east east west"}, -2),
    ],
)
def test_exits_and_lost_guns_shift_the_level(scenario, tally, expected):
    assert level(scored(3, scenario, **tally)) == expected


def test_18_19_a_city_is_captured_by_passing_through_until_nato_does():
    game = playing(RAIDER + "b british armor U-12 0301", **CITIES).do("move", unit="a", to="0305")
    assert (level(game), logged(game, "18.19")) == (-2, "Ebstorf passes to the Soviet side.")
    put(game, "a", "1414")
    assert level(catch_up(game, 7, "nato/movement").do("move", unit="b", to="0305")) == -3


def test_18_19_luneburg_takes_both_of_its_hexes():
    game = playing("a soviet armor U-12 0311\nb soviet armor U-12 0314", **CITIES)
    assert [level(game.do("move", unit=unit, to=to)) for unit, to in (("a", "0312"), ("b", "0313"))] == [-3, -2]


def test_18_28_a_unit_that_is_set_up_in_a_city_holds_it():
    game = playing("a soviet armor U-12 0304", COUNTERATTACK, phase="set-up", **CITIES)
    assert level(game.do("options").do("ready")) == -2


@pytest.mark.parametrize(("scenario", "expected"), [(INVASION, -3), (COUNTERATTACK, -3), (ASSAULT, 0)])
def test_only_18_38_needs_no_line_of_communication(scenario, expected):
    assert level(scored(3, scenario, units=SCREEN)) == expected


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize(
    ("name", "scene", "levels"),
    [
        ("passing-captures", {"cities": 2, "units": "a soviet armor U-12 0302\n"}, (-1, -2)),
        ("zones-cut-lines", {"cities": 3, "units": SCREEN}, (-3, 0)),
        ("nato-exits-east", {"cities": 3, "scenario": COUNTERATTACK, "nato": "west"}, (0, -1)),
        ("exits-count-once", {"cities": 6, "scenario": ASSAULT, "soviet": "west " * 3, "nato": "east"}, (2, 3)),
    ],
)
def test_each_ruling_on_the_score_is_cited_when_it_decides(name, scene, levels, on):
    game = ended(scored(**scene, more=switched(name, on)))
    assert (level(game), cited(game)[name]) == (levels[not on], on)


def test_adjustments_by_hand_are_levels_and_reach_the_chart():
    game = scored(3).do("correct-score", picks={"side": "nato"}, amount=2, note="Agreed")
    score = play_until(game, 8, "soviet", "movement").position.rules.score(game.position)
    assert (score.measure, score.history) == ("levels of victory", ((7, (-2, 2)),))
    assert score.sides[1].entries[-1].value == "+2"
    assert "NATO side would win now, with a Tactical victory" in score.verdict


def test_a_city_that_is_captured_by_correction_still_needs_its_line_unless_that_is_overruled():
    game = correct(scored(0, units=SCREEN), "held/munster", "soviet")
    assert level(game) == -3
    assert level(correct(game, "line/held/munster", "open")) == -2
    assert level(correct(game, "line/held/munster", "traced")) == -3


def test_the_players_word_on_a_city_stands_until_the_other_side_enters_it():
    game = correct(scored(0, units="a soviet armor U-12 0311\n"), "held/luneburg", "soviet")
    assert level(game.do("move", unit="a", to="0312")) == -2
    game = correct(scored(2, units=RAIDER), "held/ebstorf", "nato")
    assert (level(game), level(game.do("move", unit="a", to="0304"))) == (-2, -1)


def test_the_players_are_asked_at_the_end_for_a_city_that_was_never_entered():
    known = {name: hexes for name, hexes in CITIES.items() if name != "soltau"}
    game = playing("", turn=10, phase="combat", phasing="nato", unknown=["soltau"], **known).do("end-phase")
    assert "NATO side wins, with a Tactical" in game.do("holder", picks={"side": "soviet"}).position.state.verdict


def test_the_overlay_shows_the_cities_their_lines_and_the_edges_that_score():
    start = staged("", ASSAULT, **CITIES)
    marks = {mark.label: mark.hexes for mark in start.rules.objectives(start)}
    assert (marks["Luneburg: NATO"], marks["Soviet exit"][0], marks["NATO exit"][0]) == (
        ("0312", "0313"),
        "0101",
        "1401",
    )
    start = scored(1).position
    (line,) = (mark.hexes for mark in start.rules.objectives(start) if mark.kind == "arrow")
    assert (line[0], line[-1][:2]) == ("0302", "14")

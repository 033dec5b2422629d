"""22.19 and 22.39 Victory Conditions."""

import pytest

from assistant.games.dmz import rulings
from assistant.overlays import overlay_form
from tests.assistant.games.dmz.scenes import AIR_DEFENSE, NORTH, PAIR, cited, fight, fighting, playing, rows
from tests.assistant.rules.scenes import asked, put
from tests.support.games import action

CITIES = {"uijongbu": "0823", "chorwon": "3608"}
PLACES = {"north_korea": rows(1, 2), "north_korean_air_defense": rows(1, 5)}
PASSED = '"holder/0823" = "north"\n'


def ending(north="", south="", line=0, dmz=0, dead=(0, 0), exits=(0, 0), ledger="", more="", **settings):
    """`line` and `dmz` are how many southern units are just beyond each. Pairs are the North's, then the South's."""
    places = {
        "north-korean": [CITIES[city] for city in north.split()] + ["eliminated"] * dead[0] + ["exited"] * exits[0],
        "american": [CITIES[city] for city in south.split()] + ["eliminated"] * dead[1] + ["exited"] * exits[1],
    }
    places["american"] += rows(5, 5).split()[:line] + rows(2, 2).split()[:dmz]
    for nation, edge in (("north-korean", "south"), ("american", "north")):
        for number, where in enumerate(places[nation]):
            more += f"\n{edge}{number} {nation} infantry 1-1-8 {where}"
            ledger += f'"exit/{edge}{number}" = "{edge}"\n' * (where == "exited")
    last = {"turn": 12, "phasing": "north"} if "scenario" in settings else {"turn": 15, "phasing": "south"}
    features = settings if "unknown" in settings else PLACES | settings
    return fighting(more, ledger=ledger, last="3926", **last, **features).do("end-phase")


def result(game):
    words = game.position.state.verdict.split(":")[0].split()
    return "draw" if words == ["A", "draw"] else f"{words[1]} {words[-2]}"


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"north": "uijongbu chorwon", "line": 3}, "North Substantive"),
        ({"north": "chorwon", "ledger": PASSED}, "North Substantive"),
        ({"north": "chorwon"}, "North Marginal"),
        ({"north": "chorwon", "line": 1}, "draw"),
        ({"north": "chorwon", "south": "uijongbu", "line": 1}, "ROK/US Marginal"),
        ({"south": "uijongbu chorwon"}, "draw"),
        ({"south": "uijongbu chorwon", "line": 2}, "ROK/US Marginal"),
        ({"south": "uijongbu chorwon", "dmz": 5}, "ROK/US Substantive"),
        ({"south": "uijongbu chorwon", "line": 3}, "ROK/US Substantive"),
        ({"south": "uijongbu chorwon", "dmz": 6}, "ROK/US Decisive"),
        ({"south": "uijongbu", "dmz": 6}, "ROK/US Marginal"),
        ({"north": "chorwon", "dead": (0, 6), "exits": (3, 0)}, "North Marginal"),
        ({"north": "chorwon", "dead": (0, 7), "exits": (4, 0)}, "North Decisive"),
        ({"north": "uijongbu chorwon", "exits": (0, 3)}, "North Marginal"),
    ],
)
def test_22_19_the_levels_and_their_modifiers(facts, expected):
    assert result(ending(**facts)) == expected


@pytest.mark.parametrize(
    ("ruling", "facts", "results"),
    [
        (rulings.DRAWS_SHIFT, {"dead": (0, 7)}, ("North Marginal", "draw")),
        (rulings.CITIES_ARE_MANNED, {"ledger": PASSED}, ("draw", "North Marginal")),
        (rulings.CITIES_ARE_MANNED, {"line": 1}, ("draw", "ROK/US Marginal")),
        (rulings.COMMANDOS_TAKE_NOTHING, {"more": "c north-korean commando 0-1-0 3608"}, ("draw", "North Marginal")),
    ],
)
def test_22_19_each_ruling_decides_and_is_cited(ruling, facts, results):
    games = [ending(off=off, **facts) for off in ("", ruling.id)]
    assert tuple(map(result, games)) == results
    assert all(cited(game, ruling) for game in games)


def test_22_19_entering_seoul_wins_at_once_by_move_advance_or_correction():
    moved = playing(NORTH, seoul="0707").do("leg", unit="n", to="0707")
    advanced = fight(fighting(PAIR.replace("7-2-8", "15-2-8"), seoul="0707")).do("advance", to="0707")
    placed = put(playing(NORTH, seoul="0707"), "n", "0707").do("end-phase")
    assert [result(game) for game in (moved, advanced, placed)] == ["North Decisive"] * 3


@pytest.mark.parametrize(("off", "is_over"), [("", False), ("commandos-take-nothing", True)])
def test_22_19_the_commando_does_not_win_by_entering_seoul(off, is_over):
    game = playing("c north-korean commando 0-1-0 0706", seoul="0707", off=off).do("move", unit="c", to="0707")
    assert bool(game.position.state.verdict) == is_over
    assert cited(game, rulings.COMMANDOS_TAKE_NOTHING)


def test_22_19_passing_through_a_city_takes_it():
    game = playing("n north-korean infantry 1-1-8 0822", last="3926").do("move", unit="n", to="0824")
    assert game.position.word("holder/0823") == "north"


def test_22_19_a_line_that_decides_is_asked_for_again_and_then_left_to_the_players():
    game = ending(north="chorwon", unknown=[AIR_DEFENSE])
    assert asked(game) == {f"place/{AIR_DEFENSE}"}
    assert game.do("skip").verbs == ["winner"]


def test_22_19_an_outline_that_decides_nothing_may_be_skipped():
    assert result(ending(north="chorwon", unknown=["north-korea"]).do("skip")) == "North Marginal"


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"exits": (0, 14)}, "ROK/US Decisive"),
        ({"exits": (0, 13)}, "ROK/US Substantive"),
        ({"exits": (0, 7)}, "ROK/US Substantive"),
        ({"exits": (0, 6)}, "ROK/US Marginal"),
        ({"exits": (0, 1)}, "ROK/US Marginal"),
        ({"dmz": 1, "dead": (0, 1)}, "North Marginal"),
        ({"line": 1, "dead": (1, 1)}, "North Substantive"),
        ({"dead": (1, 2)}, "North Decisive"),
    ],
)
def test_22_39_the_levels_of_the_counterstroke(facts, expected):
    assert result(ending(scenario="counterstroke", **facts)) == expected


@pytest.mark.parametrize(("off", "expected"), [("", "North Decisive"), ("rebuilt-are-not-lost", "North Substantive")])
def test_22_39_a_unit_that_was_brought_back_is_no_longer_lost(off, expected):
    game = ending(scenario="counterstroke", dead=(1, 2), ledger="units-rebuilt = 1\n", off=off)
    assert result(game) == expected
    assert cited(game, rulings.REBUILT_ARE_NOT_LOST)


def score(game):
    return game.position.rules.score(game.position)


def figures(game):
    return {side.side: side.points for side in score(game).sides}


@pytest.mark.parametrize(
    ("facts", "level"),
    [
        ({"north": "chorwon"}, 1),
        ({"south": "uijongbu chorwon", "dmz": 6, "exits": (0, 1)}, -3),
        ({"scenario": "counterstroke", "exits": (0, 7)}, -2),
    ],
)
def test_the_score_is_the_level_of_victory_and_goes_on_the_chart(facts, level):
    game = ending(**facts)
    assert (score(game).measure, figures(game)) == ("levels of victory", {"north": level, "south": -level})
    assert score(game).history[-1][1] == tuple(figures(game).values())


def test_the_score_has_no_figure_while_it_turns_on_a_missing_line():
    assert figures(ending(north="chorwon", unknown=[AIR_DEFENSE])) == {"north": None, "south": None}


def test_an_adjustment_by_hand_shifts_the_level_and_is_listed():
    game = ending(north="chorwon")
    game.do("correct-score", "north", picks={"side": "south"}, change="gain", amount=3, note="Handicap")
    assert result(game) == "ROK/US Substantive"
    assert score(game).sides[1].entries[-1].value == "+3"


def test_the_fall_of_seoul_outlasts_an_adjustment():
    game = playing(NORTH, seoul="0707").do("move", unit="n", to="0708")
    game.do("correct-score", "north", picks={"side": "south"}, change="gain", amount=1)
    assert result(game) == "North Substantive"


@pytest.mark.parametrize(
    ("scenario", "labels"),
    [("battle-for-seoul", {"0707": "Seoul", "0823": "North Korean", "3608": "ROK/US"}), ("counterstroke", {})],
)
def test_the_overlay_shows_the_cities_and_the_edges_that_score(scenario, labels):
    start = playing(NORTH, scenario=scenario, last="3926", seoul="0707", ledger=PASSED).position
    marks = overlay_form(start, action("overlay", show="objectives")).marks
    assert {mark.hexes[0]: mark.label for mark in marks if mark.label} == labels
    assert [mark.hexes[0] for mark in marks if not mark.label] == (["0126", "0101"] if labels else ["0101"])

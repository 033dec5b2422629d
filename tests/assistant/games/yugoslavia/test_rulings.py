"""Both settings of each of Yugoslavia's switches, and their citation in the log."""

import pytest

from assistant.units import ELIMINATED
from tests.assistant.games.yugoslavia.scenes import RELIEF, dead, playing
from tests.assistant.games.yugoslavia.test_air import dropping
from tests.assistant.rules.scenes import FOOT, PAIR, asked, attack, fighting, logged, moving, refused, resolve
from tests.assistant.rules.switching import cited, switched

both = pytest.mark.parametrize("on", [True, False])


@both
@pytest.mark.parametrize(
    ("name", "unit", "features", "costs"),
    [
        ("towns-slow-paratroops", "soviet parachute U-4", {"town": "0708"}, ("4", "1")),
        (
            "rivers-slow-climbers",
            "soviet parachute U-4",
            {"river": "0707/0708 0707/0607 0707/0807 0806/0807 0606/0607"},
            ("4", "2"),
        ),
        ("helicopter-ignores-roads", "american helicopter 2-3-2/2-30", {"road": "0707 0708"}, ("1", "½")),
    ],
)
def test_15_12_15_13_16_11_the_cost_of_a_step(name, unit, features, costs, on):
    side = "soviet" if "soviet" in unit else "nato"
    game = moving(f"a {unit} 0707", phasing=side, more=switched(name, on), **features).do("move", unit="a", to="0708")
    assert f"for {costs[not on]} MP" in logged(game, "5.0")
    assert cited(game) == {name: on}


def test_15_13_a_move_that_no_ruling_touches_cites_none():
    assert cited(moving("a soviet parachute U-4 0707").do("move", unit="a", to="0708")) == {}


@both
@pytest.mark.parametrize(
    ("features", "die", "spared"),
    [({"city": "0706"}, 1, "0706"), ({"zagreb": "0706", "city": "0706"}, 1, "0706"), ({"last": "0707"}, 4, "0707")],
)
def test_18_13_scatter_kills(features, die, spared, on):
    game = dropping(more=switched("scatter-kills", on), **features).do("die", die=1).do("die", die=die)
    assert (game.where("p0"), cited(game)) == (ELIMINATED if on else spared, {"scatter-kills": on})


@both
def test_18_13_a_town_hex_of_zagreb_kills_by_the_printed_rule(on):
    game = dropping(more=switched("scatter-kills", on), zagreb="0706", town="0706").do("die", die=1).do("die", die=1)
    assert (game.where("p0"), cited(game)) == (ELIMINATED, {})


def test_18_13_where_cities_are_safe_the_terrain_of_zagreb_is_asked_for():
    game = dropping(more=switched("scatter-kills", False), default="", clear="0707", zagreb="0706")
    assert asked(game.do("die", die=1).do("die", die=1)) == {"terrain/0706"}


@both
def test_19_0_fire_is_mobile(on):
    game = fighting(FOOT + "gun soviet artillery 4-1-8/1-9 0702", "De", more=switched("fire-is-mobile", on))
    resolve(game, "gun", table="active")
    assert (game.position.state.last_combat.table, cited(game)) == (
        "Mobile" if on else "Active",
        {"fire-is-mobile": on},
    )


def lending_air(on):
    more = switched("air-for-yugoslav-attacks", on)
    return moving(PAIR, 9, "nato", more=more).do("end-phase").do("die", die=3)


def test_20_11_an_allys_air_joins_a_yugoslav_attack():
    game = resolve(lending_air(True), "foot", "tank", air=4)
    assert (game.position.state.last_combat.attack, cited(game)) == (6, {"air-for-yugoslav-attacks": True})


def test_20_11_or_it_may_not():
    assert refused(attack, lending_air(False), "foot", "tank", air=4) == "20.11"
    assert attack(lending_air(False), "foot", "tank").step == "mb.protective-fire"


@both
def test_21_29_any_score_beats_none(on):
    more = switched("any-score-beats-none", on)
    game = playing(RELIEF, dead("yugoslav", 1), 12, "combat", "soviet", zagreb="1414", more=more)
    game.do("die", die=3).do("end-phase")
    assert ("Decisive" if on else "Substantive") in game.position.state.verdict
    assert cited(game) == {"any-score-beats-none": on}

"""Ground attack, escorts, airdrops and carriers, on made-up maps."""

from random import Random

import pytest

from assistant.engine.play import Play
from assistant.engine.state import bottom_first
from assistant.errors import Illegal
from assistant.rules.objective_moscow import chapter
from assistant.rules.objective_moscow.air import routes
from assistant.rules.objective_moscow.marks import AIRBORNE
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.positions import playing, position

BASE = '[map.hexes]\nmajor-airbase = ["0202"]\nurban = ["0202"]\nrefinery = ["0202"]\n'
STRIKE = """
b soviet bomber 25-1-36 0202 supplied = true
f soviet fighter 0-4-6 0202 supplied = true
z soviet armor 4-5-5 1201
e american armor 9-9-5 0206
far american armor 9-9-5 1212
"""
DROP = "p soviet airborne 2-2-2 0202 supplied = true\nz soviet armor 4-5-5 1201\ne american armor 9-9-5 0909\n"


def end_phase(game):
    return game.do("end-phase")


def test_a_target_is_picked_first_and_then_the_aircraft_that_reach_it():
    game = playing(STRIKE, BASE)
    assert set(game.options("fly-mission", "target")) == {"0206", "1212"}
    assert set(game.options("fly-mission", "units", target="1212")) == {"b"}
    with pytest.raises(Illegal, match="flies 6"):
        game.do("fly-mission", target="1212", units="f")
    with pytest.raises(Illegal, match="no enemy unit"):
        game.do("fly-mission", target="0505", units="b")


def test_escorts_lie_on_top_and_go_home_when_interception_is_over():
    game = playing(STRIKE, BASE).do("fly-mission", target="0206", units=["f", "b"])
    assert bottom_first(game.position.state, game.position.stacks["0206"])[-1].id == "f"
    end_phase(game)
    assert game.position.state.phase == "combat"
    assert (game.where("f"), game.where("b")) == ("0202", "0206")


@pytest.mark.parametrize("verb", ["abort-mission", "end-phase"])
def test_a_bomber_that_does_not_attack_goes_home(verb):
    game = end_phase(playing(STRIKE, BASE).do("fly-mission", target="0206", units="b"))
    game.do(verb, **({"units": "b"} if verb == "abort-mission" else {}))
    assert game.where("b") == "0202"
    assert AIRBORNE not in game.position.unit("b").marks


@pytest.mark.parametrize(("reach", "is_violated"), [(6, False), (4, True)])
def test_a_flight_goes_round_a_neutral_if_its_range_allows(reach, is_violated):
    now = position(f"a soviet bomber 9-1-{reach} 0202", '[map.hexes]\naustria = ["0204"]\n', country="")
    path = routes.flight_path(now, now.unit("a"), "0206")
    assert (path[-1], "0204" in path) == ("0206", is_violated)
    assert len(path) <= reach


def test_a_division_dropped_on_an_empty_hex_lands_after_interception_and_may_not_attack():
    game = playing(DROP, BASE).do("airdrop", unit="p", to="0908")
    assert AIRBORNE in game.position.unit("p").marks
    landed = end_phase(game).position.unit("p")
    assert (landed.location, AIRBORNE in landed.marks) == ("0908", False)
    assert chapter.attack_bar(game.position, landed, "0909").case == "13.22"


def test_one_dropped_on_the_enemy_is_lost_if_the_enemy_stays():
    game = end_phase(playing(DROP, BASE).do("airdrop", unit="p", to="0909"))
    assert game.where("p") == "0909"
    assert end_phase(game).where("p") == ELIMINATED


def test_a_fighter_may_escort_a_drop():
    game = playing(DROP + "f soviet fighter 0-4-6 0202 supplied = true", BASE).do("airdrop", unit="p", to="0505")
    assert game.do("fly-mission", target="0505", units="f").where("f") == "0505"


@pytest.mark.parametrize("ledger", ['"turn/airdrops/soviet" = 3', '"turn/air-transport/soviet" = 1'])
def test_soviet_drops_are_limited_and_exclude_air_transport(ledger):
    assert "airdrop" not in playing(DROP, f"{BASE}[ledger]\n{ledger}\n").verbs


def test_a_drop_starts_at_an_airbase_and_keeps_within_range():
    assert "airdrop" not in playing(DROP.replace("0202", "0303"), BASE).verbs
    ends = playing(DROP, BASE, last="1270").options("airdrop", "to", unit="p")
    assert "0259" in ends
    assert "0260" not in ends


@pytest.mark.parametrize(("box", "is_allowed"), [("eastern-usa", True), ("western-usa", False)])
def test_us_divisions_drop_from_the_usa_onto_the_nearer_maps(box, is_allowed):
    settings = {"scenario": "contemporary-campaign", "phasing": "us", "sheet": "NW"}
    game = playing(f"p american airborne 5-6-2 {box}", **settings)
    assert bool(game.options("airdrop", "to", unit="p")) is is_allowed


SEAS = '[map.hexes]\nsea = ["SE0101", "SE0102", "SE0103", "SE0909"]\n'
AT_SEA = {"scenario": "1998-campaign", "phasing": "us", "sheet": "SE"}
CARRIER = "n american naval -8- SE0101\na american fighter-bomber 10-8-20 SE0101\n"
SECOND = "m american naval -8- SE0101\nb american fighter-bomber 10-8-20 SE0101\n"


def test_a_carrier_sails_any_distance_by_sea_with_its_aircraft():
    game = playing(CARRIER, SEAS, phase="strategic-movement", **AT_SEA)
    assert set(game.options("redeploy", "to", unit="n")) == {"SE0102", "SE0103"}
    game.do("redeploy", unit="n", to="SE0103")
    assert game.where("a") == "SE0103"
    assert "redeployed" not in game.position.unit("a").marks | game.position.unit("n").marks


def test_a_fleet_that_splits_leaves_no_aircraft_without_a_deck():
    game = playing(CARRIER + SECOND, SEAS, phase="mechanized-movement", **AT_SEA)
    with pytest.raises(Illegal, match="carries one air unit"):
        game.do("sail", picks={"unit": "n", "to": "SE0102", "with": []})
    game.do("sail", picks={"unit": "n", "to": "SE0102", "with": "b"})
    assert [game.where(unit) for unit in "nbma"] == ["SE0102", "SE0102", "SE0101", "SE0101"]


def test_an_aircraft_sinks_with_its_carrier():
    play = Play(position(CARRIER, SEAS, **AT_SEA), "us", Random(0))
    chapter.eliminate(play, play.now.unit("n"), "13.13")
    assert play.now.unit("a").location == ELIMINATED


def test_where_a_carrier_is_left_the_owner_says_which_aircraft_sank():
    game = playing(CARRIER + SECOND.splitlines()[1], SEAS, phase="combat", **AT_SEA)
    game.do("lose-aircraft", units="b")
    assert (game.where("a"), game.where("b")) == ("SE0101", ELIMINATED)


def test_a_flight_that_must_cross_a_neutral_is_warned_of_and_violates_it():
    units = STRIKE.replace("25-1-36", "25-1-4")
    game = playing(units, BASE + 'austria = ["0204"]\n', country="")
    assert "16.12" in [note.case for note in game.form("fly-mission", target="0206", units="b").notes]
    assert game.do("fly-mission", target="0206", units="b").position.word("allegiance/austrian") == "us"

"""Airbases and forced ferries, on made-up maps."""

from random import Random

import pytest

from assistant.engine.play import Play
from assistant.errors import Illegal
from assistant.rules.objective_moscow.air import airfields, bases
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.positions import playing, position

FIELDS = '[map.hexes]\nmajor-airbase = ["0202"]\nminor-airbase = ["0505", "0909"]\n'
BLANK = 'unknown = ["major-airbase", "minor-airbase"]\n'


def fighters(count, label):
    return "".join(f"f{label}{number} soviet fighter 0-4-12 {label}\n" for number in range(count))


def may_base(units, label, more=FIELDS, **settings):
    now = position(f"{units}a soviet bomber 25-1-36 0909", more, **settings)
    return bases.may_base(now, now.unit("a"), label).value


@pytest.mark.parametrize(
    ("there", "label", "expected"),
    [
        (fighters(4, "0202"), "0202", True),
        (fighters(5, "0202"), "0202", False),
        (fighters(1, "0505"), "0505", True),
        (fighters(2, "0505"), "0505", False),
        (fighters(3, "0202") + "x soviet armor 4-5-5 0202\ny soviet armor 4-5-5 0202\n", "0202", False),
        ("e american armor 9-9-5 0505\n", "0505", False),
        ("", "0707", False),
    ],
)
def test_a_base_must_be_friendly_and_have_room(there, label, expected):
    assert may_base(there, label) is expected


def test_a_base_in_an_enemy_country_is_shut():
    assert may_base("", "0202", country="west-germany") is False


def test_any_hex_may_be_a_base_on_a_blank_map_but_only_those_in_use_are_offered():
    assert may_base("", "0707", BLANK) is None
    now = position(fighters(1, "0303"), BLANK)
    assert airfields.airbases(now) == ["0303"]


def test_a_base_keeps_room_for_aircraft_that_are_out():
    play = Play(position(fighters(2, "0505") + "a soviet bomber 25-1-36 0909", FIELDS), "soviet", Random(0))
    flier = play.now.unit("f05050")
    bases.take_off(play, flier, "0707")
    assert bases.base_of(play.now, play.now.unit(flier.id)) == "0505"
    assert bases.may_base(play.now, play.now.unit("a"), "0505").value is False
    bases.return_to_base(play, [flier])
    assert play.now.unit(flier.id) == flier


@pytest.mark.parametrize(("country", "expected"), [("japan", True), ("south-korea", True), ("china", False)])
def test_us_aircraft_that_help_china_are_based_in_japan_or_south_korea(country, expected):
    now = position("a american bomber 55-1-80 0909", FIELDS, scenario="china-front", country=country)
    assert bases.may_base(now, now.unit("a"), "0202").value is expected


@pytest.mark.parametrize(("country", "expected"), [("japan", True), ("south-korea", False)])
def test_in_korea_they_fly_from_japan(country, expected):
    settings = {"scenario": "korea-minigame", "country": country, "phasing": "south-korean"}
    now = position("a american bomber 55-1-80 0909", FIELDS, **settings)
    assert bases.may_base(now, now.unit("a"), "0202").value is expected


@pytest.mark.parametrize(
    ("more", "target", "case"),
    [
        ("", "0508", None),
        ("", "0509", "3.34"),
        ("supplied = false", "0508", "6.32"),
        ('marks = ["redeployed"]', "0508", "9.4"),
        ('marks = ["forced-to-ferry"]', "0508", "11.31"),
    ],
)
def test_what_bars_a_flight(more, target, case):
    now = position(f"a soviet fighter 0-4-3 0505 {more or 'supplied = true'}", FIELDS, phase="interception")
    bar = bases.flight_bar(now, now.unit("a"), target)
    assert (bar and bar.case) == case


def approached(units, more=FIELDS):
    """A US division passes the base in 0505."""
    game = playing(units + "e american armor 9-9-5 0403\nz american armor 9-9-5 1212", more, phasing="us")
    return game.do("move", unit="e", to="0404")


def test_aircraft_flee_a_land_unit_to_a_base_of_their_owners_choice():
    game = approached(fighters(2, "0505"))
    assert (game.step, game.side) == ("om.rebase", "soviet")
    assert set(game.options("rebase", "to")) == {"0202", "0909"}
    with pytest.raises(Illegal, match="has a base to fly to"):
        game.do("no-base")
    game.do("rebase", to="0909")
    assert [game.where(unit) for unit in ("f05050", "f05051")] == ["0909", "0909"]
    assert game.side == "us"
    assert bases.grounding(game.position, game.position.unit("f05050")).case == "11.31"


def test_with_one_base_to_go_to_nobody_is_asked():
    game = approached(fighters(1, "0505") + fighters(2, "0909"))
    assert (game.where("f05050"), game.side) == ("0202", "us")


def test_with_no_base_it_stays_and_the_ruling_is_cited():
    game = approached(fighters(1, "0505"), '[map.hexes]\nminor-airbase = ["0505"]\n')
    assert (game.where("f05050"), game.side) == ("0505", "us")
    assert any("stranded-aircraft-stay" in line.text for line in game.lines)


def test_on_a_blank_map_the_owner_may_name_any_hex():
    game = approached(fighters(1, "0505"), BLANK)
    assert game.do("rebase", to="1101").where("f05050") == "1101"


def test_an_aircraft_removed_by_hand_is_no_longer_waited_for():
    game = approached(fighters(1, "0505"))
    play = Play(game.position, "soviet", Random(0))
    play.move(game.position.unit("f05050"), ELIMINATED)
    play.now.step.run(play)
    assert play.now.step.kind != "om.rebase"


@pytest.mark.parametrize(("factors", "end"), [("0-4-12", "0202"), ("0-4-2", ELIMINATED)])
def test_one_whose_base_has_fallen_needs_another_within_range(factors, end):
    units = f'a soviet fighter {factors} 0707 marks = ["in-the-air"]\ne american armor 9-9-5 0505'
    fields = '[map.hexes]\nmajor-airbase = ["0202", "0505"]\n[ledger]\n"flew-from/a" = "0505"\n'
    game = playing(units + "\nz soviet armor 4-5-5 1212", fields, phase="mechanized-movement")
    assert game.where("a") == end


def after_combat(units, more):
    return playing(units + "z soviet armor 4-5-5 1212\ny american armor 9-9-5 1201", more, phase="combat")


def test_an_aircraft_with_no_base_is_lost_after_combat_once_its_owner_agrees():
    game = after_combat(fighters(1, "0707"), FIELDS)
    assert game.step == "om.unbased"
    assert game.do("lose-aircraft").where("f07070") == ELIMINATED


def test_the_players_may_let_it_stay():
    game = after_combat(fighters(1, "0707"), FIELDS)
    with pytest.raises(Illegal) as refusal:
        game.do("keep-aircraft")
    game.do("keep-aircraft", overrides=refusal.value.breaches)
    assert game.where("f07070") == "0707"
    assert game.step != "om.unbased"


def test_nothing_is_lost_for_lack_of_data():
    game = after_combat(fighters(5, "0707"), BLANK)
    assert game.step != "om.unbased"
    assert len(game.position.stacks["0707"]) == 5

"""Putting ledgers, the order of battle and a unit's side right by hand."""

import pytest

from assistant.errors import Impossible
from assistant.units import EXITED, PARADROP, WAITING
from tests.assistant.games.yugoslavia.scenes import CIVIL_WAR, CROAT, playing
from tests.assistant.rules.scenes import PAIR, TANK, attack, board, fighting, moving, put, refused
from tests.support.games import Playing, position

NEIGHBOURS = "tank yugoslav armor 3-2-12 0706\nfoot yugoslav infantry 2-3-8 0707\n"


def add(game, force, counters, **picks):
    """The new units."""
    before = set(game.position.state.units)
    game.do("correct-addition", force=force, counters=counters, **picks)
    return [unit for unit in game.position.state.units.values() if unit.id not in before]


def change_side(game, unit, side):
    return game.do("correct-unit", unit=unit, picks={"side": side})


def test_a_corrected_count_is_what_the_rules_use():
    game = fighting(PAIR, air=1).do("correct-ledger", entry="air/soviet", value=6)
    assert attack(game, air=4).position.count("air/soviet") == 2


def test_a_word_ledger_offers_its_words_and_logs_the_one_picked():
    game = moving(TANK).do("exit", unit="tank", picks={"from": "0701"})
    assert set(game.options("correct-ledger", "value", entry="exit/tank")) == {"north", "east", "south", "west"}
    assert game.form("correct-ledger", entry="exit/tank").fields[-1].value == ("north",)
    game.do("correct-ledger", entry="exit/tank", value="west")
    assert game.position.word("exit/tank") == "west"
    assert game.lines[-1].text == "Corrected by hand: Where Soviet armor 5-3-12 left the map, The west edge."


@pytest.mark.parametrize(
    ("entry", "value"),
    [("exit/tank", "3"), ("exit/foot", "west"), ("air/soviet", "west"), ("air/soviet", "-1"), ("luck", "1")],
)
def test_a_ledger_takes_only_its_own_kind_of_value(entry, value):
    game = put(moving(PAIR), "tank", EXITED)
    with pytest.raises(Impossible):
        game.do("correct-ledger", entry=entry, value=value)


def test_added_units_wait_with_their_force_and_enter_with_it():
    game = moving("u2 soviet armor 4-2-12 0303", 4, last="3926")
    added = add(game, "5th-tank", "armor U-12 x2, 3-1-7/1-9")
    assert [game.position.name(unit) for unit in added] == ["Soviet armor U-12"] * 2 + ["Soviet artillery 3-1-7/1-9"]
    assert ({unit.location for unit in added}, game.where("u2")) == ({WAITING}, "0303")
    assert game.do("move", unit=added[0].id, to="3910").where(added[0].id) == "3910"
    assert add(game, "509th", "parachute U-4")[0].location == PARADROP


def test_a_unit_added_on_the_map_counts_at_once():
    game = fighting(TANK)
    add(game, "2nd-infantry", "infantry 1-2-8", hex="0707")
    assert refused(game.do, "end-phase") == "7.11 7.12"


def test_an_added_unit_joins_its_forces_formation():
    game = Playing(position("a south-korean infantry U-8 0303", game="dmz", board=board()))
    force = next(
        force for force in game.position.scenario.forces if [each.formation for each in force.rosters] == ["27"]
    )
    assert add(game, force.id, "infantry U-8")[0].face.formation == "27"


@pytest.mark.parametrize("counters", ["U-8", "dragon U-8", "infantry 1-2", "infantry U-8 x", " "])
def test_counters_that_cannot_be_read_are_refused(counters):
    with pytest.raises(Impossible):
        add(moving(TANK), "2nd-infantry", counters)


def test_an_added_unit_fights_for_the_side_that_has_its_force():
    game = playing(CIVIL_WAR, f'ivan soviet armor U-12 0303 {CROAT}, force = "rifle-division"')
    assert add(game, "rifle-division", "mechanized U-12")[0].side == "croatian"


def test_a_unit_that_changes_side_is_an_enemy_at_once():
    game = change_side(playing(CIVIL_WAR, NEIGHBOURS), "foot", "croatian")
    assert (game.where("foot"), refused(game.do, "move", unit="tank", to="0705")) == ("0707", "5.14")
    assert put(game, "foot", "0909").position.unit("foot").side == "croatian"


def test_a_change_of_side_is_logged():
    assert "Croatian" in change_side(playing(CIVIL_WAR, NEIGHBOURS), "foot", "croatian").lines[-1].text


def test_a_nation_that_is_not_divided_keeps_its_side():
    assert change_side(moving(PAIR), "foot", "soviet").position.unit("foot").side == "nato"
    with pytest.raises(Impossible):
        change_side(playing(CIVIL_WAR, NEIGHBOURS), "foot", "nato")

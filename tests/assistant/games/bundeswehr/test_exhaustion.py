"""The Final Soviet Assault: 18.32, 18.33 and 18.37."""

import pytest

from assistant.games.bundeswehr.exhaustion import set_up_breaches
from assistant.rules.common.untried import left_in_mix
from assistant.rules.modern_battles.obligations import obligations
from assistant.units import ELIMINATED
from tests.assistant.games.bundeswehr.scenes import (
    ASSAULT,
    FOOT,
    FRESH,
    INVASION,
    TANK,
    ledger,
    opened,
    playing,
    staged,
)
from tests.assistant.rules.scenes import judge, moves, refused, resolve
from tests.support.games import Playing


def fighting(units, phasing="soviet"):
    return staged(units, ASSAULT, 3, "combat", phasing)


@pytest.mark.parametrize(
    ("unit", "strengths"),
    [
        ("soviet armor 5-3-12 0707", (4, 2, 0)),
        (f"soviet mechanized 3-2-12 0707 {FRESH}", (3, 2, 0)),
        ("west-german cavalry 1-1-12 0707", (0, 0, 0)),
        ("british infantry 2-3-12 0707", (2, 3, 0)),
        ("soviet artillery 7-2-7/1-9 0707", (3, 0, 1)),
        (f"soviet artillery 7-2-7/1-9 0707 {FRESH}", (7, 1, 2)),
        ("west-german artillery 1-2-7/2-12 0707", (0, 1, 1)),
        ("british artillery 1-2-7/2-12 0707", (1, 2, 2)),
        ("west-german artillery 2-1-13/1-12 0707", (2, 1, 1)),
    ],
)
def test_18_37_worn_strengths(unit, strengths):
    start = fighting(f"a {unit}")
    worn, _ = start.rules.strength(start, start.unit("a"))
    assert (worn.attack, worn.defense, worn.fpf) == strengths


def test_18_37_a_combat_uses_them():
    working = judge(fighting(TANK + FOOT)).working
    assert (working.attack, working.defense) == (4, 2)


@pytest.mark.parametrize(("factors", "may"), [("1-1-12", False), ("1-2-12", True)])
def test_18_37_a_unit_with_nothing_left_keeps_out_of_soviet_zones(factors, may):
    assert ("0707" in moves(staged(f"{TANK}a west-german cavalry {factors} 0709", ASSAULT), "a")) == may


def test_18_37_the_active_table_needs_a_fresh_line_unit():
    fresh = f"n soviet mechanized 3-2-12 0708 {FRESH}\ngun soviet artillery 3-1-7/1-9 0702 {FRESH}"
    start = fighting(TANK + FOOT + fresh)
    assert refused(judge, start, "tank gun", table="active") == "18.37"
    assert judge(start, "tank n", table="active").table == "active"


def test_18_37_fresh_units_are_lost_first_in_an_exchange():
    game = Playing(fighting(TANK + FOOT + f"n soviet mechanized 3-2-12 0708 {FRESH}"))
    resolve(game, "tank n", die=4, table="active")
    assert [game.where(unit) for unit in ("foot", "n", "tank")] == [ELIMINATED, ELIMINATED, "0706"]


def test_18_37_air_points_need_a_unit_with_some_strength_to_go_with():
    start = fighting(
        TANK + "weak west-german artillery 1-2-7/1-12 0710\nlong west-german artillery 2-1-13/1-12 0711", "nato"
    )
    assert [refused(judge, start, by, "tank", air=2) for by in ("", "weak")] == ["18.37", "18.37"]
    assert refused(judge, start, "weak", "tank") == "18.37"
    assert judge(start, "long", "tank", air=2).working.attack == 4


def test_18_37_a_silenced_gun_in_contact_cannot_free_a_friend_from_its_duty():
    start = fighting(TANK + FOOT + "other soviet armor 5-3-12 0708\ngun west-german artillery 1-2-7/1-12 0705", "nato")
    assert refused(judge, start, "gun", "tank") == "18.37"
    game = Playing(start)
    assert refused(game.do, "attack", by="foot", on="other", table="mobile") == "7.11"


def test_8_31_a_silenced_gun_that_is_alone_in_contact_still_attacks():
    start = fighting(TANK + "gun west-german artillery 1-2-7/1-12 0705", "nato")
    assert {note.case for note in obligations(start).unmet()} == {"7.11", "7.12"}
    assert judge(start, "gun", "tank").working.attack == 0


@pytest.mark.parametrize(
    ("scenario", "soviet", "german"),
    [(ASSAULT, ["1-2-12"], ["2-3-12"]), (INVASION, ["1-2-12", "3-2-12"], ["0-1-12", "0-1-12", "2-3-12"])],
)
def test_18_32_18_33_counters_that_are_set_aside_are_not_drawn(scenario, soviet, german):
    mixes = """[mix]
        soviet-mechanized-u-12 = ["1-2-12", "3-2-12"]
        soviet-n-mechanized-u-12 = ["3-2-12"]
        west-german-mechanized-u-12 = ["0-1-12", "0-1-12", "2-3-12"]"""
    start = staged("a soviet mechanized U-12 0101\nb west-german mechanized U-12 0707", scenario, more=mixes)
    assert [left_in_mix(start, start.unit(name).face) for name in "ab"] == [soviet, german]


def test_18_32_seventeen_units_are_fresh():
    assert sum(unit.face.formation == "N" for unit in opened(ASSAULT).state.units.values()) == 17


def test_18_35_reinforcements_are_turned_face_up_before_they_enter():
    game = playing('a soviet armor U-12 reinforcements force = "armored-division"', ASSAULT, 1, last="3926")
    assert game.step == "show-strengths"


def set_up_faults(units, die):
    start = staged(units, ASSAULT, last="3926", more=ledger({"contact-roll": die}))
    return [note.text for note in set_up_breaches(start)]


@pytest.mark.parametrize(
    ("die", "touching", "is_legal"), [(1, 0, True), (1, 2, True), (1, 3, False), (4, 2, False), (4, 3, True)]
)
def test_18_33_the_die_sets_how_many_germans_start_in_contact(die, touching, is_legal):
    line = [f"g{label} west-german armor U-12 {label}" for label in ("2209", "2211", "2110")[:touching]]
    assert (not set_up_faults("\n".join(["a soviet armor U-12 2210", *line]), die)) == is_legal


def test_18_33_no_more_are_owed_than_the_soviet_set_up_has_room_for():
    assert not set_up_faults("a soviet armor U-12 2810", 6)


@pytest.mark.parametrize(("second", "faults"), [("2808", 0), ("3010", 1)])
def test_18_33_each_gun_has_two_soviet_units_in_range(second, faults):
    units = f"a soviet armor U-12 2810\nb soviet armor U-12 {second}\ngun west-german artillery 1-2-7/1-12 2210"
    assert len(set_up_faults(units, 1)) == faults


def test_18_33_the_roll_comes_between_the_two_set_ups():
    game = playing('g west-german armor U-12 set-up force = "german-line"', ASSAULT, phase="set-up", last="3926")
    game.do("options")
    assert (game.step, game.side) == ("bundeswehr.contact-roll", "nato")
    assert game.do("die", die=3).step == "deploy"

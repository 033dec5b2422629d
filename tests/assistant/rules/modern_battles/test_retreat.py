"""7.7 How to Retreat, and 7.8 Displacement."""

from random import Random

import pytest

from assistant.units import ELIMINATED
from tests.assistant.rules.scenes import (
    PAIR,
    TANK,
    asked,
    attack,
    fighting,
    logged,
    missing,
    override,
    put,
    refused,
    resolve,
    retreats,
    scene,
)

WHEELS = TANK + "foot yugoslav mechanized 2-3-12 0707\n"


def friends(labels, factors="1-2-8"):
    return "".join(f"f{label} yugoslav infantry {factors} {label}\n" for label in labels.split())


def lane(last):
    """Walls that leave column 07 as the only way south from 0707, and shut it after row `last`."""
    rows = range(7, last + 1)
    sides = [f"07{row:02}/{column}{row - up:02}" for row in rows for column in ("06", "08") for up in (0, 1)]
    return " ".join([*sides, f"07{last:02}/07{last + 1:02}"])


def test_7_71_a_retreat_enters_no_enemy_zone_even_where_a_friend_stands():
    start = scene(PAIR + friends("0807") + "rear soviet armor 4-2-12 0908")
    assert retreats(start) == ("0607 0708", False)
    assert refused(resolve(fighting(PAIR, "D1")).do, "retreat", route="0606") == "7.71"


def test_7_72_a_retreat_crosses_no_prohibited_hexside():
    game = resolve(fighting(PAIR, "D1", impassable="0707/0708"))
    assert set(game.options("retreat", "route")) == {"0607", "0807"}
    assert refused(game.do, "retreat", route="0708") == "7.72"


def test_7_73_vacant_hexes_come_first():
    game = resolve(fighting(PAIR + friends("0607"), "D1"))
    assert set(game.options("retreat", "route")) == {"0708", "0807"}
    assert refused(game.do, "retreat", route="0607") == "7.73"


def test_7_73_a_vacant_dead_end_is_no_route():
    start = scene(PAIR + friends("0607 0807"), impassable="0708/0608 0708/0709 0708/0808")
    assert retreats(start, 2) == ("0507 0508 0608 0808 0907 0908", True)


def test_7_74_every_step_leads_farther_away():
    assert retreats(scene(PAIR), 2) == ("0507 0508 0608 0709 0808 0907 0908", False)
    assert refused(resolve(fighting(PAIR, "D2")).do, "retreat", route="0711") == "7.74"


def test_7_74_a_unit_that_falls_short_dies_where_it_stops():
    game = resolve(fighting(PAIR, "D4", impassable=lane(9)))
    assert game.where("foot") == ELIMINATED
    assert set(game.options("advance", "to")) == {"0707", "0708", "0709"}


def test_7_7_a_single_route_needs_no_tap():
    assert resolve(fighting(PAIR, "D2", impassable=lane(12))).where("foot") == "0709"


def test_7_7_the_owner_picks_the_way_when_it_matters_to_the_advance():
    game = resolve(fighting(PAIR, "D2"))
    assert not game.form("retreat", route="0608").ready
    assert set(game.options("retreat", "route", route="0608")) == {"0607", "0708"}
    game.do("retreat", route=["0608", "0607"])
    assert set(game.options("advance", "to")) == {"0707", "0607"}


def test_7_7_the_players_may_agree_on_any_retreat():
    game = override(resolve(fighting(PAIR, "D1")), "retreat", route="0606")
    assert (game.where("foot"), game.step) == ("0606", "advance")


def test_7_81_the_owner_displaces_a_friend_by_one_hex():
    game = resolve(fighting(PAIR + friends("0607 0708 0807"), "D1")).do("retreat", route="0708")
    assert (game.side, set(game.options("displace", "to"))) == ("nato", {"0608", "0709", "0808"})
    assert refused(game.do, "displace", to="0607") == "7.81"
    game.do("displace", to="0709")
    assert (game.where("foot"), game.where("f0708")) == ("0708", "0709")


def test_7_81_a_retreat_displaces_as_few_as_it_can():
    assert retreats(scene(PAIR + friends("0607 0708 0807 0709 0608")), 2) == ("0507 0508 0808 0907 0908", True)


def test_7_82_displacement_runs_down_a_chain_and_may_repeat():
    game = resolve(fighting(PAIR + friends("0708 0709"), "D2", impassable=lane(11)))
    assert [game.where(unit) for unit in ("foot", "f0708", "f0709")] == ["0709", "0710", "0711"]


def test_7_82_the_retreating_unit_dies_in_place_of_its_friends():
    game = resolve(fighting(PAIR + friends("0708 0709"), "D1", impassable=lane(9)))
    assert [game.where(unit) for unit in ("foot", "f0708", "f0709")] == [ELIMINATED, "0708", "0709"]


def test_7_82_a_unit_already_displaced_is_spared_if_another_will_do():
    start = scene(PAIR + friends("0607 0807") + 'tired yugoslav infantry 1-2-8 0708 marks = ["displaced"]')
    assert retreats(start) == ("0607 0807", True)


def test_7_82_a_displaced_gun_does_not_fire():
    units = "tank soviet armor 5-3-12 0707\nfoot yugoslav infantry 2-3-8 0706\nfar yugoslav infantry 1-2-8 1110\n"
    game = resolve(fighting(units + "gun soviet artillery 4-1-8/1-9 0708", "A1", impassable=lane(9))).do("stay")
    assert refused(attack, game, "gun", "far") == "7.82"


def test_7_82_so_it_owes_no_attack():
    game = fighting('gun soviet artillery 5-1-7/1-9 0706 marks = ["displaced"]\nfoot yugoslav infantry 2-3-8 0707')
    assert game.do("end-phase").position.state.phase == "movement"


def test_7_82_an_attacker_displaced_by_another_has_made_its_retreat():
    units = "tank soviet armor 5-3-12 0707\nwing soviet armor 4-2-12 0806\nfoot yugoslav infantry 2-3-8 0706"
    walls = "0707/0606 0707/0607 0707/0708 0707/0807 0706/0605 0706/0606"
    game = resolve(fighting(units, "Br", impassable=walls), "tank wing")
    game.do("retreat", unit="tank", route="0806").do("displace", to="0907")
    assert (game.where("tank"), game.where("wing"), game.step) == ("0806", "0907", "mb.combat")


def test_7_83_a_displaced_unit_is_barraged_only_where_it_now_stands():
    guns = "short soviet artillery 4-1-4/1-9 0704\nlong soviet artillery 4-1-7/1-9 0703"
    game = resolve(fighting(PAIR + friends("0708") + guns, "D1", impassable=lane(9))).do("stay")
    assert refused(attack, game, "short", "f0708") == "8.11"
    assert attack(game, "long", "f0708").step == "mb.combat-roll"


def test_7_81_a_correction_can_clear_the_way_in_mid_displacement():
    game = resolve(fighting(PAIR + friends("0607 0708 0807"), "D1")).do("retreat", route="0708")
    assert put(game, "f0708", "1010").where("foot") == "0708"


def test_7_72_an_unknown_river_is_asked_about_only_if_it_would_stop_the_unit():
    assert retreats(scene(PAIR, default="", unknown=["river"])) == ("0607 0708 0807", False)
    assert len(missing(retreats, scene(WHEELS, unknown=["river"]))) == 3


def test_7_72_a_route_that_proves_shut_is_picked_again():
    game = resolve(fighting(WHEELS, "D1", rough="0707", unknown=["river"])).do("retreat", route="0708")
    game.do("answer", picks={"hexside/river/0707/0708": "yes"})
    assert set(game.options("retreat", "route")) == {"0607", "0807"}


def test_7_72_players_who_skip_vouch_for_the_route():
    game = resolve(fighting(WHEELS, "D1", rough="0707", unknown=["river"])).do("retreat", route="0708").do("skip")
    assert game.where("foot") == "0708"
    assert "The players say" in logged(game, "7.72")


def test_7_82_no_unit_dies_on_the_guess_that_a_friend_has_room():
    walls = "0708/0607 0708/0608 0708/0807 0708/0808"
    units = PAIR + friends("0607 0807") + friends("0708", "1-2-12")
    game = resolve(fighting(units, "D1", rough="0707", unknown=["river"], impassable=walls))
    assert asked(game.do("retreat", route="0708")) == {"hexside/river/0708/0709"}
    game.do("answer", picks={"hexside/river/0708/0709": "yes"})
    assert set(game.options("retreat", "route")) == {"0607", "0807"}


@pytest.mark.parametrize("seed", range(25))
def test_7_8_a_retreat_through_a_crowd_ends_at_its_distance_with_nobody_stacked(seed):
    random = Random(seed)
    field = [f"{column:02}{row:02}" for column in range(4, 11) for row in range(7, 13) if (column, row) != (7, 7)]
    length = random.randint(1, 4)
    game = resolve(fighting(PAIR + friends(" ".join(random.sample(field, 33))), f"D{length}", last="1012"))
    while game.step == "mb.retreat":
        taps = []
        while not game.form("retreat", route=taps).ready:
            taps.append(random.choice(sorted(set(game.options("retreat", "route", route=taps)) - set(taps))))
        game.do("retreat", route=taps)
    while game.step == "mb.displace":
        game.do("displace", to=random.choice(sorted(game.options("displace", "to"))))
    assert game.position.board.distance("0707", game.where("foot")) == length
    assert len(game.position.stacks) == 35

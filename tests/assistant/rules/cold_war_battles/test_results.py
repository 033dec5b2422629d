"""9.14 to 9.21 Results, retreats and advances. The table rows that give them are made up."""

import pytest

from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    GUN,
    PAIR,
    TANK,
    attack,
    ends,
    fighting,
    is_dead,
    points,
    resolve,
    scene,
)
from tests.assistant.rules.scenes import missing, refused

FRIEND = "friend soviet infantry 2-2-4 0806\n"
BEHIND = "0607 0708 0807"


def rebels(*labels):
    return "".join(f"r{number} hungarian-rebel infantry 1-1-4 {label}\n" for number, label in enumerate(labels))


def advances(game, unit="tank"):
    return " ".join(sorted(game.options("advance", "to", unit=unit)))


def test_9_14_ae_kills_all_but_the_distant_guns_and_the_defender_may_advance():
    game = resolve(fighting(PAIR + GUN, "AE"), "tank gun")
    assert (is_dead(game, "tank"), game.where("gun"), advances(game, "foot")) == (True, "0702", "0706")


def test_9_14_a2_costs_one_unit_and_the_rest_go_two_hexes():
    game = resolve(fighting(PAIR + FRIEND, "A2"), "tank friend").do("lose", units="friend")
    assert points(game) == (0, 2)
    game.do("retreat", unit="tank", route="0704")
    assert (game.side, advances(game, "foot")) == ("hungarian", "0705 0706 0806")


def test_9_14_a2_leaves_a_lone_attacker_no_choice():
    assert is_dead(resolve(fighting(PAIR, "A2")), "tank")


def test_9_14_br_sends_the_defender_back_first_and_nobody_advances():
    game = resolve(fighting(PAIR, "BR")).do("retreat")
    game.do("retreat", unit="foot", route="0607")
    assert "0606" not in game.options("retreat", "route", unit="tank")
    assert game.do("retreat", unit="tank", route="0705").step == "cwb.combat"


def test_9_14_standing_fast_makes_br_an_exchange():
    game = resolve(fighting(PAIR, "BR"))
    assert game.side == "hungarian"
    game.do("stand-fast")
    assert (is_dead(game, "foot"), is_dead(game, "tank")) == (True, True)


def test_9_14_ex_is_paid_in_printed_strength_by_the_units_in_contact():
    units = PAIR.replace("1-2-4", "1-3-4") + FRIEND + GUN + "cover hungarian-rebel artillery 2-4-6/1-4 0710\n"
    game = attack(fighting(units, "EX"), "tank friend gun").do("fire", guns="cover").do("die", die=1)
    assert game.options("lose", "units").keys() == {"tank", "friend"}
    assert refused(game.do, "lose", units="friend") == "9.14"
    assert advances(game.do("lose", units="tank"), "friend") == "0707"


def test_9_14_attackers_too_weak_to_pay_all_die_and_so_does_the_defender():
    game = resolve(fighting(PAIR.replace("1-2-4", "1-9-4") + FRIEND, "EX"), "tank friend")
    assert all(is_dead(game, unit) for unit in ("tank", "friend", "foot"))


@pytest.mark.parametrize("result", ["EX", "AX"])
def test_9_4_an_exchange_also_kills_every_attacker_of_no_strength(result):
    game = resolve(fighting(PAIR + FRIEND + "zero soviet hq 0-1-4 0606\n", result), "tank friend zero")
    assert (is_dead(game, "zero"), game.step) == (True, "losses")
    assert game.where("foot") == ("0708" if result == "AX" else "box:pool")


def test_9_14_de_lets_the_attacker_into_the_hex_and_no_farther():
    game = resolve(fighting(PAIR, "DE"))
    assert (points(game), advances(game)) == ((1, 0), "0707")
    assert refused(game.do, "advance", unit="tank", to="0708") == "9.20"


def test_8_7_no_retreat_enters_a_zone_even_where_a_friend_is():
    assert ends(scene(PAIR + rebels("0606"))) == BEHIND
    assert ends(scene(PAIR + "trap soviet infantry 1-1-4 0708\n")) == ""
    assert refused(resolve(fighting(PAIR, "D1")).do, "retreat", unit="foot", route="0606") == "8.7"


def test_9_17_a_retreat_goes_as_straight_as_it_can():
    assert ends(scene(PAIR), 2) == "0508 0709 0908"
    assert ends(scene(PAIR, off=["straightest-retreat"]), 2) == "0507 0508 0608 0709 0808 0907 0908"
    assert ends(scene(PAIR, cliff="0707/0607 0707/0807 0708/0709"), 2) == "0608 0808"


def test_9_17_vacant_hexes_come_before_straight_ones():
    assert ends(scene(PAIR + rebels("0607", "0807", "0709")), 2) == "0608 0808"


def test_9_17_with_no_vacant_way_it_passes_as_few_friends_as_it_can():
    assert ends(scene(PAIR + rebels(*BEHIND.split()))) == BEHIND
    assert ends(scene(PAIR + rebels(*BEHIND.split(), "0709")), 2) == "0508 0908"


def test_9_17_a_retreat_that_would_overstack_goes_on():
    units = PAIR + rebels(*BEHIND.split())
    assert ends(scene(units, default="suburban")) == "0508 0709 0908"
    assert ends(scene(units, default="suburban", off=["retreat-goes-on"])) == ""


def test_9_17_room_in_a_hex_that_nobody_has_entered_is_asked_about():
    assert missing(ends, scene(PAIR + rebels("0708"), default="", cliff="0707/0607 0707/0807")) >= {"terrain/0708"}


def test_9_17_no_retreat_leaves_the_map_and_the_path_ends_where_the_unit_dies():
    units = "tank soviet armor 5-3-6 0202\nfoot hungarian-rebel infantry 1-2-4 0102\n"
    game = resolve(fighting(units, "D4", cliff="0102/0201 0101/0201"))
    assert (is_dead(game, "foot"), advances(game)) == (True, "0101 0102")


def test_9_18_a_unit_with_no_allowance_neither_retreats_nor_advances():
    fixed = PAIR.replace("1-2-4", "1-2-0")
    assert is_dead(resolve(fighting(fixed, "D1")), "foot")
    assert resolve(fighting(fixed, "AE")).step == "cwb.combat"


def test_9_20_victors_follow_the_path_through_zones_and_keep_to_the_stacking_limit():
    game = resolve(fighting(PAIR + FRIEND, "D3", suburban="0708"), "tank friend")
    game.do("retreat", unit="foot", route="0710")
    assert advances(game) == "0707 0708 0709"
    assert advances(game.do("advance", unit="tank", to="0708"), "friend") == "0707 0709"


def test_9_20_the_path_ends_before_a_hex_with_a_friend_of_the_beaten():
    game = resolve(fighting(PAIR + rebels("0709"), "D3", cliff="0707/0607 0707/0807 0708/0608 0708/0808"))
    assert (game.where("foot"), advances(game)) == ("0710", "0707 0708")


@pytest.mark.parametrize("victor", ["soviet artillery 5-1-6/1-4 0706", "soviet armor 5-3-6 0706 suppressed = true"])
def test_9_20_guns_and_suppressed_units_never_advance(victor):
    assert resolve(fighting(f"tank {victor}\n" + FOOT, "DE")).step == "cwb.combat"


def test_9_21_a_defender_that_has_advanced_is_not_attacked_again():
    game = resolve(fighting(TANK + FOOT + "late soviet infantry 2-2-4 0705\n", "AE"))
    game.do("advance", unit="foot", to="0706")
    assert refused(attack, game, "late") == "9.21"
    assert game.do("end-phase").position.state.phasing == "hungarian"

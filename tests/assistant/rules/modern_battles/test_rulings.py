"""Both settings of each switch of the standard rules, and their citation in the log."""

import pytest

from assistant.units import ELIMINATED
from tests.assistant.rules.scenes import FOOT, PAIR, TANK, attack, breaches, fighting, refused, resolve
from tests.assistant.rules.switching import cited, switched

both = pytest.mark.parametrize("on", [True, False])


def friends(hexes):
    return "".join(f"f{label} yugoslav infantry 1-2-8 {label}\n" for label in hexes.split())


def ends(game):
    return set(game.options("retreat", "route"))


def test_a_combat_that_no_ruling_decides_cites_none():
    assert cited(resolve(fighting(PAIR, "D1")).do("retreat", route="0708")) == {}


def soaking_off(on):
    units = PAIR + "other yugoslav infantry 1-2-8 0806"
    return fighting(units, "A1", air=2, more=switched("barrage-meets-the-duty", on))


def test_7_11_barrage_meets_the_duty():
    game = resolve(soaking_off(True), "", "other", air=2)
    assert cited(game)["barrage-meets-the-duty"]
    assert attack(game).step == "mb.combat-roll"


def test_7_11_or_a_unit_in_contact_must_attack():
    (breach,) = breaches(attack, soaking_off(False), "", "other", air=2)
    assert (breach.case, "barrage-meets-the-duty (off)" in breach.text) == ("7.11", True)
    assert refused(attack, soaking_off(False)) == "7.11"


@pytest.mark.parametrize(("on", "strength", "heading"), [(True, 23, "+6,8"), (False, 23, "+12"), (False, 18, "+9,11")])
def test_7_42_column_before_shift(on, strength, heading):
    units = FOOT + f"tank soviet armor {strength}-3-12 0706"
    game = resolve(fighting(units, "De", town="0707", more=switched("column-before-shift", on)))
    assert (game.position.state.last_combat.heading, cited(game)) == (heading, {"column-before-shift": on})


@both
def test_7_42_is_not_cited_up_to_fourteen(on):
    units = FOOT + "tank soviet armor 17-3-12 0706"
    game = resolve(fighting(units, "De", town="0707", more=switched("column-before-shift", on)))
    assert (game.position.state.last_combat.heading, cited(game)) == ("+6,8", {})


@both
def test_7_65_printed_exchange(on):
    units = PAIR + "wing soviet armor 3-2-12 0806\ncover yugoslav artillery 3-2-7/1-9 0711"
    game = attack(fighting(units, "Ex", more=switched("printed-exchange", on)), "tank wing")
    game.do("fire", guns="cover").do("die", die=1)
    assert (game.position.step.owed, cited(game)) == (3 if on else 5, {"printed-exchange": on})


@both
@pytest.mark.parametrize("result", ["Ex", "Ax"])
def test_7_65_unpaid_exchange(result, on):
    game = resolve(fighting(FOOT + "tank soviet armor 2-3-12 0706", result, more=switched("unpaid-exchange", on)))
    if game.step == "mb.retreat":
        game.do("retreat", route="0708")
    suffered = ELIMINATED if result == "Ex" else "0708"
    assert (game.where("tank"), game.where("foot")) == (ELIMINATED, suffered if on else "0707")
    assert cited(game) == {"unpaid-exchange": on}


@both
def test_7_65_zones_after_br(on):
    game = fighting(
        PAIR, "Br", impassable="0706/0705 0706/0605 0706/0805 0706/0606 0706/0806", more=switched("zones-after-br", on)
    )
    resolve(game).do("retreat", route="0708")
    assert (game.where("tank"), cited(game)) == (ELIMINATED if on else "0707", {"zones-after-br": on})


@both
def test_7_73_displace_before_dying(on):
    dead_end = "0707/0607 0807/0907 0807/0908 0807/0808 0708/0608 0708/0808"
    units = PAIR + friends("0708")
    game = resolve(fighting(units, "D2", impassable=dead_end, more=switched("displace-before-dying", on)))
    if on:
        game.do("displace", to="0607")
    assert (game.where("foot"), cited(game)) == ("0709" if on else ELIMINATED, {"displace-before-dying": on})


def test_7_74_a_retreat_leads_outward():
    game = resolve(fighting(PAIR, "D2"))
    assert ends(game) == {"0507", "0508", "0608", "0709", "0808", "0907", "0908"}
    assert refused(game.do, "retreat", route=["0807", "0708"]) == "7.74"


def test_7_74_or_it_may_go_sideways():
    game = resolve(fighting(PAIR, "D2", more=switched("retreat-outward", False))).do("retreat", route="0807")
    assert (game.where("foot"), cited(game)) == ("0807", {"retreat-outward": False})


@both
def test_7_74_is_cited_when_only_a_sideways_step_is_left(on):
    walls = "0707/0607 0707/0807 0708/0607 0708/0608 0708/0709 0708/0808"
    game = resolve(fighting(PAIR, "D2", impassable=walls, more=switched("retreat-outward", on)))
    assert (game.where("foot"), cited(game)) == (ELIMINATED if on else "0807", {"retreat-outward": on})


def crowded(on):
    return resolve(fighting(PAIR + friends("0607 0708 0807 0709"), "D2", more=switched("fewest-displaced", on)))


def test_7_82_the_fewest_are_displaced():
    assert "0709" not in ends(crowded(True))
    assert refused(crowded(True).do, "retreat", route=["0709", "0708"]) == "7.73"


def test_7_82_or_any_route_will_do():
    game = crowded(False).do("retreat", route="0709")
    assert (game.step, cited(game)) == ("mb.displace", {"fewest-displaced": False})


@both
def test_7_91_defender_advances(on):
    game = resolve(fighting(PAIR, "A1", more=switched("defender-advances", on))).do("retreat", route="0705")
    if on:
        game.do("advance", to="0706")
    assert (game.step, game.where("foot"), cited(game)) == (
        "mb.combat",
        "0706" if on else "0707",
        {"defender-advances": on},
    )


def test_7_91_after_ae_the_defender_advances_by_the_printed_rule():
    game = resolve(fighting(PAIR, "Ae", more=switched("defender-advances", False))).do("advance", to="0706")
    assert (game.where("foot"), cited(game)) == ("0706", {})


@both
def test_8_15_guns_in_contact(on):
    game = fighting(FOOT + "gun soviet artillery 5-1-7/1-9 0706", "D1", more=switched("guns-in-contact", on))
    resolve(game, "gun", table="active")
    assert (game.position.state.last_combat.table, game.step) == (
        ("Mobile", "mb.combat") if on else ("Active", "mb.retreat")
    )
    assert cited(game)["guns-in-contact"] == on


def fired_once(on):
    second = "wing soviet armor 4-2-12 1010\nnext yugoslav infantry 1-2-8 0910\n"
    guns = "cover yugoslav artillery 3-3-7/1-9 0511\nspare yugoslav artillery 3-1-7/1-9 0513"
    game = attack(fighting(TANK + FOOT + second + guns, "De", more=switched("protective-fire-once", on)))
    return attack(game.do("fire", guns="cover").do("die", die=1).do("stay"), "wing", "next")


def test_8_41_a_gun_protects_once():
    assert refused(fired_once(True).do, "fire", guns="cover") == "8.41"


def test_8_41_the_refusal_of_a_second_fire_names_the_ruling():
    assert "protective-fire-once" in breaches(fired_once(True).do, "fire", guns="cover")[-1].text


def test_8_41_or_against_every_attack():
    game = fired_once(False).do("fire", guns="cover").do("die", die=1)
    assert (game.position.state.last_combat.defense, cited(game)) == (5, {"protective-fire-once": False})

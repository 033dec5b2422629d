"""7.65 Results, and 7.9 Advance After Combat."""

from assistant.units import ELIMINATED
from tests.assistant.rules.scenes import FOOT, PAIR, attack, fighting, override, put, refused, resolve

WING = "wing soviet armor 4-2-12 0606\n"
GUN = "gun soviet artillery 4-1-8/1-9 0702\n"
EXCHANGE = "tank soviet armor 3-2-12 0706\n" + WING + "foot yugoslav infantry 1-2-8 0707\n"


def test_7_65_de_lets_the_attacker_take_the_hex():
    game = resolve(fighting(PAIR, "De")).do("advance", to="0707")
    assert (game.where("foot"), game.where("tank"), game.step) == (ELIMINATED, "0707", "mb.combat")


def test_7_65_ae_lets_the_defender_take_the_hex():
    game = resolve(fighting(PAIR + GUN, "Ae"), "tank gun")
    assert (game.where("tank"), game.where("gun"), game.side) == (ELIMINATED, "0702", "nato")
    assert game.do("advance", to="0706").where("foot") == "0706"


def test_7_65_a1_is_retreated_by_the_attacker_and_the_defender_may_follow():
    game = resolve(fighting(PAIR, "A1"))
    assert (game.side, set(game.options("retreat", "route"))) == ("soviet", {"0605", "0705", "0805"})
    game.do("retreat", route="0705")
    assert (game.side, set(game.options("advance", "to"))) == ("nato", {"0706"})


def test_7_65_br_moves_the_defender_first_and_nobody_advances():
    game = resolve(fighting(PAIR, "Br"))
    assert game.side == "nato"
    game.do("retreat", route="0607")
    assert set(game.options("retreat", "route")) == {"0605", "0705", "0805", "0806"}
    assert game.do("retreat", route="0705").step == "mb.combat"


def test_7_65_br_kills_a_surrounded_defender_and_the_attackers_still_retreat():
    game = resolve(fighting(PAIR + "rear soviet armor 4-2-12 0708", "Br"), "tank rear")
    assert (game.where("foot"), game.position.step.units) == (ELIMINATED, ("tank", "rear"))


def test_7_65_three_and_four_exchange_with_a_two():
    game = resolve(fighting(EXCHANGE, "Ex"), "tank wing").do("lose", units="tank").do("advance", to="0707")
    assert [game.where(unit) for unit in ("foot", "tank", "wing")] == [ELIMINATED, ELIMINATED, "0707"]


def test_7_65_an_exchange_is_paid_in_full():
    game = resolve(fighting(EXCHANGE.replace("1-2-8", "1-4-8"), "Ex"), "tank wing")
    assert refused(game.do, "lose", units="tank") == "7.65"
    assert override(game, "lose", units="tank").where("wing") == "0606"


def test_7_65_attackers_too_weak_to_pay_all_die_but_a_barrage_is_safe():
    game = resolve(fighting(EXCHANGE.replace("1-2-8", "1-9-8") + GUN, "Ex"), "tank wing gun")
    assert [game.where(unit) for unit in ("foot", "tank", "wing", "gun")] == [ELIMINATED] * 3 + ["0702"]


def test_7_65_defensive_fire_adds_nothing_to_the_price():
    game = attack(fighting(EXCHANGE + "cover yugoslav artillery 3-3-7/1-9 0711", "Ex"), "tank wing")
    assert game.do("fire", guns="cover").do("die", die=1).position.step.owed == 2


def test_7_65_ax_retreats_the_defender_and_costs_the_attacker():
    game = resolve(fighting(EXCHANGE, "Ax"), "tank wing").do("retreat", route="0708").do("lose", units="tank")
    assert (game.where("foot"), game.where("tank")) == ("0708", ELIMINATED)
    assert set(game.options("advance", "to")) == {"0707"}


def test_7_97_three_victors_follow_a_retreat_of_three():
    game = resolve(fighting(PAIR + WING + "third soviet armor 1-2-12 0806", "D3"), "tank wing third")
    game.do("retreat", route="0710")
    for unit, label in {"tank": "0708", "wing": "0709", "third": "0707"}.items():
        assert game.do("advance", unit=unit, to=label).where(unit) == label
    assert game.step == "mb.combat"


def test_7_91_and_7_92_a_victor_stops_anywhere_on_the_path_or_stays():
    game = resolve(fighting(PAIR, "D3")).do("retreat", route="0710")
    assert set(game.options("advance", "to")) == {"0707", "0708", "0709"}
    assert game.do("stay").where("tank") == "0706"


def test_7_91_the_path_is_there_even_if_the_retreat_was_settled_by_hand():
    game = put(resolve(fighting(PAIR, "D2")), "foot", "box:eliminated")
    assert set(game.options("advance", "to")) == {"0707"}


def test_7_93_and_7_96_an_advance_ignores_zones_and_starts_no_fight():
    game = resolve(fighting(PAIR + "post yugoslav infantry 1-2-8 0807", "D3")).do("retreat", route="0710")
    game.do("advance", to="0708")
    assert game.do("end-phase").position.state.phasing == "nato"


def test_7_94_only_adjacent_attackers_advance():
    game = resolve(fighting(FOOT + GUN + WING + "close soviet artillery 3-1-7/1-9 0706", "De"), "gun wing close")
    assert set(game.options("advance", "unit")) == {"wing", "close"}


def test_7_95_an_advance_keeps_to_the_path():
    game = resolve(fighting(PAIR, "De"))
    assert refused(game.do, "advance", to="0708") == "7.95"


def test_7_96_a_defender_that_advanced_is_safe_and_binds_nobody():
    game = resolve(fighting(PAIR + GUN + "post soviet armor 1-2-12 0605", "Ae")).do("advance", to="0706")
    assert refused(attack, game, "post") == "7.96"
    assert game.do("end-phase").position.state.phasing == "nato"


def test_7_96_an_advance_cuts_off_a_later_retreat():
    game = fighting(PAIR + "next yugoslav infantry 1-2-8 0807\nwing soviet armor 4-2-12 0908", "D1")
    resolve(game).do("retreat", route="0607").do("advance", to="0707")
    assert resolve(game, "wing", "next").where("next") == ELIMINATED

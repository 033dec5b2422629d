from fractions import Fraction

import pytest

from assistant.rules.objective_moscow.chapter import attack_bar
from assistant.rules.objective_moscow.nations.revolt import Revolt
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.nations.lands import playing, with_state
from tests.support.games import Playing

CITIES = ["1201", "1202", "1203", "1204"]
LANDS = {"ussr": range(1, 13), "urban": CITIES}
SOVIETS = """
two soviet motorized 3-3-5 SW0505 formation = "II-P"
one soviet armor 4-4-5 SW0101 formation = "I"
""" + "".join(f"f{n} soviet fighter 0-4-12 SW0101\n" for n in range(3))
INVADERS = "".join(f"u{n} american armor 4-4-5 SW12{n + 1:02}\n" for n in range(8))


def offered(units=SOVIETS, lands=LANDS, **settings):
    settings |= {"scenario": "contemporary-campaign", "sheet": "SW", "phase": "replacement", "turn": 3}
    game = playing(units, lands, switches="soviet-revolt = true", **settings)
    while game.step != "om.offer-revolt":
        game.do(next(verb for verb in ("end-phase", "skip", "roll") if verb in game.verbs))
    return game


def halvings(start, unit):
    each = Revolt().attack_factors(start, start.unit(unit), ""), Revolt().allowance_factors(start, start.unit(unit))
    return [[factor.times for factor in factors] for factors in each]


def test_discontent_halves_the_reserves_attacks_for_one_turn():
    start = offered().do("revolt").do("die", die=4).position
    assert halvings(start, "two") == [[Fraction(1, 2)], []]
    assert halvings(start, "one") == halvings(with_state(start, turn=5), "two") == [[], []]


def test_severe_discontent_lasts_two_turns_on_a_six_and_bars_attacks():
    start = with_state(offered().do("revolt").do("die", die=6).position, turn=5)
    assert halvings(start, "two") == [[Fraction(1, 4)], [Fraction(1, 2)]]
    assert attack_bar(start, start.unit("two"), "SW0506").case == "16.52"


def test_a_surrounded_division_may_still_attack():
    ring = "a american armor 4-4-5 SW0504\nb american armor 4-4-5 SW0506"
    start = offered(SOVIETS + ring).do("revolt").do("die", die=5).position
    assert not attack_bar(start, start.unit("two"), "SW0506")


@pytest.mark.parametrize("die", [4, 6])
def test_lost_cities_and_an_invasion_add_three_and_bring_rebellion(die):
    game = offered(SOVIETS + INVADERS).do("revolt").do("die", die=die)
    rebel = game.position.unit("two")
    assert (rebel.side, "rebel" in rebel.marks, game.position.unit("one").side) == ("us", True, "soviet")
    game.do("eliminate", units="f1")
    assert [game.where(f"f{n}") == ELIMINATED for n in range(3)] == [False, True, False]


def test_the_players_give_a_modifier_that_the_map_cannot():
    game = offered(SOVIETS + INVADERS, {"urban": CITIES}, unknown=["ussr"])
    assert game.do("revolt", cities="yes", divisions="no").position.step.modifier == 1


def test_there_is_only_one_roll():
    game = offered().do("revolt").do("die", die=1)
    again = Playing(with_state(game.position, phase="interphase"))
    assert again.position.word("revolt") == "no-effect" and again.step != "om.offer-revolt"

"""11.0 Untried Units."""

from assistant.units import ELIMINATED
from tests.assistant.rules.scenes import FOOT, asked, attack, fighting, judge, logged, missing, resolve, scene

UNTRIED = "tank soviet armor U-12 0706\nfoot yugoslav infantry U-8 0707\n"
MIXES = {"mix/soviet-armor-u-12": "4-2-12, 6-3-12", "mix/yugoslav-infantry-u-8": "1-2-8, 0-1-8"}


def factors(game, unit):
    return str(game.position.unit(unit).face.factors)


def test_11_0_nothing_shows_a_strength_until_all_fire_is_committed():
    game = fighting(UNTRIED + "cover yugoslav artillery 3-2-4/1-9 0711")
    assert game.form("attack", on="foot").working.attack is None
    assert attack(game).form("fire", guns="cover").working.defense is None
    assert game.do("fire", guns="cover").position.step.sides(game.position) == ("soviet", "nato")


def test_11_0_each_side_turns_over_its_own_and_the_attack_goes_on():
    game = attack(fighting(UNTRIED)).do("turn-over", picks={"tank/attack": 1, "tank/defense": 2})
    assert (factors(game, "tank"), factors(game, "foot"), game.side) == ("1-2-12", "U-8", "nato")
    game.do("turn-over", picks={"foot/attack": 2, "foot/defense": 6})
    assert game.verbs == ["roll", "die"]


def test_11_0_a_combat_on_an_empty_copy_takes_two_screens_of_questions():
    game = attack(fighting(UNTRIED, default="", unknown=["river", "road"]))
    game.do("answer", picks={"terrain/0707": "clear", "hexside/river/0706/0707": "no"}).do("draw")
    assert asked(game) == set(MIXES)
    assert game.do("answer", picks=MIXES).do("draw").step == "mb.combat-roll"
    assert factors(game, "tank") in ("4-2-12", "6-3-12")


def test_11_0_counters_already_seen_are_out_of_the_mix():
    units = FOOT + "tank soviet armor U-12 0706\nlost soviet armor 6-3-12 eliminated"
    game = attack(fighting(units, more='[mix]\nsoviet-armor-u-12 = ["4-2-12", "6-3-12"]'))
    assert (factors(game, "tank"), game.step) == ("4-2-12", "mb.combat-roll")


def test_11_0_with_no_mix_nothing_is_drawn():
    game = attack(fighting(UNTRIED)).do("draw").do("skip")
    assert (factors(game, "tank"), game.step) == ("U-12", "mb.turn-over")
    assert "by hand" in logged(game, "11.0")


def test_11_0_a_question_never_guesses_a_strength():
    assert missing(judge, scene(UNTRIED)) == {"strength/tank", "strength/foot"}


def test_11_0_a_zero_stays_and_counts_one_in_an_exchange():
    units = "tank soviet armor 0-1-12 0706\nwing soviet armor 4-2-12 0606\nfoot yugoslav infantry 0-0-8 0707"
    game = resolve(fighting(units, "Ex"), "tank wing")
    assert game.position.step.owed == 1
    game.do("lose", units="tank")
    assert (game.where("tank"), game.where("wing")) == (ELIMINATED, "0606")

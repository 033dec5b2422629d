from assistant.rules.objective_moscow.marks import SAMURAI
from tests.assistant.rules.objective_moscow.combat.scenes import playing

FOE = "\nd soviet armor 4-9-5 0505"


def test_13_4_a_division_may_turn_samurai_even_after_its_attack_is_committed():
    game = playing("s japanese mechanized 3-3-5 0504" + FOE, scenario="1998-campaign").do("attack", target="0505")
    game.do("correct-samurai", units="s")
    assert game.position.step.describe(game.position).working.attack == 9


def test_13_4_a_typed_samurai_is_known_by_its_factors():
    game = playing("s japanese mechanized 9-1-5 0504" + FOE, scenario="1998-campaign")
    assert [hint.case for hint in game.form("attack", target="0505").hints] == ["13.4"]
    assert SAMURAI in game.do("attack", target="0505").position.unit("s").marks

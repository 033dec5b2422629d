from collections import Counter

import pytest

from assistant.engine.transition import step_forms
from protocol.prompts import Action
from tests.assistant.test_random_play import Watched
from tests.support.random_player import RandomPlayer

RARE = {"refit", "withdraw", "call-sadf", "call-east-german", "second-roll"}


class Spendthrift(RandomPlayer):
    """It takes up the choices that a random player would seldom find, and refits only once it has had losses."""

    def choose(self, position, side, naughty=False):
        verbs = RARE - {"refit"} if position.state.turn < 5 else RARE
        offered = sorted(verbs & {form.verb for form in step_forms(position, side, Action(""))})
        if offered and self.random.random() < 0.6:
            return self.fill(position, side, self.random.choice(offered), naughty)
        return super().choose(position, side, naughty)


@pytest.mark.slow
@pytest.mark.parametrize("furnished", [True, False])
def test_a_game_with_refits_rotation_and_purchases_finishes(tmp_path, furnished):
    game = Watched("angola", 1, tmp_path, seen := Counter(), furnished)
    game.player = Spendthrift(game.random, skipping=0.1)
    assert game.finish().state.turn == 9
    assert RARE | {"replace"} <= seen.keys()

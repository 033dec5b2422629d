"""By the random player, on a made-up map with made-up table cells."""

import pytest

from tests.support.campaigner import SCENARIOS
from tests.support.campaigns import Campaign

pytestmark = pytest.mark.slow
CORRECTIONS = tuple(f"correct-{name}" for name in ("ledger", "score", "switch", "supply", "control", "hq-box", "stack"))
OPTIONS = ("pact-reliability", "soviet-revolt", "additional-forces", "space-marines")


@pytest.mark.parametrize("name", SCENARIOS[:0:-1])
def test_two_turns_with_half_the_units_moving(tmp_path, name):
    campaign = Campaign(name, tmp_path, on=OPTIONS)
    assert campaign.play(turns=2).state.turn == 3
    assert min(campaign.shares_moved().values()) >= 0.5


def test_korea_to_the_end(tmp_path):
    campaign = Campaign("korea-minigame", tmp_path, seed=1)  # in some games no raid is met
    end = campaign.play(turns=10)
    assert (end.state.turn, end.step) == (10, None)
    assert min(campaign.shares_moved().values()) >= 0.5
    assert {"attack", "retreat", "advance", "fly-mission", "intercept", "redeploy"} <= campaign.verbs.keys()


def test_korea_ends_on_a_blank_map_whatever_the_players_do(tmp_path):
    habits = {"skipping": 0.6, "mischief": 0.05, "corrections": CORRECTIONS}
    assert Campaign("korea-minigame", tmp_path, blank=True, on=["nuclear"], **habits).play(turns=10).state.verdict

"""Plays scenarios of Objective Moscow to the end with the random player, on a made-up map with made-up table cells.

    uv run python -m benchmarks.whole_games FOLDER [SCENARIO...]

FOLDER gets the saved games. All six take a few minutes.
"""

import sys
import time
from pathlib import Path

from tests.support.campaigner import SCENARIOS
from tests.support.campaigns import Campaign


def play(name: str, folder: Path) -> str:
    began, campaign = time.process_time(), Campaign(name, folder)
    end = campaign.play(turns=99)
    least = min(campaign.shares_moved().values())
    return (
        f"{name}: {end.state.turn} turns, {campaign.match.revision:,} actions, {campaign.verbs['attack']} attacks, "
        f"at least {least:.0%} of the units moved in each turn, {time.process_time() - began:.0f} s. "
        f"{end.state.verdict}"
    )


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for scenario in sys.argv[2:] or SCENARIOS:
        print(play(scenario, Path(sys.argv[1])), flush=True)

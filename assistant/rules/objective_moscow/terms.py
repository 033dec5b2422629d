"""What differs from one scenario to another in the standard rules, from its `[special]`."""

from dataclasses import dataclass
from functools import cache

from assistant.engine.position import Position
from assistant.game import Scenario
from assistant.switches import Option

PLAY_BY_MAIL = Option(
    "play-by-mail",
    "23.0",
    on="We play by mail: units are tried side up, nothing is camouflaged, and the attacker picks the retreats.",
    off="We play face to face.",
)
AIR_TRANSPORT = 4


@dataclass(frozen=True)
class Terms:
    is_campaign: bool
    """With the weather and the boxes of the Strategic Movement Grid (17.0, 20.2)."""
    is_future: bool
    """The 1998 rules (22.6)."""
    air_transport: dict[str, int]
    """Personnel Points a turn, for each side that may have other than `AIR_TRANSPORT` (9.5)."""


def terms(position: Position) -> Terms:
    return terms_of(position.scenario)


@cache
def terms_of(scenario: Scenario) -> Terms:
    special, lifts = scenario.special, scenario.special.section("air_transport")
    return Terms(
        special.flag("campaign", False), special.flag("future", False), {side: lifts.whole(side) for side in lifts}
    )

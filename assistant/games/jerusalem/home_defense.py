"""16.2 Tel Aviv. Each hex's own strength fights as a unit that has no counter."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.state import Step
from assistant.games.jerusalem.armies import ISRAELI, is_home_defense
from assistant.games.jerusalem.places import TEL_AVIV, hexes_of
from assistant.rules.modern_battles.zones import enemy_hexes
from assistant.units import ELIMINATED, INTRINSIC, Face, Factors

FACE = Face(ISRAELI, INTRINSIC, Factors.parse("0-5-0"))
STANDS_THROUGH = ("Br", "Ax")
"""The retreats that 16.23 does not list among the ways into the city."""


@dataclass(frozen=True)
class ManTelAviv(Step, kind="jerusalem.man-tel-aviv"):
    """A beaten strength is back for the next phase, since nobody advanced into its hex."""

    def run(self, play: Play) -> None:
        for label in sorted(hexes_of(play.now, TEL_AVIV) - enemy_hexes(play.now, ISRAELI)):
            if not any(map(is_home_defense, play.now.stacks.get(label, ()))):
                if beaten := list(filter(is_home_defense, play.now.units_in(ELIMINATED))):
                    play.move(beaten[0], label)
                else:
                    play.enlist(ISRAELI, FACE, label)
        play.done()

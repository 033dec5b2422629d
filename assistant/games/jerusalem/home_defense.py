"""16.2 Tel Aviv. Each hex's own strength fights as a unit that has no counter."""

from dataclasses import dataclass, replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Attack
from assistant.engine.state import Step
from assistant.games.jerusalem.armies import ISRAELI, is_home_defense
from assistant.games.jerusalem.places import TEL_AVIV, hexes_of
from assistant.hexes import Hex
from assistant.rules.common.combat import enemy_hexes
from assistant.units import ELIMINATED, INTRINSIC, Face, Factors, Unit

FACE = Face(ISRAELI, INTRINSIC, Factors.parse("0-5-0"))
STANDS_THROUGH = ("Br", "Ax")
"""The retreats that 16.23 does not list among the ways into the city."""


@dataclass(frozen=True)
class ManTelAviv(Step, kind="jerusalem.man-tel-aviv"):
    """A beaten strength is back for the next phase, since nobody advanced into its hex."""

    def run(self, play: Play) -> None:
        for label in _unmanned(play.now):
            if beaten := list(filter(is_home_defense, play.now.units_in(ELIMINATED))):
                play.move(beaten[0], label)
            else:
                play.enlist(ISRAELI, FACE, label)
        play.done()


def with_home_defense(position: Position, attack: Attack) -> tuple[Position, Attack]:
    """For a question about a typed position, which lists only the counters."""
    attacked = {unit.location for unit in position.on_map(attack.on)}
    added = {
        (name := f"{TEL_AVIV}/{label}"): Unit(name, ISRAELI, FACE, label)
        for label in _unmanned(position)
        if label in attacked
    }
    if not added:
        return position, attack
    state = replace(position.state, units=position.state.units | added)
    return replace(position, state=state), replace(attack, on=(*attack.on, *added))


def _unmanned(position: Position) -> list[Hex]:
    labels = sorted(hexes_of(position, TEL_AVIV) - enemy_hexes(position, ISRAELI))
    return [label for label in labels if not any(map(is_home_defense, position.stacks.get(label, ())))]

"""Places that a side holds by having been the last one there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.hexes import Hex
from assistant.units import Unit
from protocol.prompts import Mark


@dataclass(frozen=True)
class Objective:
    name: str
    hexes: tuple[Hex, ...]
    first_holder: str

    @property
    def key(self) -> str:
        """Of the players' own word on who holds it, which stands until it next changes hands."""
        return f"held/{self.name.lower().replace(' ', '-')}"

    @property
    def mark(self) -> Mark:
        return Mark("hexes", self.hexes, label=self.name)

    def held_mark(self, position: Position) -> Mark:
        return Mark("hexes", self.hexes, "good", position.side_name(self.holder(position)))

    def holder(self, position: Position) -> str:
        """The side that was last in every hex of it. Until then it stays with its first holder."""
        sides = {_last_in(position, label) or self.first_holder for label in self.hexes}
        return position.word(self.key) or (sides.pop() if len(sides) == 1 else self.first_holder)

    def occupier(self, position: Position) -> str:
        """The only side that has a unit in it, if there is one."""
        sides = {unit.side for label in self.hexes for unit in position.stacks.get(label, ())}
        return position.word(self.key) or (sides.pop() if len(sides) == 1 else "")


def take(play: Play, unit: Unit, path: Collection[Hex], objectives: Iterable[Objective], case: str) -> None:
    for objective in objectives:
        entered = [label for label in objective.hexes if label in path]
        before, said = objective.holder(play.now), play.now.word(objective.key)
        if entered and said not in ("", unit.side):
            # The players' word goes for the hexes that the unit has not reached.
            play.erase(objective.key)
            for label in objective.hexes:
                play.note(_key(label), said)
        for label in entered:
            play.note(_key(label), unit.side)
        if objective.holder(play.now) != before and play.state.turn:
            play.log(f"{objective.name} passes to the {play.now.side_name(objective.holder(play.now))} side.", case)


def take_occupied(play: Play, objectives: Collection[Objective], case: str) -> None:
    """For units that were set up there, or put there by hand."""
    for label in (label for objective in objectives for label in objective.hexes):
        for unit in play.now.stacks.get(label, ())[:1]:
            if _last_in(play.now, label) != unit.side:
                take(play, unit, [label], objectives, case)


def holder_ledgers(position: Position, objectives: Iterable[Objective]) -> dict[str, Ledger]:
    sides = {side.id: side.name for side in position.scenario.sides}
    return {objective.key: Ledger(f"Who holds {objective.name}", sides) for objective in objectives}


def _key(label: Hex) -> str:
    return f"holder/{label}"


def _last_in(position: Position, label: Hex) -> str:
    return position.word(_key(label))

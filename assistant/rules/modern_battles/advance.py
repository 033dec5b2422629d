"""7.9 Advance After Combat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.modern_battles.marks import ADVANCED
from assistant.rules.modern_battles.zones import enemy_hexes
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


@dataclass(frozen=True)
class Advance(Step, kind="mb.advance"):
    follows_the_table = True

    victors: tuple[str, ...]
    paths: tuple[tuple[Hex, ...], ...] = ()
    """The hexes that each beaten unit left behind it (7.91)."""

    def run(self, play: Play) -> None:
        if not self._able(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.unit(self.victors[0]).side,)

    def describe(self, position: Position) -> Prompt:
        path = Mark("hexes", tuple(dict.fromkeys(label for path in self.paths for label in path)), "good")
        text = "The victors may follow along the path of retreat, ignoring zones of control (7.91)."
        return Prompt("Advance after combat", text, marks=(path,))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "advance", "Advance")
        able = self._able(position)
        for unit in filling.units("unit", "Unit", able, proposed=able[:1]):
            filling.hexes("to", "To", map(Option, self._ways(position, unit)))
        return filling.form(), Form("stay", "End the advance")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(self._ways(position, unit), 0) if unit in self._able(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("advance", {"unit": (unit.id,), "to": (label,)}) if unit in self._able(position) else None

    def on_advance(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        way = self._ways(play.now, unit).get(end)
        play.check([] if way else [Note("7.95", f"Hex {end} is not an empty hex on the path of retreat.")])
        play.log(f"{play.now.name_at(unit)} advances to {end}.", "7.91", path=(unit.location, *(way or [end])))
        play.move(unit, end, ADVANCED)

    def on_stay(self, play: Play, picks: Picked) -> None:
        play.done()

    def _able(self, position: Position) -> list[Unit]:
        waiting = [unit for unit in position.on_map(self.victors) if ADVANCED not in unit.marks]
        return [unit for unit in waiting if self._ways(position, unit)]

    def _ways(self, position: Position, unit: Unit) -> dict[Hex, tuple[Hex, ...]]:
        ways, held = {}, enemy_hexes(position, unit.side)
        for path in self.paths:
            if path[0] not in position.setting.crossings(unit.location):
                continue
            for length, label in enumerate(path, 1):
                if label in held:
                    break
                if label not in position.stacks:
                    ways[label] = path[:length]
        return ways


def leave_path(play: Play, path: tuple[Hex, ...]) -> None:
    """Tell the advance that waits on this combat, if one does, where a beaten unit has been."""
    play.amend(Advance, lambda advance: replace(advance, paths=(*advance.paths, path)))


def is_pursued(position: Position) -> bool:
    return any(isinstance(step, Advance) and position.on_map(step.victors) for step in position.state.steps)

"""7.9 Advance After Combat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.hooks.movement import Way
from assistant.rules.modern_battles.marks import ADVANCED
from assistant.rules.modern_battles.stacking import has_room
from assistant.rules.modern_battles.zones import enemy_hexes
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

Path = tuple[Hex, ...]


@dataclass(frozen=True)
class Advance(Step, kind="mb.advance"):
    follows_the_table = True

    victors: tuple[str, ...]
    paths: tuple[Path, ...] = ()
    """The hexes that each beaten unit left behind it (7.91)."""
    ruling: Note | None = None
    """If it is only by a ruling that they may advance."""

    def run(self, play: Play) -> None:
        if not self._able(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in self._able(position)))

    def describe(self, position: Position) -> Prompt:
        path = Mark("hexes", tuple(dict.fromkeys(label for path in self.paths for label in path)), "good")
        text = "The victors may follow along the path of retreat, ignoring zones of control (7.91)."
        return Prompt("Advance after combat", text, marks=(path,))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "advance", "Advance")
        able = [unit for unit in self._able(position) if unit.side == side]
        for unit in filling.units("unit", "Unit", able, proposed=able[:1]):
            ways = self._ways(position, unit).items()
            filling.hexes("to", "To", [Option(end, unchecked=not is_open.surely) for end, (_, is_open) in ways])
        return filling.form(), Form("stay", "End the advance")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(self._ways(position, unit), 0) if unit in self._able(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("advance", {"unit": (unit.id,), "to": (label,)}) if unit in self._able(position) else None

    def on_advance(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        ways = self._ways(play.now, unit)
        play.check([] if end in ways else [Note("7.95", f"Hex {end} is not open to it along the path of retreat.")])
        path, is_open = ways.get(end, ((end,), YES))
        if not play.require(is_open.needs):
            play.log(f"The players say that the way to {end} is open.", "7.91", aside=True)
        play.log(f"{play.now.name_at(unit)} advances to {end}.", "7.91", path=(unit.location, *path))
        play.cite(*filter(None, [self.ruling]))
        play.move(unit, end, ADVANCED)
        hooks(play.now).entered(play, play.now.unit(unit.id), path, Way.ADVANCE)

    def on_stay(self, play: Play, picks: Picked) -> None:
        play.done(replace(self, victors=tuple(name for name in self.victors if play.now.unit(name).side != play.side)))

    def _able(self, position: Position) -> list[Unit]:
        waiting = [unit for unit in position.on_map(self.victors) if ADVANCED not in unit.marks]
        return [unit for unit in waiting if self._ways(position, unit)]

    def _ways(self, position: Position, unit: Unit) -> dict[Hex, tuple[Path, Maybe]]:
        ways: dict[Hex, tuple[Path, Maybe]] = {}
        held, may = enemy_hexes(position, unit.side), going(position, unit, Way.ADVANCE).may
        for path in self.paths:
            is_open = YES
            for length, (start, end) in enumerate(zip((unit.location, *path), path, strict=False), 1):
                is_open &= may(start, end)
                if end in held or not is_open.possibly:
                    break
                if end != unit.location and (may_stop := is_open & has_room(position, unit, end)).possibly:
                    ways[end] = ways[end] if end in ways and ways[end][1].surely else (path[:length], may_stop)
        return ways


def leave_path(play: Play, path: Path) -> None:
    """Tell the advance that waits on this combat, if one does, where a beaten unit has been."""
    play.amend(Advance, lambda advance: replace(advance, paths=(*advance.paths, path)) if path else advance)


def is_pursued(position: Position) -> bool:
    return any(isinstance(step, Advance) and position.on_map(step.victors) for step in position.state.steps)

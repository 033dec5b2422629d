"""Advance after combat."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Way, hooks
from assistant.rules.common.marks import ADVANCED
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

Path = tuple[Hex, ...]


@dataclass(frozen=True)
class Advance(Step, kind="advance"):
    follows_the_table = True

    victors: tuple[str, ...]
    paths: tuple[Path, ...] = ()
    """The hexes that each beaten unit left behind it."""
    ruling: Note | None = None
    """If it is only by a ruling that they may advance."""

    @classmethod
    def after(cls, victors: Sequence[Unit], beaten: Sequence[Unit]) -> Self:
        """A beaten unit's own hex is on the path however it leaves, even by a correction."""
        return cls(ids_of(victors), tuple(dict.fromkeys((unit.location,) for unit in beaten)))

    def run(self, play: Play) -> None:
        if not self.able(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in self.able(position)))

    def describe(self, position: Position) -> Prompt:
        path = Mark("hexes", tuple(dict.fromkeys(label for path in self.paths for label in path)), "good")
        case = hooks(position).cases.advance
        text = f"The victors may follow along the path of retreat, ignoring zones of control ({case})."
        return Prompt("Advance after combat", text, marks=(path,))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "advance", "Advance")
        able = [unit for unit in self.able(position) if unit.side == side]
        for unit in filling.units("unit", "Unit", able, proposed=able[:1]):
            ways = self._ways(position, unit).items()
            filling.hexes("to", "To", [Option(end, unchecked=not is_open.surely) for end, (_, is_open) in ways])
        return filling.form(), Form("stay", "End the advance")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(self._ways(position, unit), 0) if unit in self.able(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("advance", {"unit": (unit.id,), "to": (label,)}) if unit in self.able(position) else None

    def on_advance(self, play: Play, picks: Picked) -> None:
        unit, end = play.now.unit(picks.one("unit")), picks.one("to")
        ways, cases = self._ways(play.now, unit), hooks(play.now).cases
        play.check([] if end in ways else [self.fault(play.now, unit, end)])
        path, is_open = ways.get(end, ((end,), YES))
        if not self.require(play, is_open.needs):
            play.log(f"The players say that the way to {end} is open.", cases.advance, aside=True)
        play.log(f"{play.now.name_at(unit)} advances to {end}.", cases.advance, path=(unit.location, *path))
        play.cite(*filter(None, [self.ruling]))
        play.move(unit, end, ADVANCED)
        hooks(play.now).entered(play, play.now.unit(unit.id), path, Way.ADVANCE)

    def on_stay(self, play: Play, picks: Picked) -> None:
        play.done(replace(self, victors=tuple(name for name in self.victors if play.now.unit(name).side != play.side)))

    def able(self, position: Position) -> list[Unit]:
        waiting = [unit for unit in position.on_map(self.victors) if ADVANCED not in unit.marks]
        return [unit for unit in waiting if self._ways(position, unit)]

    def held(self, position: Position, unit: Unit) -> frozenset[Hex]:
        """The hexes whose units stop it."""
        return enemy_hexes(position, unit.side)

    def paths_for(self, position: Position, unit: Unit) -> Iterable[Path]:
        """As much of each path as a unit of its kind may follow."""
        return self.paths

    def fault(self, position: Position, unit: Unit, end: Hex) -> Note:
        return Note(hooks(position).cases.advance_path, f"Hex {end} is not open to it along the path of retreat.")

    def require(self, play: Play, needs: Iterable[Need]) -> bool:
        return play.require(needs)

    def _ways(self, position: Position, unit: Unit) -> dict[Hex, tuple[Path, Maybe]]:
        ways: dict[Hex, tuple[Path, Maybe]] = {}
        held, rules = self.held(position, unit), hooks(position)
        for path in self.paths_for(position, unit):
            is_open = YES
            for length, (start, end) in enumerate(zip((unit.location, *path), path, strict=False), 1):
                is_open &= rules.may_advance(position, unit, start, end)
                if end in held or not is_open.possibly:
                    break
                if end != unit.location and (may_stop := is_open & rules.has_room(position, unit, end)).possibly:
                    ways[end] = ways[end] if end in ways and ways[end][1].surely else (path[:length], may_stop)
        return ways


def leave_path(play: Play, path: Path) -> None:
    """Tell the advance that waits on this combat, if one does, where a beaten unit has been."""
    play.amend(Advance, lambda advance: replace(advance, paths=(*advance.paths, path)) if path else advance)


def is_pursued(position: Position) -> bool:
    return any(isinstance(step, Advance) and position.on_map(step.victors) for step in position.state.steps)

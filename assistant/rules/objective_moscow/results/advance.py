"""11.8 Advance After Combat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.facts import Need
from assistant.hexes import Hex
from assistant.rules.common.advance import Advance, Path
from assistant.rules.common.hooks import hooks
from assistant.rules.objective_moscow.alliances import held_against
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import closed_by, warnings
from assistant.rules.objective_moscow.marks import MOBILIZING
from assistant.rules.objective_moscow.units import is_mechanized, is_on_the_ground
from assistant.rules.objective_moscow.weather import RAIN, hexes_under
from assistant.units import Unit
from protocol.prompts import Action, Form, Note

FARTHEST_IN_RAIN = 2


@dataclass(frozen=True)
class Pursuit(Advance, kind="om.advance"):
    """Whoever has advanced stays put for the phase, so the stacking limit at its end (11.86) binds each advance."""

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        form, *others = super().forms(position, side, draft)
        picks = {field.name: "".join(field.value) for field in form.fields}
        if picks.get("to") and (way := self._ways(position, unit := position.unit(picks["unit"])).get(picks["to"])):
            form = replace(form, hints=tuple(warnings(position, unit, way[0])))
        return form, *others

    def able(self, position: Position) -> list[Unit]:
        return [unit for unit in super().able(position) if unit.side in position.all_sides]

    def held(self, position: Position, unit: Unit) -> frozenset[Hex]:
        return held_against(position, unit.side)

    def paths_for(self, position: Position, unit: Unit) -> Iterable[Path]:
        beside = position.board.neighbours[unit.location]
        return [_as_far_as_allowed(position, unit, path) for path in self.paths if path[0] in beside]

    def fault(self, position: Position, unit: Unit, end: Hex) -> Note:
        if closed := closed_by(position, unit, end):
            return closed
        if any(end in path for path in self.paths):
            if not hooks(position).has_room(position, unit, end).possibly:
                return Note("11.86", f"Hex {end} would be overstacked at the end of the phase.")
            if not any(end in path for path in self.paths_for(position, unit)):
                rain = Note("17.21", "Rain holds an advance to two hexes.")
                return rain if is_mechanized(unit) else Note("11.83", "Infantry advances only one hex.")
        return super().fault(position, unit, end)

    def require(self, play: Play, needs: Iterable[Need]) -> bool:
        return ask_once(play, needs)


def followers(victors: Sequence[Unit]) -> tuple[str, ...]:
    """Aircraft, ships, divisions that are being dropped and those that are mobilizing do not advance."""
    return tuple(unit.id for unit in victors if is_on_the_ground(unit) and MOBILIZING not in unit.marks)


def is_chased(position: Position) -> bool:
    """Whether a victor could go past the first hex of a path."""
    waiting = [step for step in position.state.steps if isinstance(step, Pursuit)]
    return any(is_mechanized(unit) for step in waiting for unit in position.on_map(step.victors))


def _as_far_as_allowed(position: Position, unit: Unit, path: Path) -> Path:
    allowed = path if is_mechanized(unit) else path[:1]
    if len(allowed) > FARTHEST_IN_RAIN:
        rain = hexes_under(position, RAIN)
        dry = len(list(takewhile(lambda label: label not in rain, allowed)))
        allowed = allowed[: max(dry, FARTHEST_IN_RAIN)]
    return tuple(takewhile(lambda label: not closed_by(position, unit, label), allowed))

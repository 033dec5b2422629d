"""4.2, 4.3 The Interception Phase: the order of each stack, and sending interceptors."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.objective_moscow.air import bases
from assistant.rules.objective_moscow.combat import air_stacks
from assistant.rules.objective_moscow.combat.air_stacks import INTERCEPTED, ORDER, opponents, raids, within_reach
from assistant.rules.objective_moscow.combat.dogfights import Engage
from assistant.units import Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt


def interception_steps(position: Position) -> Iterator[Step]:
    """Every interceptor is sent before any fights."""
    yield StackUp()
    yield from map(Scramble, opponents(position))
    yield from map(Engage, opponents(position))


@dataclass(frozen=True)
class StackUp(Step, kind="om.air-stacks"):
    def run(self, play: Play) -> None:
        if not self._hexes(play.now) or any(air_stacks.aloft(play.now, side) for side in opponents(play.now)):
            play.done()

    def describe(self, position: Position) -> Prompt:
        hexes, text = self._hexes(position), "Interceptors must fight their way down each stack from the top (11.32)."
        notes = air_stacks.stack_notes(position, hexes)
        return Prompt("Stack your aircraft", text, notes=notes, marks=(Mark("hexes", tuple(hexes)),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, hexes = Filling(position, draft, "restack", "Change a stack"), self._hexes(position)
        for label in filling.hexes("hex", "Stack", map(Option, hexes), proposed=_only(hexes), anywhere=False):
            stack = raids(position)[label]
            filling.units("order", "From the top down", stack, most=len(stack))
        return Form("keep", "Keep this order"), filling.form("Put these on top")

    def on_restack(self, play: Play, picks: Picked) -> None:
        play.note(ORDER + picks.one("hex"), " ".join(picks.all("order")))
        (note,) = air_stacks.stack_notes(play.now, [picks.one("hex")])
        play.log(note.text, note.case)

    def on_keep(self, play: Play, picks: Picked) -> None:
        play.done()

    def _hexes(self, position: Position) -> list[Hex]:
        """Those where the order can make a difference."""
        mixed = [label for label, stack in raids(position).items() if len({unit.face for unit in stack}) > 1]
        return [label for label in mixed if any(label in within_reach(position, side) for side in opponents(position))]


@dataclass(frozen=True)
class Scramble(Step, kind="om.interception"):
    side: str

    def run(self, play: Play) -> None:
        if not within_reach(play.now, self.side):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (self.side,)

    def describe(self, position: Position) -> Prompt:
        hexes = within_reach(position, self.side)
        text = f"The {position.side_name(self.side)} side sends all its interceptors, and then they fight."
        notes = air_stacks.stack_notes(position, hexes)
        return Prompt(position.phase_name, text, notes=notes, marks=(Mark("hexes", tuple(hexes), "warn"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, hexes = Filling(position, draft, "intercept", "Intercept"), within_reach(position, side)
        done = Form("end-phase", "Send no more" if air_stacks.aloft(position, side) else "Do not intercept")
        if not (picked := filling.hexes("target", "Over", map(Option, hexes), proposed=_only(hexes))):
            return filling.form("Send"), done
        if (target := picked[0]) not in raids(position):
            empty = Note("4.2", f"No enemy is in the air over {target}.")
            return filling.form("Send", ready=False, notes=[empty]), done
        every = air_stacks.on_alert(position, side)
        able = [unit for unit in every if not air_stacks.bar(position, unit, target)]
        sent = filling.units("aircraft", "Interceptors", able, among=every, most=len(every))
        arrows = [Mark("arrow", (unit.location, target), "good") for unit in sent if unit.location != target]
        hints = dict.fromkeys(note for unit in sent for note in bases.flight_warnings(position, unit, target))
        return filling.form("Send", notes=_breaches(position, sent, target), marks=arrows, hints=hints), done

    def on_intercept(self, play: Play, picks: Picked) -> None:
        sent, target = play.now.on_map(picks.all("aircraft")), picks.one("target")
        play.check(_breaches(play.now, sent, target))
        play.mark(sent, INTERCEPTED)
        for unit in sent:
            play.log(f"{play.now.name_at(unit)} intercepts over {target}.", "4.2", path=(unit.location, target))
            bases.take_off(play, unit, target)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        play.done()

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        hexes = raids(position) if unit.side == self.side and unit.on_map else ()
        return {label: 1 for label in hexes if not air_stacks.bar(position, unit, label)}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        if label in raids(position) and unit in air_stacks.on_alert(position, self.side):
            return Action("intercept", {"target": (label,), "aircraft": (unit.id,)})
        return None


def _only(hexes: list[Hex]) -> list[Hex]:
    return hexes if len(hexes) == 1 else []


def _breaches(position: Position, sent: list[Unit], target: Hex) -> list[Note]:
    return list(dict.fromkeys(filter(None, (air_stacks.bar(position, unit, target) for unit in sent))))

"""18.0 Paratroops."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.yugoslavia.rulings import SCATTER_KILLS
from assistant.games.yugoslavia.zagreb import ZAGREB
from assistant.hexes import Direction, Hex
from assistant.needs import terrain_need
from assistant.units import PARADROP, Unit
from protocol.prompts import Action, Form, Mark, Note, Option, Prompt

MOST_IN_A_DROP = 3
SCATTERS_UP_TO = {"clear": 2, "broken": 5, "rough": 5}
"""The terrain that may be dropped on (18.11), and the highest roll that scatters there (18.12)."""
FATAL = ("town", "grove", "woods")


@dataclass(frozen=True)
class Paradrop(Step, kind="yugoslavia.paradrop"):
    """All the units are placed before any is rolled for."""

    placed: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        if len(self.placed) == MOST_IN_A_DROP or not ready_to_drop(play.now):
            self._finish(play)

    def describe(self, position: Position) -> Prompt:
        text = f"Up to {MOST_IN_A_DROP - len(self.placed)} more may drop on empty clear, broken or rough hexes (18.11)."
        return Prompt("Paradrop", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "drop", "Drop")
        filling.units("unit", "Unit", ready_to_drop(position), proposed=ready_to_drop(position)[:1])
        terrain = position.board.terrain
        filling.hexes("to", "On hex", [Option(label, unchecked=terrain(label) is None) for label in _targets(position)])
        return filling.form(), Form("no-more", "No more" if self.placed else "No paradrop")

    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]:
        return dict.fromkeys(_targets(position), 0) if unit in ready_to_drop(position) else {}

    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None:
        return Action("drop", {"unit": (unit.id,), "to": (label,)}) if unit in ready_to_drop(position) else None

    def on_drop(self, play: Play, picks: Picked) -> None:
        unit, label = play.now.unit(picks.one("unit")), picks.one("to")
        play.check(_target_breaches(play.now, label))
        _ask_terrain(play, label)
        play.move(unit, label)
        play.log(f"{play.now.name(unit)} drops on {label}.", "18.11")
        play.done(replace(self, placed=(*self.placed, unit.id)))

    def on_no_more(self, play: Play, picks: Picked) -> None:
        self._finish(play)

    def _finish(self, play: Play) -> None:
        play.done(*map(ScatterRoll, self.placed))


@dataclass(frozen=True)
class DropRoll(Roll):
    unit: str

    def run(self, play: Play) -> None:
        if not play.now.unit(self.unit).on_map:
            play.done()

    def showing(self, position: Position, title: str, text: str) -> Prompt:
        return Prompt(title, text, marks=(Mark("hexes", (position.unit(self.unit).location,), "warn", "dropping"),))


@dataclass(frozen=True)
class ScatterRoll(DropRoll, kind="yugoslavia.scatter"):
    def describe(self, position: Position) -> Prompt:
        text = "It scatters on 1 or 2 over clear terrain, and on 1 to 5 over broken or rough (18.12)."
        return self.showing(position, f"Roll for the drop on {position.unit(self.unit).location}", text)

    def rolled(self, play: Play, die: int) -> None:
        unit = play.now.unit(self.unit)
        terrain = play.now.board.terrain(unit.location)
        limits = {SCATTERS_UP_TO[terrain]} if terrain in SCATTERS_UP_TO else set(SCATTERS_UP_TO.values())
        if die <= min(limits):
            play.done(DriftRoll(self.unit))
        elif die > max(limits):
            play.log(f"{play.now.name_at(unit)} lands on target.", "18.12")
            play.done()
        else:
            play.done(SayScatter(self.unit))


@dataclass(frozen=True)
class SayScatter(Step, kind="yugoslavia.say-scatter"):
    """The roll scatters over some terrain and not over other, and the players skipped saying which this is."""

    unit: str

    def describe(self, position: Position) -> Prompt:
        return Prompt("Does it scatter?", "On that roll it scatters over broken or rough, but not over clear (18.12).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return Form("lands", "It lands on target"), Form("scatters", "It scatters")

    def on_lands(self, play: Play, picks: Picked) -> None:
        play.log("The players say that it lands on target.", "18.12")
        play.done()

    def on_scatters(self, play: Play, picks: Picked) -> None:
        play.log("The players say that it scatters.", "18.12")
        play.done(DriftRoll(self.unit))


@dataclass(frozen=True)
class DriftRoll(DropRoll, kind="yugoslavia.drift"):
    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "It scatters: roll for the direction", "1 is north, and so on clockwise (18.12).")

    def rolled(self, play: Play, die: int) -> None:
        unit = play.now.unit(self.unit)
        label = play.now.board.grid.step(unit.location, list(Direction)[die - 1])
        play.done()
        if label is None and _by_ruling(play):
            play.eliminate(unit, "18.13", "it scatters off the map")
        elif label is None:
            play.log(f"{play.now.name_at(unit)} lands on target after all.", "18.12")
        elif hazard := _hazard(play, label):
            play.eliminate(unit, "18.13", f"it scatters into {label}, {hazard}", (unit.location, label))
        else:
            unchecked = "" if play.now.board.terrain(label) else " If that is town, grove or woods, remove it by hand."
            play.log(f"{play.now.name(unit)} scatters to {label}.{unchecked}", "18.12", path=(unit.location, label))
            play.move(unit, label)


def ready_to_drop(position: Position) -> list[Unit]:
    units = position.state.units.values()
    return [unit for unit in units if unit.location == PARADROP and unit.side == position.state.phasing]


def _in_zagreb(position: Position, label: Hex) -> bool:
    return label in (position.board.place(ZAGREB) or ())


def _targets(position: Position) -> list[Hex]:
    return [label for label in position.board.neighbours if not _target_breaches(position, label)]


def _target_breaches(position: Position, label: Hex) -> list[Note]:
    if label in position.stacks:
        return [Note("18.11", f"Hex {label} is occupied.")]
    if position.board.terrain(label) not in (None, *SCATTERS_UP_TO) or _in_zagreb(position, label):
        return [Note("18.11", f"Hex {label} is not clear, broken or rough.")]
    return []


def _hazard(play: Play, label: Hex) -> str:
    """Why landing there is fatal, if it is."""
    if label in play.now.stacks:
        return "which is occupied"
    terrain = play.now.board.terrain(label)
    if terrain in FATAL:
        return f"which is {terrain}"
    in_zagreb = _in_zagreb(play.now, label)
    if (in_zagreb or terrain == "city") and _by_ruling(play):
        return "which is in Zagreb" if in_zagreb else "which is city"
    _ask_terrain(play, label)
    return ""


def _by_ruling(play: Play) -> bool:
    play.cite(play.now.citing(SCATTER_KILLS))
    return play.now.is_on(SCATTER_KILLS)


def _ask_terrain(play: Play, label: Hex) -> None:
    if play.now.board.terrain(label) is None:
        play.require([terrain_need(play.now.game, play.now.setting.facts, label)])

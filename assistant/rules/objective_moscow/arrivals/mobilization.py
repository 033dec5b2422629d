"""15.3 Soviet Peacetime divisions that wait to be brought up to Wartime strength."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.objective_moscow.alliances import side_of_nation
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import LAND, MOBILIZING, REPLACEMENT
from assistant.rules.objective_moscow.units import readiness
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Note, Prompt
from protocol.views import Entry

PEACETIME = ("II-P", "III-P")
READY_ON = {"II": 2, "III": 7}
FIRST_ROLL, HIGHEST_SUCCESS = 5, 2
DECLARED = "mobilization-declared"
ROLLED = "rolled-to-mobilize"
QUICK_PICKS = {
    "none": ("None", ()),
    "ii": ("Class II", ("II",)),
    "iii": ("Class III", ("III",)),
    "all": ("All", ("II", "III")),
}


@dataclass(frozen=True)
class Declare(Step, kind="om.declare-mobilization"):
    def run(self, play: Play) -> None:
        if play.now.count(DECLARED) or not _at_peacetime(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        notes = (
            Note("15.32", "A mobilizing unit neither moves nor attacks, and is lost if it must retreat."),
            Note("15.33", "Class II is ready at the end of turn 2."),
            Note("15.34", "Class III is ready at the end of turn 5, 6 or 7."),
            Note("15.35", "The others stay at Peacetime strength for good."),
        )
        text = "Say which Peacetime divisions mobilize, and turn their counters to face the other way."
        return Prompt("Mobilization", text, notes=notes)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling, units = Filling(position, draft, "mobilize", "Mobilize"), _at_peacetime(position)
        quick = filling.choose("quick", "Start from", {key: text for key, (text, _) in QUICK_PICKS.items()}, "none")
        proposed = [unit for unit in units if quick and readiness(unit) in QUICK_PICKS[quick][1]]
        picked = filling.units("units", "Divisions", units, proposed=proposed, most=len(units), optional=True)
        return (filling.form(f"Mobilize {len(picked)} of {len(units)}"),)

    def on_mobilize(self, play: Play, picks: Picked) -> None:
        units = [play.now.unit(unit) for unit in picks.all("units")]
        play.mark(units, MOBILIZING)
        play.note(DECLARED, 1)
        play.log(f"Peacetime divisions that mobilize: {len(units)} of {len(_at_peacetime(play.now))}.", "15.31")


@dataclass(frozen=True)
class Mobilize(Step, kind="om.mobilize"):
    """It ends by listing the counters that a player with cardboard must swap."""

    ready: tuple[str, ...] = ()

    def run(self, play: Play) -> None:
        if due := [unit for unit in _mobilizing(play.now) if play.state.turn >= READY_ON[readiness(unit)]]:
            _bring_up(play, due)
        elif not (_to_roll(play.now) or play.now.on_map(self.ready)):
            play.done()

    def describe(self, position: Position) -> Prompt:
        if units := _to_roll(position):
            return Prompt("Mobilization", f"Each Class III division is ready on a 1 or 2. Left to roll: {len(units)}.")
        text = "If you play with cardboard, swap each for a Wartime counter of its class and type, untried side up."
        return Prompt("Mobilization", f"Divisions that are ready: {len(self.ready)}. {text}")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        if units := _to_roll(position):
            own = Filling(position, draft, "die", "Use my own die")
            own.choose("die", f"For {position.name_at(units[0])}, my die shows", "123456")
            return Form("roll", "Roll for all"), own.form(marks=[Mark("hexes", (units[0].location,))])
        ready = position.on_map(self.ready)
        marks = (Mark("hexes", tuple(dict.fromkeys(unit.location for unit in ready)), "good"),)
        hints = tuple(Note("", position.name_at(unit)) for unit in ready)
        return (Form("ready", "They are swapped", marks=marks, hints=hints),)

    def on_roll(self, play: Play, picks: Picked) -> None:
        for unit in _to_roll(play.now):
            _rolled(play, unit, play.throw())

    def on_die(self, play: Play, picks: Picked) -> None:
        _rolled(play, _to_roll(play.now)[0], play.throw(picks.number("die")))

    def on_ready(self, play: Play, picks: Picked) -> None:
        play.done()


def _rolled(play: Play, unit: Unit, die: int) -> None:
    if die <= HIGHEST_SUCCESS:
        _bring_up(play, [unit])
    else:
        play.mark([unit], ROLLED)
        play.confide(unit.side, f"{play.now.name_at(unit)} is not ready yet.", "15.34")


def _bring_up(play: Play, units: list[Unit]) -> None:
    """Each keeps its id, so the swap is no loss. Only its owner is told where it is, for it may be camouflaged."""
    case = "15.33" if readiness(units[0]) == "II" else "15.34"
    play.log(f"Mobilization brings {counted(len(units), 'division')} to Wartime strength.", case)
    for unit in units:
        play.confide(unit.side, f"{play.now.name_at(unit)} is swapped for a Wartime counter.", case)
        face = replace(unit.face.untried, formation=f"{readiness(unit)}-W")
        play.put(replace(unit, face=face, marks=unit.marks - {MOBILIZING}))
    play.amend(Mobilize, lambda step: replace(step, ready=step.ready + ids_of(units)))


def _is_peacetime(unit: Unit) -> bool:
    return unit.on_map and unit.nation == "soviet" and unit.face.formation in PEACETIME


def _at_peacetime(position: Position) -> list[Unit]:
    return list(filter(_is_peacetime, position.friends(position.state.phasing)))


def _mobilizing(position: Position) -> list[Unit]:
    """A correction can put the mark on any unit."""
    return [unit for unit in position.state.units.values() if MOBILIZING in unit.marks and _is_peacetime(unit)]


def _to_roll(position: Position) -> list[Unit]:
    units = _mobilizing(position) if position.state.turn >= FIRST_ROLL else []
    return sorted((unit for unit in units if ROLLED not in unit.marks), key=lambda unit: unit.location)


class Mobilization(Chapter):
    badges = (MOBILIZING,)
    phase_marks = (ROLLED,)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return [Declare()] * (position.state.turn == 1 and _is_soviet(position, LAND))

    def main_steps(self, position: Position) -> Iterable[Step]:
        return [Mobilize()] * _is_soviet(position, REPLACEMENT)

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return Note("15.32", f"{position.name_at(unit)} is mobilizing.") if MOBILIZING in unit.marks else None

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        return self.mover_bar(position, unit)

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        counts = Counter(map(readiness, _mobilizing(position)))
        for name, when, case in (("II", "turn 2", "15.33"), ("III", "turns 5 to 7", "15.34")):
            if counts[name]:
                yield Entry(f"Class {name} divisions mobilizing, ready on {when}", str(counts[name]), case)


def _is_soviet(position: Position, phase: str) -> bool:
    return position.state.phase == phase and position.state.phasing == side_of_nation(position, "soviet")

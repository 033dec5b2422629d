"""Quick combat: the players give the strengths and the terrain, and get the column, the odds and the result."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.facts import chart_key
from assistant.needs import chart_needs
from assistant.plurals import counted
from assistant.rules.modern_battles.combat import ACTIVE, MOBILE
from assistant.rules.modern_battles.differential import (
    COLUMN_STARTS,
    HURT_BY_FIRE,
    LAST_COLUMN,
    MEANINGS,
    VOID,
    on_table,
)
from assistant.rules.modern_battles.marks import COMBAT, MOVEMENT
from assistant.rules.modern_battles.odds import row_odds
from assistant.rules.modern_battles.scoring import Verdict, note_standing
from assistant.rules.modern_battles.terrain_shift import left
from protocol.prompts import Action, Form, Note, Prompt, Working

FIRE = "fire"
TABLES = {MOBILE: "Mobile", ACTIVE: "Active", FIRE: "Guns alone"}
OTHER_SHIFTS = {"2": "2 left", "1": "1 left", "0": "None", "-1": "1 right", "-2": "2 right"}
STRONGEST = 99
LAST_TABLE = "quick-table"


@dataclass(frozen=True)
class Sum:
    attack: int
    defense: int
    terrain: str
    other: int
    table: str

    @classmethod
    def of(cls, picks: Picked) -> "Sum":
        return cls(
            picks.number("attack"),
            picks.number("defense"),
            picks.one("terrain"),
            picks.number("other"),
            picks.one("table"),
        )

    def working(self, position: Position) -> Working:
        """Terrain that the chart has no shift for leaves the column unknown."""
        differential, shift = self.attack - self.defense, _shift(position, self.terrain)
        unshifted = bisect_right(COLUMN_STARTS, differential)
        reasons = [Note("7.0", f"Differential: {self.attack} − {self.defense} = {differential:+}")]
        reasons.append(
            Note("7.42", f"{self.terrain.capitalize()}: {'not yet entered' if shift is None else left(shift)}")
        )
        reasons += [Note("", f"Other shifts: {OTHER_SHIFTS[str(self.other)]}")] * bool(self.other)
        column = None if shift is None else min(max(max(unshifted - shift, 0) - self.other, 0), LAST_COLUMN)
        shown = Working("Quick combat", self.attack, self.defense, tuple(reasons), unshifted=unshifted, column=column)
        return on_table(position, MOBILE if self.table == FIRE else self.table, shown)

    def result(self, cell: str) -> str:
        return VOID if self.table == FIRE and cell not in HURT_BY_FIRE else cell


@dataclass(frozen=True)
class QuickCombat(Step, kind="mb.quick-combat"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(sorted(position.all_sides, key=lambda side: side != position.state.phasing))

    def describe(self, position: Position) -> Prompt:
        return Prompt("Quick combat")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        turn, side_after, phase = _next_phase(position)
        label = (
            "End the game" if turn > position.scenario.turns else f"Next: {position.name_of_phase(side_after, phase)}"
        )
        return _form(position, draft), Form("end-phase", label)

    def on_combat(self, play: Play, picks: Picked) -> None:
        fought = Sum.of(picks)
        if not play.require(chart_needs(play.now.setting.facts, fought.terrain, "shift")):
            play.log(f"Pick a terrain with the same shift as {fought.terrain}, or give it under other shifts.", "7.42")
            return
        shown, die = fought.working(play.now), play.throw(picks.number("die"))
        cell = shown.rows[die - 1][shown.column or 0]
        outcome = f"{cell}: {MEANINGS.get(fought.result(cell), 'no effect')}"
        column = f"{shown.table} table, column {shown.heading}"
        play.log(f"{fought.attack} against {fought.defense}, {column}, die {die}. {outcome}.", "7.65")
        play.change(last_combat=replace(shown, die=die, result=outcome))
        play.note(LAST_TABLE, ACTIVE if fought.table == ACTIVE else MOBILE)

    def on_end_phase(self, play: Play, picks: Picked) -> None:
        turn, side, phase = _next_phase(play.now)
        if turn > play.state.turn:
            note_standing(play)
        play.done(Verdict() if turn > play.now.scenario.turns else BeginQuickPhase(turn, side, phase))


@dataclass(frozen=True)
class BeginQuickPhase(Step, kind="mb.begin-quick-phase"):
    turn: int
    side: str
    phase: str

    def run(self, play: Play) -> None:
        play.change(turn=self.turn, phasing=self.side, phase=self.phase, last_combat=None)
        play.log(f"Turn {self.turn}: {play.now.phase_name}.", "4.1")
        play.done(QuickCombat())


def _form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "combat", "Combat")
    attack, defense = (
        filling.number("attack", "Attack", 0, STRONGEST),
        filling.number("defense", "Defense", 0, STRONGEST),
    )
    terrain = filling.choose("terrain", "The defender's best terrain", _terrains(position), position.game.terrains[0])
    table = filling.choose("table", "Table", TABLES, position.word(LAST_TABLE) or MOBILE)
    other = filling.choose("other", "Other shifts", OTHER_SHIFTS, "0")
    die = filling.choose("die", "My own die shows", "123456", optional=True)
    submit = f"Use my {die}" if die else "Roll"
    if attack is None or defense is None or not (terrain and table and other):
        return filling.form(submit)
    fought = Sum(attack, defense, terrain, int(other), table)
    return filling.form(submit, working=_with_odds(position, fought))


def _with_odds(position: Position, fought: Sum) -> Working:
    shown = fought.working(position)
    if shown.column is None:
        return replace(shown, outlook=(f"You will be asked once for the shift of {fought.terrain}.",))
    odds = row_odds(shown.table, [fought.result(row[shown.column]) for row in shown.rows])
    stronger = {more: replace(fought, attack=fought.attack + more).working(position) for more in range(1, 13)}
    gains = [
        f"{counted(more, 'more point')} would buy column {later.heading}."
        for more, later in stronger.items()
        if later.column != shown.column
    ]
    return replace(shown, odds=(odds,), outlook=tuple(gains[:1]))


def _terrains(position: Position) -> dict[str, str]:
    names = [
        *position.game.terrains,
        *(name for name in position.game.legend.hexsides if not position.setting.prohibits(name)),
    ]
    shifts = {name: _shift(position, name) for name in names}
    return {
        name: f"{name.capitalize()} {'?' if shift is None else shift}" if shift != 0 else name.capitalize()
        for name, shift in shifts.items()
    }


def _shift(position: Position, terrain: str) -> int | None:
    shift = position.setting.value(chart_key(terrain, "shift"))
    return shift if isinstance(shift, int) else None


def _next_phase(position: Position) -> tuple[int, str, str]:
    state, sides = position.state, position.all_sides
    if state.phase == MOVEMENT:
        return state.turn, state.phasing, COMBAT
    later = sides[sides.index(state.phasing) + 1 :]
    return (state.turn, later[0], MOVEMENT) if later else (state.turn + 1, sides[0], MOVEMENT)

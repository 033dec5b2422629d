"""Blind picks, from a real cup or by the host (16.11, 17.19)."""

from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.muster import enlist_roster
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.errors import BadInput
from assistant.facts import roster_key
from assistant.files.charts import parse_roster
from assistant.plurals import tallied
from assistant.rules.common.untried import forget_back
from assistant.units import POOL, Location, Unit
from protocol.prompts import Action, Form, Note, Prompt


@dataclass(frozen=True)
class Draw(Step, kind="cwb.draw"):
    """Only the untried sides come out. A strength is drawn when its counter is turned over."""

    force: str
    count: int
    box: Location
    case: str

    def run(self, play: Play) -> None:
        pool = in_pool(play.now, self.force)
        if self.count <= 0:
            play.done()
        elif is_listed(play.now, self.force) and (len({unit.face for unit in pool}) <= 1 or len(pool) <= self.count):
            self._take(play, pool[: self.count])
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (position.scenario.side_of(position.scenario.listed(self.force).nation).id,)

    def describe(self, position: Position) -> Prompt:
        title = f"Draw {self.count} from the {position.scenario.listed(self.force).name}"
        return Prompt(title, f"Look only at the untried sides ({self.case}).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        fronts = {unit.face.key: position.name(unit) for unit in in_pool(position, self.force)}
        cup, typed = (
            Filling(position, draft, "drew", "From my own cup"),
            Filling(position, draft, "typed", "Type what I drew"),
        )
        cup.choose("front", "I drew", dict(sorted(fronts.items())))
        try:
            counters = parse_roster(typed.text("counters", "Like infantry U-4 x3"), position.game.legend)
            mistakes = [Note(self.case, f"That is {len(counters)} counters.")] * (len(counters) > self.count)
        except BadInput as error:
            mistakes = [Note("", str(error))]
        typing = typed.form("I drew these", ready=not mistakes, notes=mistakes)
        if is_listed(position, self.force):
            return cup.form(), Form("draw", "No cup: draw for me")
        return *[cup.form()] * bool(fronts), typing, Form("empty", "The cup is empty")

    def on_drew(self, play: Play, picks: Picked) -> None:
        self._take(play, [next(unit for unit in in_pool(play.now, self.force) if unit.face.key == picks.one("front"))])
        play.done(replace(self, count=self.count - 1))

    def on_typed(self, play: Play, picks: Picked) -> None:
        before, counters = set(play.state.units), parse_roster(picks.one("counters"), play.now.game.legend)
        enlist_roster(play, play.now.scenario.listed(self.force), counters, "", None)
        self._take(play, [unit for unit in play.state.units.values() if unit.id not in before])
        play.done(replace(self, count=self.count - len(counters)))

    def on_draw(self, play: Play, picks: Picked) -> None:
        pool = in_pool(play.now, self.force)
        self._take(play, [pool.pop(play.roll(len(pool)) - 1) for _ in range(self.count)])
        play.tells = True
        play.done()

    def on_empty(self, play: Play, picks: Picked) -> None:
        play.done()

    def _take(self, play: Play, units: list[Unit]) -> None:
        for unit in units:
            play.move(unit, self.box)
        names = tallied(sorted(map(play.now.name, units))) or "nothing, for it is empty"
        play.log(f"Drawn from the {play.now.scenario.listed(self.force).name}: {names}.", self.case)


def is_listed(position: Position, force: str) -> bool:
    """Whether the owner has said what the pool holds."""
    return all(roster_key(roster.id) in position.known.facts for roster in position.scenario.listed(force).rosters)


def in_pool(position: Position, force: str) -> list[Unit]:
    return [unit for unit in position.units_of(force) if unit.location == POOL]


def return_to_pool(play: Play, unit: Unit, force: str, case: str) -> None:
    play.log(f"{play.now.name(unit)} goes back in the pool.", case)
    forget_back(play, unit)
    play.put(replace(unit, face=unit.face.untried, location=POOL, force=force, marks=frozenset()))

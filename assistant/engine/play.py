"""One transition in the making. Steps change the game through this alone."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any, TypeVar

from assistant.engine.position import Position
from assistant.engine.relabelling import relabelled
from assistant.engine.state import Line, State, Step
from assistant.errors import Illegal, Impossible
from assistant.facts import Fact, Facts, MissingFacts, Need
from assistant.hexes import Hex
from assistant.units import ELIMINATED, Face, Location, Unit
from protocol.prompts import Action, Note

S = TypeVar("S", bound=Step)


@dataclass(frozen=True)
class Outcome:
    position: Position
    lines: tuple[Line, ...] = ()
    learned: tuple[tuple[str, Fact], ...] = ()
    rolls: tuple[int, ...] = ()
    tells: bool = False
    """Whether it showed something that undoing cannot hide again, such as a roll."""
    actions: tuple[tuple[str, Action], ...] = ()
    """Those that led to it, each with its side."""

    def then(self, later: "Outcome") -> "Outcome":
        lines, learned, rolls = self.lines + later.lines, self.learned + later.learned, self.rolls + later.rolls
        return Outcome(later.position, lines, learned, rolls, self.tells or later.tells, self.actions + later.actions)


class Play:
    def __init__(
        self,
        position: Position,
        side: str,
        dice: Random,
        overrides: Collection[Note] = (),
        rolled: Iterable[int] = (),
        skipped: Collection[str] = (),
    ) -> None:
        """`rolled` and `skipped` are the dice and the unanswered questions of an earlier try at the same action."""
        self.now = position
        self.side = side
        self.lines: list[Line] = []
        self.rolls: list[int] = []
        self.tells = False
        self._learned: dict[str, Fact] = {}
        self._dice, self._rolled = dice, iter(rolled)
        self._overrides, self._skipped = overrides, skipped

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.now, tuple(self.lines), tuple(self._learned.items()), tuple(self.rolls), self.tells)

    def change(self, **fields: Any) -> None:
        if "phase" in fields:
            fields["finished"] = ()
        self.now = replace(self.now, state=replace(self.state, **fields))

    def log(
        self, text: str, case: str = "", *, die: int | None = None, path: Iterable[Hex] = (), aside: bool = False
    ) -> None:
        self.tells |= die is not None
        self.lines.append(Line(text, case, self.state.turn, die, tuple(path), aside=aside))

    def throw(self, real: int | None = None) -> int:
        """Roll a die in everyone's sight, or take the one that a player has rolled."""
        if real and self.now.rules.is_by_mail(self.now):
            raise Impossible("By mail, nobody rolls a die of their own.")
        die, how = real or self.roll(), "rolls a real die:" if real else "rolls"
        self.tells = True
        self.lines.append(
            Line(f"{self.now.side_name(self.side)} {how} {die}.", "", self.state.turn, die, real=bool(real))
        )
        return die

    def confide(self, side: str, text: str, case: str) -> None:
        """Log a line that only one side may read."""
        self.lines.append(Line(text, case, self.state.turn, audience=(side,)))

    def cite(self, *rulings: Note) -> None:
        """Say that rulings decided what is being done."""
        for ruling in rulings:
            self.log(ruling.text, ruling.case, aside=True)

    def roll(self, faces: int = 6) -> int:
        earlier = self.now.rules.posted_die(self, faces) or next(self._rolled, None)
        self.rolls.append(earlier if earlier is not None and earlier <= faces else self._dice.randint(1, faces))
        return self.rolls[-1]

    def check(self, breaches: Iterable[Note]) -> None:
        """Stop here if there are breaches that the players have not accepted."""
        breaches = tuple(breaches)
        if any(breach not in self._overrides for breach in breaches):
            raise Illegal(breaches)
        for breach in breaches:
            self.log(f"The players overrode a rule: {breach.text}", breach.case, aside=True)

    def require(self, needs: Iterable[Need]) -> bool:
        """Stop here to ask for missing facts. False means that the players skipped some, so they decide by hand."""
        needs = tuple(needs)
        if unasked := [need for need in needs if need.fact not in self._skipped]:
            raise MissingFacts(unasked)
        return not needs

    def learn(self, facts: Facts) -> None:
        self._learned |= facts
        self.now = relabelled(replace(self.now, known=self.now.known.learning(facts)))

    def push(self, *steps: Step) -> None:
        """Do these, in order, before going on with the step in hand. Even with none, that runs again."""
        self.change(steps=(*self.state.steps, *reversed(steps)))

    def done(self, *steps: Step) -> None:
        """Finish the step in hand, and do these next."""
        self.change(steps=self.state.steps[:-1] + steps[::-1])

    def amend(self, kind: type[S], amended: Callable[[S], S]) -> None:
        """Pass something on to the waiting steps of a kind."""
        self.change(steps=tuple(amended(step) if isinstance(step, kind) else step for step in self.state.steps))

    def put(self, *units: Unit) -> None:
        if units:
            self.change(units=self.state.units | {unit.id: unit for unit in units}, arrivals=self._arrivals(units))

    def _arrivals(self, units: Iterable[Unit]) -> dict[str, int]:
        were, order = self.state.units, self.state.arrivals
        come = [
            unit.id
            for unit in units
            if unit.on_map and (unit.id not in were or were[unit.id].location != unit.location)
        ]
        return order | dict(zip(come, count(max(order.values(), default=0) + 1))) if come else order

    def put_on_top(self, unit: Unit) -> None:
        self.change(arrivals=self.state.arrivals | {unit.id: max(self.state.arrivals.values(), default=0) + 1})

    def enlist(self, side: str, face: Face, location: Location, force: str = "") -> None:
        """Bring a new unit into the game."""
        self.put(Unit(self.unused_id(), side, face, location, force))

    def unused_id(self) -> str:
        names = (f"u{number}" for number in count(len(self.state.units) + 1))
        return next(name for name in names if name not in self.state.units)

    def move(self, unit: Unit, location: Location, *marks: str) -> None:
        current = self.now.unit(unit.id)
        self.put(replace(current, location=location, marks=current.marks.union(marks)))

    def mark(self, units: Iterable[Unit], mark: str) -> None:
        current = [self.now.unit(unit.id) for unit in units]
        self.put(*(replace(unit, marks=unit.marks | {mark}) for unit in current if mark not in unit.marks))

    def unmark(self, units: Iterable[Unit], *marks: str) -> None:
        current = [self.now.unit(unit.id) for unit in units]
        self.put(*(replace(unit, marks=unit.marks.difference(marks)) for unit in current if unit.marks & set(marks)))

    def eliminate(self, unit: Unit, case: str, why: str = "", path: Iterable[Hex] = ()) -> None:
        self.log(f"{self.now.name_at(unit)} is eliminated{why and ': '}{why}.", case, path=path)
        self.put(replace(self.now.unit(unit.id), location=ELIMINATED, marks=frozenset()))

    def note(self, key: str, value: int | str) -> None:
        self.change(ledger=self.state.ledger | {key: value})

    def erase(self, *prefixes: str) -> None:
        self.change(ledger={key: value for key, value in self.state.ledger.items() if not key.startswith(prefixes)})

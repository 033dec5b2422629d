"""19.16, 20.2 The attacks that the Soviet side must make in the first turns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe
from assistant.plurals import counted
from assistant.rules.common.hooks import hooks
from assistant.rules.common.marks import FOUGHT, MOVED
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.alliances import SOVIET, US, on_the_ground
from assistant.rules.objective_moscow.chapter import Chapter, attack_bar
from assistant.rules.objective_moscow.combat.attacks import targets
from assistant.rules.objective_moscow.movement.reach import sure_paths
from assistant.rules.objective_moscow.nations.capture import zones_in
from assistant.rules.objective_moscow.units import is_on_the_ground
from assistant.switches import Ruling
from assistant.units import Unit
from protocol.prompts import Mark, Note, Tone
from protocol.views import Entry

TWO_POINTS_TO_CONTACT = Ruling(
    "two-points-to-contact",
    "19.16",
    on="A unit must attack if two Movement Points would bring it next to an enemy.",
    off="A unit must attack if it is within two hexes of an enemy, whatever the ground.",
)
MUST_ATTACK = "must-attack"
NOTED = marks.FOR_THE_PLAYER_TURN + "attacks-noted"
NEAR = 2
FARTHEST = 7
"""Nothing farther from the enemy is searched: it is six hexes of road at a third of a point each, and one more."""
MOVEMENT_PHASES = (marks.STRATEGIC, marks.LAND, marks.REACTION, marks.MECHANIZED)
_LISTED = 6


@remembered
def _enemy(position: Position) -> frozenset[Hex]:
    return frozenset(label for label, stack in on_the_ground(position).items() if stack[0].side == US)


@remembered
def _front(position: Position) -> frozenset[Hex]:
    """The hexes from which a US-allied land unit might be attacked."""
    neighbours = position.board.neighbours
    return frozenset(other for label in _enemy(position) for other in neighbours[label]) - _enemy(position)


def _could_attack(position: Position, unit: Unit) -> bool:
    """11.92, 15.32, 9.0"""
    is_fit = unit.is_untried or unit.strength.attack > 0
    is_free = unit.marks.isdisjoint((marks.MOBILIZING, marks.REDEPLOYED, FOUGHT))
    return is_fit and is_free and is_on_the_ground(unit) and not attack_bar(position, unit, unit.location)


def _ways_up(position: Position, unit: Unit) -> set[Hex]:
    if MOVED in unit.marks or hooks(position).mover_bar(position, unit):
        return set()
    return sure_paths(position, unit, NEAR).costs.keys() & _front(position)


def _has_a_target(position: Position, unit: Unit) -> bool:
    return unit.location in _front(position) and not _enemy(position).isdisjoint(targets(position, unit))


def _where(units: Iterable[Unit]) -> tuple[Hex, ...]:
    """Both sides read these lists, so they name hexes and not units (14.0)."""
    return tuple(sorted({unit.location for unit in units}))


def _entries(text: str, units: Iterable[Unit], case: str, tone: Tone = "warn") -> Iterator[Entry]:
    if labels := _where(units):
        yield Entry(text, counted(len(labels), "hex"), case, tone, (Mark("hexes", labels, tone),))


def _still_to_attack(units: Iterable[Unit], case: str) -> Iterator[Note]:
    if labels := _where(units):
        more = f" and {len(labels) - _LISTED} more" * (len(labels) > _LISTED)
        yield Note(case, f"Units in {', '.join(labels[:_LISTED])}{more} must still attack.")


@dataclass(frozen=True)
class NoteWhoMustAttack(Step, kind="om.note-who-must-attack"):
    def run(self, play: Play) -> None:
        position = play.now
        if not position.count(NOTED):
            play.note(NOTED, 1)
            play.mark(bound := list(_near_the_enemy(position)), MUST_ATTACK)
            if bound:
                play.log(f"Units in {counted(len(_where(bound)), 'hex')} must attack in this turn.", "19.16")
                play.cite(position.citing(TWO_POINTS_TO_CONTACT))
        play.done()


def _near_the_enemy(position: Position) -> Iterator[Unit]:
    by_points = position.is_on(TWO_POINTS_TO_CONTACT)
    near = position.board.grid.around(_enemy(position), FARTHEST if by_points else NEAR)
    units = (unit for unit in position.friends(SOVIET) if unit.location in near and _could_attack(position, unit))
    return (unit for unit in units if not by_points or unit.location in _front(position) or _ways_up(position, unit))


@remembered
def _bound(position: Position) -> list[Unit]:
    units = (unit for unit in position.state.units.values() if MUST_ATTACK in unit.marks and unit.side == SOVIET)
    return [unit for unit in units if _could_attack(position, unit)] if position.state.phasing == SOVIET else []


@remembered
def _bound_and_able(position: Position) -> list[Unit]:
    return [unit for unit in _bound(position) if _has_a_target(position, unit)]


def _behind(position: Position) -> list[Unit]:
    return [unit for unit in _bound(position) if unit.location not in _front(position)]


class Offensive(Chapter):
    """19.16. A unit that can no longer attack is excused, so that a phase can always end."""

    badges = player_turn_marks = (MUST_ATTACK,)
    switches = (TWO_POINTS_TO_CONTACT,)
    last_turn = 2

    def _is_on(self, position: Position, phase: str) -> bool:
        state = position.state
        return state.turn <= self.last_turn and (state.phasing, state.phase) == (SOVIET, phase)

    def opening_steps(self, position: Position) -> Iterator[Step]:
        if self._is_on(position, marks.LAND):
            yield NoteWhoMustAttack()

    def warnings(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Iterator[Note]:
        if (
            self._is_on(position, marks.LAND)
            and MUST_ATTACK in unit.marks
            and path
            and path[-1] not in _front(position)
        ):
            yield Note("19.16", "It must attack in this turn, and would not be next to an enemy.")

    def to_do(self, position: Position) -> Iterator[Entry]:
        if self._is_on(position, marks.LAND):
            yield from _entries("Must attack, and not yet next to an enemy", _behind(position), "19.16")
        if self._is_on(position, marks.COMBAT):
            yield from _entries("Must attack", _bound_and_able(position), "19.16")

    def reminders(self, position: Position) -> Iterator[Note]:
        if self._is_on(position, marks.LAND):
            text = "Units within two Movement Points of an enemy must attack. Only those that surely are have a mark."
            yield Note("19.16", text)

    def left_undone(self, position: Position) -> Iterator[Note]:
        if self._is_on(position, marks.COMBAT):
            yield from _still_to_attack(_bound_and_able(position), "19.16")
        for unit in _behind(position) if self._is_on(position, marks.LAND) else ():
            if any(hooks(position).has_room(position, unit, label).surely for label in _ways_up(position, unit)):
                yield Note("19.16", f"A unit in {unit.location} must attack, and has yet to move up.")
                return


def _is_engaged(position: Position, unit: Unit) -> Maybe:
    """In an enemy's Zone of Control on the NW map."""
    is_subject = unit.side == SOVIET and is_on_the_ground(unit) and unit.location.startswith("NW")
    return zones_in(position, unit.location).get(US, NO) if is_subject and unit.location in _front(position) else NO


@remembered
def _engaged_and_able(position: Position, surely: bool) -> list[Unit]:
    stacks = on_the_ground(position)
    units = (unit for label in _front(position) & stacks.keys() for unit in stacks[label])
    engaged = (unit for unit in units if _is_engaged(position, unit).value is (surely or None))
    return [unit for unit in engaged if _could_attack(position, unit) and _has_a_target(position, unit)]


class Pinned(Chapter):
    """20.2. No enemy moves during a unit's phase, so one that has not moved is where the phase found it."""

    last_turn = 3

    def _is_pinned(self, position: Position, unit: Unit) -> Maybe:
        is_on = position.state.turn <= self.last_turn and position.state.phase in MOVEMENT_PHASES
        return _is_engaged(position, unit) if is_on and MOVED not in unit.marks else NO

    def _is_time_to_attack(self, position: Position) -> bool:
        state = position.state
        return state.turn <= self.last_turn and (state.phasing, state.phase) == (SOVIET, marks.COMBAT)

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        if self._is_pinned(position, unit).surely:
            return Note("20.2", "Until turn 4, it may not move out of an enemy's Zone of Control on the NW map.")
        return None

    def warnings(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Iterator[Note]:
        if self._is_pinned(position, unit).value is None:
            yield Note("20.2", "Unchecked: until turn 4, it may not move if it starts in an enemy's Zone of Control.")

    def to_do(self, position: Position) -> Iterator[Entry]:
        if self._is_time_to_attack(position):
            yield from _entries("Must attack", _engaged_and_able(position, True), "20.2")
            unchecked = _engaged_and_able(position, False)
            yield from _entries("Must attack, if the enemy's Zone of Control reaches them", unchecked, "20.2", "info")

    def left_undone(self, position: Position) -> Iterator[Note]:
        if self._is_time_to_attack(position):
            yield from _still_to_attack(_engaged_and_able(position, True), "20.2")

"""How the table in some pictures differs from a position: as moves, or as corrections."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from assistant.engine.position import Position
from assistant.engine.secrets import ONLOOKER, hidden_from
from assistant.engine.state import SET_UP_PHASE
from assistant.hexes import Hex
from assistant.proposals import AMONG_ITS_LIKE, HQ_BOX, Changes, Doubt, Remark, SeenMove
from assistant.units import ELIMINATED, EXITED, SET_UP, Strength, Unit
from vision.album import Album
from vision.candidates import candidates
from vision.pairing import cardboard, pair, with_counters
from vision.sightings import Sighting
from vision.stacks import boxable, carried_off, is_hq, unread

NO_COUNTER, STILL_THERE, NOT_ALIKE = "none", "there", "not-alike"
UNDER = "under-"


@dataclass(frozen=True)
class Findings:
    """What one album says about one position."""

    position: Position
    album: Album
    counters: dict[Hex, Sighting]
    vouched: set[tuple[str, Hex]]
    markers: frozenset[Hex]
    buried: dict[tuple[str, Hex], Hex]
    """Where the players have said that a unit missing from a hex lies, under another counter."""
    follows_moves: ClassVar[bool] = True

    @cached_property
    def paired(self) -> dict[Hex, Unit]:
        return pair(self.position, self.counters, self._hidden, self.album.earlier)

    @cached_property
    def changes(self) -> Changes:
        # Those beneath go first, so that the game stacks them as the table does.
        moves = [*self._beneath.values()]
        moves += [self._move(unit, label) for label, unit in sorted(self.paired.items()) if label != unit.location]
        # While some counter is unaccounted for, it may be the very one that seems to have gone.
        gone = () if self._strays else tuple(unit.id for unit in self._missing if not self._may_be_unseen(unit))
        return Changes(tuple(moves), self._backs, gone)

    def remarks(self) -> Iterator[Remark]:
        name = self.position.name
        for label, unit in self.paired.items():
            seen = self.counters[label]
            if unit.id in self.changes.backs:
                yield Remark(
                    (label,),
                    f"{name(unit)} in {label} has been turned over, and is still untried in the game.",
                    (unit.id,),
                )
            elif seen.sure and not unit.is_untried and seen.face == unit.face.untried.key:
                yield Remark(
                    (label,), f"{name(unit)} in {label} has been in combat: turn its counter over.", (unit.id,)
                )
            elif seen.sure and seen.face != unit.face.key and not unit.face.back(seen.face or ""):
                text = f"The game has {name(unit)} in {label}: turn or swap its counter, or correct the game."
                yield Remark((label,), text, (unit.id,))
        yield from self._surplus()
        yield from self._out_of_sight()

    def doubts(self, now: Position, apart: Collection[Hex]) -> Iterator[Doubt]:
        """One for each group of counters that look alike, unless the players have said to keep them `apart`.

        The answers come from the game as it is `now`, which may have heard since what a counter was turned over to.
        """
        left = sorted(label for label in self.counters if self._is_doubtful(label))
        while left:
            alike = [label for label in self.album.alike(left[0]) if label in left and label not in apart]
            group = alike if left[0] in alike else left[:1]
            left = [label for label in left if label not in group]
            yield self._question(now, group)
        missing = defaultdict(list)
        for unit in self._missing:
            if not self._may_be_unseen(unit):
                missing[unit.location].append(unit)
        for label, units in missing.items():
            # In a combat, each unit of a stack may have had a fate of its own.
            is_apart = now.step is not None and now.step.follows_the_table
            for together in [[unit] for unit in units] if is_apart else [units]:
                yield self._where(
                    together, f"not in {label}", {ELIMINATED: "It was eliminated", EXITED: "It left the map"}
                )
        for unit in self._gone_from_an_hq():
            yield self._where([unit], f"no longer on top in {unit.location}", {HQ_BOX: "It is in the HQ's box"})

    def mistaken(self, unlearned: Collection[str]) -> list[Hex]:
        """The counters that no unit explains, where one whose face has yet to be learned could well be."""
        position, step = self.position, self.position.step
        strays = {label for label in self._strays if self.counters[label].sure}
        units = [unit for unit in self._unseen if unit.face.key in unlearned] if strays else []
        reach = {label for unit in units for label in (step.destinations(position, unit) if step else ())}
        return sorted(strays & (reach | {unit.location for unit in units}))

    def _move(self, unit: Unit, label: Hex) -> SeenMove:
        stack, seen = cardboard(self.position).get(label), self.counters[label]
        if stack and stack[-1].face == unit.face and stack[-1].id not in self._found:
            return SeenMove(unit.id, unit.location, label, sure=False, guess=AMONG_ITS_LIKE)
        return SeenMove(unit.id, unit.location, label, seen.sure)

    def _where(self, units: list[Unit], absence: str, answers: dict[str, str]) -> Doubt:
        position, step, label = self.position, self.position.step, units[0].location
        subject = position.name(units[0]) if len(units) == 1 else f"The stack of {len(units)}"
        reach = step.destinations(position, units[0]) if step and self.follows_moves else {}
        under = {UNDER + end: f"Under the counter in {end}" for end in sorted(self.counters.keys() & reach.keys())}
        text, answers = f"{subject} is {absence}. Where is it?", {STILL_THERE: "It is there"} | answers
        about = tuple(unit.id for unit in units)
        return Doubt(label, text, answers, units[0].id, self.album.crop(label), others=under, about=about)

    def _gone_from_an_hq(self) -> Iterator[Unit]:
        """The top of a stack that now shows its headquarters, if it is nowhere else to be seen."""
        stacks = cardboard(self.position) if HQ_BOX in self.position.rules.corrections else {}
        for label, stack in stacks.items():
            top, shown = stack[-1], self.paired.get(label)
            is_open = top.id not in self._found and (top.id, label) not in {*self.vouched, *self.buried}
            if is_open and shown in stack and is_hq(shown) and top.id in boxable(self.position):
                yield top

    def _is_doubtful(self, label: Hex) -> bool:
        """Where the game has a unit, a counter raises a question only if it was cut out as one to be learned."""
        unit = self.paired.get(label)
        if self.counters[label].sure or unit is None:
            return label in self._strays and not self.counters[label].sure
        return unit.location != label or label in self.album.study(label).cuttings

    def _question(self, now: Position, group: list[Hex]) -> Doubt:
        first, study = group[0], self.album.study(group[0])
        hidden = hidden_from(self.position, ONLOOKER)
        guesses = [self.paired[label].face.key for label in group if label in self.paired]
        guesses += [
            *self.album.counters[first].likeliest,
            *(unit.face.key for unit in self._missing if unit.id not in hidden),
        ]
        answers, others = candidates(now, group, guesses, self._unseen)
        if len(group) > 1:
            text, answers = f"Which counter is this, in {_listed(group)}?", answers | {NOT_ALIKE: "They differ"}
        else:
            stacked = len(with_counters(self.position.stacks.get(first, ()))) > 1
            text = f"Which counter is {'on top ' * stacked}in {first}?"
        picture = study.picture(group) if first in study.cuttings else self.album.crop(first)
        named = [unit for label in group for unit in (*now.stacks.get(label, ()), self.paired.get(label)) if unit]
        about = tuple(unit.id for unit in named)
        return Doubt(first, text, answers | {NO_COUNTER: "No unit"}, "", picture, tuple(group[1:]), others, about)

    def _surplus(self) -> Iterator[Remark]:
        position = self.position
        for label in self._strays:
            seen = self.counters[label]
            units = [unit for unit in self.paired.values() if unit.face.key == seen.face]
            if seen.sure and units and position.state.phase == SET_UP_PHASE:
                hexes = tuple(sorted(other for other, its in self.counters.items() if its.face == seen.face))
                if label == next(other for other in self._strays if other in hexes):
                    counts = f"the photo shows {len(hexes)}, and the set-up has {len(units)}"
                    yield Remark(hexes, f"Too many of {position.game.name(units[0].face)}: {counts}.")
            elif seen.sure:
                text = f"The game has no such unit for the counter in {label}; should it be off the map?"
                yield Remark((label,), text)

    def _not_set_up(self, sides: Collection[str]) -> Iterator[Remark]:
        units = [unit for unit in self._unseen if unit.location == SET_UP and unit.side in sides]
        counts = Counter(self.position.game.name(unit.face) for unit in units)
        if names := [f"{count} of {name}" if count > 1 else name for name, count in counts.items()]:
            yield Remark((), f"Not in sight, and still to be set up in the game: {', '.join(names)}.")

    def _out_of_sight(self) -> Iterator[Remark]:
        step = self.position.step
        if step and all(self.counters[label].sure for label in self._strays):  # any other may be one of them
            yield from self._not_set_up(step.sides(self.position))
        for unit in filter(self._may_be_unseen, self._missing):
            text = f"{self.position.name(unit)} has left {unit.location}, perhaps for a hex out of sight."
            yield Remark((unit.location,), text, (unit.id,))
        if step and not step.follows_the_table:
            yield from unread(self.position, self.changes.moves)
        if unseen := self.album.unseen:
            yield Remark(tuple(sorted(unseen)), f"Hexes out of sight: {len(unseen)}.")

    @cached_property
    def _hidden(self) -> frozenset[Hex]:
        return self.album.unseen | self.markers

    @cached_property
    def _backs(self) -> dict[str, Strength]:
        sure = {unit: self.counters[label].face for label, unit in self.paired.items() if self.counters[label].sure}
        return {unit.id: back for unit, face in sure.items() if face and (back := unit.face.back(face))}

    @cached_property
    def _strays(self) -> list[Hex]:
        """A counter that only an older picture shows, and that no unit explains, has been moved since."""
        return sorted(self.counters.keys() - self.paired.keys() - self.album.earlier)

    @cached_property
    def _found(self) -> set[str]:
        return {unit.id for unit in self.paired.values()}

    @cached_property
    def _unseen(self) -> list[Unit]:
        return [unit for unit in with_counters(self.position.state.units.values()) if unit.id not in self._found]

    @cached_property
    def _beneath(self) -> dict[str, SeenMove]:
        told = {
            unit.id: SeenMove(unit.id, unit.location, end)
            for unit in self._unseen
            if (end := self.buried.get((unit.id, unit.location))) and end in self.counters
        }
        return {move.unit: move for move in carried_off(self.position, self._absent, self.paired)} | told

    @cached_property
    def _missing(self) -> list[Unit]:
        return [unit for unit in self._absent if unit.id not in self._beneath]

    @cached_property
    def _absent(self) -> list[Unit]:
        return [
            unit
            for unit in self._unseen
            if unit.on_map and not self._is_covered(unit)
            if (unit.id, unit.location) not in self.vouched
        ]

    def _is_covered(self, unit: Unit) -> bool:
        """Whatever stands in a unit's hex may have that unit under it."""
        return unit.location in self._hidden or unit.location in self.counters

    def _may_be_unseen(self, unit: Unit) -> bool:
        step = self.position.step
        return step is not None and not self.album.earlier.isdisjoint(step.destinations(self.position, unit))


class Corrections(Findings):
    """For a table that has been laid out anew, or played on without the game. Nothing on it answers a prompt."""

    follows_moves = False

    @cached_property
    def paired(self) -> dict[Hex, Unit]:
        return pair(self.position, self.counters, self._hidden, self.album.earlier, anywhere=True)

    @cached_property
    def changes(self) -> Changes:
        moves = []
        for label, unit in sorted(self.paired.items()):
            back = self._backs.get(unit.id)
            # If its old hex is out of sight it may still be there, and this counter be its twin.
            sure = self.counters[label].sure and unit.location not in self.album.unseen
            if back or label != unit.location:
                factors = replace(unit.face.factors, strength=back) if back else None
                moves.append(SeenMove(unit.id, unit.location, label, sure, factors))
        return Changes(tuple(moves))

    @cached_property
    def _beneath(self) -> dict[str, SeenMove]:
        return {}

    def _out_of_sight(self) -> Iterator[Remark]:
        if unseen := sorted(unit.location for unit in self._unseen if unit.location in self.album.unseen):
            yield Remark(tuple(unseen), f"Units whose hexes are out of sight: {len(unseen)}.")
        yield from self._not_set_up(self.position.all_sides)

    def _is_covered(self, unit: Unit) -> bool:
        """A unit that has since taken its hex is more likely to have replaced it than to lie on top."""
        top = self.paired.get(unit.location)
        return (top.location, top.side) == (unit.location, unit.side) if top else super()._is_covered(unit)

    def _may_be_unseen(self, unit: Unit) -> bool:
        return False


def _listed(labels: list[Hex]) -> str:
    first, second, *more = sorted(labels)
    return f"{first} and {len(more) + 1} other hexes" if more else f"{first} and {second}"

"""16.1 Neutrals, among them a country of the Warsaw Pact that has declared itself one (16.42)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import CHINESE, PACT, SOVIET, US, friendly_sides, side_of_nation
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.marks import ALLEGIANCE, LAND, REPLACEMENT
from assistant.rules.objective_moscow.nations.changing_sides import FollowAllegiance, join, nation_name, settling
from assistant.rules.objective_moscow.nations.territory import HOME_OF, inside, is_drawn, named
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry

MUST_LEAVE = "must-leave"
"""It was in a Pact country when that turned neutral, and has one Player-Turn to get out (16.42)."""
LEAVING = "leaving/"
"""With such a unit's id, the nation whose country that is."""


@remembered
def still_neutral(position: Position) -> tuple[str, ...]:
    nations = (*position.scenario.neutrals, *position.scenario.wavering)
    return tuple(nation for nation in nations if side_of_nation(position, nation) == NEUTRAL)


def homeland(position: Position, nation: str) -> frozenset[Hex]:
    return inside(position, HOME_OF.get(nation, ""))


def side_joined(position: Position, nation: str, violator: str) -> str:
    """16.12. A player's own scenario may lack the side that the rule names, and then it is the violator's enemy."""
    printed = SOVIET if violator != SOVIET else CHINESE if nation == "north-korean" else US
    enemies = [side for side in position.all_sides if side not in friendly_sides(position, violator)]
    return printed if printed in enemies else enemies[0]


def _violate(play: Play, nation: str, violator: str, how: str) -> None:
    position, side = play.now, side_joined(play.now, nation, violator)
    name = nation_name(position, nation)
    deed = f"The {position.side_name(violator)} side has violated {name} neutrality {how}"
    play.log(f"{deed}: the {name} units join the {position.side_name(side)} side.", _case(nation))
    join(play, nation, side)


def _case(nation: str) -> str:
    return "16.42" if nation in PACT else "16.12"


def _violated_by(position: Position, unit: Unit, path: Sequence[Hex]) -> Iterator[str]:
    for nation in () if unit.side == NEUTRAL else still_neutral(position):
        land = homeland(position, nation)
        is_leaving = MUST_LEAVE in unit.marks and nation in PACT and position.word(LEAVING + unit.id) in (nation, "")
        if not land.isdisjoint(dropwhile(land.__contains__, path) if is_leaving else path):
            yield nation


def _overstaying(position: Position) -> dict[str, list[Unit]]:
    nations = [nation for nation in still_neutral(position) if nation in PACT]
    leaving = [unit for unit in position.friends(SOVIET) if MUST_LEAVE in unit.marks] if nations else []
    found = {nation: [unit for unit in leaving if unit.location in homeland(position, nation)] for nation in nations}
    return {nation: units for nation, units in found.items() if units}


@dataclass(frozen=True)
class TimeToLeaveIsUp(Step, kind="om.time-to-leave-is-up"):
    def run(self, play: Play) -> None:
        for nation in _overstaying(play.now):
            _violate(play, nation, SOVIET, "by staying in the country")
        play.unmark(play.state.units.values(), MUST_LEAVE)
        play.done(*settling(play.now))


class Neutrals(Chapter):
    badges = (MUST_LEAVE,)

    def landmarks(self, position: Position) -> Iterable[str]:
        return [HOME_OF[nation] for nation in position.scenario.neutrals if nation in HOME_OF]

    def opening_steps(self, position: Position) -> Iterable[Step]:
        return settling(position)

    def closing_steps(self, position: Position) -> Iterator[Step]:
        if (position.state.phasing, position.state.phase) == (SOVIET, REPLACEMENT):
            yield TimeToLeaveIsUp()

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return Note("16.11", "A neutral's units stay where they are.") if unit.side == NEUTRAL else None

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        return Note("16.11", "No player controls a neutral's units.") if unit.side == NEUTRAL else None

    def warnings(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Iterator[Note]:
        for nation in _violated_by(position, unit, path):
            name, side = nation_name(position, nation), position.side_name(side_joined(position, nation, unit.side))
            yield Note(_case(nation), f"This violates {name} neutrality: its units would join the {side} side.")

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        for nation in (violated := list(_violated_by(play.now, unit, path))):
            _violate(play, nation, unit.side, "from the air" if way == Way.FLIGHT else "by crossing the border")
        if MUST_LEAVE in unit.marks and not any(unit.id == late.id for late in _late(play.now)):
            play.unmark([unit], MUST_LEAVE)
        if violated and (steps := settling(play.now)):
            play.push(*steps)

    def attacked(self, play: Play, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> None:
        """Any stacks that this leaves mixed are settled as the next phase opens."""
        for nation in still_neutral(play.now):
            if attackers and any(unit.nation == nation for unit in defenders):
                _violate(play, nation, attackers[0].side, "by attacking")

    def reminders(self, position: Position) -> Iterator[Note]:
        countries = [HOME_OF[nation] for nation in still_neutral(position) if nation in HOME_OF]
        unwatched = [country for country in countries if not is_drawn(position, country)]
        if unwatched and position.state.phase == LAND:
            text = f"Borders not entered: {named(unwatched)}. If one is violated, correct its side in the ledgers."
            yield Note("16.12", text)
        for nation in _overstaying(position):
            yield Note(
                "16.42", f"Soviet-allied units must be out of {named([HOME_OF[nation]])} by the end of their turn."
            )

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        sides = {side: position.side_name(side) for side in (*position.all_sides, NEUTRAL)}
        return {
            ALLEGIANCE + nation: Ledger(
                f"The side of the {nation_name(position, nation)} units", sides, sequel=(FollowAllegiance(nation),)
            )
            for nation in _undecided(position)
        }

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        for nation in _undecided(position):
            side = position.side_name(side_of_nation(position, nation))
            yield Entry(f"{nation_name(position, nation)} units", side, _case(nation))


def _late(position: Position) -> list[Unit]:
    return [unit for units in _overstaying(position).values() for unit in units]


def _undecided(position: Position) -> list[str]:
    """The nations that started neutral, and those that have since left their side."""
    scenario = position.scenario
    return [*scenario.neutrals, *(nation for nation in scenario.wavering if position.word(ALLEGIANCE + nation))]

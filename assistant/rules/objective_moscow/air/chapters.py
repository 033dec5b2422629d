"""What this part of the rules adds to the system."""

from collections.abc import Iterable, Sequence

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.air import airfields, bases, drops, naval
from assistant.rules.objective_moscow.air.homecoming import Homecoming, Unbased
from assistant.rules.objective_moscow.air.missions import Abort, Mission, in_the_air
from assistant.rules.objective_moscow.air.rebasing import FLED, STAYS_PUT, STRANDED, Rebase
from assistant.rules.objective_moscow.alliances import friendly_sides
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.strategic.means import Journeys
from assistant.rules.objective_moscow.units import is_land, is_naval, is_on_the_ground
from assistant.units import Unit
from protocol.prompts import Note

MISSION = Mission()
AIRDROP = Journeys("airdrop", "Drop an airborne unit", marks.LAND, (drops.Airdrop(),))
SAIL = Journeys("sail", "Move a naval unit", marks.MECHANIZED, (naval.Sail(),))


class Air(Chapter):
    badges = (marks.AIRBORNE, marks.DROPPED, FLED)
    player_turn_marks = (marks.DROPPED, FLED, STRANDED)
    switches = (STAYS_PUT, airfields.BASED_IN_JAPAN)
    errands = (MISSION, AIRDROP, Abort(), SAIL)

    def phase_begins(self, play: Play) -> None:
        airfields.remember_bases(play)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        """Something is still in the air only if the players have skipped the end of a Combat Phase."""
        is_quiet = position.state.phase not in (marks.LAND, marks.INTERCEPTION, marks.COMBAT)
        return [Homecoming()] if is_quiet and in_the_air(position) else []

    def closing_steps(self, position: Position) -> Iterable[Step]:
        if position.state.phase == marks.INTERCEPTION:
            return [Homecoming(but_attackers=True)]
        return [Homecoming(), Unbased()] if position.state.phase == marks.COMBAT else []

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        if marks.AIRBORNE in unit.marks and is_land(unit):
            return Note("13.21", f"{position.name_at(unit)} is being dropped.")
        return None

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        return drops.attack_bar(position, unit, target)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        if is_on_the_ground(unit) and unit.side != NEUTRAL and play.state.phase != SET_UP_PHASE:
            bases.evacuate(play, _threatened(play.now, unit, path), "11.31")

    def eliminated(self, play: Play, unit: Unit) -> None:
        if is_naval(unit):
            naval.sink_with(play, unit)

    def reminders(self, position: Position) -> Iterable[Note]:
        for unit in filter(is_land, in_the_air(position)) if position.state.phase == marks.COMBAT else ():
            yield Note("13.22", f"{position.name_at(unit)} is lost unless the enemy is driven from that hex.")


def _threatened(position: Position, unit: Unit, path: Sequence[Hex]) -> list[Unit]:
    """11.31 The enemy aircraft on the ground beside a land unit's path, but for any that are leaving already."""
    near = position.board.grid.around([label for label in path if label in position.board], 1)
    bases_near = sorted(near.intersection(airfields.based(position)).difference(airfields.fleets(position)))
    rebasing = (step for step in position.state.steps if isinstance(step, Rebase))
    leaving, friends = {each for step in rebasing for each in step.leaving}, friendly_sides(position, unit.side)
    return [
        other
        for label in bases_near
        for other in airfields.based(position)[label]
        if other.side not in friends and marks.AIRBORNE not in other.marks and (other.id, label) not in leaving
    ]


CHAPTERS: tuple[Chapter, ...] = (Air(),)

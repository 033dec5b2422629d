"""16.4 Whether the countries of the Warsaw Pact fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import PACT, SOVIET, US, side_of_nation
from assistant.rules.objective_moscow.chapter import Chapter, Closure
from assistant.rules.objective_moscow.marks import LAND, STRATEGIC
from assistant.rules.objective_moscow.nations.changing_sides import are_enemies, join, nation_name, settling
from assistant.rules.objective_moscow.nations.neutrals import LEAVING, MUST_LEAVE, homeland
from assistant.rules.objective_moscow.nations.territory import HOME_OF, is_drawn, named, outside
from assistant.rules.objective_moscow.nations.victory import ENEMY_AS_IT_STANDS
from assistant.rules.objective_moscow.units import is_air
from assistant.switches import Option, Ruling
from assistant.units import Unit
from protocol.prompts import Note, Prompt
from protocol.views import Entry

PACT_RELIABILITY = Option(
    "pact-reliability",
    "16.4",
    on="Each country of the Warsaw Pact rolls to see whether it fights.",
    off="The Warsaw Pact stands by the Soviet Union.",
)
NEAREST_ROW = Ruling(
    "nearest-row",
    "16.42",
    on="A modified roll beyond the Reliability or Revolt Table is read on its nearest row.",
    off="A modified roll beyond the Reliability or Revolt Table is rolled again.",
)

STANCE = "reliability/"
"""With a nation, its result."""
ALLIANCE, SELF_DEFENSE, ROUSED, NEUTRALITY, REBELLION = "alliance", "self-defense", "roused", "neutrality", "rebellion"
STANCES = {
    ALLIANCE: "Alliance",
    SELF_DEFENSE: "Self-Defense",
    ROUSED: "Self-Defense, but attacked, so free to leave home",
    NEUTRALITY: "Neutrality",
    REBELLION: "Rebellion",
}
TABLE = (ALLIANCE, ALLIANCE, ALLIANCE, SELF_DEFENSE, SELF_DEFENSE, NEUTRALITY, REBELLION)
MODIFIERS = {"east-german": -1, "polish": -1, "czechoslovak": 1, "rumanian": 1}
_SIDES = {NEUTRALITY: NEUTRAL, REBELLION: US}


def pact_nations(position: Position) -> list[str]:
    return [nation for nation in PACT if position.scenario.sides_with(nation)]


def stance(position: Position, nation: str) -> str:
    """ "" until it has been rolled for, and in a game without the rule."""
    return position.word(STANCE + nation)


def row_for(play: Play, total: int, rows: int) -> int | None:
    """Counted from 0. None if the die must be rolled again."""
    if not 1 <= total <= rows:
        play.cite(play.now.citing(NEAREST_ROW))
        if not play.now.is_on(NEAREST_ROW):
            return None
    return min(max(total, 1), rows) - 1


@dataclass(frozen=True)
class OnTheReliabilityTable(Roll):
    nation: str

    def sides(self, position: Position) -> tuple[str, ...]:
        return (SOVIET,)

    def describe(self, position: Position) -> Prompt:
        table = Note("16.42", "Up to 3: Alliance. 4 or 5: Self-Defense. 6: Neutrality. 7: Rebellion.")
        text = f"Roll one die, {MODIFIERS.get(self.nation, 0):+}."
        return Prompt(f"{nation_name(position, self.nation)} reliability", text, notes=(table,))

    def rolled(self, play: Play, die: int) -> None:
        modifier = MODIFIERS.get(self.nation, 0)
        if (row := row_for(play, die + modifier, len(TABLE))) is not None:
            name = nation_name(play.now, self.nation)
            play.log(f"{name} reliability: {die} {modifier:+} gives {STANCES[TABLE[row]]}.", "16.42")
            self.take(play, TABLE[row])

    def take(self, play: Play, result: str) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class RollReliability(OnTheReliabilityTable, kind="om.roll-reliability"):
    def run(self, play: Play) -> None:
        if stance(play.now, self.nation) or not play.now.is_on(PACT_RELIABILITY):
            play.done()

    def take(self, play: Play, result: str) -> None:
        play.note(STANCE + self.nation, result)
        play.done(TakeStance(self.nation))


@dataclass(frozen=True)
class TakeStance(Step, kind="om.take-stance"):
    nation: str

    def run(self, play: Play) -> None:
        side = _SIDES.get(stance(play.now, self.nation), SOVIET)
        if side != side_of_nation(play.now, self.nation):
            name = nation_name(play.now, self.nation)
            play.log(f"The {name} units are now on the {play.now.side_name(side)} side.", "16.42")
            join(play, self.nation, side)
        if side == NEUTRAL:
            land = homeland(play.now, self.nation)
            play.mark(guests := [unit for unit in play.now.friends(SOVIET) if unit.location in land], MUST_LEAVE)
            for unit in guests:
                play.note(LEAVING + unit.id, self.nation)
        play.done(*settling(play.now))


def _defending_themselves(position: Position) -> list[str]:
    return [nation for nation in PACT if stance(position, nation) == SELF_DEFENSE]


def _rouse(play: Play, nation: str) -> None:
    play.note(STANCE + nation, ROUSED)
    play.log(f"The war has come to {named([HOME_OF[nation]])}, so its units may now leave it.", "16.42")


class Reliability(Chapter):
    switches = (PACT_RELIABILITY, NEAREST_ROW, ENEMY_AS_IT_STANDS)

    def opening_steps(self, position: Position) -> Iterable[Step]:
        state = position.state
        is_time = (state.turn, state.phasing, state.phase) == (1, SOVIET, STRATEGIC)
        return map(RollReliability, pact_nations(position)) if is_time and position.is_on(PACT_RELIABILITY) else ()

    def closures(self, position: Position, unit: Unit) -> Iterator[Closure]:
        if unit.nation in PACT and stance(position, unit.nation) == SELF_DEFENSE:
            why = Note("16.42", f"{nation_name(position, unit.nation)} units stay at home until they are attacked.")
            yield Closure(outside(position, HOME_OF[unit.nation]), why)

    def attack_bar(self, position: Position, unit: Unit, target: Hex) -> Note | None:
        """Land units may attack across the border, but aircraft would have to cross it."""
        closures = self.closures(position, unit) if is_air(unit) else ()
        return next((closure.why for closure in closures if target in closure.hexes), None)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        for nation in _defending_themselves(play.now):
            if are_enemies(play.now, SOVIET, unit.side) and not homeland(play.now, nation).isdisjoint(path):
                _rouse(play, nation)

    def attacked(self, play: Play, attackers: Sequence[Unit], defenders: Sequence[Unit]) -> None:
        for nation in _defending_themselves(play.now):
            land = homeland(play.now, nation)
            if any(unit.nation == nation or (unit.side == SOVIET and unit.location in land) for unit in defenders):
                _rouse(play, nation)

    def reminders(self, position: Position) -> Iterator[Note]:
        countries = [HOME_OF[nation] for nation in _defending_themselves(position)]
        unwatched = [country for country in countries if not is_drawn(position, country)]
        if unwatched and position.state.phase == LAND:
            yield Note("16.42", f"Borders not entered, so see to Self-Defense yourselves: {named(unwatched)}.")

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {
            STANCE + nation: Ledger(
                f"{nation_name(position, nation)} reliability", STANCES, sequel=(TakeStance(nation),)
            )
            for nation in pact_nations(position)
            if position.is_on(PACT_RELIABILITY)
        }

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        for nation in PACT:
            if words := STANCES.get(stance(position, nation)):
                yield Entry(f"{nation_name(position, nation)} reliability", words, "16.42")

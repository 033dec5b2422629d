"""16.3, 16.43 A country of the Warsaw Pact that loses its capital."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import SOVIET, on_the_ground, side_of_nation
from assistant.rules.objective_moscow.chapter import Chapter, eliminate
from assistant.rules.objective_moscow.geography import hexes_in
from assistant.rules.objective_moscow.nations.changing_sides import (
    are_enemies,
    nation_name,
    release_from_headquarters,
    units_of_nation,
)
from assistant.rules.objective_moscow.nations.reliability import (
    ALLIANCE,
    REBELLION,
    OnTheReliabilityTable,
    pact_nations,
    stance,
)
from assistant.rules.objective_moscow.nations.territory import named
from assistant.rules.objective_moscow.terms import terms
from assistant.rules.objective_moscow.units import is_hq
from assistant.units import NEVER, Unit
from protocol.prompts import Action, Form, Mark, Note, Prompt
from protocol.views import Entry

CAPITALS = {
    "polish": "warsaw",
    "east-german": "east-berlin",
    "czechoslovak": "prague",
    "rumanian": "bucharest",
    "hungarian": "budapest",
}
CAPITAL = "capital/"
"""With a nation, what has become of its capital."""
FALLEN, COLLAPSED, FIGHTS_ON = "fallen", "collapsed", "fights-on"
_FATES = {COLLAPSED: "Taken: its army has collapsed", FIGHTS_ON: "Taken: its army fights on"}
_BY_HAND = {FALLEN: "An enemy land unit has occupied it", "safe": "It has never been occupied"}
WITHOUT_A_HEADQUARTERS = 3


def _newly_fallen(position: Position) -> Iterator[str]:
    for nation in pact_nations(position):
        if position.word(CAPITAL + nation) not in (*_FATES, FALLEN) and stance(position, nation) != REBELLION:
            side, stacks = side_of_nation(position, nation), position.stacks
            there = [label for label in hexes_in(position, CAPITALS[nation]) if label in stacks]
            units = (unit for label in there for unit in on_the_ground(position).get(label, ()))
            if any(are_enemies(position, side, unit.side) for unit in units):
                yield nation


def _collapse(play: Play, nation: str) -> list[Step]:
    """The dead go too, so that no replacement brings them back."""
    units = units_of_nation(play.now, nation)
    play.note(CAPITAL + nation, COLLAPSED)
    play.log(f"The {nation_name(play.now, nation)} army collapses: take all its units out of the game.", "16.3")
    play.put(*(replace(unit, location=NEVER, marks=frozenset()) for unit in units))
    leaderless = sorted({unit.location for unit in units if is_hq(unit) and unit.on_map})
    release_from_headquarters(play, leaderless)
    return [ThinStack(label) for label in leaderless if terms(play.now).is_campaign]


@dataclass(frozen=True)
class WatchCapitals(Step, kind="om.watch-capitals"):
    def run(self, play: Play) -> None:
        for nation in (fallen := list(_newly_fallen(play.now))):
            play.note(CAPITAL + nation, FALLEN)
        play.done(*map(CapitalFalls, fallen))


@dataclass(frozen=True)
class CapitalFalls(OnTheReliabilityTable, kind="om.capital-falls"):
    """Only a country that rolled Alliance gets a second roll."""

    def run(self, play: Play) -> None:
        if play.now.word(CAPITAL + self.nation) != FALLEN:
            play.done()
        elif stance(play.now, self.nation) != ALLIANCE:
            self.take(play, stance(play.now, self.nation))

    def describe(self, position: Position) -> Prompt:
        prompt = super().describe(position)
        why = Note("16.43", f"{named([CAPITALS[self.nation]])} has fallen. Only Alliance keeps its army in the game.")
        return replace(prompt, notes=(why, *prompt.notes))

    def take(self, play: Play, result: str) -> None:
        play.log(f"{named([CAPITALS[self.nation]])} has fallen.", "16.3")
        if result == ALLIANCE or stance(play.now, self.nation) == REBELLION:
            play.note(CAPITAL + self.nation, FIGHTS_ON)
            play.log(f"The {nation_name(play.now, self.nation)} army fights on.", "16.43")
            play.done()
        else:
            play.done(*_collapse(play, self.nation))


@dataclass(frozen=True)
class ThinStack(Step, kind="om.thin-stack"):
    """20.2 The fourth division of a stack whose headquarters has surrendered."""

    label: Hex

    def _crowd(self, position: Position) -> list[Unit]:
        stack = [unit for unit in on_the_ground(position).get(self.label, ()) if unit.side == SOVIET]
        return stack if len(stack) > WITHOUT_A_HEADQUARTERS and not any(map(is_hq, stack)) else []

    def run(self, play: Play) -> None:
        if not self._crowd(play.now):
            play.done()

    def sides(self, position: Position) -> tuple[str, ...]:
        return (SOVIET,)

    def describe(self, position: Position) -> Prompt:
        note = Note("20.2", f"With its headquarters gone, {self.label} has a division too many.")
        return Prompt("Eliminate a division", notes=(note,), marks=(Mark("hexes", (self.label,), "bad"),))

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "eliminate", "Eliminate")
        filling.units("unit", "Division", self._crowd(position))
        return (filling.form("Eliminate"),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        is_one = len(gone) == 1 and any(unit.id in gone for unit in self._crowd(position))
        return Action("eliminate", {"unit": tuple(gone)}) if is_one else None

    def on_eliminate(self, play: Play, picks: Picked) -> None:
        eliminate(play, play.now.unit(picks.one("unit")), "20.2", "its headquarters has surrendered")
        play.done()


class Collapse(Chapter):
    def landmarks(self, position: Position) -> Iterable[str]:
        return [CAPITALS[nation] for nation in pact_nations(position)]

    def opening_steps(self, position: Position) -> Iterator[Step]:
        """For a unit that was put in a capital by hand, and a position that was saved before the second roll."""
        if any(_newly_fallen(position)):
            yield WatchCapitals()
        yield from (CapitalFalls(nation) for nation in CAPITALS if position.word(CAPITAL + nation) == FALLEN)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        in_a_capital = any(unit.location in hexes_in(play.now, city) for city in CAPITALS.values())
        if in_a_capital and any(_newly_fallen(play.now)):
            play.push(WatchCapitals())

    def ledgers(self, position: Position) -> Mapping[str, Ledger]:
        return {
            CAPITAL + nation: Ledger(named([CAPITALS[nation]]), _BY_HAND, sequel=(CapitalFalls(nation),))
            for nation in pact_nations(position)
        }

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        for nation, city in CAPITALS.items():
            if fate := _FATES.get(position.word(CAPITAL + nation)):
                yield Entry(named([city]), fate, "16.3", "warn")

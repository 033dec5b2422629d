"""11.52, 12.23 How much each side loses to an exchange, or to half a nuclear elimination."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.state import Step
from assistant.plurals import counted
from assistant.rules.objective_moscow.asking import ask_once
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.results.backs import ShowBacks
from assistant.rules.objective_moscow.results.losses import POINTS, UNITS, Losses, points
from assistant.rules.objective_moscow.results.personnel import personnel_needs
from assistant.rules.objective_moscow.results.reduced import may_be_reduced
from assistant.rules.objective_moscow.results.rulings import AIRCRAFT_SHARE_EXCHANGES, EVEN_EXCHANGE
from assistant.rules.objective_moscow.results.seats import owners
from assistant.rules.objective_moscow.units import is_air
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Prompt

EXCHANGE, HALF = "11.52", "12.23"
ATTACKERS, DEFENDERS, EQUAL = "attackers", "defenders", "equal"


@dataclass(frozen=True)
class Exchange(Step, kind="om.exchange"):
    """It waits only where the Personnel Values are not known, for the players to say which side is the smaller."""

    attackers: tuple[str, ...]
    defenders: tuple[str, ...]

    def run(self, play: Play) -> None:
        attackers, defenders = self._parties(play.now)
        if not attackers or not defenders:
            play.done()
        elif not _turn_over_first(play, attackers + defenders):
            self._weigh(play, attackers, defenders)

    def sides(self, position: Position) -> tuple[str, ...]:
        sides = owners(position, position.on_map(self.attackers + self.defenders))
        return tuple(sorted(sides, key=lambda side: side != position.state.phasing))

    def describe(self, position: Position) -> Prompt:
        text = (
            "Count each side's Personnel Points, with 1 for an air unit and 2 for a naval unit. "
            f"If neither has any, count the units ({EXCHANGE})."
        )
        return Prompt("Take the exchange by hand", text)

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "exchange", "Exchange")
        attacker, defender = (position.side_name(party[0].side) for party in self._parties(position))
        names = {DEFENDERS: f"The {defender} units", ATTACKERS: f"The {attacker} units", EQUAL: "They are equal"}
        filling.choose("smaller", "Which side has fewer?", names)
        return (filling.form(),)

    def on_exchange(self, play: Play, picks: Picked) -> None:
        play.log("The players counted the exchange by hand.", EXCHANGE)
        self._settle(play, picks.one("smaller"), None, POINTS)

    def _parties(self, position: Position) -> tuple[list[Unit], list[Unit]]:
        attackers = position.on_map(self.attackers)
        by_land = [] if position.is_on(AIRCRAFT_SHARE_EXCHANGES) else [unit for unit in attackers if not is_air(unit)]
        return by_land or attackers, position.on_map(self.defenders)

    def _weigh(self, play: Play, attackers: list[Unit], defenders: list[Unit]) -> None:
        position, measure = play.now, POINTS
        attack, defense = _least(position, attackers), _least(position, defenders)
        # A side that is known to be worth nothing costs the other nothing, whatever the rest of that is worth.
        is_free = any(
            _is_known(position, party) and own == 0 < other
            for party, own, other in ((attackers, attack, defense), (defenders, defense, attack))
        )
        if not is_free and not _count(play, attackers + defenders):
            return
        if attack == defense == 0:
            attack, defense, measure = len(attackers), len(defenders), UNITS
        at_least = "at least " * (not _is_known(position, attackers + defenders))
        play.log(f"The exchange is {at_least}{counted(attack, measure)} against {defense}.", EXCHANGE)
        play.cite(*position.deciding(AIRCRAFT_SHARE_EXCHANGES, self._parties))
        smaller = EQUAL if attack == defense else ATTACKERS if attack < defense else DEFENDERS
        self._settle(play, smaller, min(attack, defense), measure)

    def _settle(self, play: Play, smaller: str, owed: int | None, measure: str) -> None:
        attackers, defenders = self._parties(play.now)
        lost, paying = (attackers, defenders) if smaller == ATTACKERS else (defenders, attackers)
        if smaller == EQUAL and measure == POINTS:
            play.cite(play.now.citing(EVEN_EXCHANGE))
        if smaller == EQUAL and play.now.is_on(EVEN_EXCHANGE):
            lost, paying = lost + paying, []
        play.done(Losses(ids_of(paying), owed, EXCHANGE, measure))
        for unit in lost:
            eliminate(play, unit, EXCHANGE, "lost in the exchange")


@dataclass(frozen=True)
class LoseHalf(Step, kind="om.lose-half"):
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        units = play.now.on_map(self.units)
        if len(units) <= 1 and not any(may_be_reduced(play.now, unit) for unit in units):
            play.done(Losses(self.units, 1, HALF, UNITS))
        elif not _turn_over_first(play, units):
            self._halve(play, units)

    def _halve(self, play: Play, units: list[Unit]) -> None:
        if not _count(play, units):
            play.log("The players work out half the Personnel Points by hand, rounding up.", HALF)
            play.done(Losses(self.units, None, HALF))
            return
        total, measure = (worth, POINTS) if (worth := _least(play.now, units)) else (len(units), UNITS)
        owed = (total + 1) // 2
        play.log(f"Half of {counted(total, measure)}, rounded up, is {owed}.", HALF)
        play.done(Losses(self.units, owed, HALF, measure))


def _turn_over_first(play: Play, units: Sequence[Unit]) -> bool:
    """Whether that has to be waited for."""
    step = ShowBacks(ids_of(units), "The losses turn on the Personnel Values on their backs.")
    if untried := step.untried(play.now):
        play.push(step)
    return bool(untried)


def _count(play: Play, units: Sequence[Unit]) -> bool:
    ask_once(play, (need for unit in units for need in personnel_needs(play.now, unit)))
    return _is_known(play.now, units)


def _is_known(position: Position, units: Sequence[Unit]) -> bool:
    return all(points(position, unit) is not None for unit in units)


def _least(position: Position, units: Sequence[Unit]) -> int:
    return sum(points(position, unit) or 0 for unit in units)

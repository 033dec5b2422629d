"""11.52, 12.2 Taking a result."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.state import Step
from assistant.hexes import Hex
from assistant.rules.objective_moscow.air.bases import evacuate, return_to_base
from assistant.rules.objective_moscow.air.drops import come_down
from assistant.rules.objective_moscow.chapter import eliminate
from assistant.rules.objective_moscow.marks import AIRBORNE, MOBILIZING, SAMURAI
from assistant.rules.objective_moscow.results.advance import Pursuit, followers
from assistant.rules.objective_moscow.results.exchange import Exchange, LoseHalf
from assistant.rules.objective_moscow.results.retreat import Retreat
from assistant.rules.objective_moscow.units import is_air, is_land, is_naval, is_on_the_ground
from assistant.units import Unit, ids_of

NUCLEAR = ("none", "1/2e", "e")


@dataclass(frozen=True)
class TakeResult(Step, kind="om.result"):
    """Losses, retreats and the advance. With "Ex", it also settles a stack that a change of sides has left mixed."""

    result: str
    """A cell of either table. "" where the defenders are gone without a roll (11.91), and only the advance is left."""
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    target: Hex

    def run(self, play: Play) -> None:
        attackers, defenders = play.now.on_map(self.attackers), play.now.on_map(self.defenders)
        is_mixed = any(is_on_the_ground(unit) and unit.location == self.target for unit in attackers)
        onward = Pursuit(followers(attackers), ((self.target,),))
        left = dict.fromkeys((unit.location,) for unit in attackers if is_on_the_ground(unit))
        sally = Pursuit(followers(defenders), tuple(left))
        home = Regroup(self.attackers, spends_samurai=self.result not in ("De", "") and not is_mixed)
        match self.result:
            case "Ae":
                play.done(sally)
                _eliminate(play, attackers, "11.52")
            case "A1" | "A2" | "A3":
                play.done(home, sally)
                _eliminate(play, _samurai(attackers), "13.4", "it failed to destroy its enemy")
                self._retreat(play, play.now.on_map(self.attackers))
            case "D1" | "D2" | "D3":
                play.done(home, onward)
                self._retreat(play, defenders)
            case "Ex":
                advances = () if is_mixed else (onward, Sally(sally.victors, self.attackers, sally.paths))
                play.done(Exchange(self.attackers, self.defenders), home, *advances)
            case "De":
                play.done(home, onward)
                _eliminate(play, defenders, "11.52")
            case result if result in NUCLEAR:
                play.done(home, onward)
                self._strike(play, [unit for unit in defenders if not is_air(unit)])
            case _:
                play.done(home, onward)

    def _retreat(self, play: Play, units: list[Unit]) -> None:
        if any(map(is_naval, units)):
            play.log("A retreat has no effect on naval units.", "13.13")
        standing = list(filter(is_on_the_ground, units))
        if free := [unit for unit in standing if MOBILIZING not in unit.marks]:
            play.push(Retreat.of(play.now, free, int(self.result[1])))
        _eliminate(play, (unit for unit in standing if unit not in free), "15.32", "it is still mobilizing")

    def _strike(self, play: Play, defenders: list[Unit]) -> None:
        if self.result == "1/2e":
            play.push(LoseHalf(ids_of(defenders)))
        based = [unit for unit in play.now.stacks.get(self.target, ()) if is_air(unit) and AIRBORNE not in unit.marks]
        if based:
            evacuate(play, based, "12.22")
        _eliminate(play, defenders if self.result == "e" else (), "12.21")


@dataclass(frozen=True)
class Sally(Step, kind="om.sally"):
    """After an exchange, the defenders are the victors only if no attacker is left."""

    defenders: tuple[str, ...]
    attackers: tuple[str, ...]
    paths: tuple[tuple[Hex, ...], ...]

    def run(self, play: Play) -> None:
        is_won = not any(map(is_on_the_ground, play.now.on_map(self.attackers)))
        play.done(*[Pursuit(self.defenders, self.paths)] * is_won)


@dataclass(frozen=True)
class Regroup(Step, kind="om.regroup"):
    """What becomes of the attackers once the losses and retreats are over, before anyone advances."""

    attackers: tuple[str, ...]
    spends_samurai: bool

    def run(self, play: Play) -> None:
        play.done()
        if self.spends_samurai:
            _eliminate(play, _samurai(play.now.on_map(self.attackers)), "13.4", "it failed to destroy its enemy")
        flying = [unit for unit in play.now.on_map(self.attackers) if AIRBORNE in unit.marks]
        for unit in filter(is_land, flying):
            come_down(play, unit)
        if aircraft := list(filter(is_air, flying)):
            return_to_base(play, aircraft)


def _samurai(units: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in units if SAMURAI in unit.marks]


def _eliminate(play: Play, units: Iterable[Unit], case: str, why: str = "") -> None:
    """One loss can bring on another, as a carrier's does its aircraft's."""
    for unit in units:
        if play.now.unit(unit.id).on_map:
            eliminate(play, unit, case, why)

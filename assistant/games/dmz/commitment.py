"""When the South's units may move, and when either side's reinforcements come: 22.14, 22.24, 22.34 and 22.35."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.dmz.armies import AMERICAN, NORTH, SOUTH
from assistant.games.dmz.cities import CHORWON
from assistant.games.dmz.places import NORTHERN_AIR_DEFENSE
from assistant.hexes import Hex
from assistant.plurals import counted
from assistant.rules.common.marks import FOR_NOW, MOVED, arrival_key
from assistant.units import WAITING, Unit
from protocol.prompts import Action, Form, Note, Prompt

CASE = "22.14"
UNCOMMITTED = "uncommitted"
RESERVE, RESERVE_QUOTAS = "RR", {1: 0, 2: 3}
US_DIVISION, US_VANGUARD = "us-division", 3
NINTH, NORTHERN_ARMOR = "ninth", "division-1a"
LATE_GROUPS, LATE_ENTRY = ("capital-1", "capital-2"), "1926"
_ROLLED = f"{FOR_NOW}release"


def applies(position: Position) -> bool:
    return position.scenario.special.flag("commitment")


def uncommitted(position: Position) -> list[Unit]:
    return [unit for unit in position.friends(SOUTH) if UNCOMMITTED in unit.marks]


def hold_back(play: Play) -> None:
    if applies(play.now):
        play.mark([unit for unit in play.now.friends(SOUTH) if unit.nation == AMERICAN], UNCOMMITTED)


def release(play: Play, units: Sequence[Unit]) -> None:
    if held := [unit for unit in units if UNCOMMITTED in unit.marks]:
        play.unmark(held, UNCOMMITTED)
        play.log(f"Released: {', '.join(map(play.now.name_at, held))}.", CASE)


def reserve_limit(position: Position) -> Note | None:
    quota = _reserve_quota(position)
    how_many = f"Only {quota} Ready Reserve units" if quota else "No Ready Reserve unit"
    return None if quota is None else Note(CASE, f"{how_many} may move in this turn.")


def mover_bar(position: Position, unit: Unit) -> Note | None:
    if UNCOMMITTED in unit.marks:
        return Note(CASE, f"{position.name_at(unit)} has not been released.")
    if unit.face.formation == RESERVE and _is_reserve_spent(position):
        return reserve_limit(position)
    if unit.force == US_DIVISION and unit.location == WAITING and _is_vanguard_in(position):
        return Note("22.24", f"Only {US_VANGUARD} US units may enter in this turn.")
    return None


def _reserve_quota(position: Position) -> int | None:
    return RESERVE_QUOTAS.get(position.state.turn) if applies(position) else None


def _is_reserve_spent(position: Position) -> bool:
    """A unit that has moved off the map counts too."""
    quota = _reserve_quota(position)
    moved = sum(unit.face.formation == RESERVE and MOVED in unit.marks for unit in position.state.units.values())
    return quota is not None and moved >= quota


def _is_vanguard_in(position: Position) -> bool:
    entered = sum(unit.location != WAITING for unit in position.units_of(US_DIVISION))
    return position.state.turn == position.scenario.listed(US_DIVISION).turn and entered >= US_VANGUARD


def raise_alarms(play: Play, path: Sequence[Hex]) -> None:
    """For hexes that southern units have been in. The South moves first in the only scenario that has these forces."""
    turn, at_chorwon = play.state.turn, CHORWON.hexes[0] in path
    if at_chorwon:
        _call(play, NINTH, turn + 2)
    if at_chorwon or not (play.now.board.place(NORTHERN_AIR_DEFENSE) or frozenset()).isdisjoint(path):
        _call(play, NORTHERN_ARMOR, turn + (play.state.phasing == NORTH))


def _call(play: Play, force_id: str, turn: int) -> None:
    force = play.now.scenario.force(force_id)
    if force and force.when and not play.now.count(arrival_key(force.id)):
        play.note(arrival_key(force.id), turn)
        play.log(f"The {play.now.game.nations[force.nation].name} {force.name} may enter from turn {turn}.", force.case)


@dataclass(frozen=True)
class HoldBack(Step, kind="dmz.hold-back"):
    """For players who skip the set-up, and take the game up in its first turn."""

    def run(self, play: Play) -> None:
        hold_back(play)
        play.done()


@dataclass(frozen=True)
class ReleaseRoll(Roll, kind="dmz.release-roll"):
    def run(self, play: Play) -> None:
        if play.now.count(_ROLLED) or not uncommitted(play.now):
            play.done()

    def describe(self, position: Position) -> Prompt:
        how_many = "as many US units as" if position.state.turn == 1 else "twice as many US units as"
        return Prompt("Roll to release US units", f"You release {how_many} the die shows ({CASE}).")

    def rolled(self, play: Play, die: int) -> None:
        play.note(_ROLLED, 1)
        play.done(Release(die if play.state.turn == 1 else 2 * die))


@dataclass(frozen=True)
class Release(Step, kind="dmz.release"):
    count: int

    def run(self, play: Play) -> None:
        if len(held := uncommitted(play.now)) <= self.count:
            release(play, held)
            play.done()

    def describe(self, position: Position) -> Prompt:
        return Prompt(f"Release {counted(self.count, 'US unit')}", f"They may move from now on ({CASE}).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "release", "Release")
        picked = filling.units("units", "Units", uncommitted(position), most=self.count)
        return (filling.form(f"Release {len(picked)} of {self.count}"),)

    def on_release(self, play: Play, picks: Picked) -> None:
        release(play, play.now.on_map(picks.all("units")))
        play.done()

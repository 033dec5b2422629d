"""16.11, 16.12, 16.14, 16.15 The Hungarian side's picks from its pools, and where its units are placed."""

from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.games.budapest.armies import AMERICAN, ARMY_POOL, HUNGARIAN, REBEL_POOL, is_headquarters, nato_intervenes
from assistant.games.budapest.city import is_rallying_point, objective_hexes
from assistant.games.budapest.counting import Counting
from assistant.games.budapest.rulings import ARMY_INTERVENTION, EXTRA_PICK_FROM_EITHER, RECRUITS_ENTER_ZONES
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, any_of
from assistant.plurals import counted
from assistant.rules.cold_war_battles.pools import Draw, in_pool, is_listed
from assistant.rules.cold_war_battles.zones import enemy_control
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.hooks import Placement
from assistant.rules.common.marks import FOR_NOW
from assistant.units import SET_UP, WAITING, Unit
from protocol.prompts import Action, Form, Note, Prompt

FIRST_PICKS = {REBEL_POOL: 15, ARMY_POOL: 5}
PICKS = ((21, (4, 2)), (16, (3, 1)), (11, (2, 1)), (6, (1, 0)), (0, (0, 0)))
"""From so many hexes held, the Rebel and the Army picks."""
PICKED = f"{FOR_NOW}picked"
MOST_IN_A_CUP = 99


@dataclass(frozen=True)
class FirstPicks(Step, kind="budapest.first-picks"):
    """A position that was saved during the set-up has some of them already."""

    def run(self, play: Play) -> None:
        position, draws = play.now, list[Step]()
        for pool, count in FIRST_PICKS.items():
            left = len(in_pool(position, pool))
            if pool == ARMY_POOL and position.is_on(ARMY_INTERVENTION):
                draws.append(DrawAll(pool, left if is_listed(position, pool) else MOST_IN_A_CUP, SET_UP, "16.14"))
            else:
                draws.append(Draw(pool, count - (len(position.units_of(pool)) - left), SET_UP, "16.11"))
        play.done(*draws)


@dataclass(frozen=True)
class DrawAll(Draw, kind="budapest.draw-all"):
    """Only the player knows how many there are in a pool that was never listed."""

    def describe(self, position: Position) -> Prompt:
        text = f"Type the untried sides, and then say that the cup is empty ({self.case})."
        return Prompt(f"Draw the whole {position.scenario.listed(self.force).name}", text)


@dataclass(frozen=True)
class Recruit(Counting, kind="budapest.recruit"):
    side: ClassVar[str] = HUNGARIAN
    what: ClassVar[str] = "objectives and squares"
    case: ClassVar[str] = "16.12"

    def counts(self, position: Position, label: Hex) -> Maybe:
        return is_rallying_point(position, label)

    def outcome(self, position: Position, held: int) -> tuple[int, int]:
        return next(picks for least, picks in PICKS if held >= least)

    def settle(self, play: Play, held: int, words: str) -> None:
        rebels, army = self.outcome(play.now, held)
        play.note(PICKED, 1)
        play.log(f"Objectives and squares held: {words}. Picks: {rebels} Rebel, {army} Army.", self.case)
        extra: list[Step] = []
        if nato_intervenes(play.now):
            is_free = play.now.is_on(EXTRA_PICK_FROM_EITHER)
            extra = [FreePicks(1, "16.15") if is_free else Draw(REBEL_POOL, 1, WAITING, self.case)]
        play.done(Draw(REBEL_POOL, rebels, WAITING, self.case), Draw(ARMY_POOL, army, WAITING, self.case), *extra)


@dataclass(frozen=True)
class FreePicks(Step, kind="budapest.free-picks"):
    """From whichever pool the Hungarian player likes, one at a time."""

    count: int
    case: str

    def run(self, play: Play) -> None:
        pools = _stocked(play.now)
        if len(pools) < 2 or not self.count:
            play.done(Draw(next(iter(pools), REBEL_POOL), self.count, WAITING, self.case))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (HUNGARIAN,)

    def describe(self, position: Position) -> Prompt:
        return Prompt(counted(self.count, "extra pick"), f"From either pool ({self.case}).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "pick", "Pick")
        filling.choose("pool", "Pick from the", {pool: position.scenario.listed(pool).name for pool in FIRST_PICKS})
        return (filling.form(),)

    def on_pick(self, play: Play, picks: Picked) -> None:
        play.done(Draw(picks.one("pool"), 1, WAITING, self.case), FreePicks(self.count - 1, self.case))


def _stocked(position: Position) -> list[str]:
    """A pool that the owner has not listed may hold anything."""
    return [pool for pool in FIRST_PICKS if in_pool(position, pool) or not is_listed(position, pool)]


def placement(position: Position, unit: Unit) -> Placement:
    if is_headquarters(unit):
        return Placement(objective_hexes(position), Note("16.11", "Put each headquarters on an objective."))
    where = "on or next to an objective or a square"
    if position.state.phase == SET_UP_PHASE:
        return Placement(_around(position, False), Note("16.11", f"Set up the units that you drew {where}."))
    if unit.nation == AMERICAN:
        return Placement(_around(position, False), Note("16.15", f"Place the 77 SF and the CIA {where}."))
    text = f"Place your picks {where} that is free of Soviet units and their zones of control."
    return Placement(_around(position, True), Note("16.12", text))


@remembered
def _around(position: Position, shuns_the_enemy: bool) -> dict[Hex, Maybe]:
    board, held = position.board, enemy_hexes(position, HUNGARIAN)
    taken = enemy_control(position, HUNGARIAN) | dict.fromkeys(held, YES) if shuns_the_enemy else {}
    points = {label: is_rallying_point(position, label) & ~taken.get(label, NO) for label in board.neighbours}
    barred = {} if position.is_on(RECRUITS_ENTER_ZONES) else taken
    near = {
        label: any_of(points[each] for each in (label, *board.neighbours[label])) & ~barred.get(label, NO)
        for label in board.grid.around((label for label, is_one in points.items() if is_one.possibly), 1)
        if label not in held and not position.setting.prohibits(board.terrain(label))
    }
    return {label: sure for label, sure in sorted(near.items()) if sure.possibly}

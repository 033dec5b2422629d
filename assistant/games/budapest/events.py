"""18.6 The random events."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.state import Step
from assistant.games.budapest.armies import (
    HUNGARIAN,
    REBEL,
    REBEL_POOL,
    SOVIET,
    is_headquarters,
    is_overt,
    nato_intervenes,
)
from assistant.games.budapest.city import is_objective
from assistant.games.budapest.counting import Counting
from assistant.games.budapest.rising import FreePicks
from assistant.games.budapest.victory import end_game
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.pools import return_to_pool
from assistant.rules.cold_war_battles.sequence import event_roller
from assistant.rules.cold_war_battles.upkeep import award
from assistant.units import Unit
from protocol.prompts import Action, Form, Prompt

CASE = "18.6"
TELLING_LEAD, UNITS_SWAYED = 10, 2
UN_POINTS, OBJECTIVES_A_STAGE = 5, 5


@dataclass(frozen=True)
class EventRoll(Roll, kind="budapest.event"):
    def run(self, play: Play) -> None:
        hooks(play.now).keep_up(play)  # two of the events turn on the score

    def sides(self, position: Position) -> tuple[str, ...]:
        return (event_roller(position),)

    def describe(self, position: Position) -> Prompt:
        war = "1 risks World War III, " * nato_intervenes(position)
        text = f"{war}4 is a morale check, and 5 or 6 draws the UN's attention ({CASE})."
        return Prompt(f"Turn {position.state.turn}: roll for a random event", text)

    def rolled(self, play: Play, die: int) -> None:
        if die == 1 and nato_intervenes(play.now):
            play.done(WarRoll())
        elif die == 4:
            _check_morale(play)
        elif die >= 5:
            play.done(UnitedNations())
        else:
            play.log("No event.", CASE)
            play.done()


@dataclass(frozen=True)
class WarRoll(Roll, kind="budapest.war"):
    def sides(self, position: Position) -> tuple[str, ...]:
        return (event_roller(position),)

    def describe(self, position: Position) -> Prompt:
        return Prompt("Roll for World War III", f"On {self._risk(position)} or less the game ends at once ({CASE}).")

    def rolled(self, play: Play, die: int) -> None:
        if die <= self._risk(play.now):
            play.log("World War III breaks out, and the game ends.", CASE)
            end_game(play, CASE)
        else:
            play.log("The peace holds: no event.", CASE)
            play.done()

    def _risk(self, position: Position) -> int:
        return 4 if is_overt(position) else 2


def _check_morale(play: Play) -> None:
    """By the points received so far. Those for hexes come only at the end (16.4, 16.6)."""
    soviet, hungarian = play.now.adjustment(SOVIET), play.now.adjustment(HUNGARIAN)
    check = f"Morale check, at {soviet} Soviet points to {hungarian}"
    if soviet - hungarian >= TELLING_LEAD:
        play.log(f"{check}: two Rebel units go home.", CASE)
        play.done(Desertion())
    elif hungarian - soviet >= TELLING_LEAD:
        play.log(f"{check}: the Hungarians pick two units, to place in their Reinforcement Phase.", CASE)
        play.done(FreePicks(UNITS_SWAYED, CASE))
    else:
        play.log(f"{check}: neither side leads by {TELLING_LEAD}, so nothing happens.", CASE)
        play.done()


@dataclass(frozen=True)
class Desertion(Step, kind="budapest.desertion"):
    follows_the_table = True

    def run(self, play: Play) -> None:
        if len(rebels := self._rebels(play.now)) <= UNITS_SWAYED:
            self._send_home(play, rebels)

    def sides(self, position: Position) -> tuple[str, ...]:
        return (HUNGARIAN,)

    def describe(self, position: Position) -> Prompt:
        return Prompt("Two Rebel units go home", f"They go back in the pool, and score no points ({CASE}).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "desert", "Send home")
        units = filling.units("units", "Two Rebel units", self._rebels(position), most=UNITS_SWAYED)
        return (filling.form("Remove them", ready=len(units) == UNITS_SWAYED),)

    def removing(self, position: Position, gone: Collection[str]) -> Action | None:
        units = tuple(unit.id for unit in self._rebels(position) if unit.id in gone)
        return Action("desert", {"units": units}) if len(units) == UNITS_SWAYED else None

    def on_desert(self, play: Play, picks: Picked) -> None:
        self._send_home(play, play.now.on_map(picks.all("units")))

    def _rebels(self, position: Position) -> list[Unit]:
        """A headquarters never goes in a pool (16.13)."""
        return [unit for unit in position.friends(HUNGARIAN) if unit.nation == REBEL and not is_headquarters(unit)]

    def _send_home(self, play: Play, units: list[Unit]) -> None:
        for unit in units:
            return_to_pool(play, unit, REBEL_POOL, CASE)
        play.done()


@dataclass(frozen=True)
class UnitedNations(Counting, kind="budapest.united-nations"):
    side: ClassVar[str] = SOVIET
    what: ClassVar[str] = "objectives"
    case: ClassVar[str] = CASE

    def counts(self, position: Position, label: Hex) -> Maybe:
        return is_objective(position, label)

    def outcome(self, position: Position, held: int) -> bool:
        return held < self._expected(position)

    def settle(self, play: Play, held: int, words: str) -> None:
        play.log(f"UN attention: the Soviets need {self._expected(play.now)} objectives, and hold {words}.", CASE)
        award(play, HUNGARIAN, UN_POINTS * self.outcome(play.now, held), "UN attention", CASE)
        play.done()

    def _expected(self, position: Position) -> int:
        """5 on turns 2 and 3, and 5 more with every second turn."""
        return position.state.turn // 2 * OBJECTIVES_A_STAGE

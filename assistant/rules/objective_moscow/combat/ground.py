"""11.0, 11.9 Committing to an attack on land or naval units, and fighting it."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.common.marks import ATTACKED, FOUGHT
from assistant.rules.objective_moscow.chapter import chapters, eliminate
from assistant.rules.objective_moscow.combat.battle import Battle, is_hollow, is_missile, only_defends
from assistant.rules.objective_moscow.combat.reckoning import Reckoning
from assistant.rules.objective_moscow.combat.resolution import Fight, TurnOver, call_off
from assistant.rules.objective_moscow.combat.tables import Reading
from assistant.rules.objective_moscow.marks import FIRST_TO_ATTACK
from assistant.rules.objective_moscow.results.taking import TakeResult
from assistant.units import Unit, ids_of

MOST_NAMED = 3


def commit(play: Play, fight: Fight, kind: str, case: str) -> None:
    position, battle = play.now, fight.battle
    attackers, defenders = battle.attackers(position), battle.defenders(position)
    play.log(f"{kind} on {_by_hex(position, defenders)} by {_by_hex(position, attackers)}.", case)
    play.mark(attackers, FOUGHT)
    play.mark(defenders, ATTACKED)
    if not position.word(FIRST_TO_ATTACK):
        play.note(FIRST_TO_ATTACK, position.state.phasing)
    play.push(TurnOver(battle), fight)
    for chapter in chapters(position):
        chapter.attacked(play, attackers, defenders)


def _by_hex(position: Position, units: list[Unit]) -> str:
    """Thirty names would fill a phone's screen. The working has each of them."""
    if len(units) <= MOST_NAMED:
        return ", ".join(map(position.name_at, units))
    return f"{len(units)} units in {', '.join(dict.fromkeys(unit.location for unit in units))}"


def drop_the_hollow(play: Play, battle: Battle) -> bool:
    """11.91 Whether there were any. Their loss may push steps, after which the step in hand runs again."""
    hollow = list(filter(is_hollow, battle.attackers(play.now) + battle.defenders(play.now)))
    for unit in hollow:
        eliminate(play, unit, "11.91", "it has no strength")
    if hollow:
        play.push()
    return bool(hollow)


@dataclass(frozen=True)
class GroundFight(Fight, kind="om.combat-roll"):
    def weighed(self, position: Position) -> Reading:
        return Reckoning(position, self.battle).reading

    def is_over(self, play: Play) -> bool:
        if drop_the_hollow(play, self.battle):
            return True
        reckoning = Reckoning(play.now, self.battle)
        if not reckoning.defenders:
            play.done(self._taking(play, ""))
        elif all(map(is_missile, reckoning.attackers)):
            self._excuse(play)
            call_off(play)
        else:
            return False
        return True

    def follow(self, play: Play, result: str) -> None:
        why = Reckoning(play.now, self.battle).walkover
        if why:
            play.log(f"{why.text}.", why.case)
        play.push(self._taking(play, result))

    def _taking(self, play: Play, result: str) -> TakeResult:
        self._excuse(play)
        return TakeResult(
            result, ids_of(Reckoning(play.now, self.battle).attackers), self.battle.on, self.battle.target
        )

    def _excuse(self, play: Play) -> None:
        for unit in filter(only_defends, self.battle.attackers(play.now)):
            play.log(f"{play.now.name_at(unit)} has no Attack Strength, so it takes no part.", "11.92")

"""12.2, 12.3 Making a nuclear attack, and the risk that it ends the world."""

from dataclasses import dataclass

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.rules.objective_moscow.combat import nuclear
from assistant.rules.objective_moscow.combat.ground import drop_the_hollow
from assistant.rules.objective_moscow.combat.resolution import Fight, call_off
from assistant.rules.objective_moscow.combat.tables import Reading
from assistant.rules.objective_moscow.results.taking import TakeResult
from protocol.prompts import Prompt

ESCALATES = 1


@dataclass(frozen=True)
class NuclearFight(Fight, kind="om.nuclear-roll"):
    def weighed(self, position: Position) -> Reading:
        return nuclear.reading(position, self.battle)

    def is_over(self, play: Play) -> bool:
        if drop_the_hollow(play, self.battle):
            return True
        if not self.battle.defenders(play.now):
            play.done(self._taking(""))
        elif not self.battle.attackers(play.now):
            call_off(play)
        else:
            return False
        return True

    def follow(self, play: Play, result: str) -> None:
        side = play.state.phasing
        spent = (play.now.count(nuclear.SPENT + side) or 0) + int(self.weighed(play.now).attack or 0)
        play.note(nuclear.SPENT + side, spent)
        left = nuclear.stockpile(play.now, side)
        play.log(f"Nuclear Points left to the {play.now.side_name(side)} side: {left}.", "12.5")
        play.push(Armageddon(), self._taking(result))

    def _taking(self, result: str) -> TakeResult:
        return TakeResult(result, self.battle.by, self.battle.on, self.battle.target)


@dataclass(frozen=True)
class Armageddon(Roll, kind="om.armageddon"):
    def describe(self, position: Position) -> Prompt:
        text = f"On a {ESCALATES} the war goes strategic, and the attacker loses the game (12.31)."
        return Prompt("Roll for Armageddon", text, working=position.state.last_combat)

    def rolled(self, play: Play, die: int) -> None:
        if die != ESCALATES:
            play.log("The war does not escalate.", "12.31")
            play.done()
            return
        position, loser = play.now, play.state.phasing
        others = [position.side_name(side) for side in position.all_sides if side != loser]
        winners = f"The {' and '.join(others)} {'side wins' if len(others) == 1 else 'sides share the victory'}"
        words = f"{winners}: the {position.side_name(loser)} side's nuclear attack has brought on Armageddon."
        play.unmark(play.state.units.values(), *position.rules.phase_marks)
        play.change(verdict=words, steps=())
        play.log(words, "12.31")

"""From a declared attack to its result (4.1 B, c and d): defensive fire, turning over, and the die."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Attack
from assistant.engine.state import Step
from assistant.rules.modern_battles.attacks import MOBILE, Combat, fire_breaches, protector_bar
from assistant.rules.modern_battles.differential import rolled, working
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.marks import FOUGHT, air_key
from assistant.rules.modern_battles.obligations import air_left
from assistant.rules.modern_battles.results import apply_result
from assistant.rules.modern_battles.untried import (
    ask_mixes,
    draw,
    own_untried,
    showing_backs,
    turn_over,
    turn_over_forms,
    turn_over_known,
)
from assistant.units import Strength, Unit
from protocol.prompts import Action, Form, Mark, Prompt


def spend_air(play: Play, side: str, points: int) -> None:
    left = play.now.count(air_key(side))
    if points and left is not None:
        play.note(air_key(side), left - points)


@dataclass(frozen=True)
class CombatStep(Step):
    attack: Attack

    def run(self, play: Play) -> None:
        combat = Combat(play.now, self.attack)
        if combat.defenders and (combat.attackers or self.attack.air):
            self.go_on(play, combat)
        else:
            play.log("The attack is off, because one side of it is no longer on the map.")
            play.done()

    def go_on(self, play: Play, combat: Combat) -> None: ...

    def showing(self, position: Position, title: str, text: str) -> Prompt:
        combat = Combat(position, self.attack)
        arrows = [Mark("arrow", (unit.location, combat.defenders[0].location), "bad") for unit in combat.attackers]
        target = Mark("hexes", tuple(unit.location for unit in combat.defenders), "bad")
        return Prompt(title, text, marks=(target, *arrows), working=working(combat))


@dataclass(frozen=True)
class ProtectiveFire(CombatStep, kind="mb.protective-fire"):
    def go_on(self, play: Play, combat: Combat) -> None:
        if combat.by_fire_alone or not (_guns(combat) or _air(combat)):
            play.done(CombatRoll(self.attack))

    def sides(self, position: Position) -> tuple[str, ...]:
        return (Combat(position, self.attack).defending_side,)

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Final protective fire", "The defender may add guns and Ground Support (8.41).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        combat = Combat(position, self.attack)
        filling = Filling(position, draft, "fire", "Final protective fire")
        all_guns = [unit for unit in position.friends(side) if unit.is_gun]
        guns = filling.units("guns", "Guns", _guns(combat), among=all_guns, most=len(all_guns), optional=True)
        air = filling.number("air", "Ground Support", 0, _air(combat), 0) if _air(combat) else 0
        combat = Combat(position, replace(self.attack, fpf=tuple(gun.id for gun in guns), air_fpf=air or 0))
        arrows = [Mark("arrow", (gun.location, combat.defenders[0].location), "good") for gun in guns]
        submit = "Fire" if guns or air else "Hold fire"
        return (filling.form(submit, notes=fire_breaches(combat), marks=arrows, working=working(combat)),)

    def on_fire(self, play: Play, picks: Picked) -> None:
        combat = Combat(play.now, replace(self.attack, fpf=picks.all("guns"), air_fpf=picks.number("air")))
        play.check(fire_breaches(combat))
        air = combat.attack.air_fpf
        firing = [*map(play.now.name_at, combat.protectors), *[f"{air} Ground Support"] * bool(air)]
        play.log(f"Final protective fire: {', '.join(firing) or 'none'}.", "8.43")
        play.mark(combat.protectors, FOUGHT)
        spend_air(play, combat.defending_side, air)
        play.done(CombatRoll(combat.attack))


def _guns(combat: Combat) -> list[Unit]:
    guns = [unit for unit in combat.position.friends(combat.defending_side) if unit.is_gun and unit.strength.fpf]
    return [gun for gun in guns if not protector_bar(combat, gun)]


def _air(combat: Combat) -> int:
    barred = hooks(combat.position).air_fire_bar(combat.position, combat.defenders)
    return 0 if barred else air_left(combat.position, combat.defending_side)


@dataclass(frozen=True)
class TurnOver(CombatStep, kind="mb.turn-over"):
    """11.0 Each side turns over its own untried units, once everything has been committed."""

    follows_the_table = True

    def go_on(self, play: Play, combat: Combat) -> None:
        turn_over_known(play, self._untried(play.now))
        if not self._untried(play.now):
            play.done(CombatRoll(self.attack))

    def sides(self, position: Position) -> tuple[str, ...]:
        return tuple(dict.fromkeys(unit.side for unit in self._untried(position)))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Turn over the untried counters", "Say what is on the back of each (11.0).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        return turn_over_forms(position, own_untried(self._untried(position), side), draft)

    def turning_over(self, position: Position, side: str, backs: Mapping[str, Strength]) -> Action | None:
        return showing_backs(own_untried(self._untried(position), side), backs)

    def on_turn_over(self, play: Play, picks: Picked) -> None:
        turn_over(play, own_untried(self._untried(play.now), play.side), picks)

    def on_draw(self, play: Play, picks: Picked) -> None:
        untried = self._untried(play.now)
        ask_mixes(play, untried)  # both sides' at once: the other player has no cardboard either
        draw(play, own_untried(untried, play.side))

    def _untried(self, position: Position) -> list[Unit]:
        return [unit for unit in position.on_map(self.attack.by + self.attack.on) if unit.is_untried]


@dataclass(frozen=True)
class GiveShift(CombatStep, kind="mb.give-shift"):
    """In place of the questions about terrain, where the players skipped them."""

    def go_on(self, play: Play, combat: Combat) -> None:
        if _has_untried(combat) or working(combat).column is not None:  # after a correction
            play.done(CombatRoll(self.attack))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Give the terrain shift", "Count the defender's one best terrain (7.43).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "shift", "Terrain shift")
        filling.choose("columns", "Columns to the left", "012345")
        return (filling.form(),)

    def on_shift(self, play: Play, picks: Picked) -> None:
        play.log(f"The players gave the terrain shift by hand: {picks.one('columns')}.", "7.42")
        play.done(CombatRoll(replace(self.attack, shift=picks.number("columns"))))


@dataclass(frozen=True)
class CombatRoll(CombatStep, Roll, kind="mb.combat-roll"):
    def go_on(self, play: Play, combat: Combat) -> None:
        by_fire = replace(self.attack, table=MOBILE, fpf=(), air_fpf=0)
        if combat.by_fire_alone and self.attack != by_fire:
            play.log("Only artillery and Ground Support are left in the attack, so it uses the Mobile table.", "8.15")
            play.done(CombatRoll(by_fire))
        elif _has_untried(combat):
            play.done(TurnOver(self.attack))
        elif working(combat).column is None:
            play.done(GiveShift(self.attack))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Roll for the attack", "")

    def rolled(self, play: Play, die: int) -> None:
        combat = Combat(play.now, self.attack)
        result, shown = rolled(combat, die)
        column = f"{shown.table} table, column {shown.heading}"
        play.log(f"{shown.attack} against {shown.defense}, {column}, die {die}. {shown.result}.", "7.65")
        play.change(last_combat=shown)
        play.done()
        apply_result(play, combat, result)


def _has_untried(combat: Combat) -> bool:
    return any(unit.is_untried for unit in combat.attackers + combat.defenders)

"""From a declared attack to its result (4.1 B, c and d): defensive fire, turning over, and the die."""

from dataclasses import dataclass, replace
from functools import partial

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.roll import Roll
from assistant.engine.rules import Attack
from assistant.engine.state import Step
from assistant.rules.common.combat import MOBILE, arrows
from assistant.rules.common.differential import outcome_words
from assistant.rules.common.marks import FOUGHT
from assistant.rules.common.odds import with_odds
from assistant.rules.common.untried import TurningOver, turn_over_known
from assistant.rules.modern_battles.air import air_left, spend_air
from assistant.rules.modern_battles.attack_form import gun_hints
from assistant.rules.modern_battles.attacks import fire_breaches, must_be_mobile, protector_bar
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.differential import Reckoning, deciding_rulings, working
from assistant.rules.modern_battles.hooks import hooks
from assistant.rules.modern_battles.rulings import FIRE_ONCE
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Mark, Prompt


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
        marks = (Mark("hexes", tuple(combat.hexes), "bad"), *arrows(combat.attackers, combat, "bad"))
        return Prompt(title, text, marks=marks, working=with_odds(Reckoning(combat), [self.attack.table]))


@dataclass(frozen=True)
class ProtectiveFire(CombatStep, kind="mb.protective-fire"):
    answered: tuple[str, ...] = ()
    """The defending sides that have had their say."""

    def go_on(self, play: Play, combat: Combat) -> None:
        if combat.by_guns_alone or not self.sides(play.now):
            play.done(CombatRoll(self.attack))

    def sides(self, position: Position) -> tuple[str, ...]:
        combat = Combat(position, self.attack)
        waiting = [side for side in combat.defending_sides if side not in self.answered]
        return tuple(side for side in waiting if _guns(combat, side) or _air(combat, side))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Final protective fire", "The defender may add to the defense (8.41).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        combat = Combat(position, self.attack)
        filling = Filling(position, draft, "fire", "Final protective fire")
        all_guns = [unit for unit in position.friends(side) if unit.is_gun]
        able = _guns(combat, side)
        guns = filling.units("guns", "Guns", able, among=all_guns, most=len(all_guns), optional=True)
        air = filling.number("air", "Ground Support", 0, most, 0) if (most := _air(combat, side)) else 0
        own = combat.but(fpf=tuple(gun.id for gun in guns), air_fpf=air or 0)
        form = filling.form(
            "Fire" if guns or air else "Hold fire",
            notes=fire_breaches(own),
            marks=arrows(guns, combat, "good"),
            working=with_odds(Reckoning(self._joined(own)), [self.attack.table]),
            hints=gun_hints(position, side, combat.defenders, partial(protector_bar, combat)),
        )
        volley = Form("fire-all", "All guns fire" if len(able) > 1 else "The gun fires")
        return (form, volley) if able else (form,)

    def on_fire_all(self, play: Play, picks: Picked) -> None:
        self.on_fire(play, Picked({"guns": ids_of(_guns(Combat(play.now, self.attack), play.side))}))

    def on_fire(self, play: Play, picks: Picked) -> None:
        own = Combat(play.now, replace(self.attack, fpf=picks.all("guns"), air_fpf=picks.number("air")))
        air = own.attack.air_fpf
        play.check(fire_breaches(own))
        play.require(hooks(play.now).attack_needs(own) if air else ())
        firing = [*map(play.now.name_at, own.protectors), *[f"{air} Ground Support"] * bool(air)]
        play.log(f"Final protective fire: {', '.join(firing) or 'none'}.", "8.43")
        if any(FOUGHT in gun.marks for gun in own.protectors) and not play.now.is_on(FIRE_ONCE):
            play.cite(play.now.citing(FIRE_ONCE))
        play.mark(own.protectors, FOUGHT)
        spend_air(play, play.side, air)
        play.done(ProtectiveFire(self._joined(own).attack, (*self.answered, play.side)))

    def _joined(self, own: Combat) -> Combat:
        return own.but(fpf=self.attack.fpf + own.attack.fpf, air_fpf=self.attack.air_fpf + own.attack.air_fpf)


def _guns(combat: Combat, side: str) -> list[Unit]:
    position = combat.position
    guns = [unit for unit in position.friends(side) if unit.is_gun and hooks(position).strength(position, unit)[0].fpf]
    return [gun for gun in guns if not protector_bar(combat, gun)]


def _air(combat: Combat, side: str) -> int:
    own = [unit for unit in combat.defenders if unit.side == side]
    return 0 if hooks(combat.position).air_fire_bar(combat.position, own) else air_left(combat.position, side)


@dataclass(frozen=True)
class TurnOver(CombatStep, TurningOver, kind="mb.turn-over"):
    """11.0 Each side turns over its own untried units, once everything has been committed."""

    def go_on(self, play: Play, combat: Combat) -> None:
        turn_over_known(play, self.untried(play.now))
        if not self.untried(play.now):
            play.done(CombatRoll(self.attack))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Turn over the untried counters", "Say what is on the back of each (11.0).")

    def untried(self, position: Position) -> list[Unit]:
        return [unit for unit in position.on_map(self.attack.by + self.attack.on) if unit.is_untried]


@dataclass(frozen=True)
class GiveShift(CombatStep, kind="mb.give-shift"):
    """In place of the questions about terrain, where the players skipped them."""

    def go_on(self, play: Play, combat: Combat) -> None:
        if _has_untried(combat) or working(combat).column is not None:  # after a correction
            play.done(CombatRoll(self.attack))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Give the terrain shift", "Count every column that terrain is worth here (7.42).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "shift", "Terrain shift")
        filling.choose("columns", "Columns to the left", "0123456")
        return (filling.form(),)

    def on_shift(self, play: Play, picks: Picked) -> None:
        play.log(f"The players gave the terrain shift by hand: {picks.one('columns')}.", "7.42")
        play.done(CombatRoll(replace(self.attack, shift=picks.number("columns"))))


@dataclass(frozen=True)
class CombatRoll(CombatStep, Roll, kind="mb.combat-roll"):
    def go_on(self, play: Play, combat: Combat) -> None:
        by_fire = replace(self.attack, table=MOBILE, fpf=(), air_fpf=0)
        if must_be_mobile(combat) and self.attack != by_fire:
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
        # The owner may have taken a fact back since the attack began.
        if working(combat).column is None and not play.require(Reckoning(combat).shift.needs):
            play.done(GiveShift(self.attack))
            return
        result, shown = Reckoning(combat).rolled(die)
        play.log(outcome_words(shown), "7.65")
        play.cite(*deciding_rulings(combat))
        play.change(last_combat=shown)
        play.done()
        hooks(play.now).carry_out(play, combat, result, die)


def _has_untried(combat: Combat) -> bool:
    return any(unit.is_untried for unit in combat.attackers + combat.defenders)

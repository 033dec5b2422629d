"""From a declared attack to the die (9.2): the screen's table, defensive fire, and turning over."""

from dataclasses import dataclass, replace
from functools import partial

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.rules.cold_war_battles.air import air_words
from assistant.rules.cold_war_battles.attack_form import commit, gun_hints, pick_air, pick_shares, shares_of
from assistant.rules.cold_war_battles.attacks import fire_breaches, open_tables, protector_bar, shellable
from assistant.rules.cold_war_battles.combat import Air, Combat, reaches
from assistant.rules.cold_war_battles.differential import Reckoning, fired_key
from assistant.rules.cold_war_battles.fire_control import aim_of, air_for, commit_air, supporting_kinds
from assistant.rules.cold_war_battles.hooks import hooks
from assistant.rules.cold_war_battles.recon import scouted_hints
from assistant.rules.cold_war_battles.resolution import CombatRoll, CombatStep
from assistant.rules.cold_war_battles.retreat import pursuit
from assistant.rules.cold_war_battles.upkeep import eliminate
from assistant.rules.common.combat import arrows
from assistant.rules.common.marks import FOUGHT
from assistant.rules.common.odds import with_odds
from assistant.rules.common.untried import TurningOver, turn_over_known
from assistant.units import Unit, ids_of
from protocol.prompts import Action, Form, Prompt


@dataclass(frozen=True)
class DefendersStep(CombatStep):
    def sides(self, position: Position) -> tuple[str, ...]:
        return (Combat(position, self.attack).defending_side,)


@dataclass(frozen=True)
class PickTable(DefendersStep, kind="cwb.screen"):
    """21.1 An attack comes with no table only if a screen is to pick it."""

    def go_on(self, play: Play, combat: Combat) -> None:
        if self.attack.table or len(open_tables(combat)) == 1:
            self._fight_on(play, self.attack.table or open_tables(combat)[0])

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "The screen picks the table", "Cavalry and irregulars choose their fight (21.1).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        filling = Filling(position, draft, "table", "Table")
        filling.choose("table", "Defend on the table", open_tables(Combat(position, self.attack)))
        return (filling.form(),)

    def on_table(self, play: Play, picks: Picked) -> None:
        play.log(f"The screen picks the {picks.one('table').capitalize()} table.", "21.1")
        self._fight_on(play, picks.one("table"))

    def _fight_on(self, play: Play, table: str) -> None:
        play.done(ProtectiveFire(replace(self.attack, table=table), self.is_bombardment))


@dataclass(frozen=True)
class ProtectiveFire(DefendersStep, kind="cwb.protective-fire"):
    def go_on(self, play: Play, combat: Combat) -> None:
        side = combat.defending_side
        has_air = any(air_for(play.now, side, kind, combat.hexes) for kind in _air_kinds(combat))
        if combat.is_bombardment or not (has_air or _guns(combat)):
            self._close(play, combat)

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Final protective fire", "The defender may add to the defense (10.13).")

    def forms(self, position: Position, side: str, draft: Action) -> tuple[Form, ...]:
        combat, filling = Combat(position, self.attack), Filling(position, draft, "fire", "Final protective fire")
        every, able = list(filter(hooks(position).is_artillery, position.friends(side))), _guns(combat)
        aimed = [gun for gun in able if aim_of(position, gun)]
        guns = filling.units("guns", "Guns", able, among=every, proposed=aimed, most=len(every), optional=True)
        shares = pick_shares(filling, guns, "fpf")
        combat = _with_fire(combat, guns, pick_air(filling, side, _air_kinds(combat), combat.hexes), shares)
        hints = *gun_hints(position, side, partial(protector_bar, combat)), *scouted_hints(position, combat.attackers)
        form = filling.form(
            "Fire" if guns or combat.attack.cover else "Hold fire",
            notes=fire_breaches(combat),
            marks=arrows(guns, combat, "good"),
            working=with_odds(Reckoning(combat), [self.attack.table]),
            hints=hints,
        )
        return (form,)

    def on_fire(self, play: Play, picks: Picked) -> None:
        guns, air = play.now.on_map(picks.all("guns")), {kind: picks.number(kind) for kind in Air}
        combat = _with_fire(Combat(play.now, self.attack), guns, air, shares_of(picks, "guns"))
        play.check(fire_breaches(combat))
        firing = filter(None, [*map(play.now.name_at, guns), air_words(combat.attack.cover)])
        play.log(f"Final protective fire: {', '.join(firing) or 'none'}.", "10.13")
        commit(play, guns, combat.attack.shares)
        commit_air(play, play.side, combat.attack.cover, combat.hexes)
        self._close(play, combat)

    def _close(self, play: Play, combat: Combat) -> None:
        play.done(TurnOver(combat.attack, self.is_bombardment))


def _guns(combat: Combat) -> list[Unit]:
    guns = filter(hooks(combat.position).is_artillery, combat.position.friends(combat.defending_side))
    return [gun for gun in guns if (gun.is_untried or gun.strength.fpf) and not protector_bar(combat, gun)]


def _air_kinds(combat: Combat) -> list[Air]:
    is_barred = hooks(combat.position).air_support_bar(combat.position, combat.defenders)
    return [] if is_barred else supporting_kinds(combat.position, combat.defending_side)


def _with_fire(combat: Combat, guns: list[Unit], air: dict[Air, int], shares: dict[str, int]) -> Combat:
    points = {"air_fpf": air.get(Air.TAC, 0), "gunships_fpf": air.get(Air.GUNSHIP, 0)}
    return combat.but(fpf=ids_of(guns), shares=combat.attack.shares | shares, **points)


def _falls_short(combat: Combat) -> bool:
    is_reached = any(reaches(combat.position, gun, combat.defenders) for gun in combat.firing)
    return combat.is_bombardment and not (is_reached or combat.attack.strikes)


@dataclass(frozen=True)
class TurnOver(CombatStep, TurningOver, kind="cwb.turn-over"):
    """14.2 Each side turns over its own untried units, once everything has been committed."""

    def go_on(self, play: Play, combat: Combat) -> None:
        turn_over_known(play, self.untried(play.now))
        if self.untried(play.now):
            return
        units, defenders = self._engaged(play.now), combat.defenders
        play.mark([gun for gun in units if gun.id in self.attack.shares and self._is_spent(play.now, gun)], FOUGHT)
        shown = Combat(play.now, self.attack)
        eliminate(play, [unit for unit in units if not unit.strength.defense], "14.4", "it has no defense")
        if _falls_short(shown):
            play.log("No gun turns out to be in range, so there is no bombardment.", "10.8")
            play.done()
        elif play.now.on_map(self.attack.on):
            play.done(CombatRoll(self.attack, self.is_bombardment), *hooks(play.now).after_attack(shown))
        else:
            victors = Combat(play.now, self.attack).in_contact * (not self.is_bombardment)
            play.done(pursuit(play.now, victors, defenders), *hooks(play.now).after_attack(shown))

    def describe(self, position: Position) -> Prompt:
        return self.showing(position, "Turn over the untried counters", "Say what is on the back of each (14.2).")

    def untried(self, position: Position) -> list[Unit]:
        return [unit for unit in self._engaged(position) if unit.is_untried]

    def _engaged(self, position: Position) -> list[Unit]:
        combat = Combat(position, self.attack)
        defenders = shellable(position, combat.defenders) if self.is_bombardment else combat.defenders
        return combat.attackers + defenders + combat.protectors

    def _is_spent(self, position: Position, gun: Unit) -> bool:
        whole = gun.strength.fpf if gun.id in self.attack.fpf else gun.strength.attack
        return (position.count(fired_key(gun)) or 0) >= whole

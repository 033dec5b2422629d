"""The standard rules, put together. A game extends this class through its `Hooks`."""

from dataclasses import replace

from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED, Attack, Judgement, Retreats
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.errors import BadInput, Illegal
from assistant.facts import MissingFacts, Need
from assistant.hexes import Hex
from assistant.rules.modern_battles import marks, record, zones
from assistant.rules.modern_battles.attacks import ACTIVE, MOBILE, Combat, attack_breaches, fire_breaches
from assistant.rules.modern_battles.differential import rolled, working
from assistant.rules.modern_battles.hooks import Hooks
from assistant.rules.modern_battles.movement import reach
from assistant.rules.modern_battles.obligations import stranding
from assistant.rules.modern_battles.retreat_routes import chains, friends_of, retreat_routes, route_needs
from assistant.rules.modern_battles.sequence import COMBAT, MOVEMENT, BeginPhase, phase_steps
from assistant.rules.modern_battles.set_up import set_up_steps
from assistant.rules.modern_battles.terrain_shift import terrain_shift
from assistant.units import Unit
from protocol.views import Section


class ModernBattles(Hooks):
    phases = (MOVEMENT, COMBAT)
    badges = (marks.MOVED, marks.FOUGHT, marks.ATTACKED, marks.DISPLACED, marks.SHAKEN, UNSUPPLIED)

    def steps_from(self, position: Position) -> tuple[Step, ...]:
        if position.state.phase != SET_UP_PHASE:
            return phase_steps(position)
        return *self.before_set_up(), *set_up_steps(self.scenario), BeginPhase(1, position.all_sides[0], MOVEMENT)

    def record(self, position: Position) -> tuple[Section, ...]:
        return record.record(position)

    def whereabouts(self, position: Position, unit: Unit) -> str:
        return record.whereabouts(position, unit)

    def ledgers(self) -> dict[str, str]:
        sides, forces = self.scenario.sides, self.scenario.forces
        ledgers = {marks.air_key(side.id): f"{side.name} Ground Support left" for side in sides}
        for side in sides:
            if self.active_turns(side.id):
                ledgers[marks.active_since_key(side.id)] = f"{side.name} first turn on the Active table"
        return ledgers | {marks.arrival_key(force.id): f"{force.name} arrives" for force in forces if force.variable}

    def moves(self, position: Position, unit: Unit) -> dict[Hex, int]:
        within = reach(position, unit)
        _insist(within.needs())
        return within.ends

    def zone(self, position: Position, unit: Unit) -> frozenset[Hex]:
        return zones.zone(position, unit)

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        combat = Combat(position, attack)
        if breaches := attack_breaches(combat) + fire_breaches(combat):
            raise Illegal(breaches)
        combat = Combat(position, replace(attack, table=self._table(combat)))
        if untried := [unit for unit in combat.attackers + combat.defenders if unit.is_untried]:
            _insist([Need(f"strength/{unit.id}", f"What is on the back of {unit.id}?", "mix") for unit in untried])
        result, shown = "", working(combat)
        if shown.column is None:
            _insist(list(terrain_shift(combat).needs))
        if die:
            result, shown = rolled(combat, die)
        return Judgement(combat.attack.table, shown, result, tuple(stranding(position, attack)))

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        found = retreat_routes(position, unit, length)
        if found.fatal:
            return Retreats((), displaces=False)
        needs = {route: self._retreat_needs(position, unit, route) for route in found.routes}
        ends = {route[-1] for route in found.routes if not needs[route]}
        _insist([need for route in found.routes if route[-1] not in ends for need in needs[route]])
        return Retreats(tuple(sorted(ends)), found.displaces)

    def _retreat_needs(self, position: Position, unit: Unit, route: tuple[Hex, ...]) -> list[Need]:
        needs, friends = route_needs(position, unit, route), friends_of(position, unit)
        for index, label in enumerate(route[1:]):
            ways = chains(position, friends, label, [route[index]]) if label in friends else []
            doubts = [route_needs(position, friends[label], way[:2]) for way in ways]
            needs += doubts[0] if doubts and all(doubts) else []
        return needs

    def _table(self, combat: Combat) -> str:
        table = combat.attack.table
        if table and table not in (ACTIVE, MOBILE):
            raise BadInput(f"--table: unknown table {table!r}; expected {ACTIVE}, {MOBILE}")
        if not table and not combat.by_fire_alone:
            raise BadInput(f"--table: the attacker has a choice here; say {ACTIVE} or {MOBILE}")
        return table or MOBILE


def _insist(needs: list[Need]) -> None:
    if needs:
        raise MissingFacts(needs)

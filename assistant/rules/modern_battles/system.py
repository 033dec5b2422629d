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
from assistant.rules.modern_battles.retreat_routes import retreat_routes, route_needs
from assistant.rules.modern_battles.sequence import COMBAT, MOVEMENT, BeginPhase, phase_steps
from assistant.rules.modern_battles.set_up import set_up_steps
from assistant.rules.modern_battles.table_choice import forced_table
from assistant.rules.modern_battles.terrain_shift import terrain_shift
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Section


class ModernBattles(Hooks):
    phases = (MOVEMENT, COMBAT)
    phase_marks = marks.FOR_THE_PHASE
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
        combat = Combat(position, replace(attack, table=_table(combat)))
        if untried := [unit for unit in combat.attackers + combat.defenders if unit.is_untried]:
            _insist([Need(f"strength/{unit.id}", f"What is on the back of {unit.id}?", "mix") for unit in untried])
        result, shown = "", working(combat)
        if shown.column is None:
            _insist(list(terrain_shift(combat).needs))
        if die:
            result, shown = rolled(combat, die)
        warnings = stranding(_with_air(position, attack.air), attack)
        return Judgement(combat.attack.table, shown, result, tuple(warnings))

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        found = retreat_routes(position, unit, length)
        if found.fatal:
            return Retreats((), displaces=False)
        needs = {route: route_needs(position, unit, route) for route in found.routes}
        ends = {route[-1] for route in found.routes if not needs[route]}
        _insist([need for route in found.routes if route[-1] not in ends for need in needs[route]])
        return Retreats(tuple(sorted(ends)), found.displaces)


def _table(combat: Combat) -> str:
    named = combat.attack.table
    if named not in ("", ACTIVE, MOBILE):
        raise BadInput(f"--table: unknown table {named!r}; expected {ACTIVE}, {MOBILE}")
    forced = MOBILE if combat.by_fire_alone else forced_table(combat.position)
    if not named and not forced:
        raise BadInput(f"--table: the attacker has a choice here; say {ACTIVE} or {MOBILE}")
    if named and forced and named != forced:
        raise Illegal([Note("7.64", f"In this turn the attacker must use the {forced.capitalize()} table.")])
    return named or forced


def _with_air(position: Position, points: int) -> Position:
    """A position that keeps no count of Ground Support has only the points that the question names."""
    ledger = {marks.air_key(position.state.phasing): points, **position.state.ledger}
    return replace(position, state=replace(position.state, ledger=ledger))


def _insist(needs: list[Need]) -> None:
    if needs:
        raise MissingFacts(needs)

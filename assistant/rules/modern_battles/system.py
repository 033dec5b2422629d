"""The standard rules, put together. A game extends this class through its `Hooks`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.engine.muster import Muster
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED, Attack, Judgement, Ledger, Retreats
from assistant.engine.state import INTERPHASE, Step
from assistant.errors import BadInput, Illegal
from assistant.facts import Need, insist
from assistant.hexes import EDGES, Hex
from assistant.maybe import Maybe
from assistant.rules.common.combat import MOBILE
from assistant.rules.common.costs import Cost
from assistant.rules.common.hooks import Cases, Way
from assistant.rules.common.marks import ATTACKED, COMBAT, FOUGHT, MOVED, MOVEMENT, arrival_key
from assistant.rules.common.odds import with_odds
from assistant.rules.common.reach import Searches
from assistant.rules.modern_battles import bridges, marks, zones
from assistant.rules.modern_battles.attacks import attack_breaches, fire_breaches
from assistant.rules.modern_battles.combat import ACTIVE, Combat
from assistant.rules.modern_battles.differential import RESULTS, Reckoning, deciding_rulings
from assistant.rules.modern_battles.going import going
from assistant.rules.modern_battles.hooks import Hooks
from assistant.rules.modern_battles.obligations import obligations
from assistant.rules.modern_battles.reach import reach
from assistant.rules.modern_battles.reinforcements import entry_costs, entry_hexes
from assistant.rules.modern_battles.results import apply_result, loss_value
from assistant.rules.modern_battles.retreat_routes import is_open, retreat_routes
from assistant.rules.modern_battles.rulings import STANDARD_RULINGS
from assistant.rules.modern_battles.sequence import phase_steps
from assistant.rules.modern_battles.special import check_special
from assistant.rules.modern_battles.stacking import has_room
from assistant.rules.modern_battles.tables import open_tables
from assistant.rules.modern_battles.to_do import left_to_do, side_ledgers
from assistant.setting import Changes
from assistant.switches import Switch
from assistant.units import EXITED, Unit
from protocol.prompts import Note
from protocol.views import Entry


class ModernBattles(Hooks):
    phases = (MOVEMENT, COMBAT, INTERPHASE)
    phase_marks = marks.FOR_THE_PHASE
    phase_ledgers = marks.LEDGERS_FOR_THE_PHASE
    badges: tuple[str, ...] = (MOVED, FOUGHT, ATTACKED, marks.DISPLACED, marks.SHAKEN, UNSUPPLIED)
    switches: tuple[Switch, ...] = STANDARD_RULINGS
    cases = Cases(
        sequence="4.1",
        verdict="4.0",
        untried="11.0",
        differential="7.0",
        terrain="7.42",
        results="7.65",
        must_defend="7.11",
        must_attack="7.12",
        advance="7.91",
        advance_path="7.95",
    )
    results = RESULTS
    special_keys: tuple[str, ...] = ("air", "active_turns", "blown_bridges", "coaching")

    def check_special(self) -> None:
        check_special(self.game, self.scenario, self.special_keys)

    def musters(self, position: Position, turn: int) -> Iterable[Step]:
        return () if position.state.turn else map(Muster, position.scenario.set_up)

    def phase_steps(self, position: Position) -> Iterable[Step]:
        return phase_steps(position)

    def phase_begins(self, play: Play) -> None:
        if play.state.phase == COMBAT:
            play.unmark(play.now.friends(play.state.phasing), marks.SHAKEN)

    def to_do(self, position: Position) -> Iterable[Entry]:
        return left_to_do(position)

    def system_ledgers(self, position: Position) -> Iterable[Entry]:
        return [entry for side in position.all_sides for entry in side_ledgers(position, side)]

    def has_room(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return has_room(position, unit, label)

    def may_advance(self, position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
        return going(position, unit, Way.ADVANCE).may(start, end)

    def loss_value(self, position: Position, unit: Unit) -> int:
        return loss_value(position, unit)

    def searches(self, position: Position, unit: Unit) -> Searches:
        return reach(position, unit)

    def controlled(self, position: Position, unit: Unit) -> Mapping[Hex, Maybe]:
        return zones.zone(position, unit)

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        return entry_costs(position, unit, entry_hexes(position, unit))

    def carry_out(self, play: Play, combat: Combat, result: str, die: int) -> None:
        apply_result(play, combat, result)

    def map_changes(self, position: Position) -> Changes:
        return bridges.without_bridges(bridges.blown(position))

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        ledgers = {marks.air_key(side.id): Ledger(f"{side.name} Ground Support left") for side in self.scenario.sides}
        for side in self.scenario.sides:
            if self.active_turns(position, side.id):
                ledgers[marks.active_since_key(side.id)] = Ledger(f"{side.name} first turn on the Active table")
        for force in self.scenario.forces:
            if force.variable or force.when:
                ledgers[arrival_key(force.id)] = Ledger(f"{force.name} arrives")
        edges = {edge: self.game.edge_name(edge) for edge in EDGES}
        for unit in position.units_in(EXITED):
            ledgers[marks.exit_key(unit.id)] = Ledger(f"Where {position.name(unit)} left the map", edges)
        return ledgers

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        combat = Combat(position, attack)
        if breaches := attack_breaches(combat) + fire_breaches(combat):
            raise Illegal(breaches)
        combat = combat.but(table=_table(combat))
        untried = [unit for unit in combat.attackers + combat.defenders if unit.is_untried]
        insist(Need(f"strength/{unit.id}", f"What is on the back of {unit.id}?", "mix") for unit in untried)
        reckoning = Reckoning(combat)
        insist([*(reckoning.shift.needs if reckoning.working.column is None else ()), *self.attack_needs(combat)])
        result, shown = (
            reckoning.rolled(die) if die else ("", with_odds(Reckoning(combat), [combat.attack.table], True))
        )
        shown = replace(shown, reasons=(*shown.reasons, *deciding_rulings(combat)))
        return Judgement(
            combat.attack.table, shown, result, tuple(obligations(_with_air(position, attack.air)).stranding(attack))
        )

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        found = retreat_routes(position, unit, length)
        if found.fatal:
            return Retreats((), displaces=False)
        routes = {route: is_open(position, unit, route) for route in found.routes}
        ends = {route[-1] for route in routes if routes[route].surely}
        insist(need for route in routes if route[-1] not in ends for need in routes[route].needs)
        return Retreats(tuple(sorted(ends)), found.displaces)


def _table(combat: Combat) -> str:
    named, tables = combat.attack.table, open_tables(combat)
    if named not in ("", ACTIVE, MOBILE):
        raise BadInput(f"--table: unknown table {named!r}; expected {ACTIVE}, {MOBILE}")
    if not named and len(tables) > 1:
        raise BadInput(f"--table: the attacker has a choice here; say {ACTIVE} or {MOBILE}")
    if named and named not in tables:
        raise Illegal([Note("7.64", f"In this turn the attacker must use the {tables[0].capitalize()} table.")])
    return named or tables[0]


def _with_air(position: Position, points: int) -> Position:
    """A position that keeps no count of Ground Support has only the points that the question names."""
    ledger = {marks.air_key(position.state.phasing): points, **position.state.ledger}
    return replace(position, state=replace(position.state, ledger=ledger))

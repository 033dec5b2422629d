"""The standard rules, put together. A game extends this class through its `Hooks`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED, Attack, Judgement, Ledger, Retreats
from assistant.engine.state import INTERPHASE, SET_UP_PHASE, Step
from assistant.errors import BadInput, Illegal
from assistant.facts import MissingFacts, Need
from assistant.hexes import EDGES, Hex
from assistant.rules.modern_battles import bridges, marks, record, zones
from assistant.rules.modern_battles.attacks import attack_breaches, fire_breaches
from assistant.rules.modern_battles.combat import ACTIVE, MOBILE, Combat
from assistant.rules.modern_battles.costs import Cost
from assistant.rules.modern_battles.differential import Reckoning, deciding_rulings, rolled
from assistant.rules.modern_battles.hooks import Hooks
from assistant.rules.modern_battles.obligations import stranding
from assistant.rules.modern_battles.odds import with_odds
from assistant.rules.modern_battles.quick_combat import BeginQuickPhase, QuickCombat
from assistant.rules.modern_battles.reach import reach
from assistant.rules.modern_battles.reinforcements import arrival_turn, entry_costs, entry_hexes, is_scheduled
from assistant.rules.modern_battles.results import apply_result
from assistant.rules.modern_battles.retreat_routes import is_open, retreat_routes
from assistant.rules.modern_battles.rulings import STANDARD_RULINGS
from assistant.rules.modern_battles.scoring import WOULD_WIN, Verdict, side_scores, verdict
from assistant.rules.modern_battles.sequence import BeginPhase, EndPhase, phase_steps
from assistant.rules.modern_battles.set_up import preparations, set_up_steps
from assistant.rules.modern_battles.special import check_special
from assistant.rules.modern_battles.tables import open_tables
from assistant.setting import Changes
from assistant.switches import Switch
from assistant.units import EXITED, Unit
from protocol.prompts import Mark, Note
from protocol.views import Score, Section


class ModernBattles(Hooks):
    phases = (marks.MOVEMENT, marks.COMBAT, INTERPHASE)
    phase_marks = marks.FOR_THE_PHASE
    phase_ledgers = marks.LEDGERS_FOR_THE_PHASE
    badges: tuple[str, ...] = (marks.MOVED, marks.FOUGHT, marks.ATTACKED, marks.DISPLACED, marks.SHAKEN, UNSUPPLIED)
    switches: tuple[Switch, ...] = STANDARD_RULINGS
    special_keys: tuple[str, ...] = ("air", "active_turns", "blown_bridges", "coaching")

    def check_special(self) -> None:
        check_special(self.game, self.scenario, self.special_keys)

    def steps_from(self, position: Position) -> tuple[Step, ...]:
        if position.state.is_quick:
            return (QuickCombat(),)
        return (
            (*set_up_steps(position), EndPhase()) if position.state.phase == SET_UP_PHASE else (*phase_steps(position),)
        )

    def steps_to(self, position: Position, turn: int, side: str, phase: str) -> tuple[Step, ...]:
        if position.state.is_quick:
            return (BeginQuickPhase(turn, side, phase),)
        return *(preparations(position) if not position.state.turn else ()), BeginPhase(turn, side, phase)

    def steps_to_the_verdict(self) -> tuple[Step, ...]:
        return (Verdict(),)

    def arrival_turns(self, position: Position) -> tuple[int, ...]:
        return tuple(
            sorted(
                {turn for force in record.awaited(position) if (turn := arrival_turn(position, force) or force.turn)}
            )
        )

    def objectives(self, position: Position) -> Iterable[Mark]:
        return ()

    def likely_reach(self, position: Position, unit: Unit) -> Iterable[Hex]:
        return reach(position, replace(unit, marks=unit.marks - {marks.MOVED})).ends

    def likely_zone(self, position: Position, unit: Unit) -> Iterable[Hex]:
        return zones.zone(position, unit)

    def is_due(self, position: Position, unit: Unit) -> bool:
        return is_scheduled(position, unit) and not self.is_called_off(position, unit.force)

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        return entry_costs(position, unit, entry_hexes(position, unit))

    def carry_out(self, play: Play, combat: Combat, result: str, die: int) -> None:
        apply_result(play, combat, result)

    def map_changes(self, position: Position) -> Changes:
        return bridges.without_bridges(bridges.blown(position))

    def score(self, position: Position) -> Score:
        unknown = "The score turns on places that nobody has entered. They can be entered from the menu."
        state = position.state
        words, measure = (
            state.verdict or verdict(position, WOULD_WIN) or unknown,
            "points" if state.is_quick else self.measure,
        )
        return Score(side_scores(position), words, bool(state.verdict), measure, state.standings)

    def record(self, position: Position) -> tuple[Section, ...]:
        return record.record(position)

    def whereabouts(self, position: Position, unit: Unit) -> str:
        return record.whereabouts(position, unit)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        ledgers = {marks.air_key(side.id): Ledger(f"{side.name} Ground Support left") for side in self.scenario.sides}
        for side in self.scenario.sides:
            if self.active_turns(position, side.id):
                ledgers[marks.active_since_key(side.id)] = Ledger(f"{side.name} first turn on the Active table")
        for force in self.scenario.forces:
            if force.variable or force.when:
                ledgers[marks.arrival_key(force.id)] = Ledger(f"{force.name} arrives")
        edges = {edge: self.game.edge_name(edge) for edge in EDGES}
        for unit in position.units_in(EXITED):
            ledgers[marks.exit_key(unit.id)] = Ledger(f"Where {position.name(unit)} left the map", edges)
        return ledgers

    def moves(self, position: Position, unit: Unit) -> dict[Hex, int]:
        if self.mover_bar(position, unit):
            return {}
        within = reach(position, unit)
        _insist(within.needs())
        return within.ends

    def zone(self, position: Position, unit: Unit) -> frozenset[Hex]:
        around = zones.zone(position, unit)
        _insist(need for controlled in around.values() for need in controlled.needs)
        return frozenset(around)

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        combat = Combat(position, attack)
        if breaches := attack_breaches(combat) + fire_breaches(combat):
            raise Illegal(breaches)
        combat = combat.but(table=_table(combat))
        untried = [unit for unit in combat.attackers + combat.defenders if unit.is_untried]
        _insist(Need(f"strength/{unit.id}", f"What is on the back of {unit.id}?", "mix") for unit in untried)
        reckoning = Reckoning(combat)
        _insist([*(reckoning.shift.needs if reckoning.working.column is None else ()), *self.attack_needs(combat)])
        result, shown = rolled(combat, die) if die else ("", with_odds(combat, [combat.attack.table], True))
        shown = replace(shown, reasons=(*shown.reasons, *deciding_rulings(combat)))
        return Judgement(combat.attack.table, shown, result, tuple(stranding(_with_air(position, attack.air), attack)))

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        found = retreat_routes(position, unit, length)
        if found.fatal:
            return Retreats((), displaces=False)
        routes = {route: is_open(position, unit, route) for route in found.routes}
        ends = {route[-1] for route in routes if routes[route].surely}
        _insist(need for route in routes if route[-1] not in ends for need in routes[route].needs)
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


def _insist(needs: Iterable[Need]) -> None:
    if needs := list(needs):
        raise MissingFacts(needs)

"""The standard rules, put together. A game extends this class through its `Hooks`."""

from collections.abc import Iterable, Mapping

from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import SUPPRESSED, Attack, Judgement, Ledger, Retreats
from assistant.engine.state import INTERPHASE, Step
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.cold_war_battles import marks, questions, quick, record, upkeep, victory, zones
from assistant.rules.cold_war_battles.air import air_key
from assistant.rules.cold_war_battles.air_mobility import Airlift
from assistant.rules.cold_war_battles.differential import RESULTS
from assistant.rules.cold_war_battles.going import may_step
from assistant.rules.cold_war_battles.hooks import Hooks
from assistant.rules.cold_war_battles.paratroops import Paradrop
from assistant.rules.cold_war_battles.reach import reach
from assistant.rules.cold_war_battles.recon import AirRecon, GroundRecon
from assistant.rules.cold_war_battles.reinforcements import CallUp, arrival_ledger, unblocked
from assistant.rules.cold_war_battles.rulings import OPTIONS, STANDARD_RULINGS
from assistant.rules.cold_war_battles.sequence import phase_steps
from assistant.rules.cold_war_battles.stacking import fit, with_those_in
from assistant.rules.cold_war_battles.units import GUNS
from assistant.rules.common.hooks import Cases, Errand, Placement
from assistant.rules.common.marks import ATTACKED, COMBAT, FOUGHT, MOVED, MOVEMENT, arrival_key
from assistant.rules.common.reach import Searches
from assistant.rules.common.set_up import in_its_zone
from assistant.switches import Switch
from assistant.units import Unit
from protocol.prompts import Note
from protocol.views import Entry, SideScore


class ColdWarBattles(Hooks):
    phases = (marks.REINFORCEMENT, MOVEMENT, COMBAT, marks.RECOVERY, INTERPHASE)
    interphase = "Random Events Phase"
    phase_marks = marks.FOR_THE_PHASE
    phase_ledgers = marks.LEDGERS_FOR_THE_PHASE
    turn_ledgers = (marks.FOR_THE_TURN,)
    scores_losses_at_once = True
    badges: tuple[str, ...] = (MOVED, FOUGHT, ATTACKED, SUPPRESSED)
    switches: tuple[Switch, ...] = (*OPTIONS, *STANDARD_RULINGS)
    errands: tuple[Errand, ...] = (Airlift(), Paradrop(), GroundRecon(), AirRecon())
    cases = Cases(
        sequence="4.3",
        verdict="15.2",
        untried="14.2",
        differential="9.2",
        terrain="9.11",
        results="9.14",
        must_defend="9.3",
        must_attack="9.3",
        advance="9.20",
        advance_path="9.20",
    )
    results = RESULTS
    stacking_case = "7.8"

    def musters(self, position: Position, turn: int) -> Iterable[Step]:
        return (CallUp(side, position.state.turn, turn) for side in position.scenario.set_up)

    def phase_steps(self, position: Position) -> Iterable[Step]:
        return phase_steps(position)

    def phase_begins(self, play: Play) -> None:
        if play.state.phase in (marks.REINFORCEMENT, MOVEMENT):
            play.unmark(play.state.units.values(), *marks.FOR_THE_PLAYER_TURN)

    def keep_in_step(self, play: Play) -> None:
        if play.state.turn and not play.state.is_quick:
            upkeep.keep_up(play)

    def placement(self, position: Position, unit: Unit) -> Placement:
        return unblocked(position, unit.side, in_its_zone(position, unit, "Place"))

    def is_due(self, position: Position, unit: Unit) -> bool:
        """One that has come out of a pool is due at once."""
        force = position.scenario.force(unit.force)
        return bool(force and force.pool) or super().is_due(position, unit)

    def is_artillery(self, unit: Unit) -> bool:
        return unit.is_gun or (unit.is_untried and unit.face.type in GUNS)

    def has_room(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return fit(position, label, with_those_in(position, unit, label))

    def may_advance(self, position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
        return may_step(position, unit, start, end)

    def loss_value(self, position: Position, unit: Unit) -> int:
        return 0 if unit.is_untried else unit.strength.attack

    def quick_table(self, terrain: str, last: str) -> str:
        return quick.quick_table(terrain, last)

    def quick_hints(self, terrain: str, table: str, by_fire: bool) -> Iterable[Note]:
        return quick.quick_hints(terrain, table, by_fire)

    def to_do(self, position: Position) -> Iterable[Entry]:
        return record.left_to_do(position)

    def system_ledgers(self, position: Position) -> Iterable[Entry]:
        return record.air_ledgers(position)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        air = {
            air_key(side.id, kind): Ledger(f"{side.name} {kind.label} points left")
            for side in self.scenario.sides
            for kind in self.air_kinds(position, side.id)
        }
        awaited = [force for force in self.scenario.forces if force.when]
        return air | {arrival_key(each.id): arrival_ledger(position, each, f"{each.name} arrives") for each in awaited}

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)

    def verdict_by_points(self, points: Mapping[str, int], verb: str) -> str:
        return victory.by_points(points, verb)

    def searches(self, position: Position, unit: Unit) -> Searches:
        return reach(position, unit)

    def controlled(self, position: Position, unit: Unit) -> Mapping[Hex, Maybe]:
        return zones.zone(position, unit)

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        return questions.judge(position, attack, die)

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        return questions.retreats(position, unit, length)

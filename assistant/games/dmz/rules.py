"""DMZ's exclusive rules, 11.0 to 22.39."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from assistant.engine.options import Cite
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import Ledger
from assistant.engine.state import SET_UP_PHASE, Step
from assistant.facts import Need
from assistant.game import Zone
from assistant.games.dmz import (
    air,
    bombers,
    cities,
    commandos,
    commitment,
    places,
    replacements,
    rulings,
    terrain,
    victory,
)
from assistant.games.dmz.ammunition import check_ammunition
from assistant.games.dmz.armies import AMERICAN, NORTH, SOUTH, is_commando, is_invasion
from assistant.hexes import Hex
from assistant.maybe import NO, Maybe, known
from assistant.plurals import counted
from assistant.rules.common.combat import enemy_hexes
from assistant.rules.common.costs import Cost
from assistant.rules.common.hooks import Way
from assistant.rules.common.marks import MOVEMENT
from assistant.rules.common.places import FindPlace
from assistant.rules.common.shifts import NO_SHIFT, Shift
from assistant.rules.modern_battles.air import GiveAir
from assistant.rules.modern_battles.combat import Combat
from assistant.rules.modern_battles.reinforcements import entry_costs, scheduled_hexes
from assistant.rules.modern_battles.system import ModernBattles
from assistant.rules.modern_battles.terrain_shift import hexside_shift
from assistant.setting import RIVER, Ground
from assistant.units import NEVER, WAITING, Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, SideScore


class Dmz(ModernBattles):
    switches = (*ModernBattles.switches, *rulings.SWITCHES)
    badges = (*ModernBattles.badges, commitment.UNCOMMITTED)
    errands = (replacements.Replace(),)
    measure = "levels of victory"

    def steps_to(self, position: Position, turn: int, side: str, phase: str) -> tuple[Step, ...]:
        *preparations, beginning = super().steps_to(position, turn, side, phase)
        skips_set_up = not position.state.turn and turn == 1 and not position.state.is_quick
        return *preparations, *[commitment.HoldBack()] * skips_set_up, beginning

    def before_set_up(self, position: Position) -> Iterator[Step]:
        yield FindPlace(places.NORTH_KOREA, "which hexes are northwest of the DMZ.")
        yield FindPlace(places.SOUTH_KOREA, "which hexes are southeast of the DMZ.")
        yield places.FillInDmz()
        yield FindPlace(
            places.NORTHERN_AIR_DEFENSE, "who is beyond the North's air defense line (17.23, 19.11, 22.35)."
        )
        yield FindPlace(places.SOUTHERN_AIR_DEFENSE, "northern air is halved beyond the South's line (17.24).")
        if is_invasion(position):
            yield FindPlace(places.SEOUL, "the North wins at once by entering Seoul (22.19).")

    def in_region(self, position: Position, zone: Zone, label: Hex) -> Maybe:
        return places.in_region(position, zone.region, label)

    def set_up_breaches(self, position: Position, side: str) -> Iterable[Note]:
        return places.stragglers(position, side)

    def before_movement(self, position: Position) -> Iterator[Step]:
        yield air.SupportRoll()
        if position.state.phasing == NORTH:
            yield from (replacements.CreditPoints(), replacements.ShowLosses())
        else:
            yield from (bombers.BomberTarget(), commitment.ReleaseRoll())

    def before_combat(self, position: Position) -> Iterator[Step]:
        yield from (air.SupportRoll(), GiveAir())  # for players who have caught up to this phase
        if position.state.phasing == SOUTH and position.state.turn == 1 and _is_us_absent(position):
            yield Cite(position.citing(rulings.ABSENT_ARE_RELEASED))

    def reminders(self, position: Position) -> Iterator[Note]:
        side, is_moving = position.state.phasing, position.state.phase == MOVEMENT
        if side == NORTH and is_moving and replacements.affordable(position):
            yield Note(
                "21.0", f"Your {counted(replacements.points(position), 'Replacement Point')} can bring back a unit."
            )
        if side == NORTH and (columns := _surprise(position)):
            yield Note("22.17", f"Surprise shifts your attacks {counted(columns, 'column')} right in this turn.")
        if side == SOUTH and is_moving and (limit := commitment.reserve_limit(position)):
            yield limit

    def left_undone(self, position: Position) -> Iterator[Note]:
        if position.state.phase == MOVEMENT and commandos.is_idle(position):
            yield commandos.MUST_INFILTRATE

    def phase_ends(self, play: Play) -> None:
        if play.state.phase == SET_UP_PHASE:
            commitment.hold_back(play)
        replacements.note_losses(play)
        # These two catch the units that were put in place by hand.
        commitment.raise_alarms(play, [unit.location for unit in play.now.friends(SOUTH)])
        cities.capture_occupied(play)

    def is_due(self, position: Position, unit: Unit) -> bool:
        return replacements.REPLACEMENT in unit.marks or super().is_due(position, unit)

    def entries(self, position: Position, unit: Unit) -> Mapping[Hex, Cost]:
        """13.14 gives a blocked hex no alternate."""
        if replacements.REPLACEMENT in unit.marks:
            return replacements.entries(position, unit)
        labels = scheduled_hexes(position, unit)
        if unit.force in commitment.LATE_GROUPS and position.state.turn > self.scenario.listed(unit.force).turn:
            labels |= position.board.neighbours.keys() & {commitment.LATE_ENTRY}
        return entry_costs(position, unit, labels - enemy_hexes(position, unit.side))

    def allowance(self, position: Position, unit: Unit) -> int:
        return commandos.UNLIMITED if is_commando(unit) else unit.allowance

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        return commitment.mover_bar(position, unit)

    def regions(self, position: Position, unit: Unit) -> Mapping[str, Collection[Hex]]:
        return commandos.regions(position) if is_commando(unit) else {}

    def hex_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        return commandos.hex_cost(ground) if is_commando(unit) else terrain.hex_cost(position, unit, ground)

    def hexside_cost(self, position: Position, unit: Unit, ground: Ground) -> Cost:
        return Cost.of(RIVER in ground.layers) if is_commando(unit) else terrain.hexside_cost(position, ground)

    def step_bar(self, position: Position, unit: Unit, ground: Ground, way: Way) -> Note | None:
        return terrain.step_bar(position, unit, ground, way)

    def roadblocks(self, position: Position, unit: Unit) -> Collection[Hex]:
        return commandos.roadblocks(position) if unit.side == SOUTH else ()

    def path_bar(self, position: Position, unit: Unit, path: Sequence[Hex]) -> Note | None:
        return commandos.path_bar(position, path) if is_commando(unit) else None

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        play.unmark([unit], replacements.REPLACEMENT)
        if is_commando(unit) and commandos.infiltrates(play.now, path):
            play.note(commandos.INFILTRATED, 1)
        if unit.side == SOUTH:
            commitment.raise_alarms(play, path)
        cities.capture(play, unit, path)

    def move_ends(self, play: Play, unit: Unit) -> None:
        if is_commando(unit):
            commandos.run_the_gauntlet(play, unit)

    def controls(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return NO if is_commando(unit) else terrain.controls(position, unit, label)

    def ignores_zones(self, unit: Unit) -> bool:
        return is_commando(unit)

    def must_fight(self, position: Position, attacker: Unit, defender: Unit) -> Maybe:
        return known(not is_commando(attacker) and not is_commando(defender))

    def attacker_bar(self, position: Position, unit: Unit, defenders: Sequence[Unit]) -> Note | None:
        return commandos.attacker_bar(unit, defenders)

    def attack_bars(self, combat: Combat) -> Iterable[Note]:
        return commandos.attack_bars(combat)

    def attack_needs(self, combat: Combat) -> Iterable[Need]:
        return air.needs(combat)

    def fire_bar(self, position: Position, gun: Unit, defenders: Sequence[Unit]) -> Note | None:
        return commandos.fire_bar(defenders)

    def air_fire_bar(self, position: Position, defenders: Sequence[Unit]) -> Note | None:
        return commandos.fire_bar(defenders)

    def air_points(self, position: Position, side: str) -> int | None:
        return position.count(air.support_key(side))

    def air_strength(self, combat: Combat, side: str, points: int) -> tuple[int, Sequence[Note]]:
        return air.strength(combat, side, points)

    def active_bar(self, combat: Combat) -> Note | None:
        position = combat.position
        if commandos.is_hunted(combat):
            return Note("20.22", "The commando is attacked on the Mobile table.")
        awaited = _is_us_absent(position) and not position.is_on(rulings.ABSENT_ARE_RELEASED)
        if position.state.phasing == SOUTH and (commitment.uncommitted(position) or awaited):
            return Note("22.17", "The Active table waits until every US unit has been released.")
        return None

    def ignores_terrain(self, combat: Combat) -> Note | None:
        return Note("20.22", "Terrain does not protect the commando") if commandos.is_hunted(combat) else None

    def hexside_kind(self, ground: Ground) -> str | None:
        return terrain.STREAM if terrain.STREAM in ground.layers else None

    def added_shift(self, combat: Combat, defender: Unit) -> Shift:
        """12.0"""
        return hexside_shift(combat, defender, terrain.river, "12.0")

    def attackers_shift(self, combat: Combat) -> Shift:
        return terrain.shift_out_of_dmz(combat) if is_invasion(combat.position) else NO_SHIFT

    def bonus_shift(self, combat: Combat) -> Shift:
        columns = _surprise(combat.position) if combat.position.state.phasing == NORTH else 0
        return (
            Shift(columns, (Note("22.17", f"Surprise: {counted(columns, 'column')} right"),)) if columns else NO_SHIFT
        )

    def nets_shifts(self, position: Position) -> bool:
        return not position.is_on(rulings.SURPRISE_LAST)

    def altered_result(self, combat: Combat, cell: str) -> tuple[str, Note] | None:
        return commandos.result(cell) if commandos.is_hunted(combat) else None

    def carry_out(self, play: Play, combat: Combat, result: str, die: int) -> None:
        commitment.release(play, combat.defenders)
        check_ammunition(play, combat, die)
        super().carry_out(play, combat, result, die)

    def whereabouts(self, position: Position, unit: Unit) -> str:
        if replacements.REPLACEMENT in unit.marks and unit.location == WAITING:
            return "Replacement"
        has_run_dry = unit.location == NEVER and unit.side == NORTH and unit.is_gun
        return "Out of ammunition" if has_run_dry else super().whereabouts(position, unit)

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        own = air.ledgers(position) | cities.ledgers(position) | replacements.ledgers(position)
        return super().ledgers(position) | own

    def ledger_entries(self, position: Position) -> Iterator[Entry]:
        yield Entry("North Korean Replacement Points", str(replacements.points(position)), "21.1")
        if turns := [turn for turn in bombers.bomber_turns(position) if turn >= position.state.turn]:
            yield Entry(f"Turns with a {bombers.bomber_name(position)} attack", ", ".join(map(str, turns)), "19.11")
        if held := commitment.uncommitted(position):
            yield Entry("US units not yet released", str(len(held)), commitment.CASE)

    def before_verdict(self) -> Iterable[Step]:
        return FindPlace(places.NORTH_KOREA), FindPlace(places.NORTHERN_AIR_DEFENSE)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return victory.objectives(position)

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)


def _surprise(position: Position) -> int:
    shifts = position.scenario.special.texts("surprise")
    return int(shifts[position.state.turn - 1]) if position.state.turn <= len(shifts) else 0


def _is_us_absent(position: Position) -> bool:
    return is_invasion(position) and any(unit.nation == AMERICAN for unit in position.units_in(WAITING))


RULES = Dmz

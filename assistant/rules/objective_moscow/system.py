"""The standard rules, put together from their chapters. A scenario adds chapters of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED, Attack, Judgement, Ledger, Retreats
from assistant.engine.state import INTERPHASE, Step
from assistant.game import NEUTRAL, Game, Scenario, Zone
from assistant.hexes import Hex
from assistant.maybe import Maybe
from assistant.rules.common.hooks import Cases, Placement, Way
from assistant.rules.common.marks import ADVANCED, ATTACKED, FOR_NOW, FOUGHT, MOVED
from assistant.rules.common.reach import Searches
from assistant.rules.common.system import System
from assistant.rules.objective_moscow import marks
from assistant.rules.objective_moscow.air import bases
from assistant.rules.objective_moscow.air.chapters import CHAPTERS as AIR
from assistant.rules.objective_moscow.arrivals import placement
from assistant.rules.objective_moscow.arrivals.chapters import CHAPTERS as ARRIVALS
from assistant.rules.objective_moscow.arrivals.reinforcements import CallUp
from assistant.rules.objective_moscow.camouflage import Camouflage, camouflaged_from, keep_cover
from assistant.rules.objective_moscow.chapter import Chapter
from assistant.rules.objective_moscow.combat import tables
from assistant.rules.objective_moscow.combat.chapters import CHAPTERS as COMBAT
from assistant.rules.objective_moscow.combat.questions import judge
from assistant.rules.objective_moscow.combat.quick import Ratios
from assistant.rules.objective_moscow.mail.chapters import CHAPTERS as MAIL
from assistant.rules.objective_moscow.mail.standing import follow_orders
from assistant.rules.objective_moscow.mail.stocks import next_die
from assistant.rules.objective_moscow.movement import going, reach, stacking, zones
from assistant.rules.objective_moscow.movement.chapters import CHAPTERS as MOVEMENT
from assistant.rules.objective_moscow.nations import victory
from assistant.rules.objective_moscow.nations.chapters import CHAPTERS as NATIONS
from assistant.rules.objective_moscow.results.chapters import CHAPTERS as RESULTS
from assistant.rules.objective_moscow.results.personnel import personnel
from assistant.rules.objective_moscow.results.questions import retreats
from assistant.rules.objective_moscow.strategic.chapters import CHAPTERS as STRATEGIC
from assistant.rules.objective_moscow.supply import status
from assistant.rules.objective_moscow.supply.badges import follow, purpose_shown
from assistant.rules.objective_moscow.supply.chapters import CHAPTERS as SUPPLY
from assistant.rules.objective_moscow.surveying import Survey
from assistant.rules.objective_moscow.terms import PLAY_BY_MAIL
from assistant.rules.objective_moscow.units import is_air, is_land
from assistant.rules.objective_moscow.weather import Weather
from assistant.supply import SupplyLine
from assistant.units import Unit
from protocol.prompts import Mark, Note
from protocol.views import Entry, SideScore

STANDARD = (
    Survey(),
    Weather(),
    *NATIONS,
    *SUPPLY,
    *STRATEGIC,
    *MOVEMENT,
    *COMBAT,
    *RESULTS,
    *AIR,
    *ARRIVALS,
    Camouflage(),
    *MAIL,
)
"""In the order in which their steps come within a phase."""


class ObjectiveMoscow(System):
    phases = (
        *(marks.STRATEGIC, marks.LAND, marks.INTERCEPTION, marks.COMBAT, marks.REACTION, marks.MECHANIZED),
        *(marks.REPLACEMENT, INTERPHASE),
    )
    interphase = "Start of the Game-Turn"
    phase_ledgers = (FOR_NOW,)
    turn_ledgers = (marks.FOR_THE_TURN,)
    hides_units = True
    guns_have_range = False
    results = tables.RESULTS
    calculator = Ratios()
    strongest_back = 99
    supply_case = "6.0"
    stacking_case = "8.0"
    cases = Cases(
        sequence="4.2",
        verdict="18.4",
        untried="11.91",
        differential="11.51",
        terrain="11.41",
        results="11.52",
        must_defend="11.21",
        must_attack="11.12",
        advance="11.81",
        advance_path="11.84",
    )

    def __init__(self, game: Game, scenario: Scenario) -> None:
        super().__init__(game, scenario)
        self.chapters = each = (*STANDARD, *self.special_rules())
        self.badges = (MOVED, FOUGHT, ATTACKED, UNSUPPLIED, *(mark for one in each for mark in one.badges))
        self.phase_marks = (MOVED, FOUGHT, ATTACKED, ADVANCED, *(mark for one in each for mark in one.phase_marks))
        # These are asked of a whole army after every move, and few chapters have one.
        self._mover_bars = [one.mover_bar for one in each if type(one).mover_bar is not Chapter.mover_bar]
        self.errands = tuple(errand for one in each for errand in one.errands)
        self.corrections = {verb: fix for one in each for verb, fix in one.corrections_in(scenario).items()}
        self.switches = tuple(switch for one in each for switch in one.switches_in(scenario))

    def special_rules(self) -> Iterable[Chapter]:
        return ()

    def before_set_up(self, position: Position) -> Iterable[Step]:
        return [step for chapter in self.chapters for step in chapter.before_set_up(position)]

    def musters(self, position: Position, turn: int) -> Iterable[Step]:
        return () if position.state.turn else (CallUp(side) for side in (*self.scenario.set_up, NEUTRAL))

    def after_set_up(self, position: Position) -> Iterable[Step]:
        return [step for chapter in self.chapters for step in chapter.after_set_up(position)]

    def placement(self, position: Position, unit: Unit) -> Placement:
        return placement.placement(position, unit)

    def in_region(self, position: Position, zone: Zone, label: Hex) -> Maybe:
        return placement.in_region(position, zone, label)

    def set_up_breaches(self, position: Position, side: str) -> Iterable[Note]:
        return placement.set_up_breaches(position, side)

    def is_called_off(self, position: Position, force_id: str) -> bool:
        return placement.is_called_off(position, force_id)

    def phase_steps(self, position: Position) -> Iterator[Step]:
        yield from (step for chapter in self.chapters for step in chapter.opening_steps(position))
        yield from (step for chapter in self.chapters for step in chapter.main_steps(position))
        yield from (step for chapter in self.chapters for step in chapter.closing_steps(position))

    def phase_begins(self, play: Play) -> None:
        phase, units = play.state.phase, play.state.units.values()
        if phase == INTERPHASE:
            play.unmark(units, *(mark for chapter in self.chapters for mark in chapter.turn_marks))
        if phase == marks.STRATEGIC:
            play.unmark(units, marks.REDEPLOYED, *(mark for one in self.chapters for mark in one.player_turn_marks))
            play.erase(marks.FOR_THE_PLAYER_TURN)
        for chapter in self.chapters:
            chapter.phase_begins(play)

    def keep_in_step(self, play: Play) -> None:
        for chapter in () if play.state.is_quick else self.chapters:
            chapter.keep_in_step(play)

    def mover_bar(self, position: Position, unit: Unit) -> Note | None:
        for bar in self._mover_bars:
            if why := bar(position, unit):
                return why
        return None

    def has_room(self, position: Position, unit: Unit, label: Hex) -> Maybe:
        return (bases.may_base if is_air(unit) else stacking.has_room)(position, unit, label)

    def may_advance(self, position: Position, unit: Unit, start: Hex, end: Hex) -> Maybe:
        return going.may_step(position, unit, start, end)

    def entered(self, play: Play, unit: Unit, path: Sequence[Hex], way: Way) -> None:
        for chapter in self.chapters:
            chapter.entered(play, unit, path, way)

    def loss_value(self, position: Position, unit: Unit) -> int:
        return personnel(position, unit) or 0

    def to_do(self, position: Position) -> Iterable[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.to_do(position)]

    def reminders(self, position: Position) -> Iterable[Note]:
        return [note for chapter in self.chapters for note in chapter.reminders(position)]

    def left_undone(self, position: Position) -> Iterable[Note]:
        return [note for chapter in self.chapters for note in chapter.left_undone(position)]

    def system_ledgers(self, position: Position) -> Iterable[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.ledger_entries(position)]

    def ledgers(self, position: Position) -> dict[str, Ledger]:
        return {key: ledger for chapter in self.chapters for key, ledger in chapter.ledgers(position).items()}

    def is_by_mail(self, position: Position) -> bool:
        return position.is_on(PLAY_BY_MAIL)

    def may_be_by_mail(self, position: Position) -> bool:
        return PLAY_BY_MAIL in self.switches and position.state.switches.get(PLAY_BY_MAIL.id, not position.state.turn)

    def posted_die(self, play: Play, faces: int) -> int | None:
        return next_die(play, faces) if self.is_by_mail(play.now) else None

    def unprompted(self, position: Position, dice: Random) -> Outcome | None:
        return follow_orders(position, dice) if self.is_by_mail(position) else None

    def hidden_from(self, position: Position, side: str) -> frozenset[str]:
        return camouflaged_from(position, side)

    def after_action(self, play: Play, before: Position) -> None:
        keep_cover(play, before)
        if play.state.units is not before.state.units:
            follow(play)  # once, however many have moved

    def supply_line(self, position: Position, unit: Unit) -> SupplyLine | None:
        return status.supply_line(position, unit, purpose_shown(position, unit.side))

    def troubled_lines(self, position: Position, side: str) -> Mapping[str, bool | None]:
        return status.troubled(position, side, purpose_shown(position, side))

    def is_supplied(self, position: Position, unit: Unit) -> bool:
        return status.is_supplied(position, unit, status.Purpose.COMBAT)

    def is_supplied_to_move(self, position: Position, unit: Unit) -> bool:
        return status.is_supplied(position, unit, status.Purpose.MOVEMENT)

    def side_scores(self, position: Position) -> Iterable[SideScore]:
        return victory.side_scores(position)

    def verdict(self, position: Position, verb: str) -> str | None:
        return victory.verdict(position, verb)

    def objectives(self, position: Position) -> Iterable[Mark]:
        return victory.objectives(position)

    def searches(self, position: Position, unit: Unit) -> Searches:
        return reach.reach(position, unit)

    def likely_reach(self, position: Position, unit: Unit) -> Iterable[Hex]:
        if is_land(unit):
            return super().likely_reach(position, unit)
        return position.board.grid.around([unit.location], unit.allowance) if is_air(unit) else ()

    def moves(self, position: Position, unit: Unit) -> dict[Hex, int]:
        return reach.moves(position, unit)

    def controlled(self, position: Position, unit: Unit) -> Mapping[Hex, Maybe]:
        return zones.zone(position, unit)

    def judge(self, position: Position, attack: Attack, die: int | None) -> Judgement:
        return judge(position, attack, die)

    def retreats(self, position: Position, unit: Unit, length: int) -> Retreats:
        return retreats(position, unit, length)

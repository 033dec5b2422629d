"""For players who went on without the game: setting its turn, its score, or its whole position."""

from dataclasses import replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import COUNTED
from assistant.engine.state import INTERPHASE, Adjustment, State
from assistant.errors import BadInput
from assistant.units import ELIMINATED, SET_UP, Unit
from protocol.prompts import Action, Form, Note

LARGEST_ADJUSTMENT = 999
GAIN, LOSS = "gain", "loss"


def turn_form(position: Position, draft: Action) -> Form:
    filling, state = Filling(position, draft, "correct-turn", "Catch up: set the turn and phase"), position.state
    if draft.verb == "correct-turn":
        filling.choose("turn", "Turn", map(str, range(1, position.scenario.turns + 1)), str(max(state.turn, 1)))
        phases = {f"{side}/{phase}": position.name_of_phase(side, phase) for side, phase in phases_of_a_turn(position)}
        filling.choose("phase", "At the start of the", phases)
    else:
        filling.text("turn", "Turn")
    hint = Note("", "Put the units right first, from a photo or by hand: supply is judged as the phase opens.")
    return filling.form("Go there", hints=[hint] * (not state.is_quick))


def phases_of_a_turn(position: Position) -> list[tuple[str, str]]:
    return [(side, phase) for side in position.all_sides for phase in position.rules.phases if phase != INTERPHASE]


def set_turn(play: Play, picks: Picked) -> None:
    turn, (side, phase) = picks.number("turn"), picks.one("phase").split("/")
    play.log(f"Caught up by hand to turn {turn}, {play.now.name_of_phase(side, phase)}.")
    standings = tuple(standing for standing in play.state.standings if standing[0] < turn)
    play.change(steps=play.now.rules.steps_to(play.now, turn, side, phase)[::-1], verdict="", standings=standings)


def score_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, "correct-score", "Adjust the score")
    measure = "points" if position.state.is_quick else position.rules.measure
    filling.choose("side", "Side", {side.id: side.name for side in position.scenario.sides})
    filling.choose("change", "It", {GAIN: "Gains", LOSS: "Loses"}, GAIN)
    filling.number("amount", measure.capitalize(), 1, LARGEST_ADJUSTMENT)
    filling.text("note", "What for?", optional=True)
    return filling.form("Adjust")


def adjust_score(play: Play, picks: Picked) -> None:
    amount = picks.number("amount") * (1 if picks.one("change") == GAIN else -1)
    made = Adjustment(picks.one("side"), amount, " ".join(picks.one("note").split()), play.state.turn)
    play.change(adjustments=(*play.state.adjustments, made))
    play.log(f"Score adjusted by hand: {play.now.side_name(made.side)} {amount:+}{made.note and ', '}{made.note}.")
    if play.state.verdict:
        play.change(verdict="")
        play.push(*play.now.rules.steps_to_the_verdict())


def take_position(play: Play, given: Position, has_score: bool) -> None:
    """Its units take the places of the game's own, so that those it does not list keep their schedules.

    One that `has_score` gives all the points so far. Otherwise the game keeps its own, and adds any for new losses.
    """
    position = play.now
    if given.scenario is not position.scenario:
        raise BadInput(f"that is a position of {given.scenario.title}, and this game is {position.scenario.title}")
    if lost := sorted(given.stacks.keys() - position.board.neighbours.keys()):
        raise BadInput(f"it has a unit in {lost[0]}, which is not on this game's map")
    play.log(f"Caught up from a position file, to turn {given.state.turn}, {given.phase_name}.")
    unclaimed = dict(position.state.units)
    for unit in given.state.units.values():
        if own := _counterpart(unit, unclaimed):
            marks = unit.marks | (own.marks & {COUNTED}) if unit.location == ELIMINATED else unit.marks
            play.put(replace(unit, id=unclaimed.pop(own.id).id, force=unit.force or own.force, marks=marks))
        else:
            play.put(replace(unit, id=play.unused_id()))
    for unit in unclaimed.values():
        if unit.on_map:
            play.log(f"{position.name_at(unit)} is not in the file, so it is taken to be eliminated.")
            play.move(unit, ELIMINATED)
    if has_score:
        play.change(adjustments=given.state.adjustments)
        play.now = with_losses_counted(play.now)
    _take_the_rest(play, given.state)


def with_losses_counted(position: Position) -> Position:
    """For a score that is given whole, so that the dead are not paid for again."""
    dead = position.units_in(ELIMINATED) if position.rules.scores_losses_at_once else []
    counted = {unit.id: replace(unit, marks=unit.marks | {COUNTED}) for unit in dead}
    return replace(position, state=replace(position.state, units=position.state.units | counted))


def _take_the_rest(play: Play, given: State) -> None:
    standings = tuple(standing for standing in play.state.standings if standing[0] < given.turn)
    rules = play.now.rules
    play.erase(*rules.phase_ledgers, *(rules.turn_ledgers if given.turn != play.state.turn else ()))
    play.change(turn=given.turn, phasing=given.phasing, phase=given.phase, verdict="", last_combat=None)
    play.change(ledger=play.state.ledger | given.ledger, switches=play.state.switches | given.switches)
    rules.keep_in_step(play)
    play.change(steps=rules.steps_from(play.now)[::-1], standings=standings)


def _counterpart(unit: Unit, own: dict[str, Unit]) -> Unit | None:
    """The same counter, or failing that one in play that could be it."""

    def could_be(other: Unit) -> bool:
        return other.face == unit.face or (
            not unit.is_gun and other.face.untried == unit.face.untried and (other.is_untried or other.id == unit.id)
        )

    def strangeness(other: Unit) -> tuple[bool, ...]:
        return other.id != unit.id, other.location != unit.location, not (other.on_map or other.location == SET_UP)

    return min(filter(could_be, own.values()), key=strangeness, default=None)

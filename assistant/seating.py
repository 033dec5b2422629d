"""A game as one seat plays it: with its own share of the side's units, and none that are hidden from it."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from assistant.engine.corrections import is_correction
from assistant.engine.partners import commander, seats_of, side_of
from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.secrets import hidden_from
from assistant.engine.transition import perform, preview, step_forms
from assistant.errors import Impossible
from protocol.prompts import Action, Field, Form, Note

END_PHASE = "end-phase"


def forms_for(position: Position, seat: str) -> tuple[Form, ...]:
    nothing = Action("")
    return tuple(_narrowed(position, seat, form, nothing) for form in step_forms(position, side_of(seat), nothing))


def preview_for(position: Position, seat: str, draft: Action) -> Form:
    _check_in_sight(position, seat, draft)
    return _narrowed(position, seat, preview(position, side_of(seat), draft), draft)


def perform_for(position: Position, seat: str, action: Action, dice: Random) -> Outcome:
    """Raises `Illegal` as `perform` does."""
    _check_in_sight(position, seat, action)
    side = side_of(seat)
    if len(seats_of(position, side)) == 1 or is_correction(action) or not _is_open_phase(position, side):
        return perform(position, side, action, dice)
    play = Play(position, side, dice, action.overrides)
    others = tuple(each for each in position.state.finished if each != seat)
    if action.verb == END_PHASE and set(seats_of(position, side)) - {seat, *others}:
        play.change(finished=(*others, seat))
        play.log(f"{position.seats[seat]} is done with this phase.")
        return play.outcome
    play.check(_trespasses(position, seat, action))
    play.change(finished=others)
    return play.outcome.then(perform(play.now, side, action, dice))


def awaited(position: Position) -> list[str]:
    """The seats that may act, those that have yet to say that they are done first."""
    sides = position.step.sides(position) if position.step else ()
    seats = [seat for side in sides for seat in seats_of(position, side)]
    return sorted(seats, key=lambda seat: seat in position.state.finished)


def _is_open_phase(position: Position, side: str) -> bool:
    return any(form.verb == END_PHASE for form in step_forms(position, side, Action("")))


def _is_shared_out(position: Position, seat: str) -> bool:
    """Partners' units may join in one attack, and a retreat is for whoever is quickest."""
    side, is_joint = side_of(seat), position.state.phase in position.rules.joint_phases
    return len(seats_of(position, side)) > 1 and not is_joint and _is_open_phase(position, side)


def _trespasses(position: Position, seat: str, action: Action) -> list[Note]:
    units = position.state.units
    picked = [units[pick] for picks in action.picks.values() for pick in picks if pick in units]
    return [
        Note("", f"{position.name_at(unit)} is for {position.seats[commander(position, unit)]} to move.")
        for unit in (picked if _is_shared_out(position, seat) else ())
        if unit.side == side_of(seat) and commander(position, unit) != seat
    ]


def _check_in_sight(position: Position, seat: str, action: Action) -> None:
    if hidden_from(position, side_of(seat)).intersection(pick for picks in action.picks.values() for pick in picks):
        raise Impossible("That unit is hidden from you, so only its owner can pick it.")


def _narrowed(position: Position, seat: str, form: Form, draft: Action) -> Form:
    side = side_of(seat)
    hidden, is_shared = hidden_from(position, side), not is_correction(draft) and _is_shared_out(position, seat)
    if not (hidden or is_shared):
        return form

    def is_offered(unit_id: str) -> bool:
        unit = position.unit(unit_id)
        return unit_id not in hidden and not (is_shared and unit.side == side and commander(position, unit) != seat)

    fields = (_only(field, is_offered, draft) if field.kind == "units" else field for field in form.fields)
    return replace(form, fields=tuple(fields))


def _only(field: Field, is_offered: Callable[[str], bool], draft: Action) -> Field:
    """What the player has picked stays picked, but nothing is proposed that is not offered."""
    value = field.value if field.name in draft.picks else tuple(filter(is_offered, field.value))
    return replace(field, options=tuple(option for option in field.options if is_offered(option.value)), value=value)

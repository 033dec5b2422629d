"""An action in, a new position and its log lines out. Missing facts and corrections are handled here, once."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from assistant.engine.catching_up import take_position
from assistant.engine.corrections import correct, correction_forms, is_correction
from assistant.engine.forms import Submitted, form_for, vetted
from assistant.engine.interruptions import Held, Interrupted
from assistant.engine.muster import first_location
from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.questions import Questions, fact_text
from assistant.engine.rules import rules_for
from assistant.engine.secrets import veiled
from assistant.engine.state import Line, State
from assistant.errors import BadInput, Illegal
from assistant.facts import MissingFacts
from assistant.setting import Setting
from assistant.units import Unit
from protocol.prompts import Action, Form


def opening(setting: Setting) -> Position:
    """A scenario's order of battle, before anything is set up."""
    units: dict[str, Unit] = {}
    scenario = setting.scenario
    for force in scenario.forces:
        for face, label in force.counters:
            side, location = scenario.side_of(force.nation).id, first_location(setting.board.grid, force, label)
            unit = Unit(f"u{len(units) + 1}", side, face, location, force.id)
            if unit.on_map and location not in setting.board:  # only an owner's editor can have left it off
                raise BadInput(f"your copy's map has no hex {location}, where this scenario starts a unit")
            units[unit.id] = unit
    return Position(rules_for(setting.game, scenario), setting, State(phasing=scenario.sides[0].id, units=units))


def begin(position: Position, dice: Random) -> Outcome:
    """Set a position going, as far as the first choice."""
    steps = position.rules.steps_from(position)[::-1]
    return attempt(replace(position, state=replace(position.state, steps=steps)), "", None, dice)


def catch_up(position: Position, side: str, given: Position, has_score: bool, dice: Random) -> Outcome:
    play = Play(position, side, dice)
    take_position(play, given, has_score)
    return play.outcome.then(attempt(play.now, side, None, dice))


def step_forms(position: Position, side: str, draft: Action) -> tuple[Form, ...]:
    step = position.step
    return step.forms(position, side, draft) if step and side in step.sides(position) else ()


def _forms_with(position: Position, side: str, draft: Action) -> tuple[Form, ...]:
    step = position.step
    return step.forms_with(position, side, draft) if step and side in step.sides(position) else ()


def preview(position: Position, side: str, draft: Action) -> Form:
    forms = correction_forms(position, draft) if is_correction(draft) else _forms_with(position, side, draft)
    return form_for(forms, draft)


def perform(position: Position, side: str, action: Action, dice: Random) -> Outcome:
    """Raises `Illegal` with the breaches that the action's overrides do not cover."""
    step = None if is_correction(action) else position.step
    if isinstance(step, Questions):
        outcome = _answer(position, step, side, action, dice)
    elif isinstance(step, Held):
        outcome = _release(position, step, side, action, dice)
    else:
        outcome = attempt(position, side, action, dice)
    while more := position.rules.unprompted(outcome.position, dice):
        outcome = outcome.then(more)
    return replace(outcome, actions=((side, action),))


def attempt(
    position: Position,
    side: str,
    action: Action | None,
    dice: Random,
    rolled: tuple[int, ...] = (),
    skipped: Collection[str] = (),
) -> Outcome:
    """One action and no more, or with None just whatever needs no choice."""
    play = Play(position, side, dice, action.overrides if action else (), rolled, skipped)
    try:
        if action:
            _handle(play, action)
        _run_on(play)
    except MissingFacts as missing:
        # Nothing of the action stands but its dice, so that asking can never buy a second roll.
        shown = tuple(line for line in play.lines if line.die is not None)
        waiting = Play(position, side, dice)
        waiting.push(Questions(missing.needs, side, action, tuple(play.rolls), tuple(skipped), len(shown)))
        return Outcome(waiting.now, shown, rolls=tuple(play.rolls), tells=bool(shown))
    except Interrupted as interruption:
        waiting = Play(position, side, dice)
        waiting.push(interruption.by(side or position.state.phasing, action, tuple(skipped)))
        return waiting.outcome
    position.rules.after_action(play, position)
    return veiled(position, play.outcome)


def _handle(play: Play, action: Action) -> None:
    if is_correction(action):
        correct(play, action)
    else:
        picks = vetted(_forms_with(play.now, play.side, Submitted(action.verb, action.picks, action.overrides)), action)
        play.state.steps[-1].handle(play, action.verb, picks)


def _run_on(play: Play) -> None:
    steps = None
    while play.state.steps and play.state.steps is not steps:
        steps = play.state.steps
        steps[-1].run(play)


def _release(position: Position, held: Held, side: str, action: Action, dice: Random) -> Outcome:
    outcome = attempt(position, side, action, dice, skipped=held.skipped)
    if held.action is None or len(outcome.position.state.steps) >= len(position.state.steps):
        return outcome
    try:
        return outcome.then(attempt(outcome.position, held.side, held.action, dice, skipped=held.skipped))
    except Illegal as refusal:
        return outcome.then(_called_off(outcome.position, refusal))


def _called_off(position: Position, refusal: Illegal) -> Outcome:
    texts = ((f"That cannot be done after all: {breach.text}", breach.case) for breach in refusal.breaches)
    return Outcome(position, tuple(Line(text, case, position.state.turn) for text, case in texts))


def _answer(position: Position, questions: Questions, side: str, action: Action, dice: Random) -> Outcome:
    vetted(step_forms(position, side, action), action)
    answers = questions.answers(position, action)
    skipped = [key for key in answers.asked if key not in answers.facts]
    play = Play(position, side, dice)
    play.done()
    play.learn(answers.facts)
    if answers.facts:
        kept = "; ".join(fact_text(key, fact) for key, fact in answers.facts.items())
        play.log(f"Kept with your copy: {kept}.", aside=True)
    if skipped:
        play.log(f"The players skipped {len(skipped)} of the questions.")
    skipped += questions.skipped
    # A correction made while the questions were open may have done away with the step that asked them.
    caught_up = attempt(play.now, side, None, dice, skipped=skipped)
    if caught_up.position.state.steps != play.state.steps or questions.action is None:
        return play.outcome.then(caught_up)
    try:
        again = attempt(play.now, questions.side, questions.action, dice, questions.rolls, skipped)
    except Illegal as refusal:
        return play.outcome.then(_called_off(play.now, refusal))
    return play.outcome.then(_less_dice_shown(again, questions))


def _less_dice_shown(outcome: Outcome, questions: Questions) -> Outcome:
    """The dice that the waiting action rolled are on the record already."""
    logged = [index for index, line in enumerate(outcome.lines) if line.die is not None][: questions.dice_logged]
    lines = tuple(line for index, line in enumerate(outcome.lines) if index not in logged)
    return replace(outcome, lines=lines, rolls=outcome.rolls[len(questions.rolls) :])

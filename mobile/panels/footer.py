"""The buttons that send or open a form, and the footer that pins them below the prompt."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from mobile.panels.fields import choice_buttons, is_questionnaire, is_short
from mobile.panels.keypad import die_field, face_keys, keypad_footer, pads_of
from mobile.panels.parts import ORDINARY, Part, Room, group, part, words
from mobile.panels.working import awaiting_die, working_line
from mobile.player import Player
from protocol.prompts import Field, Form, Working

ROW_LETTERS = 32
"""Buttons share a row while their labels together are no longer than this."""


def footer(
    player: Player, room: Room = ORDINARY, open_table: Callable[[Working], None] | None = None
) -> Iterator[Part]:
    form = player.draft and player.draft.form
    if refusal := player.refusal:
        back = _button("Cancel" if refusal.override else "OK", player.cancel)
        answers = [back, _button("Do it anyway", player.override, "warn")] if refusal.override else [back]
        yield from rows(_guarded(answers, refusal))
    elif form and pads_of(player) and player.untouched:
        last, others = player.view.working, [each for each in player.view.prompt.forms if not each.fields]
        yield from words("Outcome", last.result if last else "")
        yield from rows(_guarded(buttons(player, others), last))
    elif form and pads_of(player):
        yield from keypad_footer(player, form, _clear(player), room)
    elif (working := awaiting_die(player.view.prompt)) and player.untouched:
        yield from _at_the_roll(player, working, open_table)
    elif form:
        plain = [each for each in player.view.prompt.forms if not each.fields or is_inline(each)]
        yield from form_footer(player, form, plain)


def _at_the_roll(player: Player, working: Working, open_table: Callable[[Working], None] | None) -> Iterator[Part]:
    """The column is pinned here, as the keys that take a real die."""
    forms = player.view.prompt.forms
    real = next(filter(die_field, forms), None)
    others = [form for form in forms if form is not real]
    table = [_button("See the table", partial(open_table, working))] if open_table else []
    yield part("FooterHead", text="Real die?" if real else "", value=working_line(working))
    yield group("Buttons", face_keys(player, real, working), key="faces")
    yield from inline_forms(player, others)
    yield from rows([*table, *buttons(player, others)])


def shortcut(shown: Iterable[Part], key: str) -> bool:
    """Enter is the lit button, R rolls, and a digit is the button that bears it. Whether the key was used."""
    offered = [each.properties for row in shown for each in _within(row) if not each.properties.get("disabled")]
    lit = [each for each in offered if each.get("look") == "primary"]
    named = [each for each in offered if each.get("text") == ("Roll" if key == "r" else key)]
    meant = lit if key == "enter" else named
    if len(meant) == 1 and callable(action := meant[0].get("action")):
        action()
        return True
    return False


def _within(row: Part) -> tuple[Part, ...]:
    parts = row.properties.get("parts")
    return parts if isinstance(parts, tuple) else ()


def guest(player: Player) -> Form | None:
    """The open form, if it is not the prompt's first. It then has the panel to itself."""
    usual = [form.verb for form in player.view.prompt.forms[:1]]
    return player.draft.form if player.draft and player.draft.form.verb not in usual else None


def decider(form: Form) -> Field | None:
    """A last short choice that sends the form. It is pinned in the footer, where a submit button would be."""
    if len(form.fields) < 2 or form.submit or any(field.kind == "choose" for field in form.fields[:-1]):
        return None
    last = form.fields[-1]
    return last if is_short(last) and not last.optional else None


def is_inline(form: Form) -> bool:
    """Whether it is one short choice, which is shown as buttons without being opened."""
    return len(form.fields) == 1 and is_short(form.fields[0]) and not form.submit


def buttons(player: Player, forms: Sequence[Form]) -> list[Part]:
    """The usual one is lit, and is last, where a submit button would be."""
    firsts = _usual_verbs(player)
    return [
        _button(
            form.label,
            partial(player.press, form.verb),
            "primary" if form.verb in firsts else "plain",
            enabled=form.ready or bool(form.fields),
        )
        for form in sorted(forms, key=lambda form: form.verb in firsts)
        if not is_inline(form)
    ]


def inline_forms(player: Player, forms: Sequence[Form]) -> Iterator[Part]:
    for form in filter(is_inline, forms):
        yield part("Heading", form.verb, text=form.fields[0].label)
        look = "primary" if form.verb in _usual_verbs(player) else "plain"
        yield group("Buttons", choice_buttons(player, form, form.fields[0], look), key=form.verb)


def rows(controls: Sequence[Part]) -> Iterator[Part]:
    row: list[Part] = []
    for button in controls:
        if row and (len(row) == 3 or sum(len(each.key) for each in (*row, button)) > ROW_LETTERS):
            yield group("Buttons", row)
            row = []
        row.append(button)
    if row:
        yield group("Buttons", row)


def form_footer(player: Player, form: Form, pinned: Sequence[Form]) -> Iterator[Part]:
    """`pinned` are those of the prompt's buttons that go beside the form's own."""
    last, sender = decider(form), _sender(player, form)
    line = working_line(form.working) if form.fields and form.working else ""
    label = last.label if last else "" if player.untouched else _tally(form)
    if line or label:
        yield part("FooterHead", text=label, value=line)
    back = [] if player.untouched else [_button("Cancel", player.cancel) if guest(player) else _clear(player)]
    if last:
        yield group("Buttons", [*back, *choice_buttons(player, form, last, "primary")], key="decider")
        back = []
    # Beside the button that sends a form in hand, the prompt's other buttons would only be hit by mistake.
    busy = guest(player) or (not player.untouched and (last or sender))
    others = [] if busy else pinned
    if player.untouched and not form.ready and len(list(rows([*buttons(player, others), *sender]))) > 1:
        sender = []  # it cannot be used yet, and its row is wanted for the questions
    plain, choices = list(rows([*back, *buttons(player, others), *sender])), list(inline_forms(player, others))
    yield from choices + plain if is_inline(form) else plain + choices


def _clear(player: Player) -> Part:
    return part("IconButton", icon="cross", look="plain", hint="Clear", action=player.cancel)


def _guarded(controls: Sequence[Part], news: object) -> list[Part]:
    """They take the place of the button that brought the news, so they are under the second half of a double tap."""
    return [part(each.kind, each.key, **each.properties, answers=news) for each in controls]


def _tally(form: Form) -> str:
    if any(field.kind == "stroke" for field in form.fields):
        return ""
    asked = [field for field in form.fields if not field.optional]
    answered = sum(bool(field.value) for field in asked)
    return f"{answered} of {len(asked)} answered" if asked and is_questionnaire(form) else ""


def _sender(player: Player, form: Form) -> list[Part]:
    # A form without a submit label is ready and unsent when the host proposed all of it, or its last value was typed.
    waiting = form.ready and not decider(form) and not is_inline(form)
    if not form.fields or not (form.submit or waiting):
        return []
    return [_button(form.submit or form.label, partial(player.submit, form.verb), "primary", enabled=form.ready)]


def _usual_verbs(player: Player) -> list[str]:
    # A notice's only button is a way out, such as withdrawing a request. It should not beckon.
    choices = [notice for notice in player.view.notices if len(notice.forms) > 1]
    return [form.verb for prompt in (player.view.prompt, *choices) for form in prompt.forms[:1]]


def _button(text: str, action: Callable[[], None], look: str = "plain", *, enabled: bool = True) -> Part:
    # A longer label gets a wider share of its row.
    return part("Push", text, text=text, action=action, look=look, disabled=not enabled, size_hint_x=len(text) + 8)

"""The tab where the game is played: notices, the prompt and its open form, and the buttons pinned below them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mobile import theme
from mobile.drafts import listed
from mobile.panels.fields import choice_buttons, field_part, is_short, unit_tile
from mobile.panels.parts import Part, group, note_line, part, words
from mobile.panels.records import final_card
from mobile.panels.working import working_card, working_line
from mobile.player import Player
from protocol.prompts import Field, Form, Mark, Prompt

Thumbnail = Callable[[Prompt], Part]

ROW_LETTERS = 32
"""Buttons share a row while their labels together are no longer than this."""


def body(player: Player, thumbnail: Thumbnail, *, terse: bool) -> Iterator[Part]:
    """`terse` is for a phone, where each line pushes another out of sight."""
    view = player.view
    if refusal := player.refusal:
        title = "That breaks a rule" if refusal.override else "That cannot be done"
        notes = [note_line(note, "warn" if refusal.override else "bad") for note in refusal.notes]
        yield group("Notice", [part("Subtitle", text=title), *notes], key="refusal", edge=theme.TONES["warn"])
    if form := _guest(player):
        yield part("Title", text=form.label)
        yield from _form(player, form)
        yield from map(working_card, filter(None, [form.working]))
        return
    for notice in view.notices:
        yield _notice(player, notice, thumbnail)
    if view.score.final:
        yield final_card(view)
    else:
        yield from _prompt_heading(player, thumbnail, terse=terse)
        yield from _prompt(player)


def footer(player: Player) -> Iterator[Part]:
    form = player.draft and player.draft.form
    if refusal := player.refusal:
        back = _button("Cancel" if refusal.override else "OK", player.cancel)
        yield from _rows([back, _button("Do it anyway", player.override, "warn")] if refusal.override else [back])
    elif form:
        yield from _form_footer(player, form)


def _form_footer(player: Player, form: Form) -> Iterator[Part]:
    last, sender = _decider(form), _sender(player, form)
    line = working_line(form.working) if form.fields and form.working else ""
    if line or last:
        yield part("FooterHead", text=last.label if last else "", value=line)
    clear = part("IconButton", icon="cross", look="plain", hint="Clear", action=player.cancel)
    back = [] if player.untouched else [_button("Cancel", player.cancel) if _guest(player) else clear]
    if last:
        yield group("Row", [*back, *choice_buttons(player, form, last, "primary")], key="decider")
        back = []
    # Beside the button that sends a form in hand, the prompt's other buttons would only be hit by mistake.
    busy = _guest(player) or (not player.untouched and (last or sender))
    others = [] if busy else [each for each in player.view.prompt.forms if not each.fields or _is_inline(each)]
    rows, choices = list(_rows([*back, *_buttons(player, others), *sender])), list(_inline_forms(player, others))
    yield from choices + rows if _is_inline(form) else rows + choices


def tray(player: Player) -> Iterator[Part]:
    """The counters off the map that the open form offers, under the name of their box."""
    draft, counters = player.draft, player.view.counters
    boxes: dict[str, dict[str, Part]] = {}
    for field in draft.map_fields if draft else ():
        for unit in listed(field) if field.kind == "units" else ():
            if draft and unit in counters and not counters[unit].hex:
                boxes.setdefault(counters[unit].box, {}).setdefault(unit, unit_tile(player, draft.form, field, unit))
    for box, tiles in boxes.items():
        yield part("TrayLabel", box, text=box or "Off the map")
        yield from tiles.values()


def marks(player: Player) -> list[Mark]:
    """What the host wants shown on the map for the prompt, the notices and the open form."""
    # A form that is being filled in has the map to itself, if it has anything to show there.
    engrossed = player.draft and player.draft.form.marks and not player.untouched
    prompts = player.view.notices if engrossed else (player.view.prompt, *player.view.notices)
    forms = [form for notice in player.view.notices for form in notice.forms[:1] if not form.fields]
    forms += [player.draft.form] if player.draft else []
    refused = player.refusal.marks if player.refusal else ()
    lists = [*(prompt.marks for prompt in prompts), *(form.marks for form in forms), refused]
    return list(dict.fromkeys(mark for each in lists for mark in each))


def _guest(player: Player) -> Form | None:
    """The open form, if it is not the prompt's first. It then has the panel to itself."""
    usual = [form.verb for form in player.view.prompt.forms[:1]]
    return player.draft.form if player.draft and player.draft.form.verb not in usual else None


def _prompt_heading(player: Player, thumbnail: Thumbnail, *, terse: bool) -> Iterator[Part]:
    prompt = player.view.prompt
    if not terse or prompt.title != player.view.record.phase or prompt.picture:
        yield _heading("Subtitle" if terse else "Title", prompt, thumbnail)
    elif player.untouched:  # the title is in the bar above, and the text has been read by the first pick
        yield from words("Body", prompt.text)


def _prompt(player: Player) -> Iterator[Part]:
    prompt, form = player.view.prompt, player.draft and player.draft.form
    if form and not _is_inline(form):
        yield from _form(player, form)
    if working := (form and form.working) or prompt.working:
        yield working_card(working)
    yield from map(note_line, prompt.notes)
    if not working and player.view.working and player.untouched:
        yield part("Heading", "last", text="Last combat")
        yield working_card(player.view.working)
    rare = [each for each in prompt.forms[1:] if each.fields and not _is_inline(each)]
    if rare:
        yield group("Wrap", [part("Chip", text=each.label, action=partial(player.press, each.verb)) for each in rare])


def _heading(style: str, prompt: Prompt, thumbnail: Thumbnail) -> Part:
    text = group("Lines", [part(style, text=prompt.title), *words("Explanation", prompt.text)])
    return group("Beside", [text, thumbnail(prompt)]) if prompt.picture else text


def _notice(player: Player, notice: Prompt, thumbnail: Thumbnail) -> Part:
    parts = [_heading("Subtitle", notice, thumbnail)]
    # The buttons come before the details, so that on a phone they are there without scrolling.
    parts += [*_rows(_buttons(player, notice.forms)), *_inline_forms(player, notice.forms)]
    notes = [*notice.notes, *(note for form in notice.forms[:1] for note in form.notes)]
    parts += [note_line(note, "warn" if note.case else "info") for note in notes]
    parts += [working_card(notice.working)] if notice.working else []
    return group("Notice", parts, key=notice.title, edge=theme.TONES["info"])


def _form(player: Player, form: Form) -> Iterator[Part]:
    pinned = _decider(form)
    yield from (field_part(player, form, field) for field in form.fields if field is not pinned)
    yield from (note_line(note, "warn" if note.case else "info") for note in form.notes)


def _decider(form: Form) -> Field | None:
    """A last short choice that sends the form. It is pinned in the footer, where a submit button would be."""
    if len(form.fields) < 2 or form.submit or any(field.kind == "choose" for field in form.fields[:-1]):
        return None
    last = form.fields[-1]
    return last if is_short(last) and not last.optional else None


def _is_inline(form: Form) -> bool:
    return len(form.fields) == 1 and is_short(form.fields[0]) and not form.submit


def _sender(player: Player, form: Form) -> list[Part]:
    # A form without a submit label is ready and unsent when the host proposed all of it, or its last value was typed.
    waiting = form.ready and not _decider(form) and not _is_inline(form)
    if not form.fields or not (form.submit or waiting):
        return []
    return [_button(form.submit or form.label, partial(player.submit, form.verb), "primary", enabled=form.ready)]


def _buttons(player: Player, forms: Sequence[Form]) -> list[Part]:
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
        if not _is_inline(form)
    ]


def _usual_verbs(player: Player) -> list[str]:
    return [form.verb for prompt in (player.view.prompt, *player.view.notices) for form in prompt.forms[:1]]


def _inline_forms(player: Player, forms: Sequence[Form]) -> Iterator[Part]:
    for form in filter(_is_inline, forms):
        yield part("Heading", form.verb, text=form.fields[0].label)
        look = "primary" if form.verb in _usual_verbs(player) else "plain"
        yield group("Row", choice_buttons(player, form, form.fields[0], look), key=form.verb)


def _button(text: str, action: Callable[[], None], look: str = "plain", *, enabled: bool = True) -> Part:
    # A longer label gets a wider share of its row.
    return part("Push", text, text=text, action=action, look=look, disabled=not enabled, size_hint_x=len(text) + 8)


def _rows(buttons: Sequence[Part]) -> Iterator[Part]:
    row: list[Part] = []
    for button in buttons:
        if row and (len(row) == 3 or sum(len(each.key) for each in (*row, button)) > ROW_LETTERS):
            yield group("Row", row)
            row = []
        row.append(button)
    if row:
        yield group("Row", row)

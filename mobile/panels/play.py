"""The tab where the game is played: a refusal, the notices, and the prompt with its open form."""

from collections.abc import Callable, Iterator
from functools import partial

from mobile import theme
from mobile.panels.fields import field_part
from mobile.panels.footer import buttons, decider, guest, inline_forms, is_inline, rows
from mobile.panels.parts import Part, group, hint_line, note_line, part, words
from mobile.panels.records import final_card
from mobile.panels.working import working_card
from mobile.player import Player
from protocol.prompts import Form, Prompt
from protocol.views import View

Thumbnail = Callable[[Prompt], Part]


def body(player: Player, thumbnail: Thumbnail, *, terse: bool) -> Iterator[Part]:
    """`terse` is for a phone, where each line pushes another out of sight."""
    view = player.view
    if refusal := player.refusal:
        title = "That breaks a rule" if refusal.override else "That cannot be done"
        notes = [note_line(note, "warn" if refusal.override else "bad") for note in refusal.notes]
        yield group("Notice", [part("Subtitle", text=title), *notes], key="refusal", edge=theme.TONES["warn"])
    if form := guest(player):
        yield part("Title", text=form.label)
        yield from _form(player, form)
        yield from [working_card(form.working)] if form.working else []
        return
    for notice in view.notices:
        yield _notice(player, notice, thumbnail)
    if view.score.final:
        yield final_card(view)
    else:
        yield from _prompt_heading(player, thumbnail, terse=terse)
        yield from _prompt(player)


def _prompt_heading(player: Player, thumbnail: Thumbnail, *, terse: bool) -> Iterator[Part]:
    prompt = player.view.prompt
    yield from words("Turn", _whose_turn(player.view))
    if not terse or prompt.title != player.view.record.phase or prompt.picture:
        yield _heading("Subtitle" if terse else "Title", prompt, thumbnail)
    elif player.untouched:  # the title is in the bar above, and the text has been read by the first pick
        yield from words("Body", prompt.text)


def _whose_turn(view: View) -> str:
    """A shared device changes hands in the middle of a combat, and nothing else in the panel says so."""
    held = {seat.id: seat.name for seat in view.seats if seat.mine}
    name = held.get(view.seat, "")
    return f"{name} to act" if len(held) > 1 and view.prompt.forms and name not in view.prompt.title else ""


def _prompt(player: Player) -> Iterator[Part]:
    prompt, form = player.view.prompt, player.draft and player.draft.form
    if form and not is_inline(form):
        yield from _form(player, form)
    elif form:
        yield from map(hint_line, form.hints)
    if working := (form and form.working) or prompt.working:
        yield working_card(working)
    yield from map(note_line, prompt.notes)
    if not working and player.view.working and player.untouched:
        yield part("Heading", "last", text="Last combat")
        yield working_card(player.view.working)
    rare = [each for each in prompt.forms[1:] if each.fields and not is_inline(each)]
    if rare:
        yield group("Wrap", [part("Chip", text=each.label, action=partial(player.press, each.verb)) for each in rare])


def _heading(style: str, prompt: Prompt, thumbnail: Thumbnail) -> Part:
    text = group("Lines", [part(style, text=prompt.title), *words("Explanation", prompt.text)])
    return group("Beside", [text, thumbnail(prompt)]) if prompt.picture else text


def _notice(player: Player, notice: Prompt, thumbnail: Thumbnail) -> Part:
    parts = [_heading("Subtitle", notice, thumbnail)]
    # The buttons come before the details, so that on a phone they are there without scrolling.
    parts += [*rows(buttons(player, notice.forms)), *inline_forms(player, notice.forms)]
    notes = [*notice.notes, *(note for form in notice.forms[:1] for note in form.notes)]
    parts += [note_line(note, "warn" if note.case else "info") for note in notes]
    parts += [hint_line(hint) for form in notice.forms[:1] for hint in form.hints]
    parts += [working_card(notice.working)] if notice.working else []
    return group("Notice", parts, key=notice.title, edge=theme.TONES["info"])


def _form(player: Player, form: Form) -> Iterator[Part]:
    pinned = decider(form)
    yield from (field_part(player, form, field) for field in form.fields if field is not pinned)
    yield from (note_line(note, "warn" if note.case else "info") for note in form.notes)
    yield from map(hint_line, form.hints)

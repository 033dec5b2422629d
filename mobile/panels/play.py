"""The tab where the game is played: a refusal, the notices, and the prompt with its open form."""

from collections.abc import Callable, Iterator
from functools import partial

from mobile import theme
from mobile.drafts import Draft
from mobile.panels import keypad
from mobile.panels.cases import prose
from mobile.panels.coaching import Coach
from mobile.panels.fields import field_part
from mobile.panels.footer import buttons, decider, guest, inline_forms, is_inline, rows
from mobile.panels.parts import ORDINARY, Part, Room, faults, group, hints, notes, part, words
from mobile.panels.records import final_card
from mobile.panels.working import awaiting_die, odds_bars, without_odds, working_card
from mobile.player import Player, Refusal
from protocol.prompts import Form, Prompt
from protocol.views import View

Thumbnail = Callable[[Prompt], Part]


def body(player: Player, thumbnail: Thumbnail, room: Room = ORDINARY, coach: Coach | None = None) -> Iterator[Part]:
    view = player.view
    if player.refusal:
        yield refusal_card(player.refusal)
    if form := guest(player):
        yield part("Title", text=form.label)
        yield from _form(player, form)
        yield from [working_card(form.working)] if form.working else []
        return
    for notice in view.notices:
        yield _notice(player, notice, thumbnail)
    if view.score.final:
        yield final_card(view)
    elif player.draft and keypad.pads_of(player):
        yield from _calculator(player, player.draft, room)
    else:
        # The footer has the column, so the odds are all that the roll lacks.
        rolling = awaiting_die(view.prompt) if room.low else None
        yield from odds_bars(rolling) if rolling else ()
        # On a phone the advice makes way for the form, once that has been begun.
        yield from coach.card(view.prompt.coaching) if coach and (player.untouched or not room.terse) else ()
        yield from _prompt_heading(player, thumbnail, terse=room.terse)
        yield from _prompt(player, odds=not rolling)


def refusal_card(refusal: Refusal) -> Part:
    title = "That breaks a rule" if refusal.override else "That cannot be done"
    why = notes(refusal.notes, "warn" if refusal.override else "bad")
    return group("Notice", [part("Subtitle", text=title), *why], key="refusal", edge=theme.TONES["warn"])


def _calculator(player: Player, draft: Draft, room: Room) -> Iterator[Part]:
    form, pads = draft.form, keypad.pads(player, draft, room)
    working = player.view.working if player.untouched else form.working
    choices = [*keypad.choices(player, form), *faults(form.notes), *hints(form.hints)]
    how = part("Explanation", text="Tap each counter's strength, and the pads add them up.")
    outcome = [working_card(working)] if working else [how, *notes(player.view.prompt.notes)]
    if room.wide and not room.terse:
        yield group("Pads", [group("Half", [pads, *choices]), group("Half", outcome)])
    else:
        yield from (pads, *choices, *outcome)


def _prompt_heading(player: Player, thumbnail: Thumbnail, *, terse: bool) -> Iterator[Part]:
    prompt = player.view.prompt
    yield from words("Turn", _whose_turn(player.view))
    if not terse or prompt.title != player.view.record.phase or prompt.picture:
        yield _heading("Subtitle" if terse else "Title", prompt, thumbnail)
    elif player.untouched:  # the title is in the bar above, and the text has been read by the first pick
        yield from prose("Body", prompt.text)


def _whose_turn(view: View) -> str:
    """A shared device changes hands in the middle of a combat, and nothing else in the panel says so."""
    held = {seat.id: seat.name for seat in view.seats if seat.mine}
    name = held.get(view.seat, "")
    return f"{name} to act" if len(held) > 1 and view.prompt.forms and name not in view.prompt.title else ""


def _prompt(player: Player, *, odds: bool) -> Iterator[Part]:
    prompt, form = player.view.prompt, player.draft and player.draft.form
    rare = [each for each in prompt.forms[1:] if each.fields and not is_inline(each)]
    chips = [part("Chip", text=each.label, action=partial(player.press, each.verb)) for each in rare]
    # In a game they are seldom wanted. In the lobby they are as likely as its first form, which is long.
    others, in_game = [group("Wrap", chips, "others")] * bool(chips), bool(player.view.board or player.view.seats)
    yield from [] if in_game else others
    if form and not is_inline(form):
        yield from _form(player, form)
    elif form:
        yield from hints(form.hints)
    if working := (form and form.working) or prompt.working:
        yield working_card(working if odds else without_odds(working))
    yield from notes(prompt.notes)
    if not working and player.view.working and player.untouched:
        yield part("Heading", "last", text="Last combat")
        yield working_card(player.view.working)
    yield from others if in_game else []


def _heading(style: str, prompt: Prompt, thumbnail: Thumbnail) -> Part:
    text = group("Lines", [*prose(style, prompt.title), *prose("Explanation", prompt.text)])
    return group("Beside", [text, thumbnail(prompt)]) if prompt.picture else text


def _notice(player: Player, notice: Prompt, thumbnail: Thumbnail) -> Part:
    parts = [_heading("Subtitle", notice, thumbnail)]
    # The buttons come before the details, so that on a phone they are there without scrolling.
    parts += [*rows(buttons(player, notice.forms)), *inline_forms(player, notice.forms)]
    parts += faults([*notice.notes, *(note for form in notice.forms[:1] for note in form.notes)])
    parts += hints(hint for form in notice.forms[:1] for hint in form.hints)
    parts += [working_card(notice.working)] if notice.working else []
    return group("Notice", parts, key=notice.title, edge=theme.TONES["info"])


def _form(player: Player, form: Form) -> Iterator[Part]:
    pinned = decider(form)
    yield from (field_part(player, form, field) for field in form.fields if field is not pinned)
    yield from faults(form.notes)
    yield from hints(form.hints)

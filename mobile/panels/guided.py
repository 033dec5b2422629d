"""The panel of a guided room. A step may offer many things, so its footer pins only the one in hand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from mobile.guide import is_painting, is_step, lone_upload, own_forms, ways
from mobile.panels import footer as footers
from mobile.panels.cases import prose
from mobile.panels.chart import chart_field, keypad
from mobile.panels.footer import decider, guest, inline_forms, is_inline
from mobile.panels.guided_fields import Aids, choices, field_parts, upload_buttons
from mobile.panels.parts import Part, Room, faults, group, hints, notes, part, words
from mobile.panels.play import Thumbnail, refusal_card
from mobile.player import Player
from protocol.prompts import Field, Form, Progress, Prompt
from protocol.views import STEPS, View

GESTURES = "One finger draws, and two move the map. A mouse moves it with its right button, and zooms with its wheel."
OFFERS = "others"
"""The key of the part that holds a step's other forms."""


def body(player: Player, thumbnail: Thumbnail, aids: Aids, room: Room) -> Iterator[Part]:
    prompt, form = player.view.prompt, player.draft and player.draft.form
    yield from [refusal_card(player.refusal)] if player.refusal else []
    if opened := guest(player):
        yield from _illustrated(words("Subtitle", opened.label), prompt, thumbnail, room)
        yield from _form(player, opened, aids, room)
        return
    if prompt.progress:
        yield _progress(prompt.progress)
    # The prompt's title is in the bar.
    yield from _illustrated(prose("Advice" if room.terse else "Body", prompt.text), prompt, thumbnail, room)
    # Above a chart, the queries that come and go would move it from under the finger.
    news = notes(prompt.notes)
    yield from [] if chart_field(player) else news
    if form:
        yield from hints(form.hints) if is_inline(form) else _form(player, form, aids, room)
    yield from news if chart_field(player) else []
    yield from _offers(player, aids)
    yield from words("Small", GESTURES if form and is_painting(form) else "")


def footer(player: Player, aids: Aids, room: Room) -> Iterator[Part]:
    form = player.draft and player.draft.form
    cancel = [part("Push", text="Cancel", action=player.cancel)] * bool(guest(player))
    if not form or player.refusal:
        yield from footers.footer(player, room)
    elif field := chart_field(player):
        yield from keypad(player, form, field)
        yield from [group("Buttons", cancel)] if cancel else []
    elif field := lone_upload(form):
        yield group("Buttons", [*cancel, *upload_buttons(form, field, aids, "primary")])
    elif is_painting(form):
        palette = _palette(form, room)
        yield from [part("Strip", choices=tuple(choices(player, form, palette, aids)))] if palette else []
        yield from [group("Buttons", cancel)] if cancel else []
    else:
        yield from footers.form_footer(player, form, _pinned(player.view))


def way_parts(player: Player, to_lobby: Callable[[], None]) -> Iterator[Part]:
    """They take the place of a game's tabs."""
    for form in reversed(ways(player.view)):
        action, share = partial(player.press, form.verb), len(form.label) + 8
        yield part("Way", form.verb, text=form.label, onward=form.verb != STEPS, action=action, size_hint_x=share)
    if not ways(player.view):
        # It comes up under the second half of a double tap on the way back to the steps.
        yield part("Way", text="Back to the lobby", action=to_lobby, answers=player.view.prompt.title)


def _pinned(view: View) -> list[Form]:
    """The first form, if it is a plain button. That of a long step stops it, and must not beckon."""
    first = [] if view.prompt.progress else own_forms(view)[:1]
    return [form for form in first if (not form.fields or is_inline(form)) and not is_step(form)]


def _palette(form: Form, room: Room) -> Field | None:
    """On a phone, many colours would fill the panel. They go in one row of the footer, which slides."""
    coloured = (field for field in form.fields if any(option.colour for option in field.options))
    return next(coloured, None) if room.terse and is_painting(form) else None


def _illustrated(text: list[Part], prompt: Prompt, thumbnail: Thumbnail, room: Room) -> list[Part]:
    """The picture is what the question is about, so it is larger than in a game."""
    if not prompt.picture:
        return text
    small = thumbnail(prompt)
    large = replace(small, properties=small.properties | {"side": 72 if room.terse else 120})
    return [group("Beside", [group("Lines", text), large])]


def _form(player: Player, form: Form, aids: Aids, room: Room) -> Iterator[Part]:
    for field in form.fields:
        pinned = field is decider(form) or field is _palette(form, room)
        yield from () if pinned else field_parts(player, form, field, aids)
    yield from faults(form.notes)
    yield from hints(form.hints)


def _offers(player: Player, aids: Aids) -> Iterator[Part]:
    """Every form that is neither open nor pinned."""
    view = player.view
    shown = [*_pinned(view), *(form for form in view.prompt.forms[:1] if form.fields)]
    forms = [form for form in own_forms(view) if form not in shown]
    if chips := [_chip(player, form, aids) for form in forms if not is_step(form) and not is_inline(form)]:
        # Right under a form's choices, they would pass for more of them.
        is_asking = player.draft and player.draft.form.fields
        yield group(
            "Question", [*words("Heading", "More in this step" * bool(is_asking)), group("Wrap", chips)], OFFERS
        )
    yield from inline_forms(player, forms)
    if steps := [_step(player, form) for form in forms if is_step(form)]:
        yield group("Options", steps)


def _chip(player: Player, form: Form, aids: Aids) -> Part:
    """A form that could only show the button of the file picker goes straight to the picker."""
    field = lone_upload(form) if len(form.fields) == 1 and not form.hints else None
    direct = field and (field.kind == "file" or not aids.shoot)
    action = partial(aids.pick, form, field) if field and direct else partial(player.press, form.verb)
    return part("Chip", form.verb, text=form.label, disabled=not (form.ready or form.fields), action=action)


def _step(player: Player, form: Form) -> Part:
    title, _, standing = form.label.partition(": ")
    return part("CardItem", form.verb, text=title, detail=standing, action=partial(player.press, form.verb))


def _progress(progress: Progress) -> Part:
    share = "" if progress.share is None else f" · {progress.share:.0%}"
    return group("Card", [part("Body", text=progress.text + share), part("Meter", share=progress.share)], "progress")

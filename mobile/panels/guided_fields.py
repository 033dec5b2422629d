"""The rows of the fields that only a guided room asks for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from mobile import theme
from mobile.guide import UPLOADS, is_painting, lone_upload
from mobile.panels.cases import prose
from mobile.panels.chart import table
from mobile.panels.fields import enter_text, field_key, field_part
from mobile.panels.parts import Part, group, part, words
from mobile.player import Player
from protocol.prompts import Field, Form, Option

Upload = Callable[[Form, Field], None]


@dataclass(frozen=True)
class Aids:
    """What the device does for a field."""

    picture: Callable[[str], object]
    """The texture for a content hash, or None until it has come."""
    clipboard: Callable[[], str]
    pick: Upload
    shoot: Upload | None
    """Where there is a camera."""


def field_parts(player: Player, form: Form, field: Field, aids: Aids) -> Iterator[Part]:
    if field.chart:
        yield from table(player, field.chart)
    elif field.kind == "stroke":
        icon = "tick" if field.value else "pencil"
        yield part("Note", field_key(form, field), text=field.label, case="", icon=icon, tint=theme.ACCENT)
    elif field.kind == "choose" and is_painting(form):  # tools speak for themselves, and room is short
        yield group("Wrap", choices(player, form, field, aids), field_key(form, field))
    elif answer := list(_answer(player, form, field, aids)):
        yield group("Question", [*prose("Heading", field.label), *answer], field_key(form, field))
    elif field.kind not in UPLOADS:
        yield field_part(player, form, field)


def upload_buttons(form: Form, field: Field, aids: Aids, look: str) -> list[Part]:
    pick, shoot = partial(aids.pick, form, field), aids.shoot
    if field.kind == "photo" and shoot:
        take = part("Push", "take", text="Take a photo", look=look, action=partial(shoot, form, field))
        return [part("Push", "pick", text="Pick a photo", look="plain", action=pick), take]
    text = form.label if field is lone_upload(form) else f"Pick a {field.kind}"
    return [part("Push", "pick", text=text, look=look, action=pick)]


def choices(player: Player, form: Form, field: Field, aids: Aids) -> list[Part]:
    return [_choice(player, form, field, option, aids) for option in field.options]


def _answer(player: Player, form: Form, field: Field, aids: Aids) -> Iterator[Part]:
    if field.kind == "lines":
        yield from _lines(player, form, field, aids)
    elif field.kind == "text" and field is form.fields[-1] and form.submit:
        edited = partial(enter_text, player, form, field)
        yield part("Entry", value="".join(field.value), edited=edited, entered=lambda _: player.submit(form.verb))
    elif field is lone_upload(form):  # its buttons are in the footer
        yield from words("Small", "" if aids.shoot else f"You can also drop the {field.kind} on this window.")
    elif field.kind in UPLOADS:
        yield from words("Body", "".join(field.value[1:]))
        yield group("Buttons", upload_buttons(form, field, aids, "plain"))
    elif field.kind == "choose" and any(option.picture or option.colour for option in field.options):
        yield group("Wrap", choices(player, form, field, aids))


def _lines(player: Player, form: Form, field: Field, aids: Aids) -> Iterator[Part]:
    edited = partial(enter_text, player, form, field)
    yield part("Push", text="Paste", action=lambda: edited(aids.clipboard() or "".join(field.value)))
    yield part("Pasteboard", value="".join(field.value), edited=edited)


def _choice(player: Player, form: Form, field: Field, option: Option, aids: Aids) -> Part:
    selected, action = option.value in field.value, partial(player.toggle, form.verb, field.name, option.value)
    if any(each.picture for each in field.options):
        texture = aids.picture(option.picture) if option.picture else None
        looks = {"text": option.label, "hint": option.value, "texture": texture}
        return part("PictureChoice", option.value, **looks, selected=selected, action=action)
    text = option.label or option.value
    return part("Paint", option.value, text=text, colour=option.colour, selected=selected, action=action)

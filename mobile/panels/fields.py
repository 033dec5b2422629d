"""The rows of a form's fields."""

import heapq
import re
from collections.abc import Iterator
from functools import partial

from mobile.drafts import MAP_KINDS, Draft, listed
from mobile.panels.cases import prose
from mobile.panels.parts import Part, group, part, words
from mobile.player import Player
from protocol.prompts import Field, Form, Option
from protocol.views import View

FEW = 6
"""So many buttons fit in one row on a phone."""
NUMBERS = 11
"""So many numbers get a button each. Any others are typed."""
SHORT_LABEL = 18
SENTENCE = 34
"""If any label is longer than this, each option gets a row to itself."""
LAST_HEXES = 4
"""Of many hexes only so many are named, since the map shows them all."""
HINTS = {"units": "Tap a counter", "hexes": "Tap a hex", "path": "Tap a hex"}


def is_short(field: Field) -> bool:
    """Whether it is a single choice that fits in one row of buttons."""
    few = field.kind == "choose" and field.most == 1 and 0 < len(field.options) <= FEW
    plain = not any(option.picture or option.colour for option in field.options)
    return few and plain and sum(len(option.label or option.value) for option in field.options) <= 2 * SHORT_LABEL


def choice_buttons(player: Player, form: Form, field: Field, look: str) -> list[Part]:
    """A short choice, to be spread over the whole width."""
    return [_choice("Push", player, form, field, option, look) for option in field.options]


def is_questionnaire(form: Form) -> bool:
    """Whether it is several questions that are all answered in the panel, where some may be out of sight."""
    return len(form.fields) > 1 and not any(field.kind in MAP_KINDS for field in form.fields)


def is_all_keys(form: Form) -> bool:
    """Whether it asks for several numbers and nothing on the map. Each takes two rows of keys."""
    return is_questionnaire(form) and sum(field.kind == "number" for field in form.fields) > 1


def next_question(draft: Draft | None) -> str:
    """The key of the part after the last answer, even if that has a proposal; at the end, of the first blank."""
    if not (draft and draft.picks and is_questionnaire(draft.form)):
        return ""
    fields = draft.form.fields
    last = max((index for index, field in enumerate(fields) if field.name in draft.picks and field.value), default=-1)
    ahead = *fields[last + 1 :], *(field for field in fields if not field.value)
    return field_key(draft.form, ahead[0]) if ahead else ""


def field_part(player: Player, form: Form, field: Field) -> Part:
    key = field_key(form, field)
    if field.kind in MAP_KINDS:
        return _map_field(player, form, field, key)
    return group("Question", [*prose("Heading", field.label), _answer(player, form, field)], key)


def unit_tile(player: Player, form: Form, field: Field, unit: str) -> Part:
    counter = player.view.counters[unit]
    option = next((option for option in field.options if option.value == unit), Option(unit))
    caption = option.label if 0 < len(option.label) <= SHORT_LABEL // 2 else counter.hex
    return part(
        "Tile",
        unit,
        unit=unit,
        drawing=player.view.faces.get(counter.face),
        text=caption + "?" * option.unchecked,
        selected=unit in field.value,
        action=partial(player.toggle, form.verb, field.name, unit),
    )


def field_key(form: Form, field: Field) -> str:
    return f"{form.verb} {field.name}"


def _answer(player: Player, form: Form, field: Field) -> Part:
    value, edited = "".join(field.value), partial(enter_text, player, form, field)
    if field.kind == "text":
        return part("Entry", value=value, edited=edited)
    if field.kind == "choose" and any(len(option.label) > SENTENCE for option in field.options):
        return group("Options", [_choice("Sentence", player, form, field, option) for option in field.options])
    if field.kind == "choose":
        return group("Wrap", [_choice("Chip", player, form, field, option) for option in field.options])
    numbers = range(field.least, field.most + 1)
    nearest = sorted(heapq.nsmallest(NUMBERS, numbers, key=abs))
    chips = [_choice("Chip", player, form, field, Option(str(number))) for number in nearest]
    typed = [part("NumberEntry", value=value, edited=edited)] if len(numbers) > NUMBERS else []
    return group("Wrap", chips + typed)


def enter_text(player: Player, form: Form, field: Field, text: str) -> None:
    if field.kind == "number" and text and not _in_range(text, field):
        text = ""  # such as a lone minus sign, on the way to a number
    player.enter(form.verb, field.name, [text] if text else [])


def _in_range(text: str, field: Field) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,9}", text)) and field.least <= int(text) <= field.most


def _choice(kind: str, player: Player, form: Form, field: Field, option: Option, look: str = "plain") -> Part:
    return part(
        kind,
        option.value,
        text=(option.label or option.value) + " ?" * option.unchecked,
        look=look,
        selected=option.value in field.value,
        action=partial(player.toggle, form.verb, field.name, option.value),
    )


def _map_field(player: Player, form: Form, field: Field, key: str) -> Part:
    aimed = player.draft and player.draft.aimed
    summary = _summary(player, field)
    detail = part("FieldValue", text=summary or HINTS[field.kind], empty=not summary)
    tip = words("FieldTip", _tip(player.draft, field, player.view) if player.draft else "")
    parts = [group("FieldText", [part("Heading", text=field.label), detail, *tip])]
    if field.kind == "units" and (tiles := list(_tiles(player, form, field))):
        parts.append(group("Tiles", tiles))
    selected = bool(aimed and aimed.name == field.name)
    return group("MapField", parts, key, hint=field.label, selected=selected, action=partial(player.aim, field.name))


def _summary(player: Player, field: Field) -> str:
    if field.kind != "units":
        return _hexes_summary(field)
    names = [player.view.counters[unit].name for unit in field.value if unit in player.view.counters]
    return f"{len(names)} units" if len(names) > 1 else "".join(names)


def _hexes_summary(field: Field) -> str:
    many = len(field.value) > 2 * LAST_HEXES
    named = "… " + ", ".join(field.value[-LAST_HEXES:]) if many else ", ".join(field.value)
    if field.least > 2 and 0 < len(field.value) <= field.least:
        return f"{len(field.value)} of {field.least}: {named}"
    return f"{len(field.value)} hexes: {named}" if many else named


def _tip(draft: Draft, field: Field, view: View) -> str:
    """How to pick another unit, while a tap on one would send this one to its hex."""
    if field != draft.traveller:
        return ""
    if field == draft.aimed:
        return "Now tap the other counter"
    others = {counter.hex for unit in listed(field) if (counter := view.counters.get(unit))}
    own = {counter.hex for unit in field.value if (counter := view.counters.get(unit))}
    lit = {option.value for each in draft.destinations for option in each.options}
    return "Tap here to switch unit" if lit & (others - own) else ""


def _tiles(player: Player, form: Form, field: Field) -> Iterator[Part]:
    """The picks, and beside them the other options if they are few or share a hex with a pick."""
    counters = player.view.counters
    units = [unit for unit in listed(field) if unit in counters]
    picked_hexes = {counters[unit].hex for unit in field.value if unit in counters}
    for unit in units:
        nearby = counters[unit].hex and (len(units) <= FEW or counters[unit].hex in picked_hexes)
        if unit in field.value or nearby:
            yield unit_tile(player, form, field, unit)

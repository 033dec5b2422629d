"""Quick combat: a pad of keys for each strength, which add up, so that counters are tapped in one by one."""

from collections.abc import Iterator
from functools import partial

from mobile.drafts import Draft
from mobile.guide import is_guided
from mobile.panels.fields import field_part
from mobile.panels.parts import Part, Room, group, part
from mobile.player import Player
from protocol.prompts import Field, Form, Working

KEYS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, None)
"""None takes back the last."""


def pads_of(player: Player) -> tuple[Field, ...]:
    """Where there is no map, a prompt's first form gets a pad for each of two numbers that it begins with."""
    view, draft = player.view, player.draft
    if view.board or is_guided(view):
        return ()
    if not draft or [draft.form.verb] != [form.verb for form in view.prompt.forms[:1]]:
        return ()
    first = draft.form.fields[:2]
    return first if [field.kind for field in first] == ["number", "number"] else ()


def die_field(form: Form) -> Field | None:
    """A last choice among the faces of a die, which is optional or is all that the form asks."""
    lasts = [field for field in form.fields[-1:] if field.optional or len(form.fields) == 1]
    return next((field for field in lasts if [option.value for option in field.options] == list("123456")), None)


def pads(player: Player, draft: Draft, room: Room) -> Part:
    return group("Pads", [_pad(player, draft, field, 6 if room.flat else 3) for field in pads_of(player)], "pads")


def choices(player: Player, form: Form) -> Iterator[Part]:
    return (field_part(player, form, field) for field in form.fields[2:] if field is not die_field(form))


def keypad_footer(player: Player, form: Form, clear: Part, room: Room) -> list[Part]:
    """The column as six keys, which take a real die, with the column's name and the button that rolls."""
    working, faces = form.working, []
    if working and working.column is not None:
        faces = [group("Faces", face_keys(player, form, working))]
        reading = part("Reading", text=f"{working.table}: {working.heading}", detail="Real die? Tap its face")
    else:
        reading = part("Reading", text="", detail="The column is not known" if working else "Tap in both strengths")
    send = partial(player.submit, form.verb)
    roll = part("RollKey", text=form.submit, look="primary", disabled=not form.ready, action=send)
    above, beside = ([], faces) if room.flat else (faces, [])
    return [*above, group("Buttons", [clear, reading, *beside, roll], "keypad")]


def type_on_pads(player: Player, key: str) -> bool:
    """A digit adds to the pad that has the keyboard, and Tab goes to the other. Whether the key was used."""
    if not (player.draft and (fields := pads_of(player))):
        return False
    if key == "tab":
        player.aim(fields[1].name)  # aiming at it again lets go of it, which leaves the first
    elif key == "backspace" or key.isdigit():
        player.add(player.draft.form.verb, int(key) if key.isdigit() else None, "")
    else:
        return False
    return True


def _pad(player: Player, draft: Draft, field: Field, across: int) -> Part:
    terms = draft.terms.get(field.name, ())
    head = part(
        "PadHead",
        text=field.label,
        terms=" + ".join(map(str, terms)) if len(terms) > 1 else "",
        value="".join(field.value) or "–",
        lit=draft.aim == field.name,
    )
    keys = [_key(player, draft.form, field, amount) for amount in KEYS]
    rows = [group("PadRow", keys[start : start + across]) for start in range(0, len(keys), across)]
    return group("Pad", [head, *rows], field.name)


def _key(player: Player, form: Form, field: Field, amount: int | None) -> Part:
    action = partial(player.add, form.verb, amount, field.name)
    if amount is None:
        return part("PadEraser", hint=f"{field.label}: take back", action=action)
    return part("PadKey", text=f"+{amount}" if amount else "0", hint=f"{field.label} +{amount}", action=action)


def face_keys(player: Player, form: Form | None, working: Working) -> Iterator[Part]:
    """The lit column, a key for each result. If the form takes a real die, a tap on one enters it."""
    assert working.column is not None
    for face, row in enumerate(working.rows, 1):
        action = None
        if form and (field := die_field(form)):
            action = partial(player.finish if form.submit else player.toggle, form.verb, field.name, str(face))
        yield part("FaceKey", text=str(face), result=row[working.column], hint=f"My die shows {face}", action=action)

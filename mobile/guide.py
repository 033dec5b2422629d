"""How the forms of a guided room, one that teaches a copy, are sorted. It needs no Kivy."""

from collections.abc import Iterable
from pathlib import Path

from mobile.folders import SUFFIXES
from protocol.prompts import Field, Form
from protocol.views import OPEN, STEPS, View

UPLOADS = ("photo", "file")


def is_guided(view: View) -> bool:
    """The lobby has no seats either, but it has nothing to undo."""
    return not view.seats and bool(view.tools)


def ways(view: View) -> tuple[Form, ...]:
    """The forms that end a step's prompt, and lead to the next step and to the list of them."""
    forms = view.prompt.forms
    if not forms or forms[-1].verb != STEPS:
        return ()
    return tuple(form for form in forms[-2:] if form.verb == STEPS or is_step(form))


def is_step(form: Form) -> bool:
    return form.verb.startswith(OPEN)


def own_forms(view: View) -> list[Form]:
    return [form for form in view.prompt.forms if form not in ways(view)]


def is_painting(form: Form) -> bool:
    """Whether each stroke sends it, so that its other fields are the tools to draw with."""
    return not form.submit and any(field.kind == "stroke" and field.most > 1 for field in form.fields)


def lone_upload(form: Form) -> Field | None:
    """The field of a form that wants nothing but a photo or a file."""
    wanted = [field for field in form.fields if not (field.value or field.optional)]
    return wanted[0] if len(wanted) == 1 and wanted[0].kind in UPLOADS else None


def taker(forms: Iterable[Form], file: Path) -> tuple[Form, Field] | None:
    """Where a dropped file goes: to the first field of its own kind, or else to the first that takes any upload."""
    kind = "photo" if file.suffix.lower() in SUFFIXES else "file"
    takers = [(form, field) for form in forms for field in form.fields if field.kind in UPLOADS]
    return min(takers, key=lambda each: each[1].kind != kind, default=None)

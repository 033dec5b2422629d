"""Building a form around the picks made so far, and checking an action against it.

A step describes each form once. The same description draws the prompt, answers previews and vets the action, so a
handler only ever sees picks of the right shape.
"""

import re
from collections.abc import Collection, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from assistant.engine.position import Position
from assistant.errors import Impossible
from assistant.hexes import Hex
from assistant.units import Unit
from protocol.drawing import Point
from protocol.prompts import Action, Chart, Field, Form, Mark, Note, Option, Picks, Working

LONGEST_TEXT, LONGEST_PASTE, LONGEST_STROKE = 500, 20_000, 2_000
_POINT = re.compile(r"-?[0-9]{1,6}(\.[0-9]+)?,-?[0-9]{1,6}(\.[0-9]+)?")
_bare_option = lru_cache(maxsize=16384)(Option)
"""A form lists a whole army again after every move."""


class Submitted(Action):
    """A draft that is only being vetted. Nobody will see its form, which may do without hints and open options."""


class Filling:
    """Each method adds a field and returns the value in force, so that later fields can depend on it."""

    def __init__(self, position: Position | None, draft: Action, verb: str, label: str) -> None:
        """A form with no units or hexes needs no position."""
        self._position, self._verb, self._label = position, verb, label
        self._picks = draft.picks if draft.verb == verb else {}
        self._fields: list[Field] = []
        self._faults: list[Note] = []

    @property
    def position(self) -> Position:
        assert self._position is not None, "this form belongs to no game"
        return self._position

    def choose(
        self,
        name: str,
        label: str,
        options: Mapping[str, str] | Iterable[str],
        proposed: str = "",
        optional: bool = False,
    ) -> str:
        labels = options if isinstance(options, Mapping) else {text: text[:1].upper() + text[1:] for text in options}
        listed = (Option(value, text) for value, text in labels.items())
        return self.pick(name, label, listed, proposed, optional)

    def number(
        self, name: str, label: str, least: int, most: int, proposed: int | None = None, optional: bool = False
    ) -> int | None:
        value = () if proposed is None else (str(proposed),)
        field = Field(name, "number", label, (), value, least, most, optional)
        picked = self._picks.get(name, value)[:1]
        fits = [digits for digits in picked if re.fullmatch(r"-?[0-9]{1,6}", digits) and least <= int(digits) <= most]
        self._fields.append(replace(field, value=tuple(fits)))
        return int(fits[0]) if fits else None

    def text(self, name: str, label: str, proposed: str = "", optional: bool = False) -> str:
        return self._write(Field(name, "text", label, value=(proposed,), optional=optional), LONGEST_TEXT)

    def units(
        self,
        name: str,
        label: str,
        options: Iterable[Unit],
        *,
        among: Collection[Unit] = (),
        proposed: Iterable[Unit] = (),
        most: int = 1,
        optional: bool = False,
    ) -> list[Unit]:
        """`among` are the units that an override could allow."""
        listed = tuple([_bare_option(unit.id) for unit in options])
        value = tuple(unit.id for unit in proposed)
        field = Field(name, "units", label, listed, value, 1, most, optional, open=bool(among))
        is_picked = self._picks.get(name, value)
        allowed = {option.value for option in listed} | {unit.id for unit in among} if is_picked else ()
        return [self.position.unit(unit_id) for unit_id in self._add(field, allowed)]

    def hexes(
        self,
        name: str,
        label: str,
        options: Iterable[Option] = (),
        *,
        proposed: Iterable[Hex] = (),
        count: tuple[int, int] = (1, 1),
        optional: bool = False,
        anywhere: bool = True,
    ) -> tuple[Hex, ...]:
        field = Field(name, "hexes", label, tuple(options), tuple(proposed), *count, optional, open=anywhere)
        return self._add(field, self.position.board if anywhere else {option.value for option in field.options})

    def path(self, name: str, label: str, options: Iterable[Option], most: int) -> tuple[Hex, ...]:
        return self._add(Field(name, "path", label, tuple(options), most=most, open=True), self.position.board)

    def lines(self, name: str, label: str) -> str:
        return self._write(Field(name, "lines", label), LONGEST_PASTE)

    def pick(self, name: str, label: str, options: Iterable[Option], proposed: str = "", optional: bool = False) -> str:
        """As `choose`, for options that have a picture or a colour."""
        field = Field(name, "choose", label, tuple(options), (proposed,) if proposed else (), optional=optional)
        return "".join(self._add(field, {option.value for option in field.options}))

    def stroke(self, name: str, label: str, most: int = LONGEST_STROKE, optional: bool = False) -> list[Point]:
        value = tuple(filter(_POINT.fullmatch, self._picks.get(name, ())))[:most]
        self._fields.append(Field(name, "stroke", label, value=value, most=most, optional=optional))
        return _points(value)

    def chart(self, name: str, label: str, chart: Chart, keypad: Iterable[Option]) -> tuple[str, ...]:
        """A cell's id and what goes in it, or nothing."""
        field, picked = Field(name, "chart", label, tuple(keypad), least=2, most=2, chart=chart), self.picked(name)
        cells, keys = {cell.id for row in chart.cells for cell in row}, {option.value for option in field.options}
        value = picked if len(picked) == 2 and picked[0] in cells and picked[1] in keys else ()
        self._fields.append(replace(field, value=value))
        return value

    def upload(self, name: str, label: str, kind: Literal["photo", "file"]) -> None:
        self._fields.append(Field(name, kind, label, value=self.picked(name)[:2], most=2))

    def picked(self, name: str) -> tuple[str, ...]:
        """The raw picks for a field whose options depend on them."""
        return self._picks.get(name, ())

    def form(
        self,
        submit: str = "",
        *,
        ready: bool = True,
        notes: Iterable[Note] = (),
        marks: Iterable[Mark] = (),
        working: Working | None = None,
        hints: Iterable[Note] = (),
    ) -> Form:
        fields, notes = tuple(self._fields), (*self._faults, *notes)
        ready = ready and not self._faults and all(map(_is_filled, fields))
        return Form(self._verb, self._label, fields, submit, ready, notes, tuple(marks), working, tuple(hints))

    def _write(self, field: Field, longest: int) -> str:
        text = "".join(self._picks.get(field.name, field.value)[:1])
        if len(text) > longest:
            self._faults.append(Note("", f"That is too long: {len(text):,} characters, where {longest:,} fit."))
        text = text if text.strip() and len(text) <= longest else ""
        self._fields.append(replace(field, value=(text,) if text else ()))
        return text

    def _add(self, field: Field, allowed: Container[str]) -> tuple[str, ...]:
        picked = dict.fromkeys(self._picks.get(field.name, field.value))
        value = tuple(pick for pick in picked if pick in allowed)[: field.most]
        self._fields.append(replace(field, value=value))
        return value


def _points(values: Iterable[str]) -> list[Point]:
    return [(float(x), float(y)) for x, y in (value.split(",") for value in values)]


def _is_filled(field: Field) -> bool:
    if not field.value:
        return field.optional
    return field.kind == "number" or len(field.value) >= field.least


@dataclass(frozen=True)
class Picked:
    """The values of a filled form."""

    values: Picks

    def all(self, name: str) -> tuple[str, ...]:
        return self.values.get(name, ())

    def one(self, name: str) -> str:
        return "".join(self.all(name)[:1])

    def number(self, name: str) -> int:
        return int(self.one(name) or 0)

    def points(self, name: str) -> list[Point]:
        return _points(self.all(name))


def form_for(forms: Iterable[Form], action: Action) -> Form:
    for form in forms:
        if form.verb == action.verb:
            return form
    raise Impossible(f"{action.verb!r} is not something that this seat can do now.")


def vetted(forms: Iterable[Form], action: Action) -> Picked:
    form = form_for(forms, action)
    for field in form.fields:
        if refused := [pick for pick in action.picks.get(field.name, ()) if pick.strip() and pick not in field.value]:
            if field.kind in ("text", "lines") and form.notes:
                raise Impossible(form.notes[0].text)
            raise Impossible(f"{field.label.rstrip('?')}: {refused[0][:40]!r} cannot be picked.")
    for field in form.fields:
        if not _is_filled(field):
            raise Impossible(f"{field.label.rstrip('?')}: this has yet to be filled in.")
    if not form.ready:
        raise Impossible(form.notes[0].text if form.notes else f"{form.label}: there is more to pick.")
    return Picked({field.name: field.value for field in form.fields})

"""A form that is being filled in, and where a tap on the map goes in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mobile.strokes import as_values
from protocol.drawing import Point
from protocol.prompts import Action, Field, Form, Picks

MAP_KINDS = ("units", "hexes", "path")


@dataclass(frozen=True)
class Spot:
    """What lies under a finger: a hex, or "" in the tray, and the units there from the top down."""

    hex: str
    units: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draft:
    form: Form
    """As the host last sent it."""
    picks: Picks = field(default_factory=dict)
    """Only the fields that the player has touched. The host proposes the rest."""
    aim: str = ""
    terms: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """What has been added up on a keypad, by field."""

    @property
    def action(self) -> Action:
        return Action(self.form.verb, self.picks)

    @property
    def map_fields(self) -> list[Field]:
        return [each for each in self.form.fields if each.kind in MAP_KINDS]

    @property
    def stroke(self) -> Field | None:
        """The field that a stroke goes to: the first that has none, or else the last."""
        strokes = [each for each in self.form.fields if each.kind == "stroke"]
        return next((each for each in strokes if not each.value), strokes[-1] if strokes else None)

    @property
    def colour(self) -> str:
        """That of what is picked to paint with."""
        picked = (option for each in self.form.fields for option in each.options if option.value in each.value)
        return next((option.colour for option in picked if option.colour), "")

    @property
    def aimed(self) -> Field | None:
        """The field that taps go to first. Where several would take any hex, one is always aimed at."""
        chosen = [each for each in self.map_fields if each.name == self.aim]
        rivals = [each for each in self.map_fields if each.open and each.kind != "units"]
        return chosen[0] if chosen else rivals[0] if len(rivals) > 1 else None

    @property
    def traveller(self) -> Field | None:
        """The field of one unit, once it has that unit, if hexes are asked for after it."""
        if all(each.kind == "units" for each in self.map_fields):
            return None
        first = self.map_fields[0]
        return first if first.kind == "units" and first.most <= 1 and first.value else None

    @property
    def destinations(self) -> list[Field]:
        return [each for each in self.map_fields if each.kind != "units"] if self.traveller else []

    @property
    def lit_fields(self) -> list[Field]:
        """What the map offers. While the player is switching units, that is the units and not where one may go."""
        unit = self.traveller
        return [replace(unit, most=len(unit.options))] if unit and unit == self.aimed else self.map_fields

    def previewed(self, form: Form) -> "Draft":
        """With the picks as the host took them. It overlooks a pick in a preview that it would refuse in an action."""
        return replace(
            self, form=form, picks={each.name: each.value for each in form.fields if each.name in self.picks}
        )

    def aiming(self, name: str) -> "Draft":
        return replace(self, aim="" if name == self.aim else name)

    def with_values(self, name: str, values: Sequence[str]) -> "Draft | None":
        """None, here and below, if nothing in the form takes the pick."""
        target = self._named(name)
        return self._set(target, values) if target else None

    def stroked(self, points: Sequence[Point]) -> "Draft | None":
        return self._set(self.stroke, as_values(points, self.stroke.most)) if self.stroke else None

    def toggled(self, name: str, value: str) -> "Draft | None":
        target = self._named(name)
        return self._toggle(target, [value]) if target else None

    def adding(self, name: str, amount: int | None) -> "Draft | None":
        """A number with one more term, or with None one fewer. With no name, it is the field that is aimed at."""
        target = self._named(name or self.aim or self.form.fields[0].name)
        if not target:
            return None
        before = self.terms.get(target.name, ())
        terms = before[:-1] if amount is None else (*before, amount)
        if sum(terms) > target.most:
            return None
        added = self._set(target, [str(sum(terms))] if terms else [])
        return replace(added, terms=self.terms | {target.name: terms}, aim=target.name)

    def tapped(self, spot: Spot) -> "list[Draft]":
        """What a tap may mean, the likeliest first. Only the host knows which units an open field will really take."""
        claims: dict[str, Draft] = {}
        for target, values in self._claims(spot):
            if values:
                claims.setdefault(target.name, self._toggle(target, values))
        return list(claims.values())

    def took(self, edited: "Draft", form: Form) -> bool:
        """Whether `form`, the preview of `edited`, kept anything of what was changed in it."""
        before = {each.name: each.value for each in self.form.fields}
        added = {name: set(values) - set(before.get(name, ())) for name, values in edited.picks.items()}
        return not any(added.values()) or any(added.get(each.name, set()) & set(each.value) for each in form.fields)

    def _claims(self, spot: Spot) -> list[tuple[Field, list[str]]]:
        """Each field that might take a tap, in order of precedence, with what it would take."""
        units = [each for each in self.map_fields if each.kind == "units"]
        hexes = [each for each in self.map_fields if each.kind != "units"]
        claims = []
        if aimed := self.aimed:
            claims += [(aimed, _listed(aimed, spot)), (aimed, _under(aimed, spot) if aimed.open else [])]
        # A unit could never join a friend if the tap picked that friend. In its own hex, taps go down the stack.
        if self.traveller and self.traveller.value[0] not in spot.units:
            claims += [(each, [spot.hex]) for each in self.destinations if spot.hex in _offered(each)]
        claims += [(each, _listed(each, spot)) for each in units + hexes]
        # A hex means nothing until there is a unit to send there.
        unit_wanted = any(not each.value and not each.optional for each in units)
        takers = [each for each in reversed(units if unit_wanted else self.map_fields) if each.open]
        return claims + [(each, _under(each, spot)) for each in takers]

    def _toggle(self, target: Field, values: list[str]) -> "Draft":
        if target.most <= 1 or target.kind == "number":
            return self._set(target, self._next(target, values))
        if target.kind == "path" and values[0] in target.value:
            # Tapping the end of a proposed path takes it; any other hex of a path cuts it back.
            accepts = target.name not in self.picks and values[0] == target.value[-1]
            return self._set(target, target.value if accepts else target.value[: target.value.index(values[0])])
        if new := [value for value in values if value not in target.value][: target.most]:
            return self._set(target, [*target.value[: target.most - len(new)], *new])
        return self._set(target, [value for value in target.value if value not in values])

    def _next(self, target: Field, values: list[str]) -> list[str]:
        """For a field of one value: each tap on a stack takes the next unit down, and then none."""
        if not target.value or target.value[0] not in values:
            return values[:1]
        following = values[values.index(target.value[0]) + 1 :][:1]
        clearable = target.optional or (target.kind in MAP_KINDS and target.name in self.picks)
        return following or ([] if clearable else values[:1])

    def _set(self, target: Field, values: Sequence[str]) -> "Draft":
        picks = self.picks | {target.name: tuple(values)}
        single = target.most <= 1
        if target.kind == "units" and single:
            # A destination was picked for the unit before. Kept, it would send this one there at once.
            for later in self.form.fields[self.form.fields.index(target) + 1 :]:
                if later.kind in ("hexes", "path"):
                    picks.pop(later.name, None)
        return replace(self, picks=picks, aim="" if single and target.name == self.aim else self.aim)

    def _named(self, name: str) -> Field | None:
        return next((each for each in self.form.fields if each.name == name), None)


def listed(target: Field) -> list[str]:
    """A field's options and values, once each."""
    return list(dict.fromkeys([*_offered(target), *target.value]))


def _offered(target: Field) -> list[str]:
    return [option.value for option in target.options]


def _under(target: Field, spot: Spot) -> list[str]:
    return list(spot.units) if target.kind == "units" else [spot.hex] if spot.hex else []


def _listed(target: Field, spot: Spot) -> list[str]:
    known = listed(target)
    return [value for value in _under(target, spot) if value in known]

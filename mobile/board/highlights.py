"""The host's marks, and the open form's options and picks, as shapes for the map. It needs no Kivy."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from mobile import theme
from mobile.board.shapes import Stamp, arrow, dashed, pill, rounded
from protocol.drawing import BoardDrawing, Line, Point, Polygon, Shape
from protocol.prompts import Field, Mark, Option

LONGEST_TAG = 5
"""An option's label is put on a counter only if it is this short. The panel has room for the others."""
MANY = 8
"""More hexes than this are lit faintly, or they would hide the terrain that the player is choosing by."""


@dataclass
class Highlights:
    board: BoardDrawing
    places: Mapping[str, Point]
    under: list[Shape | Stamp] = field(default_factory=list)
    """Painted beneath the counters."""
    over: list[Shape | Stamp] = field(default_factory=list)
    labels: list[Shape | Stamp] = field(default_factory=list)

    def add(self, marks: Iterable[Mark], fields: Iterable[Field]) -> "Highlights":
        for each in fields:
            if each.kind == "units":
                self._units(each)
            else:
                self._hexes(each)
        for mark in marks:
            self._mark(mark)
        return self

    def _mark(self, mark: Mark) -> None:
        colour = theme.MAP_TONES[mark.tone]
        centres = [self.board.centres[label] for label in mark.hexes if label in self.board.centres]
        if mark.kind == "arrow" and len(centres) > 1:
            at_counter = any(math.dist(centres[-1], place) < 0.5 for place in self.places.values())
            shaft, head = arrow(centres, colour, self.board.counter_size if at_counter else 0)
            self.under += shaft  # or it would strike out the factors of the counters that it passes
            self.over += head
        else:
            self.under += [Polygon(self._hexagon(centre, 0.97), colour + "55", colour, 0.06) for centre in centres]
        if mark.label and centres:
            x, y = centres[-1] if mark.kind == "arrow" else max(centres, key=lambda centre: centre[1])
            self.labels += pill((x, y + 0.53), mark.label, _label_size(mark.label), colour)

    def _hexes(self, hexes: Field) -> None:
        occupied = self._occupied(option.value for option in hexes.options)
        lit: dict[bool, list[Point]] = {}
        tagged: dict[Option, list[Point]] = {}
        for option in hexes.options:
            if centre := self.board.centres.get(option.value):
                lit.setdefault(option.unchecked, []).append(centre)
                corner = centre[0] + 0.33, centre[1] - 0.33
                tagged.setdefault(replace(option, value=""), []).append(corner if centre in occupied else centre)
        many = len(hexes.options) > MANY
        for unchecked, centres in lit.items():
            self.under += [Stamp(shape, centres) for shape in self._hex_option(unchecked=unchecked, faint=many)]
        for option, centres in tagged.items():
            if option.label or not many:
                self.labels += [Stamp(shape, centres) for shape in _tag(option, (0, 0))]
        for label in hexes.value:
            if centre := self.board.centres.get(label):
                self.under.append(Polygon(self._hexagon(centre, 0.92), theme.MAP_PICKED + "66"))
                self._ring(self._hexagon(centre, 0.92))

    def _occupied(self, labels: Iterable[str]) -> set[Point]:
        """The centres of those hexes that hold a counter. In a stack, none need lie on the centre itself."""
        centres = {self.board.centres[label] for label in labels if label in self.board.centres}
        return {centre for centre in centres if any(math.dist(centre, at) < 0.5 for at in self.places.values())}

    def _hex_option(self, *, unchecked: bool, faint: bool) -> list[Shape]:
        # Outlines within a whole field of hexes would strike out their numbers, so there they lie on the hexsides.
        corners, width = self._hexagon((0, 0), 1 if faint else 0.9), 0.025 if faint else 0.055
        wash = theme.MAP_OPTION + ("1c" if unchecked else "26" if faint else "48")
        if unchecked:
            return [Polygon(corners, wash), *dashed(corners, theme.MAP_OPTION, width)]
        return [Polygon(corners, wash, theme.MAP_OPTION, width)]

    def _units(self, units: Field) -> None:
        side = self.board.counter_size + 0.1
        # Once the one unit is picked, rings round the others would only hide where it can go.
        for option in () if units.most == 1 and units.value else units.options:
            if not (centre := self.places.get(option.value)):
                continue
            if option.value not in units.value:
                ring = rounded(centre, side, side, 0.08)
                self.under.append(Polygon(ring, stroke=theme.MAP_PAPER, width=0.085))
                if option.unchecked:
                    self.under += dashed(ring[2::5], theme.MAP_OPTION, 0.045)
                else:
                    self.under.append(Polygon(ring, stroke=theme.MAP_OPTION, width=0.045))
            if len(option.label) <= LONGEST_TAG:
                self.labels += _tag(option, (centre[0] - side / 2 + 0.06, centre[1] - side / 2 + 0.06))
        for unit in units.value:
            if centre := self.places.get(unit):
                self._ring(rounded(centre, side, side, 0.08))
                self._tick((centre[0] + side / 2 - 0.04, centre[1] - side / 2 + 0.04))

    def _ring(self, corners: tuple[Point, ...]) -> None:
        self.under.append(Polygon(corners, stroke=theme.MAP_INK, width=0.12))
        self.under.append(Polygon(corners, stroke=theme.MAP_PICKED, width=0.075))

    def _tick(self, centre: Point) -> None:
        x, y = centre
        self.labels.append(Polygon(rounded(centre, 0.28, 0.28, 0.139), theme.MAP_PICKED, theme.MAP_INK, 0.025))
        self.labels.append(Line(((x - 0.065, y), (x - 0.02, y + 0.05), (x + 0.065, y - 0.05)), theme.MAP_INK, 0.042))

    def _hexagon(self, centre: Point, size: float) -> tuple[Point, ...]:
        return tuple((centre[0] + size * x, centre[1] + size * y) for x, y in self.board.outline)


def _tag(option: Option, centre: Point) -> tuple[Shape, ...]:
    text = option.label + "?" * (option.unchecked and not option.label.endswith("?"))
    ink = theme.MAP_UNCHECKED if option.unchecked else theme.MAP_OPTION
    return pill(centre, text, _label_size(text), theme.MAP_PAPER + "eb", ink) if text else ()


def _label_size(text: str) -> float:
    return 0.24 if len(text) <= LONGEST_TAG else 0.18

"""The host's marks, and the open form's options and picks, as shapes for the map. It needs no Kivy."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from mobile import theme
from mobile.board.overlays import Overlay
from mobile.board.patterns import area
from mobile.board.shapes import Stamp, arrow, brackets, dashed, pill, rounded
from protocol.drawing import BoardDrawing, Line, Point, Polygon, Shape
from protocol.prompts import Field, Mark

Tags = dict[tuple[str, bool], list[Point]]
"""Where each label goes, by its text and whether it is unchecked."""

LONGEST_TAG = 5
"""An option's label is put on a counter only if it is this short. The panel has room for the others."""
MANY = 8
"""More hexes than this are lit faintly, or they would hide the terrain that the player is choosing by."""


@dataclass
class Highlights:
    board: BoardDrawing
    places: Mapping[str, Point]
    occupied: Collection[str] = ()
    """The hexes that hold a counter."""
    under: list[Shape | Stamp] = field(default_factory=list)
    """Painted beneath the counters."""
    over: list[Shape | Stamp] = field(default_factory=list)
    labels: list[Shape | Stamp] = field(default_factory=list)
    _names: dict[Point, list[str]] = field(default_factory=dict)

    def add(self, marks: Iterable[Mark], fields: Iterable[Field]) -> "Highlights":
        for each in fields:
            if each.kind == "units":
                self._units(each)
            else:
                self._hexes(each)
        for mark in marks:
            self._mark(mark)
        return self

    def overlay(self, overlays: Iterable[Overlay]) -> "Highlights":
        for overlay in overlays:
            for mark in overlay.marks:
                if mark.kind == "arrow":
                    self._mark(mark)
                elif centres := self._centres(mark):
                    self.under += area(self.board, centres, overlay.pattern, theme.MAP_TONES[mark.tone])
                    self._name(mark, centres)
        return self

    def point_at(self, label: str) -> "Highlights":
        """Brackets on the corners of the hex that was found, which the keyboard acts on."""
        if centre := self.board.centres.get(label):
            for colour, width in ((theme.MAP_PAPER, 0.11), (theme.MAP_INK, 0.06)):
                self.under += brackets(self._hexagon(centre, 1.2), colour, width)
        return self

    def _centres(self, mark: Mark) -> list[Point]:
        return [self.board.centres[label] for label in mark.hexes if label in self.board.centres]

    def _mark(self, mark: Mark) -> None:
        colour, centres = theme.MAP_TONES[mark.tone], self._centres(mark)
        if mark.kind == "arrow" and len(centres) > 1:
            at_counter = mark.hexes[-1] in self.occupied
            shaft, head = arrow(centres, colour, self.board.counter_size if at_counter else 0)
            self.under += shaft  # or it would strike out the factors of the counters that it passes
            self.over += head
        elif centres:
            self.under.append(Stamp(Polygon(self._hexagon((0, 0), 0.97), colour + "55", colour, 0.06), centres))
        self._name(mark, centres)

    def _name(self, mark: Mark, centres: list[Point]) -> None:
        if mark.label and centres:
            x, y = centres[-1] if mark.kind == "arrow" else max(centres, key=lambda centre: centre[1])
            names = self._names.setdefault((x, y), [])
            if mark.label not in names:  # several go one below the other
                at = x, y + 0.53 + 0.32 * len(names)
                self.labels += pill(at, mark.label, _label_size(mark.label), theme.MAP_TONES[mark.tone])
                names.append(mark.label)

    def _hexes(self, hexes: Field) -> None:
        lit: dict[bool, list[Point]] = {}
        tags: Tags = {}
        for option in hexes.options:
            if centre := self.board.centres.get(option.value):
                lit.setdefault(option.unchecked, []).append(centre)
                if option.label or len(hexes.options) <= MANY:
                    at = (centre[0] + 0.33, centre[1] - 0.33) if option.value in self.occupied else centre
                    tags.setdefault((option.label, option.unchecked), []).append(at)
        many = len(hexes.options) > MANY
        for unchecked, centres in lit.items():
            self.under += [Stamp(shape, centres) for shape in self._hex_option(unchecked=unchecked, faint=many)]
        self._tag(tags)
        for label in hexes.value:
            if centre := self.board.centres.get(label):
                self.under.append(Polygon(self._hexagon(centre, 0.92), theme.MAP_PICKED + "66"))
                self._ring(self._hexagon(centre, 0.92))

    def _hex_option(self, *, unchecked: bool, faint: bool) -> list[Shape]:
        # Outlines within a whole field of hexes would strike out their numbers, so there they lie on the hexsides.
        corners, width = self._hexagon((0, 0), 1 if faint else 0.9), 0.025 if faint else 0.055
        wash = theme.MAP_OPTION + ("1c" if unchecked else "26" if faint else "48")
        if unchecked:
            return [Polygon(corners, wash), *dashed(corners, theme.MAP_OPTION, width)]
        return [Polygon(corners, wash, theme.MAP_OPTION, width)]

    def _units(self, units: Field) -> None:
        side = self.board.counter_size + 0.1
        ring = rounded((0, 0), side, side, 0.08)
        ringed: dict[bool, list[Point]] = {}
        tags: Tags = {}
        # Once the one unit is picked, rings round the others would only hide where it can go.
        for option in () if units.most == 1 and units.value else units.options:
            if not (centre := self.places.get(option.value)):
                continue
            if option.value not in units.value:
                ringed.setdefault(option.unchecked, []).append(centre)
            if (option.label or option.unchecked) and len(option.label) <= LONGEST_TAG:
                corner = centre[0] - side / 2 + 0.06, centre[1] - side / 2 + 0.06
                tags.setdefault((option.label, option.unchecked), []).append(corner)
        for unchecked, centres in ringed.items():
            solid = [Polygon(ring, stroke=theme.MAP_OPTION, width=0.045)]
            line = dashed(ring[2::5], theme.MAP_OPTION, 0.045) if unchecked else solid
            halo = Polygon(ring, stroke=theme.MAP_PAPER, width=0.085)
            self.under += [Stamp(shape, centres) for shape in (halo, *line)]
        self._tag(tags)
        for unit in units.value:
            if centre := self.places.get(unit):
                self._ring(rounded(centre, side, side, 0.08))
                self._tick((centre[0] + side / 2 - 0.04, centre[1] - side / 2 + 0.04))

    def _tag(self, tags: Tags) -> None:
        for (label, unchecked), points in tags.items():
            if text := label + "?" * (unchecked and not label.endswith("?")):
                ink = theme.MAP_UNCHECKED if unchecked else theme.MAP_OPTION
                shapes = pill((0, 0), text, _label_size(text), theme.MAP_PAPER + "eb", ink)
                self.labels += [Stamp(shape, points) for shape in shapes]

    def _ring(self, corners: tuple[Point, ...]) -> None:
        self.under.append(Polygon(corners, stroke=theme.MAP_INK, width=0.12))
        self.under.append(Polygon(corners, stroke=theme.MAP_PICKED, width=0.075))

    def _tick(self, centre: Point) -> None:
        x, y = centre
        self.labels.append(Polygon(rounded(centre, 0.28, 0.28, 0.139), theme.MAP_PICKED, theme.MAP_INK, 0.025))
        self.labels.append(Line(((x - 0.065, y), (x - 0.02, y + 0.05), (x + 0.065, y - 0.05)), theme.MAP_INK, 0.042))

    def _hexagon(self, centre: Point, size: float) -> tuple[Point, ...]:
        return tuple((centre[0] + size * x, centre[1] + size * y) for x, y in self.board.outline)


def _label_size(text: str) -> float:
    return 0.24 if len(text) <= LONGEST_TAG else 0.18

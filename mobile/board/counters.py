"""The counters on the map. A change of view repaints only those whose looks changed, and slides those that moved."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kivy.animation import Animation
from kivy.event import EventDispatcher
from kivy.graphics import InstructionGroup, PopMatrix, PushMatrix, Scale, Translate
from kivy.properties import ListProperty

from mobile import theme
from mobile.board.paint import paint
from mobile.board.shapes import pill, rounded
from mobile.board.stacks import is_cardboard
from protocol.drawing import Drawing, Point, Polygon, Shape
from protocol.views import View

BLANK = Drawing(1, 1, (Polygon(rounded((0.5, 0.5), 1, 1, 0.06), theme.MAP_PAPER, theme.MAP_INK, 0.02),))


@dataclass(frozen=True)
class Looks:
    face: Drawing
    badges: tuple[str, ...]
    height: int
    """How many counters are in its stack."""
    on_top: bool

    def shapes(self) -> Iterator[Shape]:
        if self.face is BLANK or is_cardboard(self.face):
            yield Polygon(rounded((0.535, 0.55), 1.02, 1.02, 0.08), theme.MAP_SHADOW)
            if self.height > 1:  # or counters of one colour would run together
                yield Polygon(rounded((0.5, 0.5), 1.04, 1.04, 0.03), theme.MAP_PAPER)
        yield from self.face.shapes
        if self.height > 1 and self.on_top:
            yield from pill((1.06, 1.06), str(self.height), 0.3, theme.MAP_INK)
        if self.badges:
            # One tab on the top edge hides nothing, so several words are cut short. A tap spells them out.
            words = self.badges[0] if len(self.badges) == 1 else "·".join(badge[:3] for badge in self.badges)
            yield from pill((0.5, -0.05), words, 0.18, theme.MAP_INK + "e6")


class Piece(EventDispatcher):
    centre = ListProperty()

    def __init__(self, centre: Point, size: float) -> None:
        super().__init__()
        self.goal = centre
        self.looks: Looks | None = None
        self.group, self._picture, self._shift = InstructionGroup(), InstructionGroup(), Translate()
        placing = PushMatrix(), self._shift, Scale(size, size, 1), Translate(-0.5, -0.5)
        for instruction in (*placing, self._picture, PopMatrix()):
            self.group.add(instruction)
        self.centre = centre

    def show(self, looks: Looks, centre: Point) -> None:
        if looks != self.looks:
            self.looks = looks
            self._picture.clear()
            self._picture.add(paint(looks.shapes()))
        if centre != self.goal:
            self.goal = centre
            Animation.cancel_all(self)
            Animation(centre=centre, duration=theme.MOTION, transition="out_quad").start(self)

    def on_centre(self, _: object, centre: Point) -> None:
        self._shift.xy = tuple(centre)


class CounterLayer:
    def __init__(self, counter_size: float) -> None:
        self.group = InstructionGroup()
        self.pieces: dict[str, Piece] = {}
        self._size = counter_size

    def show(self, view: View, places: Mapping[str, Point]) -> None:
        for unit in self.pieces.keys() - places.keys():
            self.group.remove(self.pieces.pop(unit).group)
        restacked = {view.counters[unit].hex for unit, centre in places.items() if self._moves(unit, centre)}
        counters = [view.counters[unit] for unit in places]
        heights = Counter(each.hex for each in counters if is_cardboard(view.faces.get(each.face)))
        tops = {view.counters[unit].hex: unit for unit in places}
        for unit, centre in places.items():
            counter = view.counters[unit]
            if counter.hex in restacked:
                self._raise(unit, centre)
            face, on_top = view.faces.get(counter.face, BLANK), tops[counter.hex] == unit
            self.pieces[unit].show(Looks(face, counter.badges, heights[counter.hex], on_top), centre)

    def _moves(self, unit: str, centre: Point) -> bool:
        return unit not in self.pieces or self.pieces[unit].goal != centre

    def _raise(self, unit: str, centre: Point) -> None:
        if unit in self.pieces:
            self.group.remove(self.pieces[unit].group)
        else:
            self.pieces[unit] = Piece(centre, self._size)
        self.group.add(self.pieces[unit].group)

"""The counters on the map. A change of view repaints only those whose looks changed, and slides those that moved."""

import collections
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from kivy.animation import Animation
from kivy.event import EventDispatcher
from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Scale, Translate
from kivy.graphics.texture import Texture
from kivy.properties import ListProperty

from mobile import theme
from mobile.board.paint import Batch, batched, instructions
from mobile.board.shapes import pill, rounded
from mobile.board.stacks import is_cardboard, places, printed_faces
from protocol.drawing import BoardDrawing, Drawing, Point, Polygon, Shape
from protocol.views import Counter, View

BLANK = Drawing(1, 1, (Polygon(rounded((0.5, 0.5), 1, 1, 0.06), theme.MAP_PAPER, theme.MAP_INK, 0.02),))


@dataclass(frozen=True)
class Looks:
    face: Drawing
    photo: Texture | None
    badges: tuple[str, ...]
    height: int
    """How many counters are in its stack."""
    on_top: bool

    def painted(self) -> Iterator[InstructionGroup]:
        if not self.photo:
            yield instructions(_batches(*self._beneath(), *self.face.shapes, *self._above()))
            return
        card = instructions(_batches(*self._beneath()))
        card.add(Color(1, 1, 1))
        card.add(Rectangle(texture=self.photo, size=(1, 1)))
        yield from (card, instructions(_batches(*self._above())))

    def _beneath(self) -> Iterator[Shape]:
        if self.face is BLANK or is_cardboard(self.face):
            yield Polygon(rounded((0.535, 0.55), 1.02, 1.02, 0.08), theme.MAP_SHADOW)
            if self.height > 1:  # or counters of one colour would run together
                yield Polygon(rounded((0.5, 0.5), 1.04, 1.04, 0.03), theme.MAP_PAPER)

    def _above(self) -> Iterator[Shape]:
        if self.height > 1 and self.on_top:
            yield from pill((1.06, 1.06), str(self.height), 0.3, theme.MAP_INK)
        if self.badges:
            # One tab on the top edge hides nothing, so several words are cut short. A tap spells them out.
            words = self.badges[0] if len(self.badges) == 1 else "·".join(badge[:3] for badge in self.badges)
            yield from pill((0.5, -0.05), words, 0.18, theme.MAP_INK + "e6")


@lru_cache(maxsize=512)
def _batches(*shapes: Shape) -> list[Batch]:
    """Most of an army looks alike, and all of it loses its badges at once when a phase ends."""
    return batched(shapes)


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
            for picture in looks.painted():
                self._picture.add(picture)
        if centre != self.goal:
            self.goal = centre
            Animation.cancel_all(self)
            Animation(centre=centre, duration=theme.MOTION, transition="out_quad").start(self)

    def on_centre(self, _: object, centre: Point) -> None:
        self._shift.xy = tuple(centre)


@dataclass(frozen=True)
class Shown:
    """All that decides how the counters look."""

    counters: Mapping[str, Counter]
    faces: Mapping[str, Drawing]
    photos: Mapping[str, Texture]
    picked: frozenset[str]

    def changed_since(self, before: "Shown") -> set[str]:
        units = _differing(before.counters, self.counters) | (before.picked ^ self.picked)
        if faces := _differing(before.faces, self.faces) | _differing(before.photos, self.photos):
            units |= {unit for unit, counter in self.counters.items() if counter.face in faces}
        return units


def _differing(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    """A patched view shares what did not change, so nearly every comparison ends at `is`."""
    if old is new:
        return set()
    return {key for key, value in new.items() if (was := old.get(key)) is not value and was != value} | (
        old.keys() - new.keys()
    )


class CounterLayer:
    def __init__(self, board: BoardDrawing) -> None:
        self.group = InstructionGroup()
        self.pieces: dict[str, Piece] = {}
        self.places: dict[str, Point] = {}
        """Where each counter on the map is, or is sliding to."""
        self._board = board
        self._shown = Shown({}, {}, {}, frozenset())

    def show(self, view: View, picked: frozenset[str], photos: Mapping[str, Texture]) -> None:
        """`photos` are the faces that have one."""
        before, self._shown = self._shown, Shown(view.counters, view.faces, photos, picked)
        changed = self._shown.changed_since(before)
        hexes = {
            shown.counters[unit].hex for shown in (before, self._shown) for unit in changed & shown.counters.keys()
        }
        if not hexes:
            return
        stirred = replace(view, counters={unit: each for unit, each in view.counters.items() if each.hex in hexes})
        centres = places(stirred, self._board, picked)
        self.places = self.places | centres
        for unit in (changed - centres.keys()) & self.pieces.keys():
            self.group.remove(self.pieces.pop(unit).group)
            del self.places[unit]
        self._restack(stirred, centres, photos)

    def _restack(self, view: View, centres: Mapping[str, Point], photos: Mapping[str, Texture]) -> None:
        restacked = {view.counters[unit].hex for unit, centre in centres.items() if self._moves(unit, centre)}
        counters, printed = [view.counters[unit] for unit in centres], printed_faces(view)
        heights = collections.Counter(each.hex for each in counters if each.face not in printed)
        tops = {view.counters[unit].hex: unit for unit in centres}
        for unit, centre in centres.items():
            counter = view.counters[unit]
            if counter.hex in restacked:
                self._raise(unit, centre)
            face, on_top = view.faces.get(counter.face, BLANK), tops[counter.hex] == unit
            looks = Looks(face, photos.get(counter.face), counter.badges, heights[counter.hex], on_top)
            self.pieces[unit].show(looks, centre)

    def _moves(self, unit: str, centre: Point) -> bool:
        return unit not in self.pieces or self.pieces[unit].goal != centre

    def _raise(self, unit: str, centre: Point) -> None:
        if unit in self.pieces:
            self.group.remove(self.pieces[unit].group)
        else:
            self.pieces[unit] = Piece(centre, self._board.counter_size)
        self.group.add(self.pieces[unit].group)

"""The map with its counters and highlights, as a widget."""

import gc
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from kivy.clock import Clock
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from mobile import theme
from mobile.board.counters import CounterLayer
from mobile.board.drawable import Drawable
from mobile.board.finding import nearest
from mobile.board.highlights import Highlights
from mobile.board.layer import Layer
from mobile.board.overlays import Overlay
from mobile.board.rulers import Rulers
from mobile.board.sheet import MapSheet
from mobile.board.tracing import Tracing
from mobile.board.turning import Turn
from mobile.board.viewport import Viewport
from protocol.drawing import BoardDrawing, Drawing, Point
from protocol.prompts import Field, Mark
from protocol.views import View

CLOSEST_HEX = 180
SMALLEST_HEX = 30
"""In dp. Below this a counter is hard to read."""
TINY_HEX = 20
"""Below this a finger covers several hexes, so a tap zooms in instead of guessing which was meant."""
HEX_RADIUS = 0.58
CLOSEST_PHOTO = 8000
"""How long, in dp, a board with no hexes is when it is zoomed right in."""


class Board(Drawable):
    action = ObjectProperty()
    """Called with the label of a tapped hex."""
    inspect = ObjectProperty()
    """Called with the label of a hex that is held, or clicked with the right button."""
    stroked = ObjectProperty()
    """Called with the points of a stroke, as they lie on the board when it is not turned."""
    map = ObjectProperty(None)
    """The `BoardDrawing`'s hexes as they lie on the screen, which may be turned."""

    def __init__(self, **properties: object) -> None:
        self._rulers = Rulers()
        super().__init__(**properties)
        self.sheet: MapSheet | None = None
        self.marks: Sequence[Mark] = ()
        self.counters = CounterLayer(BoardDrawing(Drawing(1, 1, ())))
        self._areas, self._under, self._captions, self._over = Layer(), Layer(), Layer(), Layer()
        self._tracing = Tracing()
        self._highlighted: object = None
        self._overlaid: object = None
        self.canvas.add(self._rulers.canvas)

    @property
    def whole(self) -> Viewport:
        return self._rulers.making_room(super().whole, self)

    @property
    def turning(self) -> Turn:
        """From the host's board to the one on the screen."""
        assert self.sheet
        return Turn(self.sheet.quarters, (self.sheet.board.drawing.width, self.sheet.board.drawing.height))

    def lay(self, board: BoardDrawing, quarters: int) -> None:
        """A map is laid again when it is turned, and when terrain is entered. The player keeps their place on it."""
        sheet, old = self.sheet, self.map
        if sheet and sheet.board is board and sheet.quarters == quarters:
            return
        same = sheet and _frame(sheet.board) == _frame(board)
        further = quarters - sheet.quarters if sheet else 0
        self.sheet = sheet if sheet and sheet.board is board else MapSheet(board)
        self.map, self._highlighted, self._overlaid = self.sheet.turn(quarters), None, None
        self._rulers.measure(self.map, sideways=bool(quarters % 2))
        extent = self.map.drawing.width, self.map.drawing.height
        if further or not same:
            self.counters = CounterLayer(self.map)
        if old and same:
            x, y = Turn(further, self.extent)((self.viewport.x, self.viewport.y))
            self.reshape(extent, Viewport(x, y, self.viewport.scale))
        else:
            self.set_extent(extent, dp(CLOSEST_HEX if board.centres else CLOSEST_PHOTO / max(extent)))
        self.content.clear()
        for layer in (self.sheet, self._tracing, self._areas, self._under, self.counters, self._captions, self._over):
            self.content.add(layer.group)
        if not same:
            Clock.schedule_once(_spare_the_collector)  # once the counters are on it

    def show(
        self, view: View, marks: Sequence[Mark], fields: Sequence[Field], photos: Mapping[str, Texture], cursor: str
    ) -> None:
        """`photos` are the faces that have one."""
        if not self.map:
            return
        picked = frozenset(unit for field in fields if field.kind == "units" for unit in field.value)
        self._tracing.show(view.tracing, self.turning)
        self.counters.show(view, picked, photos)
        centres = self.counters.places
        if self._highlighted != (centres, marks, fields, cursor):
            self._highlighted, self.marks = (centres, marks, fields, cursor), marks
            lit = Highlights(self.map, centres, _occupied(view)).add(marks, fields).point_at(cursor)
            self._under.show(lit.under)
            self._over.show(lit.over + lit.labels)

    def overlay(self, view: View, overlays: Sequence[Overlay]) -> None:
        if self.map and overlays != self._overlaid:
            self._overlaid = overlays
            lit = Highlights(self.map, {}, _occupied(view)).overlay(overlays)
            self._areas.show(lit.under)
            self._captions.show(lit.over + lit.labels)

    def reveal(self, hexes: Iterable[str], *, insist: bool) -> None:
        """Bring hexes into view, large enough to tap. Unless it insists, it does not zoom out from any of them."""
        points = [self.map.centres[label] for label in hexes if label in self.map.centres] if self.map else []
        if not points:
            return
        now = self.viewport
        goal = Viewport.around(points, 0.8, self.size)
        goal = replace(goal, scale=min(goal.scale, max(now.scale, dp(theme.TARGET))))
        shown = [now.shows(point, 0.4, self.size) for point in points]
        cramped = now.scale < dp(SMALLEST_HEX) and goal.scale > 1.2 * now.scale
        if (all(shown) and not cramped) or (any(shown) and goal.scale < now.scale and not insist):
            return
        if goal.scale <= self.whole.scale:
            self.fit()
        else:
            self.glide(goal)

    def focus_on(self, corners: Sequence[Point]) -> None:
        goal = Viewport.around([*map(self.turning, corners)], 1 / self.closest, self.size) if corners else self.whole
        if goal.scale <= self.whole.scale:
            self.fit()
        else:
            self.glide(replace(goal, scale=min(goal.scale, self.closest)))

    def hex_at(self, point: Point) -> str:
        if not self.map or not self.map.centres:
            return ""
        label = nearest(self.map.centres, point)
        return label if math.dist(self.map.centres[label], point) <= HEX_RADIUS else ""

    def looked(self) -> None:
        super().looked()
        self._rulers.draw(self)

    def tapped(self, point: Point) -> None:
        if self.map and self.map.centres and self.viewport.scale < dp(TINY_HEX):
            self.glide(Viewport(*point, dp(theme.TARGET)))
        elif self.most:
            self.drawn([point])
        elif label := self.hex_at(point):
            self.action(label)

    def held(self, point: Point) -> None:
        if self.most < 2 and (label := self.hex_at(point)):
            self.inspect(label)

    def drawn(self, points: list[Point]) -> None:
        if any(0 <= x <= self.extent[0] and 0 <= y <= self.extent[1] for x, y in points):
            self.stroked([*map(Turn(-self.turning.quarters, self.extent), points)])


def _frame(board: BoardDrawing) -> object:
    """While this stays the same, it is the same map."""
    return board.centres or (board.drawing.width, board.drawing.height), board.counter_size


def _spare_the_collector(_: float) -> None:
    """A large map is so many objects that the garbage collector's walks through them would be felt in mid-move."""
    gc.unfreeze()  # what an earlier map left behind
    gc.collect()
    gc.freeze()


def _occupied(view: View) -> set[str]:
    return {counter.hex for counter in view.counters.values()}

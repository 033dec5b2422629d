"""The map with its counters and highlights, as a widget."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kivy.graphics import InstructionGroup
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from mobile import theme
from mobile.board.counters import CounterLayer
from mobile.board.highlights import Highlights
from mobile.board.paint import paint
from mobile.board.pannable import Pannable
from mobile.board.rulers import Rulers
from mobile.board.stacks import places
from mobile.board.viewport import Viewport
from protocol.drawing import BoardDrawing, Point
from protocol.prompts import Field, Mark
from protocol.views import View

CLOSEST_HEX = 180
SMALLEST_HEX = 30
"""In dp. Below this a counter is hard to read."""
TINY_HEX = 20
"""Below this a finger covers several hexes, so a tap zooms in instead of guessing which was meant."""
HEX_RADIUS = 0.58


class Board(Pannable):
    action = ObjectProperty()
    """Called with the label of a tapped hex."""

    def __init__(self, **properties: object) -> None:
        super().__init__(**properties)
        self._rulers = Rulers()
        self.canvas.add(self._rulers.canvas)
        self.map: BoardDrawing | None = None
        self._under, self._over = InstructionGroup(), InstructionGroup()
        self.marks: Sequence[Mark] = ()
        self._highlighted: object = None

    def lay(self, board: BoardDrawing) -> None:
        """A map is laid again each time that some of its terrain is entered. The player keeps their place on it."""
        old, self.map, self._highlighted = self.map, board, None
        if not old or (old.centres, old.counter_size) != (board.centres, board.counter_size):
            self.counters = CounterLayer(board.counter_size)
            self._rulers.measure(board)
            self.set_extent((board.drawing.width, board.drawing.height), dp(CLOSEST_HEX))
        self.content.clear()
        for layer in (paint(board.drawing.shapes), self._under, self.counters.group, self._over):
            self.content.add(layer)

    def show(self, view: View, marks: Sequence[Mark], fields: Sequence[Field]) -> None:
        if not self.map:
            return
        centres = places(view, self.map, {unit for field in fields if field.kind == "units" for unit in field.value})
        self.counters.show(view, centres)
        if self._highlighted != (centres, marks, fields):
            self._highlighted, self.marks = (centres, marks, fields), marks
            highlights = Highlights(self.map, centres).add(marks, fields)
            for layer, shapes in ((self._under, highlights.under), (self._over, highlights.over + highlights.labels)):
                layer.clear()
                layer.add(paint(shapes))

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

    def looked(self) -> None:
        self._rulers.draw(self)

    def tapped(self, point: Point) -> None:
        if self.viewport.scale < dp(TINY_HEX):
            self.glide(Viewport(*point, dp(theme.TARGET)))
        elif self.map and self.map.centres:
            label, centre = min(self.map.centres.items(), key=lambda item: math.dist(item[1], point))
            if math.dist(centre, point) <= HEX_RADIUS:
                self.action(label)

"""Column and row numbers along the edges of the view, for when those in the hexes are too small to read."""

from kivy.graphics import Canvas, Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Translate
from kivy.metrics import dp, sp

from mobile import theme
from mobile.board.pannable import Pannable
from mobile.board.ticks import Ticks, thinned, ticks_of
from mobile.board.viewport import Viewport
from mobile.widgets.lettering import lettering
from protocol.drawing import BoardDrawing, Point

READABLE_HEX = 54
"""In dp. In a hex this large, the printed number can be read."""
HEIGHT, WIDTH, ROOM = 14, 17, 20
"""In sp."""


class Ruler:
    """Its numbers are set when the scale changes. Panning only slides them."""

    def __init__(self, heading: Point) -> None:
        self.band, self.slide, self.numbers = Rectangle(), Translate(), InstructionGroup()
        self._heading = heading
        self._set: tuple[Ticks, float] | None = None

    def set(self, ticks: Ticks, scale: float) -> None:
        if self._set == (ticks, scale):
            return
        self._set = ticks, scale
        self.numbers.clear()
        for number, place in thinned(ticks, sp(ROOM) / scale).items():
            texture = lettering(number, 11, bold=False)
            x, y = (place * scale * share for share in self._heading)
            corner = round(x - texture.width / 2), round(y - texture.height / 2)
            self.numbers.add(Rectangle(texture=texture, pos=corner, size=texture.size))


class Rulers:
    def __init__(self) -> None:
        self.canvas = Canvas()
        self._top, self._left, self._corner = Ruler((1, 0)), Ruler((0, -1)), Rectangle()
        self._ticks: tuple[Ticks, Ticks] = {}, {}
        self._ground, self._ink, self._backdrop = Color(), Color(), Color()
        for instruction in (self._ground, self._top.band, self._left.band, self._ink):
            self.canvas.add(instruction)
        for ruler in (self._top, self._left):
            for instruction in (PushMatrix(), ruler.slide, ruler.numbers, PopMatrix()):
                self.canvas.add(instruction)
        for instruction in (self._backdrop, self._corner):  # the numbers slide out of sight beneath it
            self.canvas.add(instruction)

    def measure(self, board: BoardDrawing, *, sideways: bool) -> None:
        self._ticks = ticks_of(board.centres, sideways=sideways)

    def making_room(self, whole: Viewport, surface: Pannable) -> Viewport:
        """A view of all the map in which the rulers lie beside it, and hide none of it."""
        if not self._wanted(whole.scale):
            return whole
        scale = Viewport.around(
            [(0, 0), surface.extent], 0, (surface.width - sp(WIDTH), surface.height - sp(HEIGHT))
        ).scale
        scale = min(scale, whole.scale)
        return Viewport(whole.x - sp(WIDTH) / 2 / scale, whole.y - sp(HEIGHT) / 2 / scale, scale)

    def _wanted(self, scale: float) -> bool:
        return all(self._ticks) and bool(scale < dp(READABLE_HEX))

    def draw(self, surface: Pannable) -> None:
        scale = surface.viewport.scale
        self.canvas.opacity = float(self._wanted(scale))
        if not self.canvas.opacity:
            return
        self._ground.rgba, self._ink.rgba, self._backdrop.rgba = theme.RULER, theme.MUTED, theme.BACKDROP
        self._top.set(self._ticks[0], scale)
        self._left.set(self._ticks[1], scale)
        # They keep to the map's own edges while those are in view.
        (west, north), (east, south) = surface.on_screen((0, 0)), surface.on_screen(surface.extent)
        left, top = max(surface.x, west - sp(WIDTH)), min(surface.y + surface.height, north + sp(HEIGHT))
        bottom = top - sp(HEIGHT)
        self._top.band.pos, self._top.band.size = (left, bottom), (east - left, sp(HEIGHT))
        self._left.band.pos, self._left.band.size = (left, south), (sp(WIDTH), bottom - south)
        self._corner.pos, self._corner.size = (left, bottom), (sp(WIDTH), sp(HEIGHT))
        self._top.slide.xy = round(west), round(top - sp(HEIGHT) / 2)
        self._left.slide.xy = round(left + sp(WIDTH) / 2), round(north)

"""Drawing primitives as Kivy instructions, in the drawing's own units and with y growing downwards."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, Mesh

from mobile import theme
from mobile.board import triangles
from mobile.board.atlas import letters, palette
from mobile.board.shapes import Stamp
from protocol.drawing import Line, Point, Polygon, Shape, Text

Piece = tuple[list[float], list[int]]
"""Vertices of four numbers each (x, y, and a place in a texture), and the indices of their triangles."""

MOST_INDICES = 60_000
"""OpenGL ES counts a mesh's indices in 16 bits."""

SHARP_MIPMAPS = """
$HEADER$
void main(void) { gl_FragColor = frag_color * texture2D(texture0, tex_coord0, -0.8); }
"""


@dataclass
class Batch:
    """Triangles that can be painted in one call: letters of one `ink`, or with no ink, shapes of any colours."""

    ink: str
    vertices: list[float] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)

    def add(self, vertices: list[float], indices: list[int]) -> None:
        first = len(self.vertices) // 4
        self.vertices += vertices
        self.indices += [first + index for index in indices]


def sharpen_small_letters() -> None:
    """Kivy's own shader, but reading a finer mipmap than OpenGL would, which blurs small print."""
    Window.render_context.shader.fs = SHARP_MIPMAPS


def paint(shapes: Iterable[Shape | Stamp]) -> InstructionGroup:
    return instructions(batched(shapes))


def batched(shapes: Iterable[Shape | Stamp]) -> list[Batch]:
    batches: list[Batch] = []
    for each in shapes:
        shape = each.shape if isinstance(each, Stamp) else each
        ink, pieces = (shape.fill, _lettering(shape)) if isinstance(shape, Text) else ("", _solids(shape))
        for vertices, indices in _repeated(pieces, each.at) if isinstance(each, Stamp) else pieces:
            if not batches or batches[-1].ink != ink or len(batches[-1].indices) + len(indices) > MOST_INDICES:
                batches.append(Batch(ink))
            batches[-1].add(vertices, indices)
    return batches


def instructions(batches: Iterable[Batch]) -> InstructionGroup:
    letters().upload()
    group = InstructionGroup()
    for batch in batches:
        texture = letters().texture if batch.ink else palette().texture
        group.add(Color(*theme.rgba(batch.ink or "#ffffff")))
        # A mesh keeps what it is given, and a list of floats would take eight times the memory.
        vertices, indices = array("f", batch.vertices), array("H", batch.indices)
        group.add(Mesh(vertices=vertices, indices=indices, mode="triangles", texture=texture))
    return group


def _repeated(pieces: Iterable[Piece], points: Iterable[Point]) -> Iterator[Piece]:
    whole = Batch("")
    for piece in pieces:
        whole.add(*piece)
    xs, ys = whole.vertices[0::4], whole.vertices[1::4]
    for dx, dy in points if whole.indices else ():
        vertices = whole.vertices.copy()
        vertices[0::4], vertices[1::4] = [x + dx for x in xs], [y + dy for y in ys]
        yield vertices, whole.indices


def _solids(shape: Polygon | Line) -> Iterator[Piece]:
    patches = []
    if isinstance(shape, Polygon) and shape.fill:
        patches.append((shape.fill, triangles.fan(shape.points)))
    if shape.stroke and shape.width:
        trace = triangles.outline if isinstance(shape, Polygon) else triangles.stroke
        patches += [(shape.stroke, patch) for patch in trace(shape.points, shape.width)]
    for colour, (corners, indices) in patches:
        if indices:
            u, v = palette().swatch(colour)
            yield [number for x, y in corners for number in (x, y, u, v)], indices


def _lettering(text: Text) -> Iterator[Piece]:
    for (x0, y0, x1, y1), (u0, v0, u1, v1) in letters().set(text) if text.fill else ():
        yield [x0, y0, u0, v0, x1, y0, u1, v0, x1, y1, u1, v1, x0, y1, u0, v1], [0, 1, 2, 0, 2, 3]

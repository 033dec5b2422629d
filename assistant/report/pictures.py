"""The report's maps and charts, as SVG."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.report.markup import Markup, tag
from protocol.drawing import BoardDrawing, Drawing, Line, Point, Polygon, Shape
from protocol.views import Counter, Score

STACK_OFFSET = 0.09
DASHES = ("", "7 4", "2 4")
"""So that colour alone does not tell the sides' lines apart."""
CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 640, 220, 36


def definition(name: str, drawing: Drawing) -> Markup:
    """A drawing that the file holds once, however many maps use it."""
    return tag("g", map(_shape, drawing.shapes), id=name)


def map_picture(
    board: BoardDrawing, name: str, counters: Iterable[Counter], faces: dict[str, str], title: str
) -> Markup:
    pieces, heights, size = [], dict[str, int](), board.counter_size
    for counter in (counter for counter in counters if counter.hex in board.centres):
        heights[counter.hex] = heights.get(counter.hex, -1) + 1
        x, y = (at - size / 2 - STACK_OFFSET * heights[counter.hex] for at in board.centres[counter.hex])
        face = tag("use", href=f"#{faces[counter.face]}")
        edge = tag("rect", width=1, height=1, fill="none", stroke="#0008", stroke_width=0.03)
        label = tag("title", f"{counter.name} in {counter.hex}")
        pieces.append(tag("g", label, face, edge, transform=f"translate({x:.2f} {y:.2f}) scale({size})"))
    frame = f"0 0 {board.drawing.width:.2f} {board.drawing.height:.2f}"
    return tag("svg", tag("use", href=f"#{name}"), pieces, viewBox=frame, role="img", aria_label=title, class_="map")


def score_chart(score: Score, colours: Sequence[str]) -> Markup:
    figures = [figure for _, standing in score.history for figure in standing if figure is not None]
    low, high, last = min([0, *figures]), max([1, *figures]), max(turn for turn, _ in score.history)

    def at(turn: int, figure: int) -> Point:
        across, up = (turn - 1) / max(last - 1, 1), (figure - low) / (high - low)
        return CHART_MARGIN + across * (CHART_WIDTH - 5 * CHART_MARGIN), CHART_HEIGHT - CHART_MARGIN - up * (
            CHART_HEIGHT - 1.5 * CHART_MARGIN
        )

    parts = [_label(at(turn, low), str(turn), dy=22, text_anchor="middle") for turn, _ in score.history]
    parts += [_label(at(1, figure), str(figure), dx=-10, dy=4, text_anchor="end") for figure in (low, high)]
    for index, side in enumerate(score.sides):
        points = [at(turn, figure) for turn, standing in score.history if (figure := standing[index]) is not None]
        parts += _series(points, side.name, index, colours[index])
    return tag("svg", parts, viewBox=f"0 0 {CHART_WIDTH} {CHART_HEIGHT}", role="img", aria_label="The score by turn")


def _series(points: list[Point], name: str, index: int, colour: str) -> Iterator[Markup]:
    dashes, left, top = DASHES[index % len(DASHES)], CHART_WIDTH - 3.6 * CHART_MARGIN, 20 + 22 * index
    for run in (points, [(left, top), (left + 26, top)]):
        yield tag("polyline", points=_points(run), fill="none", stroke="#333", stroke_width=2, stroke_dasharray=dashes)
        yield from (tag("circle", cx=f"{x:.0f}", cy=f"{y:.0f}", r=5, fill=colour, stroke="#333") for x, y in run)
    yield _label((left + 36, top + 4), name)


def _label(at: Point, text: str, **attributes: object) -> Markup:
    return tag("text", text, x=f"{at[0]:.0f}", y=f"{at[1]:.0f}", font_size=12, **attributes)


def _shape(shape: Shape) -> Markup:
    if isinstance(shape, Polygon):
        width = shape.width if shape.stroke else ""
        return tag(
            "polygon", points=_points(shape.points), fill=shape.fill or "none", stroke=shape.stroke, stroke_width=width
        )
    if isinstance(shape, Line):
        return tag(
            "polyline", points=_points(shape.points), stroke=shape.stroke, stroke_width=shape.width, class_="line"
        )
    # Browsers round or clamp a font that is a fraction of a unit high, so it is set large and scaled down.
    placing = f"translate({shape.at[0]:.2f} {shape.at[1]:.2f}) scale({shape.size / 16:.4f})"
    style = " ".join(["lettering", *["bold"] * shape.bold, *["italic"] * shape.italic])
    return tag("text", shape.text, transform=placing, fill=shape.fill, class_=style)


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)

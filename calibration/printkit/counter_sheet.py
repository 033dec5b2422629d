"""Fold-over counters: strips of fronts with their backs below, upside down, so that one fold pairs them."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from assistant.drawing.counters import draw_face
from assistant.drawing.geometry import rectangle
from assistant.game import Game, Nation, Scenario
from calibration.printkit.painter import FAINT, INK, Painter
from calibration.printkit.paper import COUNTER, TEXT_WIDTH
from calibration.printkit.roster import roster
from calibration.printkit.typeset import Figure, prose, title
from protocol.drawing import Drawing, Line, Polygon, Shape, Text

Pair = tuple[Drawing, Drawing]
"""A front and its back."""

FOLDING = (
    "Print at <b>actual size</b> (100%), on thin card if you can. Cut out each strip between its solid marks, "
    "score it between the dashed marks, fold it with the print outwards and glue it. A piece of cereal box "
    "inside makes counters easier to pick up. When it is dry, cut the counters apart."
)

_TO_A_STRIP = 13
_BLEED = 1.0
"""Colour beyond the cut, so that a slip of the scissors leaves no white."""
_MARK = 2.2
_STRIP_HEIGHT = 2 * (COUNTER + _BLEED + _MARK) + 2.5


def counter_sheet(game: Game, scenario: Scenario) -> list[Flowable]:
    pairs = [(draw_face(game, piece.front), draw_face(game, piece.back)) for piece in roster(game, scenario)]
    pairs += marker_counters(game, scenario)
    advice = f"{FOLDING} The named markers stay beside the map and show who holds each objective."
    return [title(game.title, "Counters"), prose(advice), *strips(pairs)]


def strips(pairs: Sequence[Pair]) -> list[Flowable]:
    return [_strip(pairs[start : start + _TO_A_STRIP]) for start in range(0, len(pairs), _TO_A_STRIP)]


def marker_counters(game: Game, scenario: Scenario) -> list[Pair]:
    """One for the turn and one for each objective, with a side's colours on each face."""
    first, second = (game.nations[side.nations[0]] for side in scenario.sides[:2])
    texts = [(entry.text("name"), f"{entry.text('points')} VP") for entry in scenario.special.sections("objectives")]
    pairs = [(_marker(first, *lines), _marker(second, *lines)) for lines in texts]
    return [*pairs, (_marker(first, first.name, "TURN"), _marker(second, second.name, "TURN"))]


def _marker(nation: Nation, small: str, large: str) -> Drawing:
    shapes = (
        Polygon(rectangle(0, 0, 1, 1), nation.colour),
        Text((0.5, 0.3), small, 0.18, nation.ink, bold=True),
        Text((0.5, 0.62), large, 0.3, nation.ink, bold=True),
    )
    return Drawing(1, 1, shapes)


def _strip(pairs: Sequence[Pair]) -> Figure:
    def paint(painter: Painter) -> None:
        with painter.placed(((TEXT_WIDTH - _TO_A_STRIP * COUNTER) / 2, _STRIP_HEIGHT / 2)):
            painter.paint(_bleed(pairs))
            for index, (front, back) in enumerate(pairs):
                with painter.placed((index * COUNTER, -COUNTER), COUNTER):
                    painter.paint(front.shapes)
                with painter.placed(((index + 1) * COUNTER, COUNTER), COUNTER, turn=180):
                    painter.paint(back.shapes)
            painter.paint(_marks(len(pairs)))

    return Figure(TEXT_WIDTH, _STRIP_HEIGHT, paint)


def _bleed(pairs: Sequence[Pair]) -> list[Shape]:
    """Like the marks, it is measured from the left end of the fold."""
    shapes: list[Shape] = []
    for index, pair in enumerate(pairs):
        left, right = index * COUNTER - (_BLEED if index == 0 else 0), (index + 1) * COUNTER + _BLEED
        for face, way in zip(pair, (-1, 1), strict=True):
            ground = face.shapes[0]
            assert isinstance(ground, Polygon)
            shapes.append(Polygon(rectangle(left, 0, right, way * (COUNTER + _BLEED)), ground.fill))
    return shapes


def _marks(count: int) -> list[Shape]:
    ticks = [index * COUNTER for index in range(count + 1)]
    # The outer marks go with the first cut, so a hairline stays to show where the counters part.
    shapes: list[Shape] = [Line(((x, -COUNTER), (x, COUNTER)), "#00000080", 0.1) for x in ticks[1:-1]]
    near, far = _BLEED + 0.4, _BLEED + _MARK
    for way, end in ((-1, 0), (1, count * COUNTER)):
        shapes += [Line(((x, way * (COUNTER + near)), (x, way * (COUNTER + far))), INK, 0.2) for x in ticks]
        shapes += [Line(((end + way * near, y), (end + way * (far + 1), y)), INK, 0.2) for y in (-COUNTER, COUNTER)]
        shapes += [
            Line(((end + way * (near + x), 0), (end + way * (near + x + 0.6), 0)), INK, 0.2) for x in (0, 1.2, 2.4)
        ]
        shapes += [
            Text((end + way * 8, y), word, 2.3, FAINT) for word, y in (("cut", -COUNTER), ("fold", 0), ("cut", COUNTER))
        ]
    return shapes

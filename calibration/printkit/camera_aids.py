"""Optional pages that help the camera with any game: loose corner markers, and counter tags."""

from functools import partial

from assistant.board import sheets_of
from assistant.drawing.geometry import placed, rectangle
from assistant.errors import BadInput
from assistant.facts import Facts
from assistant.game import Game, Scenario
from calibration.printkit.counter_sheet import FOLDING, strips
from calibration.printkit.document import Part
from calibration.printkit.marker_places import LOOSE_IDS
from calibration.printkit.markers import draw_marker
from calibration.printkit.painter import FAINT, INK, Painter
from calibration.printkit.paper import TEXT_WIDTH
from calibration.printkit.roster import roster
from calibration.printkit.tags import STRENGTHS, draw_tag, tag_id
from calibration.printkit.typeset import Figure, prose, title
from protocol.drawing import Drawing, Polygon, Shape, Text

_MARKER, _CARD = 36.0, 60.0
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_SIZE = 9.6


def marker_page(game: Game, scenario: Scenario) -> Part:
    if scenario.map.markers:
        raise BadInput(f"the map of {game.title} is printed with its own corner markers, so it needs no loose ones")
    steps = (
        "Cut out the four cards along their outlines, keeping the white round each pattern. Any scale will do.",
        "Lay each flat beside its corner of the map, where it covers no hex and the camera can see it.",
        "Fix them with tape underneath, so that they stay put against the map. Tape on top shines.",
        "Calibrate with the markers in place, and again if one is moved. The camera also works without them.",
    )
    text = [prose(f"<b>{number}.</b>&nbsp; {step}", _SIZE) for number, step in enumerate(steps, 1)]
    cards = Figure(TEXT_WIDTH, TEXT_WIDTH, partial(_paint_cards, scenario=scenario))
    return "sheet", [title(game.title, "Corner markers"), *text, cards]


def _paint_cards(painter: Painter, scenario: Scenario) -> None:
    """They lie round a token map as they should round the real one."""
    grid, half = sheets_of(scenario.map.facts)[0], _CARD / 2
    with painter.placed((TEXT_WIDTH / 2, TEXT_WIDTH / 2)):
        painter.paint([Polygon(rectangle(-22, -16, 22, 16), "#f5efd3", FAINT, 0.3), Text((0, 0), "the map", 4, FAINT)])
        for number, (east, south) in zip(LOOSE_IDS, _CORNERS, strict=True):
            label = grid.label(grid.columns[-(east > 0)], grid.rows[-(south > 0)])
            painter.paint([Text((east * 16.5, south * 12.5), label, 3, INK, bold=True)])
            with painter.placed((east * (half + 25), south * (half + 19))):
                painter.paint(_card(number, f"By hex {label}"))


def _card(number: int, where: str) -> list[Shape]:
    edge = _CARD / 2
    return [
        Polygon(placed(rectangle(-1, -1, 1, 1), (0, 0), edge), stroke=FAINT, width=0.25),
        *draw_marker(number, (-_MARKER / 2, -_MARKER / 2), _MARKER),
        Text((0, edge - 3.5), where, 3.2, FAINT),
    ]


def tag_pages(game: Game, scenario: Scenario, owned: Facts) -> Part:
    """`owned` is what the owner's copy knows, which for a published game is the only source of its mixes."""
    if not game.has_tags:
        raise BadInput(f"{game.title} has no counter tags; the camera reads its own counters once it has learned them")
    pieces = [piece for piece in roster(game, scenario, owned) if tag_id(game, piece.front)]
    faces = dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back))
    drawn = {face: draw_tag(game, face) for face in faces if tag_id(game, face)}
    blanks = {face: _blank(game.nations[face.nation].colour) for face in faces}
    notes = [
        "Use these only if the camera struggles with ordinary counters. Tagged and plain ones can share a map.",
        f"<b>As new counters.</b> {FOLDING}",
        "<b>As stickers.</b> Print on label paper, cut along the fold as well, and stick each face on its like.",
    ]
    if any(piece.back.factors.strength is None for piece in pieces):
        notes.append(
            "Where <b>both halves show U</b>, Hexsight does not know what is on the back of your counter, and the "
            "second tag is a spare. Enter the mixes in your copy and print again to have the backs tagged too."
        )
    if len(drawn) < len(faces):
        notes.append(f"A <b>blank</b> face has no tag, because a strength on it is {STRENGTHS} or more, or both are 0.")
    shown = blanks | drawn
    pairs = [(shown[piece.front], shown[piece.back]) for piece in pieces]
    return "sheet", [title(game.title, f"{scenario.title}: counter tags"), *map(prose, notes), *strips(pairs)]


def _blank(colour: str) -> Drawing:
    return Drawing(1, 1, (Polygon(rectangle(0, 0, 1, 1), colour),))

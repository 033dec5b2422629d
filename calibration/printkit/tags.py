"""Counter tags: faces that carry an ArUco pattern, for a camera too poor to read ordinary print."""

from functools import cache

from assistant.drawing.counters import draw_row, draw_symbol
from assistant.drawing.geometry import rectangle
from assistant.errors import reading
from assistant.files.section import Section
from assistant.game import Game
from assistant.units import Face
from calibration.printkit.marker_places import FIRST_TAG
from calibration.printkit.markers import draw_marker
from protocol.drawing import Drawing, Polygon

TAGGED = "+tag"
"""Follows `Face.key` in the name of a tagged face's picture."""
STRENGTHS = 8
"""Attack and defense strengths below this have a tag."""

_PATTERN, _QUIET, _RIM = 0.62, 0.04, 0.04


def untagged(name: str) -> str:
    return name.removesuffix(TAGGED)


def tag_id(game: Game, face: Face) -> int | None:
    """None for a face that has no tag.

    An untried front owns a block of ids, one for each pair of strengths that could be on its back. So a tag is the
    same for every owner, even where only the owner knows the mix. The front takes the place of 0-0.
    """
    firsts, strength = _first_ids(game), face.factors.strength
    if face.key in firsts:
        return firsts[face.key]
    if strength and not strength.range and 0 < max(strength.attack, strength.defense) < STRENGTHS:
        block = firsts.get(face.untried.key)
        return block and block + strength.attack * STRENGTHS + strength.defense
    return None


def draw_tag(game: Game, face: Face) -> Drawing:
    """The pattern, with the symbol on its right and the factors below, on the nation's colour."""
    number, nation = tag_id(game, face), game.nations[face.nation]
    assert number is not None, f"{face.key} has no tag"
    edge = _RIM + _PATTERN + 2 * _QUIET
    shapes = (
        Polygon(rectangle(0, 0, 1, 1), nation.colour),
        Polygon(rectangle(_RIM, _RIM, edge, edge), "#ffffff"),
        *draw_marker(number, (_RIM + _QUIET, _RIM + _QUIET), _PATTERN),
        *draw_symbol(face.type, nation, ((1 + edge) / 2 - 0.005, (_RIM + edge) / 2), 0.068, width=0.016),
        draw_row(str(face.factors), (1 + edge) / 2 - 0.01, 0.23, nation.ink),
    )
    return Drawing(1, 1, shapes)


@cache
def _first_ids(game: Game) -> dict[str, int]:
    file, firsts, number = game.folder / "tags.toml", {}, FIRST_TAG
    if not game.has_tags:
        return {}
    with reading(file):
        data = Section.load(file)
        data.allow("fronts")
        for key in data.texts("fronts"):
            firsts[key] = number
            number += STRENGTHS**2 if "-u-" in key else 1
    return firsts

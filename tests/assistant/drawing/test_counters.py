import pytest

from assistant.drawing.counters import draw_face
from assistant.files.catalog import find_game
from assistant.units import Face, Factors
from protocol.drawing import Text

GAME = find_game("yugoslavia")


def rows(unit_type, factors):
    shapes = draw_face(GAME, Face("soviet", unit_type, Factors.parse(factors))).shapes
    texts = sorted((shape for shape in shapes if isinstance(shape, Text)), key=lambda text: text.at[1])
    return [text.text for text in texts]


@pytest.mark.parametrize(
    ("unit_type", "factors", "expected"),
    [
        ("armor", "4-2-12", ["4-2-12"]),
        ("armor", "U-12", ["U-12"]),
        ("artillery", "5-1-7/1-9", ["5-1-7", "1-9"]),
        ("engineer", "1-1-4", ["ENG", "1-1-4"]),
    ],
)
def test_factors_are_laid_out_as_on_a_printed_counter(unit_type, factors, expected):
    assert rows(unit_type, factors) == expected


def test_every_type_has_a_symbol_of_its_own():
    assert all(rows(unit_type, "U-8") == ["U-8"] for unit_type in GAME.legend.types)
    drawings = {draw_face(GAME, Face("soviet", unit_type, Factors.parse("U-8"))) for unit_type in GAME.legend.types}
    assert len(drawings) == len(GAME.legend.types)

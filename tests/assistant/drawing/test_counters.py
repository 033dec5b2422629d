import pytest

from assistant.drawing.counters import draw_face
from assistant.files.catalog import find_game
from assistant.units import INTRINSIC, Face, Factors
from protocol.drawing import Polygon, Text

GAME = find_game("yugoslavia")


def rows(unit_type, factors, formation=""):
    shapes = draw_face(GAME, Face("soviet", unit_type, Factors.parse(factors), formation)).shapes
    texts = sorted((shape for shape in shapes if isinstance(shape, Text)), key=lambda text: text.at[1])
    return [text.text for text in texts]


@pytest.mark.parametrize(
    ("unit_type", "factors", "expected"),
    [
        ("armor", "4-2-12", ["4-2-12"]),
        ("armor", "U-12", ["U-12"]),
        ("artillery", "5-1-7/1-9", ["5-1-7", "1-9"]),
        ("police", "1-1-4", ["MP", "1-1-4"]),
        ("sapper", "1-1-4", ["SAP", "1-1-4"]),
    ],
)
def test_factors_are_laid_out_as_on_a_printed_counter(unit_type, factors, expected):
    assert rows(unit_type, factors) == expected


def test_every_type_has_a_symbol_of_its_own():
    types = {*GAME.legend.types, "commando"} - {INTRINSIC}
    assert all(rows(unit_type, "U-8") == ["U-8"] for unit_type in types)
    drawings = {draw_face(GAME, Face("soviet", unit_type, Factors.parse("U-8"))) for unit_type in types}
    assert len(drawings) == len(types)


def test_no_two_types_of_cold_war_battles_look_alike():
    game = find_game("angola")
    drawings = {draw_face(game, Face("sadf", unit_type, Factors.parse("U-8"))) for unit_type in game.legend.types}
    assert len(drawings) == len(game.legend.types)


@pytest.mark.parametrize("factors", ["4-2-12", "U-12", "5-1-7/1-9"])
@pytest.mark.parametrize("formation", ["C", "2M", "Iraqi"])
def test_a_formation_is_printed(formation, factors):
    assert sorted(rows("armor", factors, formation)) == sorted([formation, *rows("armor", factors)])


def test_a_band_covers_no_lettering():
    shapes = draw_face(GAME, Face("soviet", "artillery", Factors.parse("5-1-7/1-9")), "#123456").shapes
    (band,) = (shape for shape in shapes if isinstance(shape, Polygon) and shape.fill == "#123456")
    top = min(y for _, y in band.points)
    assert all(shape.at[1] + shape.size / 2 < top for shape in shapes if isinstance(shape, Text))


def test_a_hexs_own_defense_is_a_number_on_no_solid_ground():
    assert rows(INTRINSIC, "0-3-0") == ["3"]
    shapes = draw_face(GAME, Face("soviet", INTRINSIC, Factors.parse("0-3-0"))).shapes
    assert all(len(shape.fill) == len("#rrggbbaa") for shape in shapes if isinstance(shape, Polygon))

import math
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from assistant.board import Board
from assistant.drawing.board import draw_board
from assistant.drawing.geometry import between, chains
from assistant.drawing.ground import CLEAR, UNKNOWN
from assistant.drawing.layout import Layout
from assistant.drawing.signs import draw_sign
from assistant.drawing.ways import trace_ways
from assistant.facts import OFF_MAP, Fact
from assistant.files.catalog import find_game, find_scenario
from assistant.files.maps import read_map
from assistant.files.section import Section
from assistant.grid import Grid
from assistant.maps import Place
from protocol.drawing import Line, Polygon, Text
from tests.support.moscow_box import made_up_map

OSSEL, YUGOSLAVIA = find_game("ossel"), find_game("yugoslavia")


def board_of(game, **table):
    return Board({key: Fact(value, "a test") for key, value in read_map(Section(table), game.legend).items()})


def random_board(seed):
    chance = Random(seed)
    low_columns = chance.choice(["even", "odd"])
    grid = Grid.between("0203", f"{chance.randint(3, 8):02}{chance.randint(4, 8):02}", low_columns)
    hexes = {}
    for label in chance.sample(list(grid.cubes), len(grid.cubes) * 3 // 4):
        hexes.setdefault(chance.choice(OSSEL.legend.terrains), []).append(label)
    pairs = [[one, other] for one in grid.cubes for other in grid.neighbours(one)]
    hexsides = {layer: ["/".join(pair) for pair in chance.sample(pairs, 8)] for layer in OSSEL.legend.hexsides}
    routes = {layer: [*chance.sample(pairs, 8), [grid.first, OFF_MAP]] for layer in OSSEL.legend.routes}
    bounds = {"first": grid.first, "last": grid.last, "low_columns": low_columns}
    return board_of(OSSEL, **bounds, hexes=hexes, hexsides=hexsides, routes=routes)


def turns(points):
    edges = list(pairwise([*points, *points[:2]]))
    return [(b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) for (a, b), (_, c) in pairwise(edges)]


def words(drawn):
    return {shape.text for shape in drawn.drawing.shapes if isinstance(shape, Text)}


def fill_at(drawn, point):
    """The colour of the topmost polygon over a point."""
    for shape in reversed(drawn.drawing.shapes):
        if isinstance(shape, Polygon) and shape.fill:
            sides = [turns([a, b, point])[0] for a, b in pairwise([*shape.points, shape.points[0]])]
            if min(sides) > 0 or max(sides) < 0:
                return shape.fill
    return None


@pytest.mark.parametrize(
    "board", [Board(OSSEL.maps[0].facts), Board(YUGOSLAVIA.maps[0].facts), *map(random_board, range(12))]
)
def test_a_drawing_keeps_the_promises_of_the_protocol(board):
    drawn = draw_board(OSSEL, board)
    assert drawn == draw_board(OSSEL, board)
    assert drawn.centres.keys() == board.grid.cubes.keys() <= words(drawn)
    for label, centre in drawn.centres.items():
        assert all(abs(math.dist(centre, drawn.centres[other]) - 1) < 0.002 for other in board.neighbours[label])
    for shape in drawn.drawing.shapes:
        points = [shape.at] if isinstance(shape, Text) else shape.points
        assert all(0 <= x <= drawn.drawing.width and 0 <= y <= drawn.drawing.height for x, y in points)
        if isinstance(shape, Polygon):
            assert min(turns(points)) >= 0 or max(turns(points)) <= 0, f"not convex: {shape}"


def test_unknown_ground_is_not_drawn_as_clear():
    drawn = draw_board(YUGOSLAVIA, board_of(YUGOSLAVIA, first="0101", last="3926", hexes={"clear": ["0505"]}))
    assert fill_at(drawn, drawn.centres["0505"]) == CLEAR
    assert fill_at(drawn, drawn.centres["0506"]) == UNKNOWN
    assert len(drawn.drawing.shapes) < 2500


def test_each_terrain_looks_different():
    looks = {
        draw_board(OSSEL, board_of(OSSEL, first="0101", last="0202", default=terrain)).drawing
        for terrain in OSSEL.legend.terrains
    }
    assert len(looks) == len(OSSEL.legend.terrains)


def test_a_place_is_named_once_it_is_known():
    assert "Zagreb" not in words(draw_board(YUGOSLAVIA, Board(YUGOSLAVIA.maps[0].facts)))
    board = board_of(YUGOSLAVIA, first="0101", last="0505", hexes={"zagreb": ["0303", "0304"]})
    assert "Zagreb" in words(draw_board(YUGOSLAVIA, board))


def test_a_games_names_stay_off_other_maps():
    objectives = {entry.text("name") for entry in OSSEL.scenarios[0].special.sections("objectives")}
    assert objectives <= words(draw_board(OSSEL, Board(OSSEL.maps[0].facts)))
    assert not objectives & words(draw_board(OSSEL, board_of(OSSEL, first="0101", last="1610", default="clear")))


def test_each_map_has_its_own_names_and_a_screen_gets_less_detail_than_paper():
    board = Board(OSSEL.scenario("road-to-valdenne").map.facts)
    screen, paper = draw_board(OSSEL, board), draw_board(OSSEL, board, for_print=True)
    assert "Valdenne" in words(screen) == words(paper)
    assert "Veldrin" not in words(screen)
    assert len(screen.drawing.shapes) < 6500 < len(paper.drawing.shapes)


def test_curves_stay_true_to_the_hexsides_that_they_stand_for():
    board = Board(OSSEL.maps[0].facts)
    layout = Layout(board.grid)
    ways = trace_ways(board, layout)
    for layer, curves in (("river", ways.rivers), ("road", ways.roads), ("trail", ways.trails)):
        for one, other in board.hexsides(layer):
            if other != OFF_MAP:
                middle = between(layout.centres[one], layout.centres[other])
                assert min(math.dist(middle, point) for curve in curves for point in curve) < 0.13, (one, other)


def test_chains_stop_at_forks_and_close_loops():
    found = chains(["ab", "bc", "cd", "ce", "xy", "yz", "zx"])
    assert ["".join(chain) for chain in found] == ["abc", "cd", "ce", "xyzx"]


def with_legend(**places):
    legend = replace(YUGOSLAVIA.legend, terrains=("clear", "dmz"), hexsides=("river", "stream"), places=tuple(places))
    return replace(YUGOSLAVIA, legend=legend, places=places)


def added(game, **table):
    """The shapes that some entries add to a map that is otherwise unknown."""
    bare, drawn = (draw_board(game, board_of(game, first="0101", last="3020", **more)) for more in ({}, table))
    old = set(bare.drawing.shapes)
    return [shape for shape in drawn.drawing.shapes if shape not in old]


def test_a_stream_is_a_thin_river():
    def width(layer):
        shapes = added(with_legend(), hexsides={layer: ["0303/0403"]})
        return max(shape.width for shape in shapes if isinstance(shape, Line))

    assert width("stream") < width("river") / 2


def test_a_demilitarized_zone_is_hatched_and_not_lettered():
    shapes = added(with_legend(), hexes={"dmz": ["0303"]})
    assert sum(isinstance(shape, Line) and len(shape.points) == 2 for shape in shapes) == 4
    assert not any(isinstance(shape, Text) for shape in shapes)


def test_an_outlined_place_gets_dashes_along_its_inland_border_and_one_name():
    game = with_legend(west=Place("West Germany", inside="0101", outside="3020"))
    hexes = [f"{column:02}{row:02}" for column in range(1, 26) for row in range(1, 21)]
    *dashes, name = added(game, hexes={"west": hexes})
    assert name.text == "West Germany"
    assert len(dashes) == 2 * 39
    assert all(math.dist(*dash.points) < 0.2 and 21 < dash.points[0][0] < 23 for dash in dashes)


def test_names_are_spelled_as_titled_and_keep_apart_and_on_the_map():
    titles = {"a": "the Old City", "b": "Neve-Ya'akov", "far-side": "the hexes that lie beyond the river"}
    game = with_legend(**{key: Place(title) for key, title in titles.items()})
    shapes = added(game, hexes={"a": ["0105"], "b": ["0305"], "far-side": ["0909"]})
    names = {shape.text: shape.at for shape in shapes if isinstance(shape, Text)}
    assert list(names) == ["Old City", "Neve-Ya'akov", "Far Side"]
    assert abs(names["Old City"][1] - names["Neve-Ya'akov"][1]) > 0.3
    assert names["Old City"][0] > 0.8


@pytest.mark.parametrize("name", ["budapest", "angola"])
def test_every_terrain_and_hexside_of_a_cold_war_game_has_a_look_of_its_own(name):
    game, sheet = find_game(name), {"first": "0101", "last": "0303"}
    boards = [board_of(game, **sheet, default=terrain) for terrain in game.terrains]
    boards += [board_of(game, **sheet, hexsides={layer: ["0201/0202"]}) for layer in game.legend.hexsides]
    drawings = [draw_board(game, board).drawing for board in boards]
    assert len(set(drawings)) == len(boards)
    assert not {shape.text for each in drawings for shape in each.shapes if isinstance(shape, Text)} & {*game.terrains}


def test_a_vast_map_is_drawn_plainly_with_a_sign_for_each_port():
    game, scenario = find_scenario("objective-moscow/korea-minigame")
    board = Board({**scenario.facts, **made_up_map(game, scenario)})
    drawn = draw_board(game, board)
    assert len(drawn.drawing.shapes) < 4 * len(board.neighbours)
    assert set(draw_sign("large-anchor", drawn.centres["SE0244"])) <= set(drawn.drawing.shapes)
    assert {"North Korea", "Seoul"} <= {shape.text for shape in drawn.drawing.shapes if isinstance(shape, Text)}

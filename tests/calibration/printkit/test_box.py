"""What a scenario must hold before it is fit to print."""

from collections import Counter

import pytest

from assistant.board import Board
from assistant.drawing.geometry import chains
from assistant.drawing.layout import Layout
from assistant.facts import OFF_MAP
from assistant.files.catalog import find_game
from calibration.printkit.roster import roster

GAME = find_game("ossel")
BRIDGES = {"veldrin": 3, "valley": 6}

pytestmark = pytest.mark.parametrize("scenario", GAME.scenarios, ids=lambda scenario: scenario.id)


@pytest.fixture
def board(scenario):
    return Board(scenario.map.facts)


def reach(board, start, may_step):
    found, edge = {start}, [start]
    while edge:
        here = edge.pop()
        new = {there for there in board.neighbours[here] if may_step(here, there)} - found
        found |= new
        edge += new
    return found


def test_unbroken_rivers_part_the_west_edge_from_the_east(board):
    layout = Layout(board.grid)
    rivers = chains(layout.hexside(*pair) for pair in board.hexsides("river"))
    ends = Counter(end for river in rivers for end in (river[0], river[-1]))
    assert all(end in layout.rim or meeting == 3 for end, meeting in ends.items())
    east_bank = reach(board, board.grid.last, lambda here, there: not board.has("river", here, there))
    assert board.grid.edge("east") <= east_bank
    assert not board.grid.edge("west") & east_bank


def test_routes_cross_rivers_at_the_bridges_and_nowhere_else(scenario, board):
    routes = {*board.hexsides("road"), *board.hexsides("trail")}
    assert routes & set(board.hexsides("river")) == set(board.hexsides("bridge"))
    assert len(board.hexsides("bridge")) == BRIDGES[scenario.map.id]
    assert "lake" not in {board.terrain(label) for pair in routes for label in pair}


def test_roads_join_every_objective_to_every_supply_source(scenario, board):
    objectives = {entry.text("hex") for entry in scenario.special.sections("objectives")}
    assert set(map(board.terrain, objectives)) <= {"town", "city"}
    for side in scenario.sides:
        for source in scenario.special.section("supply_sources").texts(side.id):
            assert board.has("road", source, OFF_MAP)
            assert objectives <= reach(board, source, lambda here, there: board.has("road", here, there))


def test_the_armies_start_one_to_a_hex_and_close_but_not_touching(scenario, board):
    one, other = (
        [label for force in scenario.forces if force.nation in side.nations for _, label in force.counters if label]
        for side in scenario.sides
    )
    assert len({*one, *other}) == len(one) + len(other)
    assert "lake" not in map(board.terrain, one + other)
    assert min(board.distance(ours, theirs) for ours in one for theirs in other) in (2, 3)


def test_every_turn_has_its_air_points_and_reinforcements_enter_by_road(scenario, board):
    assert {len(scenario.special.section("air").texts(side.id)) for side in scenario.sides} == {scenario.turns}
    assert all(
        board.has("road", label, OFF_MAP) for force in scenario.forces if force.turn for label in force.zone.hexes
    )


def test_the_box_has_every_gun_and_one_spare_of_each_untried_face(scenario):
    used = Counter(face for force in scenario.forces for face, _ in force.counters)
    spare = Counter(face for face in used if face.factors.strength is None)
    pieces = roster(GAME, scenario)
    assert Counter(piece.front for piece in pieces) == used + spare
    assert all(piece.back.factors.strength and piece.back.untried == piece.front.untried for piece in pieces)

"""What a game must hold before it is fit to print."""

from collections import Counter

from assistant.board import Board
from assistant.drawing.geometry import chains
from assistant.drawing.layout import Layout
from assistant.facts import OFF_MAP
from assistant.files.catalog import find_game
from calibration.printkit.roster import roster

GAME = find_game("ossel")
SCENARIO = GAME.scenario("bridges-at-dawn")
BOARD = Board(SCENARIO.map.facts)


def reach(start, may_step):
    found, edge = {start}, [start]
    while edge:
        here = edge.pop()
        new = {there for there in BOARD.neighbours[here] if may_step(here, there)} - found
        found |= new
        edge += new
    return found


def test_one_unbroken_river_parts_the_west_edge_from_the_east():
    layout = Layout(BOARD.grid)
    assert len(chains(layout.hexside(*pair) for pair in BOARD.hexsides("river"))) == 1
    west_bank = reach("0101", lambda here, there: not BOARD.has("river", here, there))
    assert BOARD.grid.edge("west") <= west_bank
    assert not BOARD.grid.edge("east") & west_bank


def test_roads_cross_the_river_at_the_bridges_and_nowhere_else():
    assert set(BOARD.hexsides("road")) & set(BOARD.hexsides("river")) == set(BOARD.hexsides("bridge"))
    assert len(BOARD.hexsides("bridge")) == 3


def test_roads_join_every_objective_to_every_supply_source():
    objectives = {entry.text("hex") for entry in SCENARIO.special.sections("objectives")}
    for side in SCENARIO.sides:
        for source in SCENARIO.special.section("supply_sources").texts(side.id):
            assert BOARD.has("road", source, OFF_MAP)
            assert objectives <= reach(source, lambda here, there: BOARD.has("road", here, there))


def test_the_armies_start_one_to_a_hex_and_close_but_not_touching():
    one, other = (
        [label for force in SCENARIO.forces if force.nation in side.nations for _, label in force.counters if label]
        for side in SCENARIO.sides
    )
    assert len({*one, *other}) == len(one) + len(other)
    assert "lake" not in map(BOARD.terrain, one + other)
    assert min(BOARD.distance(ours, theirs) for ours in one for theirs in other) == 2


def test_the_box_has_every_gun_and_one_spare_of_each_untried_face():
    used = Counter(face for force in SCENARIO.forces for face, _ in force.counters)
    spare = Counter(face for face in used if face.factors.strength is None)
    assert Counter(piece.front for piece in roster(GAME, SCENARIO)) == used + spare
    assert all(
        piece.back.factors.strength and piece.back.untried == piece.front.untried for piece in roster(GAME, SCENARIO)
    )

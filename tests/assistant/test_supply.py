"""Traced lines, on a bare board with a road down column 03 from a source in 0301."""

from assistant.supply import Network
from tests.assistant.rules.scenes import FOOT, scene

ROAD = "0301 0302 0303 0304 0305 0306 0307 0308"


def line(start, blocked=(), country=True, source="0301", **features):
    board = scene(FOOT, road=ROAD, **features).board
    network = Network(
        board,
        sources=frozenset({source}),
        length=2,
        across_country=lambda one, other: country,
        along_route=lambda one, other: board.has("road", one, other),
    )
    return network.supply(dict.fromkeys(blocked, "a patrol")).line(start)


def test_a_line_goes_across_country_and_then_along_the_road():
    found = line("0310")
    assert (found.open, found.text) == (True, "traces to 0301")
    assert found.path == ("0310", "0309", *reversed(ROAD.split()))


def test_a_source_supplies_its_own_hex():
    assert line("0301").path == ("0301",)


def test_a_line_that_is_too_long_shows_where_it_gives_out():
    found = line("0311")
    assert (found.open, found.cut_at, found.text) == (False, "0308", "is 3 hexes from a route, and the limit is 2")


def test_a_cut_line_shows_the_break_and_its_cause():
    found = line("0308", blocked=["0304"])
    assert (found.open, found.cut_at, found.text) == (False, "0304", "is cut at 0304 by a patrol")


def test_a_line_cannot_leave_the_road_to_get_round_a_block():
    assert line("0306", blocked=["0304"]).open is False
    assert line("0404", blocked=["0304"]).open is True


def test_a_line_may_start_in_a_blocked_hex():
    assert line("0308", blocked=["0308"]).open is True


def test_a_blocked_source_supplies_nobody():
    assert line("0302", blocked=["0301"]).cut_at == "0301"


def test_a_line_needs_some_way_to_a_source():
    assert line("0408", country=False).text == "has no way to a source"
    assert line("0308", source="9999").open is False


def test_an_unknown_map_gives_an_unknown_answer_unless_a_known_line_will_do():
    assert line("1010", unknown=["road"]).open is None
    assert line("0408", country=None).open is None
    assert line("0310", unknown=["road"]).open is True

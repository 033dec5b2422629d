import pytest

from tests.assistant.rules.objective_moscow.nations.lands import points, position, travelled

LANDS = {"ussr": range(1, 7), "west-germany": range(7, 13), "urban": ["0305"]}
FAR = "u american armor 4-4-5 1212\n"


def test_a_city_with_a_major_airbase_and_a_major_port_is_worth_nine():
    start = position("u american armor 4-4-5 0305", LANDS | {"major-airbase": ["0305"], "major-port": ["0305"]})
    us = start.rules.score(start).sides[0]
    assert us.points == 9
    assert [(entry.value, entry.marks[0].hexes) for entry in us.entries] == [(value, ("0305",)) for value in "711"]


def test_the_rest_of_the_schedule_and_its_fractions():
    path = [f"01{row:02}" for row in range(1, 6)]
    kinds = {"aircraft-factory": path[:1], "refinery": path[:1], "industry": path[:1]}
    start = position(FAR, LANDS | kinds | {"minor-airbase": path, "minor-port": path})
    assert points(travelled(start, "u", " ".join(path)))["us"] == 5 + 3 + 2 + 1 + 2


@pytest.mark.parametrize(
    ("others", "was_through", "scored"),
    [
        ("a american armor 4-4-5 0304", False, 7),
        ("a american corps-hq 1-1-5 0304", False, 0),
        ("a american fighter 0-4-12 0305", False, 0),
        ("a american armor 4-4-5 0304\ns soviet armor 4-4-5 0306", False, 0),
        ("a american armor 4-4-5 0304\ns soviet armor 4-4-5 0306", True, 7),
        ("s soviet armor 4-4-5 0306", True, 0),
        ("a american armor 4-4-5 0304\ns soviet corps-hq 1-1-5 0305", True, 0),
        ("", True, 7),
    ],
)
def test_the_occupant_comes_first_then_a_sole_zone_then_the_last_through(others, was_through, scored):
    start = position(FAR + others, LANDS, ledger='"held-by/0305" = "us"' * was_through)
    assert points(start)["us"] == scored


def test_the_ruling_can_put_the_last_through_before_a_zone():
    settings = {"ledger": '"held-by/0305" = "us"', "switches": "zone-before-passage = false"}
    assert points(position(FAR + "s soviet armor 4-4-5 0306", LANDS, **settings))["us"] == 7


def test_all_three_hexes_of_moscow_bring_the_bonus():
    settings = {"sheet": "NW", "last": "1322"}
    assert points(position("u american armor 4-4-5 NW1220", {}, **settings))["us"] == 40
    assert points(position("u american armor 4-4-5 NW1219", {}, **settings))["us"] == 0


@pytest.mark.parametrize("unknown", ["refinery", "major-river"])
def test_the_score_is_unknown_only_where_what_is_missing_could_change_it(unknown):
    assert points(position("u american armor 4-4-5 0304", LANDS, unknown=[unknown])) == {"us": None, "soviet": 0}
    assert points(position(FAR, LANDS, unknown=[unknown])) == {"us": 0, "soviet": 0}


def test_objectives_show_who_has_captured_them():
    start = position("u american armor 4-4-5 0305", LANDS | {"refinery": ["1010"]})
    assert [(mark.hexes, mark.label) for mark in start.rules.objectives(start)] == [
        (("0305",), "Captured: US"),
        (("1010",), ""),
    ]

from assistant.charts.printed import charts_of, find_chart
from assistant.charts.trend import queries
from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_game, game_ids

GAME = find_game("yugoslavia")


def queried(chart, cells, shipped=GAME.charts):
    owned = {f"table/{chart}/{cell}": Fact(value, OWNER) for cell, value in cells.items()}
    found = queries(find_chart(GAME, chart), {**shipped, **owned}, shipped)
    return [key.removeprefix(f"table/{chart}/") for key in found]


def test_no_shipped_table_is_queried_even_if_an_owner_types_all_of_it():
    for game in map(find_game, game_ids()):
        typed = {key: Fact(fact.value, OWNER) for key, fact in game.charts.items()}
        assert [found for chart in charts_of(game).values() if (found := queries(chart, typed, game.charts))] == []


def test_a_slip_is_queried_and_its_neighbours_are_not():
    assert queried("active", {"3/+4,5": "Ae"}) == ["3/+4,5"]
    assert queried("active", {"3/+4,5": "D2"}) == []
    assert queried("soviet-air", {"4/A": 0, "5/A": 7, "6/A": 6}) == ["4/A"]


def test_a_table_with_no_trend_along_its_rows_is_judged_by_its_columns_alone():
    assert queried("soviet-air", {"4/A": 1, "4/B": 9}) == []
    assert queried("paradrop", {"4/G": "yes"}) == ["4/G"]


def test_where_nothing_ships_the_owners_own_cells_show_the_trend():
    cells = {f"{die}/{column}": die + at for die in range(1, 7) for at, column in enumerate("ABCDEFG")}
    assert queried("nato-air", cells, shipped={}) == []
    assert queried("nato-air", cells | {"3/D": 0}, shipped={}) == ["3/D"]

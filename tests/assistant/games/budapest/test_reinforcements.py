import pytest

from assistant.files.positions import parse_position, position_text
from assistant.grid import Grid
from tests.assistant.games.budapest.scenes import IN_THE_POOLS, REBEL, SOVIET, playing, spread, standing, waiting
from tests.assistant.rules.scenes import asked, logged, refused
from tests.support.games import Playing

SHEET = Grid.between("0101", "1414")
PICK = 'p hungarian-rebel infantry U-4 reinforcements force = "rebels"\n'


def reinforcing(units, **settings):
    return playing(units, phase="reinforcement", **{"phasing": "hungarian", **settings})


def holding(count, **settings):
    hexes = spread(count).split()
    places = {"objectives": " ".join(hexes[::2]), "squares": " ".join(hexes[1::2])}
    return reinforcing(standing("hungarian-rebel", spread(count)) + REBEL + IN_THE_POOLS, **places, **settings)


def picks(game):
    return len(waiting(game, "hungarian-rebel")), len(waiting(game, "hungarian-army"))


def air(game, side):
    ledger = game.position.state.ledger
    return {key.split("/")[2]: left for key, left in ledger.items() if key.startswith(f"air/{side}/") and left}


@pytest.mark.parametrize(
    ("held", "expected"),
    [(0, (0, 0)), (5, (0, 0)), (6, (1, 0)), (10, (1, 0)), (11, (2, 1)), (15, (2, 1)), (16, (3, 1)), (20, (3, 1))],
)
def test_16_12_picks_by_the_objectives_and_squares_held(held, expected):
    assert picks(holding(held)) == expected


def test_16_12_from_21_hexes_on():
    assert picks(holding(21)) == picks(holding(28)) == (4, 2)


def test_16_12_a_stack_holds_one_hex():
    units = standing("hungarian-rebel", spread(5)) + "x hungarian-army infantry U-4 0101\n" + IN_THE_POOLS
    assert picks(reinforcing(units, square=spread(6))) == (0, 0)


def test_16_12_the_players_count_where_the_places_were_never_entered():
    units = standing("hungarian-rebel", spread(12)) + IN_THE_POOLS
    game = reinforcing(units, default="", unknown=["objectives", "squares"])
    assert picks(game.do("count", held=11)) == (2, 1)


def test_16_12_a_phase_that_is_taken_up_again_picks_nothing_twice():
    text = position_text(holding(11).position)
    assert picks(Playing(parse_position(text.encode()).position)) == (2, 1)


def test_16_12_picks_go_by_an_objective_or_square_that_the_soviets_do_not_control():
    game = reinforcing(PICK + SOVIET, objectives="0706 0707", squares="0705 0303")
    assert set(game.options("place", "to", unit="p")) == SHEET.around(["0707", "0303"], 1) - {"0706"}
    assert refused(game.do, "place", unit="p", to="0704") == "16.12"


def test_16_12_or_only_out_of_the_zones_themselves():
    game = reinforcing(PICK + SOVIET, objectives="0707", off="recruits-enter-zones")
    assert set(game.options("place", "to", unit="p")) == {"0707", "0607", "0708", "0807"}


def test_16_15_nato_brings_a_pick_from_either_pool():
    game = holding(6, on="covert-nato").do("pick", pool="army")
    assert picks(game) == (1, 1)
    assert picks(holding(6, on="covert-nato", off="extra-pick-from-either")) == (2, 0)


def test_16_15_an_empty_pool_is_not_offered():
    game = reinforcing('a hungarian-army infantry U-4 pool force = "army"', on="covert-nato")
    assert picks(game) == (0, 1)


def test_16_15_the_special_operations_units_come_on_turn_1_by_any_objective():
    assert reinforcing(SOVIET, turn=1, objectives="0706").step == "cwb.movement"
    game = reinforcing(SOVIET, turn=1, objectives="0706", on="covert-nato")
    game.do("answer", picks=dict.fromkeys(asked(game), 6))
    unit, _ = waiting(game, "american")
    assert set(game.options("place", "to", unit=unit)) == set(SHEET.neighbours("0706"))


def test_16_30_six_tac_and_a_helicopter_of_either_kind():
    game = reinforcing(SOVIET, phasing="soviet", ledger='"air/soviet/tac" = 1\n"air/soviet/gunship" = 1')
    assert air(game.do("helicopter", kind="transport"), "soviet") == {"tac": 6, "transport": 1}
    assert air(reinforcing(SOVIET, phasing="soviet").do("helicopter", kind="gunship"), "soviet") == {
        "tac": 6,
        "gunship": 1,
    }


def test_16_30_one_die_against_overt_intervention():
    game = reinforcing(SOVIET, phasing="soviet", on="overt-nato").do("die", die=4)
    assert "sac" not in [field.name for field in game.form("air").fields]
    assert air(game.do("air", gunship=3), "soviet") == {"tac": 1, "gunship": 3}


def test_16_16_nato_gets_a_die_less_one():
    assert air(reinforcing(REBEL, on="overt-nato").do("die", die=6).do("air", sac=2), "hungarian") == {
        "tac": 3,
        "sac": 2,
    }
    assert "none" in logged(reinforcing(REBEL, on="overt-nato").do("die", die=1), "16.16")
    assert air(reinforcing(REBEL, on="covert-nato"), "hungarian") == {}

import pytest

from tests.assistant.games.angola.scenes import (
    BOER,
    COMMUNIST,
    CUITO_BASE,
    PAIR,
    RED,
    SOUTH,
    open_hexes,
    opening,
    points,
    to_the_placing,
    waiting,
)
from tests.assistant.rules.scenes import logged, refused

TANK = "mpla-armor-u-8"


def dead(*units):
    return "".join(f"d{number} {unit} eliminated\n" for number, unit in enumerate(units))


def refitting(units, side=COMMUNIST, **settings):
    return opening(units, side, turn=4, **settings).do("refit")


def test_17_32_each_side_refits_once_and_only_before_its_air_roll():
    game = refitting("", bases="")
    assert game.verbs == ["roll", "die"]
    assert "refit" not in game.do("correct-turn", turn=5, phase="communist/reinforcement").verbs
    assert "refit" in game.do("correct-turn", turn=4, phase=f"{SOUTH}/reinforcement").verbs
    assert "refit" not in to_the_placing(game).verbs


def test_17_32_no_unit_enters_an_enemy_zone_but_one_may_stay_in_it():
    game = to_the_placing(refitting(PAIR + "other mpla infantry 1-1-4 0709").do("no-more"))
    assert refused(game.do, "move", unit="other", to="0708") == "17.32"
    assert game.do("move", unit="other", to="0710").do("end-phase").step == "cwb.combat"


def test_17_32_the_die_limits_the_replacements_and_the_enemy_keeps_his_points():
    game = refitting(dead(*["mpla armor 3-2-8"] * 3)).do("die", die=2).do("replace", face=TANK).do("replace", face=TANK)
    assert game.step == "angola.conceal"
    units = waiting(to_the_placing(game.do("no-more")), "")
    assert [unit.is_untried for unit in units] == [True, True]
    assert "0101" in open_hexes(game, units[0].id)
    assert points(game) == (0, 3)
    assert "armor" not in logged(game, "17.32")


def test_17_32_a_replacement_that_is_lost_again_scores_again():
    game = refitting(dead("mpla armor 3-2-8")).do("die", die=1).do("replace", face=TANK).do("no-more")
    to_the_placing(game).do("place", unit="d0", to="0101").do("correct-unit", unit="d0", where="box:eliminated")
    assert points(game) == (0, 2)


def test_17_32_a_blind_pick_among_unlike_backs_leaves_them_all_unknown():
    game = refitting(dead("mpla armor 3-2-8", "mpla armor 1-1-8")).do("die", die=1).do("replace", face=TANK)
    assert all(game.position.unit(name).is_untried for name in ("d0", "d1"))
    assert not any(key.startswith("scouted/") for key in game.position.state.ledger)


@pytest.mark.parametrize(("die", "sadf", "unita"), [(5, 2, 3), (5, 0, 5), (1, 1, 0)])
def test_17_32_south_africa_takes_two_sadf_units_at_most_and_the_rest_from_the_pool(die, sadf, unita):
    pool = "".join(f"u{number} unita infantry U-4 pool force = 'unita'\n" for number in range(8))
    game = refitting(dead(*["sadf armor 5-3-8"] * 3) + pool, SOUTH).do("die", die=die)
    for _ in range(sadf):
        game.do("replace", face="sadf-armor-5-3-8")
    if not sadf:
        game.do("no-more")
    assert [unit.is_untried for unit in waiting(game, "")] == [False] * sadf
    assert len(waiting(game, "unita")) == unita


def test_17_32_a_base_returns_only_to_its_first_hex_and_only_if_that_is_occupied():
    lost = {"bases": CUITO_BASE + dead("sadf base 0-2-0"), "ledger": {f"base-site/{SOUTH}": "0707"}, "village": "0707"}
    assert refitting(BOER.replace("0707", "1212"), SOUTH, **lost).do("die", die=1).step == "angola.opening"
    game = to_the_placing(refitting(BOER, SOUTH, **lost).do("die", die=1).do("replace", face="sadf-base-0-2-0"))
    assert open_hexes(game, "d0") == {"0707"}


def test_17_32_a_unit_turned_untried_again_keeps_its_strength():
    game = refitting(PAIR).do("conceal", units="red")
    assert game.position.unit("red").is_untried
    assert not game.position.unit("cuito").is_untried
    to_the_placing(game).do("end-phase").do("attack", on="sadf")
    assert str(game.position.unit("red").face.factors) == "4-2-4"


def test_17_32_sadf_units_stay_face_up():
    game = refitting(RED + BOER + "u unita infantry 1-1-4 0909", SOUTH).do("die", die=1)
    assert set(game.options("conceal", "units")) == {"u"}


def test_17_32_the_enemy_is_not_told_which_untried_units_he_has_seen_before():
    game = to_the_placing(refitting(PAIR).do("conceal", units="red"))
    form = game.do("correct-turn", turn=4, phase=f"{SOUTH}/combat").form("attack", on="red")
    assert (form.working.defense, form.hints) == (None, ())


def test_17_32_neither_the_log_nor_a_ledger_names_a_replacement():
    game = refitting(dead("mpla armor 3-2-8")).do("die", die=1)
    before = len(game.lines)
    game.do("replace", face=TANK).do("no-more")
    ledgers = [option.label for option in game.options("correct-ledger", "entry").values()]
    assert not [text for text in (*(line.text for line in game.lines[before:]), *ledgers) if "armor" in text]


def test_17_32_a_unita_base_is_not_taken_for_the_main_one():
    game = to_the_placing(opening("u unita base U-0 pool force = 'unita'", turn=4))
    assert {"1401", "1211"} <= open_hexes(game, "u")

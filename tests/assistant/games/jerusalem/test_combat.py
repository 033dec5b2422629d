"""15.1, 15.2, 16.2, 19.0, 20.11, 22.0 and the choice of table."""

import pytest

from assistant.games.jerusalem.armies import is_home_defense
from assistant.rules.modern_battles.obligations import obligations
from tests.assistant.games.jerusalem.scenes import fighting, pass_phases, playing, staged, strike
from tests.assistant.rules.scenes import column, judge, logged, moves, refused
from tests.assistant.rules.switching import cited, switched


def in_combat(units, **settings):
    return staged(units, phase="combat", **settings)


@pytest.mark.parametrize(
    ("units", "land", "is_owed"),
    [
        ("para 0708, foot 0707", {}, True),
        ("tank 0708, foot 0707", {"rough": "0707", "road": "0707 0708"}, True),
        ("tank 0708, foot 0707", {"rough": "0707"}, False),
        ("para 0708, foot 0707", {"rough": "0707"}, False),
        ("para 0708, foot 0707", {"mountain": "0708"}, False),
        ("para 0708, garrison 0707", {}, False),
        ("scopus 0708, foot 0707", {}, False),
        ("para 2913, foot 2912", {}, False),
        ("para 2913, foot 2914", {}, False),
    ],
)
def test_only_units_in_each_others_zones_have_to_fight(units, land, is_owed):
    assert bool(obligations(in_combat(units, **land)).unmet()) == is_owed


@pytest.mark.parametrize(("hill", "case"), [("0707", "15.14"), ("0708", "15.15")])
def test_infantry_may_attack_outside_its_zone_and_armor_may_not(hill, case):
    start = in_combat("para 0708, tank 0708, foot 0707", rough=hill)
    assert judge(start, "para").working.attack == 4
    assert refused(judge, start, "tank") == case


def test_armor_does_not_attack_into_jerusalem():
    assert refused(judge, in_combat("tank 2914, foot 2913")) == "15.15"


def test_the_companies_fight_in_the_city_only_with_the_ruling_on():
    game = strike(fighting("aaron 2913, foot 2912", "De"), "aaron", "foot")
    assert cited(game) == {"companies-fight-in-the-city": True}
    off = in_combat("aaron 2913, foot 2912", more=switched("companies-fight-in-the-city", False))
    assert refused(judge, off, "aaron") == "19.22"


def test_a_paratrooper_that_stays_out_of_an_attack_in_the_city_does_not_retreat():
    game = fighting("para1 2913, para2 2913, para3 2913, militia 2912", "Br")
    strike(game, "para1 para2", "militia")
    game.do("retreat", unit="para1", route="2914")
    assert [game.where(unit) for unit in ("para1", "para2", "para3", "militia")] == ["2914", "2914", "2913", "3012"]


def test_all_of_a_stack_defends():
    assert refused(judge, in_combat("para 2913, militia 2912, foot 2912"), "para") == "7.22"


def test_the_old_city_and_mount_scopus_shift_four_and_the_rest_of_the_city_three():
    paras = "para1 2913, para2 2913"
    assert column(in_combat(f"{paras}, foot 2912"), "para1 para2") == "+1"
    assert column(in_combat(f"{paras}, foot 3012"), "para1 para2") == "0"
    start = in_combat("foot 2812, scopus 2811, para 2913", phasing="jordanian", mountain="2811")
    assert "19.31" in {reason.case for reason in judge(start, "foot", "scopus").working.reasons}


def test_no_gun_or_airstrike_fires_on_the_old_city_or_for_it():
    start = in_combat("para 2913, gun 3015, foot 3012, battery 3010")
    assert refused(judge, start, "para gun") == "19.33"
    assert refused(judge, start, "para", air=5) == "19.32"
    assert refused(judge, start, "para", fpf="battery") == "19.33"
    assert refused(judge, in_combat("gun 3112, foot 3012"), "gun") == "19.33"


TEL_AVIV = {"tel_aviv": "0708", "phasing": "jordanian"}


def storm(result, defenders=""):
    game = fighting(f"patton1 0707, patton2 0707, foot 0607, {defenders}", result, **TEL_AVIV)
    return strike(game, "patton1 patton2 foot", " ".join(unit.id for unit in game.position.stacks["0708"]))


def is_manned(game):
    return any(map(is_home_defense, game.position.stacks.get("0708", ())))


def test_tel_aviv_adds_five_to_its_defenders_and_shifts_three():
    alone, held = (storm("A1", units).position.state.last_combat for units in ("", "para 0708"))
    assert (alone.defense, alone.heading, held.defense) == (5, "-1", 9)


def test_a_typed_position_need_not_list_tel_avivs_own_strength():
    start = in_combat("patton 0707, para 0708", **TEL_AVIV)
    assert judge(start, "patton", "para").working.defense == 9
    assert "0708" not in moves(staged("patton 0706", **TEL_AVIV), "patton")


def test_tel_avivs_strength_has_no_zone_and_bars_the_way():
    reach = moves(playing("patton 0706", **TEL_AVIV).position, "patton")
    assert "0708" not in reach
    assert reach["0709"] == 4


@pytest.mark.parametrize("result", ["De", "D1", "D3", "Ex"])
def test_jordan_wins_at_once_by_advancing_into_tel_aviv(result):
    game = storm(result)
    if result == "Ex":
        game.do("lose", units=["patton1", "patton2"])
    game.do("advance", unit="foot", to="0708")
    assert game.position.state.verdict == "The Jordanian side wins, with a Decisive victory: it has entered Tel Aviv."


def test_br_drives_a_unit_out_of_tel_aviv_and_leaves_its_own_strength():
    game = storm("Br", "para 0708")
    assert game.where("para") == "0709"
    assert is_manned(game)


def test_tel_avivs_strength_is_back_if_nobody_advanced_and_is_no_loss():
    game = storm("De").do("stay")
    assert not is_manned(game)
    assert "lost 0 units" in game.position.rules.score(game.position).verdict
    assert is_manned(pass_phases(game, 1))


@pytest.mark.parametrize(("phasing", "is_owed"), [("israeli", False), ("jordanian", True)])
def test_only_the_jordanians_have_to_attack_at_tel_aviv(phasing, is_owed):
    assert (
        bool(obligations(fighting("patton 0707, para 0708", tel_aviv="0708", phasing=phasing).position).unmet())
        == is_owed
    )


def test_an_empty_tel_aviv_hex_need_not_be_attacked():
    assert not obligations(fighting("patton 0707", **TEL_AVIV).position).unmet()


RELIEF = "para1 2913, para2 2913, yussi 2913, aaron 2913, garrison 2812, scopus 2811"
VICTORS = ["para1", "para2", "yussi", "aaron"]


def take_the_hill(result, turn=1):
    return strike(fighting(RELIEF, result, turn=turn, mountain="2811"), " ".join(VICTORS), "garrison")


@pytest.mark.parametrize("result", ["D1", "De"])
def test_in_turn_one_the_victors_of_ammunition_hill_go_on_to_mount_scopus(result):
    game = take_the_hill(result)
    for unit in VICTORS:
        game.do("advance", unit=unit, to="2811")
    assert [game.where(unit) for unit in [*VICTORS, "garrison"]] == ["2811"] * 4 + ["box:eliminated"]
    assert "Mount Scopus" in logged(game, "22.0")


def test_later_or_after_an_exchange_they_stop_on_the_hill():
    assert set(take_the_hill("D1", turn=2).options("advance", "to")) == {"2812"}
    assert set(take_the_hill("Ex").do("lose", units="aaron").options("advance", "to")) == {"2812"}


@pytest.mark.parametrize(("is_on", "table"), [(True, "Active"), (False, "Mobile")])
def test_the_active_table_is_open_only_with_the_ruling_on(is_on, table):
    game = fighting("para 0708, foot 0707", "De", table="active", more=switched("free-choice-of-table", is_on))
    assert strike(game, "para", "foot").position.state.last_combat.table == table
    assert cited(game) == {"free-choice-of-table": is_on}


def test_the_table_is_picked_afresh_in_each_phase():
    game = strike(
        fighting("para 0708, garrison 0707, foot 0607", "De", table="active", rough="0607"), "para", "garrison"
    )
    pass_phases(game.do("stay"), 4)
    assert game.do("commit").step == "mb.choose-table"

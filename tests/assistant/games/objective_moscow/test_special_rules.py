import pytest

from assistant.errors import Illegal
from assistant.rules.objective_moscow.chapter import attack_bar, chapters, closed_by
from tests.assistant.rules.objective_moscow.nations.lands import end_phases, playing, position, travelled, with_state

EUROPE = {"ussr": range(1, 5), "austria": range(5, 7), "west-germany": range(7, 13)}
CAMPAIGN = "contemporary-campaign"


def cases(notes):
    return [note.case for note in notes]


@pytest.mark.parametrize(
    ("scenario", "closed"), [("nato-front", [True, True, False]), (CAMPAIGN, [True, False, False])]
)
def test_on_turn_one_the_us_side_neither_attacks_nor_crosses_a_border(scenario, closed):
    start = position("u american armor 4-4-5 0705", EUROPE, turn=1, phasing="us", scenario=scenario)
    unit, later = start.unit("u"), with_state(start, turn=2)
    assert [bool(closed_by(start, unit, label)) for label in ("0405", "0605", "0805")] == closed
    assert attack_bar(start, unit, "0605")
    assert not attack_bar(with_state(start, phase="interception"), unit, "0605")
    assert not attack_bar(later, unit, "0605") and not closed_by(later, unit, "0405")


@pytest.mark.parametrize("scenario", ["mideast-front", CAMPAIGN])
def test_on_turn_one_the_iranians_may_go_and_the_turks_may_not(scenario):
    lands = {"ussr": range(1, 5), "turkey": range(5, 9), "iran": range(9, 13)}
    start = position("t turkish infantry 2-2-4 0505\ni iranian armor 6-7-5 0905", lands, turn=1, scenario=scenario)
    for bar in (attack_bar, closed_by):
        assert bar(start, start.unit("t"), "0405") and not bar(start, start.unit("i"), "0405")


OFFENSIVE = """
u american armor 4-4-5 0905
beside soviet armor 4-4-5 0904
near soviet armor 4-4-5 0908
far soviet armor 4-4-5 0909
idle soviet motorized 3-3-5 0907 marks = ["mobilizing"]
weak soviet corps-hq 0-0-5 0904
"""


def test_units_within_two_points_must_move_up_and_attack():
    game = playing(OFFENSIVE, {"ussr": range(1, 13)}, turn=2)
    assert {unit.id for unit in game.position.friends("soviet") if "must-attack" in unit.marks} == {"beside", "near"}
    with pytest.raises(Illegal, match="0908"):
        game.do("end-phase")
    game.do("move", unit="near", to="0906").do("end-phase")
    assert game.position.state.phase == "combat"
    assert [entry.marks[0].hexes for entry in game.position.rules.to_do(game.position) if entry.case == "19.16"] == [
        ("0904", "0906")
    ]
    with pytest.raises(Illegal, match="0904, 0906 must still attack"):
        game.do("end-phase")
    game.do("correct-unit", unit="u", where="box:eliminated")
    assert not game.position.rules.left_undone(game.position)


def test_nobody_must_attack_from_turn_three():
    game = playing(OFFENSIVE, {"ussr": range(1, 13)}, turn=3)
    assert end_phases(game, lambda state: state.turn == 4).position.state.turn == 4


@pytest.mark.parametrize(("sheet", "turn", "is_bound"), [("NW", 3, True), ("NW", 4, False), ("SW", 3, False)])
def test_in_the_campaign_units_in_an_enemy_zone_stay_and_attack(sheet, turn, is_bound):
    units = f"u american armor 4-4-5 {sheet}0905\ns soviet armor 4-4-5 {sheet}0904"
    start = position(units, {"ussr": range(1, 13)}, sheet=sheet, turn=turn, scenario=CAMPAIGN)
    assert bool(start.rules.mover_bar(start, start.unit("s"))) == is_bound
    assert cases(start.rules.left_undone(with_state(start, phase="combat"))) == ["20.2"] * is_bound


def shifts(start, unit):
    return sum(
        each.right for chapter in chapters(start) for each in chapter.column_shifts(start, [start.unit(unit)], "")
    )


@pytest.mark.parametrize(("scenario", "after_leaving"), [("china-front", 0), (CAMPAIGN, 1)])
def test_vladivostok_shifts_chinese_attacks(scenario, after_leaving):
    units = "c chinese infantry 2-2-2 SE1441\ns soviet armor 4-4-5 SE0101"
    start = position(units, {}, country="ussr", sheet="SE", last="1443", scenario=scenario)
    held = travelled(start, "c", "SE1442")
    assert (shifts(start, "c"), shifts(held, "c"), shifts(held, "s")) == (0, 1, 0)
    assert shifts(travelled(held, "c", "SE1443"), "c") == after_leaving


def test_south_korea_is_closed_on_the_china_front_but_to_american_aircraft():
    units = "c chinese infantry 2-2-2 0101\nb american bomber 55-1-80 0101"
    start = position(units, {"south-korea": range(5, 9)}, scenario="china-front")
    assert closed_by(start, start.unit("c"), "0505") and not closed_by(start, start.unit("b"), "0505")


@pytest.mark.parametrize(
    ("unit", "terrain", "times"),
    [
        ("american marine 4-5-4 0905", "urban", 3),
        ("north-korean armor 3-3-5 0205", "urban", 3),
        ("north-korean armor 3-3-5 0905", "urban", None),
        ("north-korean infantry 1-1-4 0905", "rough", 3),
        ("south-korean infantry 1-1-4 0905", "rough", None),
    ],
)
def test_koreas_defenders_are_tripled(unit, terrain, times):
    lands = {"north-korea": range(1, 7), "south-korea": range(7, 13)}
    start = position(f"d {unit}", lands, scenario="korea-minigame", phasing="north-korean")
    factors = [chapter.terrain_factor(start, start.unit("d"), terrain) for chapter in chapters(start)]
    assert next((factor.times for factor in factors if factor), None) == times


def test_in_1998_seven_units_stay_in_korea_until_it_is_invaded_and_afghanistan_is_closed():
    lands = {"china": range(1, 5), "north-korea": range(5, 9), "afghanistan": range(11, 13)}
    units = "".join(f"c{n} chinese infantry 2-2-2 05{n + 1:02}\n" for n in range(8)) + "s soviet armor 4-4-5 0912"
    start = position(units, lands, scenario="1998-campaign")
    assert not closed_by(start, start.unit("c0"), "0401") and closed_by(start, start.unit("s"), "1112")
    seven = travelled(start, "c0", "0401")
    assert closed_by(seven, seven.unit("c1"), "0402") and not closed_by(seven, seven.unit("c1"), "0602")
    invaded = travelled(seven, "s", "0812 0912")
    assert not closed_by(invaded, invaded.unit("c1"), "0402")


def test_in_1998_a_stack_may_not_take_the_garrison_of_korea_below_seven():
    units = "".join(f"c{n} chinese infantry 2-2-2 05{n // 2 + 1:02}\n" for n in range(8))
    lands = {"china": range(1, 5), "north-korea": range(5, 9)}
    game = playing(units, lands, scenario="1998-campaign", phasing="chinese")
    with pytest.raises(Illegal, match="Seven Chinese land units"):
        game.do("move", unit="c0", picks={"with": "c1"}, to="0401")
    assert game.do("move", unit="c0", to="0401").where("c0") == "0401"

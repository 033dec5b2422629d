import pytest

from assistant.facts import MissingFacts
from tests.assistant.rules.objective_moscow.combat.scenes import ROUGH, judged, refused, scene, summed

TANK = "a american armor 12-16-5 0504\n"
JET = "j american fighter-bomber 99-4-23 0505\n"
FOE = "d soviet armor 4-4-5 0505\n"
MISSILES = "m american cruise-missile 0-0-5 0504\n"


@pytest.mark.parametrize(
    ("attack", "defense", "column"),
    [(26, 9, "2-1"), (4, 9, "1-3"), (2, 8, "1-4"), (9, 9, "1-1"), (9, 1, "7-1, 8-1, 9-1"), (40, 1, "10-1+")],
)
def test_11_51_the_ratio_is_rounded_for_the_defender(attack, defense, column):
    position = scene(f"a american armor {attack}-5-5 0504\nd soviet armor 1-{defense}-5 0505")
    assert summed(position, "a") == (attack, defense, column)
    assert isinstance(judged(position, "a").working.attack, int)


def test_11_33_aircraft_are_halved_only_when_alone():
    position = scene(TANK + JET + "d soviet armor 4-5-5 0505", ROUGH)
    assert summed(position, "j") == (49.5, 10, "4-1")
    assert summed(position, "j a") == (111, 10, "10-1+")


def test_11_42_a_river_and_lack_of_supply_each_halve_one_unit():
    units = "a american armor 13-16-5 0504 supplied = false\nb american armor 3-3-5 0506\n" + FOE
    assert summed(scene(units, '[map.hexsides]\nmajor-river = ["0504/0505"]'), "a b") == (6.25, 4, "1-1")


def test_13_9_mountain_and_chinese_infantry_are_tripled():
    units = "a soviet armor 9-9-5 0504\nd chinese infantry 1-1-2 0505\ne chinese armor 3-3-5 0505"
    assert summed(scene(units, ROUGH, phasing="soviet", scenario="china-front"), "a", "d e") == (9, 9, "1-1")


def test_11_34_and_11_94_a_lone_headquarters():
    position = scene(TANK + JET + "d soviet corps-hq 0-0-5 0505", ROUGH)
    assert summed(position, "j")[1] == 2
    assert judged(position, "a", die=6).result == "De"


def test_11_91_a_division_with_no_strength_is_no_help_to_aircraft():
    units = "a soviet infantry 0-0-2 0504\nj soviet bomber 9-1-20 0505\nd american armor 4-4-5 0505"
    assert summed(scene(units, phasing="soviet"), "a j") == (4.5, 4, "1-1")


def test_13_63_cruise_missiles_shift_one_printed_column():
    assert summed(scene(TANK + MISSILES + FOE), "a m")[2] == "4-1"
    assert summed(scene(TANK + MISSILES + FOE), "a")[2] == "4-1"
    assert summed(scene("a american armor 28-1-5 0504\n" + MISSILES + FOE), "a m")[2] == "10-1+"
    assert summed(scene("j american bomber 8-1-20 0505\n" + MISSILES + FOE), "j m")[2] == "1-1"


@pytest.mark.parametrize(("ruling", "column", "result"), [("true", "under 1-4", "Ae"), ("false", "1-4", "A2")])
def test_11_52_under_1_4(ruling, column, result):
    units = "a american armor 1-1-5 0504\n" + MISSILES + "d soviet armor 1-5-5 0505"
    found = judged(scene(units, f"[switches]\nno-shift-onto-the-table = {ruling}"), "a m", die=1)
    assert (found.working.heading, found.result) == (column, result)


@pytest.mark.parametrize(
    ("units", "by", "on", "case"),
    [
        ("x american armor 9-9-5 0502", "x", "d", "11.11"),
        ("x american bomber 9-9-20 0504", "x", "d", "11.11"),
        ("x american fighter 0-9-20 0505", "x", "d", "11.15"),
        ("x american infantry 0-2-4 0504", "a x", "d", "11.92"),
        ('x american armor 9-9-5 0504 marks = ["redeployed"]', "x", "d", "9.0"),
        ('x american armor 9-9-5 0504 marks = ["advanced"]', "x", "d", "11.85"),
        ("x american bomber 9-9-20 0505 supplied = false", "x", "d", "6.32"),
        ("x american cruise-missile 0-0-5 0506", "a x", "d", "13.63"),
        ("x soviet armor 1-1-5 0505", "a", "d", "11.21"),
        ("x soviet armor 1-1-5 0604", "a", "d x", "11.23"),
        ("x soviet fighter 0-4-9 0604", "a", "x", "11.31"),
        ("x british armor 1-1-5 0604", "a", "x", "11.0"),
    ],
)
def test_a_refusal_cites_its_case(units, by, on, case):
    assert refused(scene(TANK + FOE + units), by, on) == {case}


def test_13_53_hovercraft_attack_over_a_block_but_not_over_the_sea():
    units = TANK + FOE + "h american hovercraft 4-4-7 0504"
    blocked, sea = (scene(units, f'[map.hexsides]\n{kind} = ["0504/0505"]') for kind in ("blocked", "all-sea"))
    assert (refused(blocked, "a"), summed(blocked, "h")[2], refused(sea, "h")) == ({"5.4"}, "1-1", {"13.53"})


def test_8_23_ships_may_be_attacked_singly_and_only_from_the_air():
    units = "j soviet bomber 32-3-25 0505\na soviet armor 9-9-5 0504\nd american naval -8- 0505\n"
    position = scene(units + "e american naval -8- 0505", phasing="soviet", scenario="1998-campaign")
    assert (summed(position, "j")[2], summed(position, "j", "d e")[2]) == ("2-1", "1-1")
    assert refused(position, "a") == {"13.13"}


def test_what_is_missing_is_named():
    with pytest.raises(MissingFacts) as missing:
        judged(scene(TANK + FOE), "a", die=3)
    assert [need.fact for need in missing.value.needs] == ["table/combat/3/3-1"]
    with pytest.raises(MissingFacts, match="minor-river"):
        judged(scene(TANK + FOE, 'unknown = ["minor-river"]'), "a")


def test_13_23_a_division_on_the_enemy_is_in_supply():
    position = scene("p american airborne 5-6-2 0505 supplied = false\nd soviet armor 4-5-5 0505")
    assert summed(position, "p") == (5, 5, "1-1")

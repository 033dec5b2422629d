"""11.52, 12.2, 13.4"""

import pytest

from assistant.rules.objective_moscow.marks import AIRBORNE, REDUCED, SAMURAI
from assistant.rules.objective_moscow.results.personnel import personnel
from assistant.units import Strength
from tests.assistant.rules.objective_moscow.results.fights import Fight

DUEL = "a american armor 12-15-5 0504\nd soviet armor 5-6-5 0505"
US_ARMOR = (4, "6-7-5", 2)
FRONT, BACK = "figure/personnel-american-armor-12-15-5", "figure/personnel-reduced-american-armor-12-15-5"
SOVIET_FRONT = "figure/personnel-soviet-armor-5-6-5"


def test_a_us_unit_makes_change_on_its_reduced_side_without_a_tap():
    fight = Fight("Ex", DUEL, counters={"a": US_ARMOR, "d": 2}, phasing="us")
    unit = fight.position.unit("a")
    assert (fight.dead, str(unit.face.factors), REDUCED in unit.marks) == ({"d"}, "6-7-5", True)
    assert personnel(fight.position, unit) == 2
    assert fight.do("advance", unit="a", to="0505").where("a") == "0505"


def test_three_chinese_points_cost_two_soviet_units_of_two():
    units = "a chinese infantry 2-2-2 0504\nd1 soviet armor 5-6-5 0505\nd2 soviet armor 5-6-5 0505"
    fight = Fight("Ex", units, counters={"a": 3, "d1": 2}, scenario="china-front", phasing="chinese")
    assert fight.dead == {"a", "d1", "d2"} and fight.is_over


def test_a_headquarters_of_no_points_costs_nothing_and_no_back_is_asked_for():
    units = "a1 american armor 12-15-5 0504\na2 british armor 5-6-5 0504\nd soviet army-hq 1-1-5 0505"
    fight = Fight("Ex", units, counters={"a1": US_ARMOR, "d": 0}, phasing="us")
    assert (fight.dead, fight.step) == ({"d"}, "om.advance")


@pytest.mark.parametrize(("ruling", "dead"), [(True, {"a1", "a2", "d"}), (False, {"a1", "d"})])
def test_equal_points(ruling, dead):
    units = "a1 soviet armor 5-6-5 0504\na2 soviet corps-hq 1-1-5 0504\nd british armor 5-6-5 0505"
    fight = Fight("Ex", units, counters={"a1": 2, "a2": 0, "d": 2}, switches={"even-exchange": ruling})
    assert fight.dead == dead


def test_units_of_no_points_are_exchanged_one_for_one():
    units = "a1 soviet corps-hq 1-1-5 0504\na2 soviet corps-hq 2-2-5 0405\nd british corps-hq 1-1-5 0505"
    fight = Fight("Ex", units, counters={"a1": 0, "a2": 0, "d": 0})
    assert fight.do("lose", units="a2").dead == {"a2", "d"}


def test_the_owner_picks_and_may_pay_a_unit_at_a_time():
    units = "\n".join(f"a{n} soviet armor {n}-{n}-5 0504" for n in (1, 2, 3)) + "\nd british armor 5-6-5 0505"
    fight = Fight("Ex", units, counters={"a1": 1, "a2": 1, "a3": 1, "d": 2})
    assert (fight.step, fight.side) == ("om.losses", "soviet")
    assert fight.position.step.removing(fight.position, ["a1"]).picks == {"units": ("a1",)}
    assert fight.do("lose", units="a1").position.step.owed == 1
    assert fight.do("lose", units="a3").dead == {"a1", "a3", "d"}


def test_the_camera_reads_a_flip_and_a_reduced_unit_dies_by_its_front():
    units = "a soviet armor 5-6-5 0504\nd1 american armor 12-15-5 0505\nd2 british armor 4-5-5 0505"
    fight = Fight("Ex", units, counters={"a": 2, "d1": US_ARMOR, "d2": 2})
    flip = fight.position.step.turning_over(fight.position, "us", {"d1": Strength(6, 7)})
    fight.do(flip.verb, picks=flip.picks)
    assert (fight.step, fight.side, fight.dead) == ("om.advance", "us", {"a"})
    assert str(fight.take("De").position.unit("d1").face.factors) == "12-15-5"


def test_nothing_is_reduced_in_1998():
    fight = Fight("Ex", DUEL, counters={"a": US_ARMOR, "d": 2}, scenario="1998-campaign", phasing="us")
    assert fight.dead == {"a", "d"}


def test_an_air_unit_is_one_point_and_a_naval_unit_two():
    bombers = {f"a{n}": f"a{n} soviet bomber {n}0-5-26 0505" for n in (1, 2, 3)}
    units = "\n".join(bombers.values()) + "\nd american naval -8- 0505"
    fight = Fight("Ex", units, marks=dict.fromkeys(bombers, AIRBORNE))
    assert (fight.dead, fight.position.step.owed) == ({"d"}, 2)
    fight.do("lose", units=["a1", "a2"])
    assert fight.is_over and AIRBORNE not in fight.position.unit("a3").marks


def test_values_and_backs_are_asked_for_when_they_matter_and_can_be_corrected():
    fight = Fight("Ex", DUEL, phasing="us")
    assert {need.fact for need in fight.position.step.needs} == {FRONT, SOVIET_FRONT}
    fight.do("answer", picks={FRONT: 4, SOVIET_FRONT: 2})
    back = {"figure/steps-american-armor-12-15-5": 2, "mix/american-armor-12-15-5": "6-7-5", BACK: 2}
    assert str(fight.do("answer", picks=back).position.unit("a").face.factors) == "6-7-5"
    fight.do("correct-counter", counter="american-armor-12-15-5", picks={**back, BACK: 1})
    assert personnel(fight.position, fight.position.unit("a")) == 1


def test_skipped_values_leave_the_exchange_to_the_players_and_are_not_asked_again():
    units = DUEL + "\nb american armor 12-15-5 0904\ne soviet armor 5-6-5 0905"
    fight = Fight("Ex", units, phasing="us").do("skip").do("exchange", smaller="defenders")
    assert fight.do("settled").dead == {"d"}
    assert fight.take("Ex", "b", "e").step == "om.exchange"


def test_a_mixed_stack_is_turned_over_and_settled_with_no_advance():
    units = "a american armor 12-15-5 0505\nd soviet armor U-5 0505"
    fight = Fight("Ex", units, counters={"a": US_ARMOR})
    fight.do("turn-over", picks={"d/attack": 5, "d/defense": 6}).do("answer", picks={SOVIET_FRONT: 2})
    assert fight.dead == {"d"} and fight.is_over


def test_half_of_three_points_is_two():
    units = "a american armor 12-15-5 0504\nd1 soviet armor 5-6-5 0505\nd2 soviet motorized 1-1-5 0505"
    fight = Fight("1/2e", units, counters={"d1": 2, "d2": 1}, phasing="us")
    assert fight.dead == {"d1"} and fight.is_over


@pytest.mark.parametrize("result", ["1/2e", "e"])
def test_a_nuclear_attack_that_empties_the_hex_lets_the_attacker_in_and_no_farther(result):
    fight = Fight(result, DUEL, phasing="us")
    assert set(fight.options("advance", "to")) == {"0505"}


@pytest.mark.parametrize(("result", "dead"), [("De", {"d"}), ("A1", {"a"}), ("D1", {"a", "d"})])
def test_samurai_survive_only_de(result, dead):
    units = "a japanese mechanized 9-1-5 0102\nd soviet armor 5-6-5 0101"
    fight = Fight(result, units, marks={"a": SAMURAI}, scenario="1998-campaign", phasing="us")
    assert fight.dead == dead
    assert str(fight.position.unit("a").face.factors) == ("3-3-5" if "a" in dead else "9-1-5")

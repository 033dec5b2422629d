"""17.0 and 18.0."""

import pytest

from assistant.errors import Impossible
from tests.assistant.games.jerusalem.scenes import commit, pass_phases, planning, set_ledger, staged, strike
from tests.assistant.rules.scenes import judge, logged, put, refused
from tests.assistant.rules.switching import cited, switched

FRONT = "para 1613, foot 1612, battery 1611, gun 1615"


@pytest.mark.parametrize(
    ("scenario", "markers"),
    [
        ("historical", [0, 0, 6, 6, 6, 6, 6, 6]),
        ("non-historical", [0, 0, 1, 1, 2, 2, 4, 4, 4, 4]),
        ("jihad", [0, 0, 1, 1, 2, 2, 4, 4, 4, 4]),
    ],
)
def test_israel_alone_has_airstrikes_and_by_its_schedule(scenario, markers):
    turns = [staged("", turn=turn, scenario=scenario, last="0202") for turn in range(1, len(markers) + 1)]
    assert [start.rules.air_points(start, "israeli") / 5 for start in turns] == markers
    assert not any(start.rules.air_points(start, "jordanian") for start in turns)


def test_airstrikes_come_in_fives_up_to_three_and_never_defend():
    start = staged(FRONT, phase="combat")
    assert judge(start, "", air=15).working.attack == 15
    assert [refused(judge, start, "para", air=air) for air in (7, 20)] == ["17.11", "17.12"]
    start = staged(FRONT, phase="combat", phasing="jordanian")
    assert refused(judge, start, "foot", "para", air_fpf=5) == "17.22"
    assert refused(judge, start, "foot", "para", air=5) == "17.0"


def test_one_screen_opens_the_phase_and_shows_the_whole_plan():
    game = planning(FRONT).do("aim", target="1611", strikes=1).do("aim", target="1612", guns="gun", strikes=2)
    prompt = game.position.step.describe(game.position)
    assert [note.text for note in prompt.notes] == ["On 1611: 1 airstrike.", "On 1612: the gun in 1615, 2 airstrikes."]
    assert "Airstrikes left: 3" in prompt.text
    assert game.verbs == ["aim", "commit"]


def test_the_screen_is_passed_over_when_nothing_can_fire():
    assert planning("para 1613, foot 1612, gun 0101", turn=1).step == "mb.choose-table"


def test_the_plan_holds_no_more_airstrikes_than_the_turn_or_the_hex_allows():
    game = planning(f"{FRONT}, patton 0101").do("aim", target="1611", strikes=3).do("aim", target="1612", strikes=2)
    for target, strikes in [("0101", 2), ("1611", 4)]:
        with pytest.raises(Impossible):
            game.do("aim", target=target, strikes=strikes)


def test_the_old_city_is_no_target():
    assert set(planning("gun 3015, foot 3012, militia 2912").options("aim", "target")) == {"2912"}


def test_a_gun_has_one_target_and_aiming_it_again_changes_that():
    game = planning(FRONT).do("aim", target="1611", guns="gun").do("aim", target="1612", guns="gun").do("commit")
    assert logged(game, "18.0").endswith("Fire is committed against 1612.")


def test_an_airstrike_on_the_guns_in_1611_silences_them_before_it_is_rolled_and_for_that_turn_only():
    game = commit(planning(FRONT, "A1").do("aim", target="1611", strikes=1))
    assert "suppressed" in logged(game, "18.0")
    assert game.do("attack", on="foot", by="para").step == "mb.combat-roll"
    game.do("die", die=1).do("retreat", route="1614").do("stay")
    strike(game, "", "battery")
    assert "suppressed" not in pass_phases(game, 1).position.unit("battery").marks


def test_a_gun_that_nothing_is_aimed_at_gives_its_fire():
    assert commit(planning(FRONT)).do("attack", on="foot", by="para").step == "mb.protective-fire"


def test_jordanian_guns_suppress_israeli_ones():
    game = commit(planning(FRONT, phasing="jordanian").do("aim", target="1615", guns="battery"))
    assert "suppressed" in game.position.unit("gun").marks


def test_committed_fire_joins_the_attack_unasked_and_cannot_be_left_out():
    game = commit(planning(FRONT).do("aim", target="1612", guns="gun", strikes=2))
    assert game.form("attack", on="foot").working.attack == 4 + 4 + 10
    assert refused(game.do, "attack", on="foot", by="para") == "18.0"
    assert refused(game.do, "attack", on="foot", air=5) == "18.0"


def test_no_fire_is_added_or_shifted_once_the_plan_is_committed():
    game = commit(planning(FRONT).do("aim", target="1611", guns="gun"))
    assert refused(game.do, "attack", on="foot", by=["para", "gun"]) == "18.0"
    assert "air" not in {field.name for field in game.form("attack", on="foot").fields}


def test_the_phase_does_not_end_before_the_committed_fire_has_fallen():
    game = commit(planning("foot 1612", "A1").do("aim", target="1612", strikes=1))
    assert refused(game.do, "end-phase") == "18.0"
    assert strike(game, "", "foot").do("end-phase").step == "mb.movement"


def test_fire_on_a_hex_that_the_enemy_has_left_is_lost():
    game = put(commit(planning("foot 1612, gun 1615").do("aim", target="1612", guns="gun")), "foot", "1611")
    assert refused(game.do, "attack", on="foot", by="gun") == "18.0"
    assert game.do("end-phase").step == "mb.movement"


def test_a_gun_in_contact_attacks_with_no_plan():
    game = commit(planning("gun 1613, foot 1612", "De"))
    assert strike(game, "gun", "foot").where("foot") == "box:eliminated"


def test_players_who_committed_too_soon_can_take_the_fire_into_their_own_hands():
    game = set_ledger(set_ledger(commit(planning(FRONT)), "phase/committed", "no"), "air/israeli", 10)
    assert game.form("attack", on="foot", by=["para", "gun"], air=10).notes == ()


def beside_a_hill(is_on):
    return planning("gun 1613, foot 1612, patton 1609", "De", rough="1612", more=switched("guns-go-by-zones", is_on))


def test_a_gun_beside_an_enemy_outside_its_zone_may_barrage_another():
    game = strike(commit(beside_a_hill(True).do("aim", target="1609", guns="gun")), "gun", "patton")
    assert cited(game) == {"guns-go-by-zones": True}
    assert game.do("end-phase").step == "mb.movement"


def test_with_the_ruling_off_it_has_to_attack_its_neighbour():
    game = commit(beside_a_hill(False))
    assert refused(game.do, "end-phase") == "7.11 7.12"
    assert cited(strike(game, "gun", "foot"))["guns-go-by-zones"] is False

"""7.1 to 7.3 and 7.5: who fights whom."""

from tests.assistant.rules.scenes import (
    FOOT,
    PAIR,
    attack,
    fighting,
    judge,
    override,
    put,
    refused,
    resolve,
    scene,
)

FLANK = "flank yugoslav infantry 1-2-8 0806\n"
WING = "wing soviet armor 4-2-12 0607\n"
GUN = "gun soviet artillery 4-1-8/1-9 0702\n"


def test_7_11_and_7_12_contact_must_be_fought_out():
    game = fighting(PAIR, "De")
    assert refused(game.do, "end-phase") == "7.11 7.12"
    resolve(game).do("stay").do("end-phase")
    assert game.position.state.phasing == "nato"


def test_7_11_the_players_may_agree_to_leave_a_fight():
    assert override(fighting(PAIR), "end-phase").position.state.phasing == "nato"


def test_7_11_a_barrage_can_meet_the_obligation():
    game = resolve(fighting(PAIR + FLANK + GUN, "A1")).do("retreat", route="0605").do("stay")
    assert refused(game.do, "end-phase") == "7.11"
    assert resolve(game, "gun", "flank").do("end-phase").position.state.phasing == "nato"


def test_7_11_the_last_gun_or_air_point_is_kept_for_the_defender_that_needs_it():
    assert refused(attack, fighting(PAIR + FLANK + GUN), "tank gun") == "7.11"
    assert refused(attack, fighting(PAIR + FLANK, air=2), air=2) == "7.11"
    assert attack(fighting(PAIR + FLANK, air=2), air=1).step == "mb.combat-roll"


def test_7_11_guns_are_shared_out_so_that_each_defender_has_one():
    crowd = PAIR + FLANK + "rear yugoslav infantry 1-2-8 0605\n" + GUN
    assert refused(attack, fighting(crowd)) == "7.11"
    assert attack(fighting(crowd + "short soviet artillery 3-1-2/1-9 0905")).step == "mb.combat-roll"


def test_7_11_a_corrected_position_owes_nothing_for_contact_that_never_was():
    game = put(fighting(PAIR, air=3), "tank", "0704")
    assert game.do("end-phase").position.state.phasing == "nato"


def test_7_12_no_unit_in_contact_may_be_left_out():
    game = fighting(PAIR + WING + GUN)
    assert refused(attack, game) == "7.12"
    assert refused(attack, game, "gun") == "7.12"


def test_7_12_the_attackers_proposed_strand_nobody():
    game = fighting(PAIR + FLANK + WING)
    assert game.form("attack", on="foot").fields[1].value == ("wing",)


def test_7_13_six_units_and_a_barrage_may_join():
    ring = ("0606", "0607", "0706", "0708", "0806", "0807")
    start = scene(FOOT + GUN + "".join(f"a{label} soviet armor 2-2-12 {label}\n" for label in ring))
    assert judge(start, " ".join(["gun", *(f"a{label}" for label in ring)]), air=1).working.attack == 17


def test_7_14_and_7_3_nobody_fights_twice():
    game = resolve(fighting(FOOT + GUN + "far yugoslav infantry 1-2-8 0907", "D1", air=1), "gun")
    assert refused(attack, game, "gun", "far") == "7.14"
    assert refused(attack, game, "", air=1) == "7.14"


def test_7_15_only_guns_attack_from_afar():
    assert refused(judge, scene(FOOT + "tank soviet armor 5-3-12 0705")) == "7.15"


def test_7_15_there_is_no_contact_across_a_prohibited_hexside():
    game = fighting(PAIR, impassable="0706/0707")
    assert refused(attack, game) == "7.15"
    assert game.do("end-phase").position.state.phasing == "nato"


def test_7_0_friends_are_not_attacked():
    assert refused(judge, scene(PAIR + "post soviet armor 1-1-12 0705"), on="post") == "7.0"


def test_7_21_a_lone_attacker_takes_on_all_its_neighbours():
    game = fighting(PAIR + FLANK)
    assert refused(attack, game) == "7.11"
    assert attack(game, on="foot flank").position.step.describe(game.position).working.defense == 5


def test_7_21_a_question_only_warns_of_what_is_left_unattacked():
    assert [warning.case for warning in judge(scene(PAIR + FLANK)).warnings] == ["7.11"]
    assert judge(scene(PAIR + FLANK + GUN)).warnings == ()


def test_7_22_attackers_in_several_hexes_add_up():
    assert judge(scene(PAIR + WING), "tank wing").working.attack == 9


def test_7_22_a_stack_is_attacked_whole():
    assert refused(judge, scene(PAIR + "lodger yugoslav infantry 1-2-8 0707")) == "7.22"


def test_7_22_leaves_out_a_unit_that_7_14_protects():
    start = scene(PAIR + 'lodger yugoslav infantry 1-2-8 0707 marks = ["attacked"]')
    assert judge(start).working.defense == 3


def test_7_23_every_attacker_touches_every_defender():
    assert refused(judge, scene(PAIR + FLANK + WING), "tank wing", "foot flank") == "7.23"


def test_7_51_and_7_52_a_hopeless_attack_is_allowed_and_no_column_is_on_offer():
    game = fighting("tank soviet armor 0-1-12 0706\nfoot yugoslav infantry 2-9-8 0707")
    form = game.form("attack", on="foot")
    assert [field.name for field in form.fields] == ["on", "by", "table"]
    assert form.working.heading == "-7"
    assert attack(game).step == "mb.combat-roll"


def test_7_0_an_attack_is_off_once_its_defender_is_corrected_away():
    game = put(attack(fighting(PAIR)), "foot", "box:eliminated")
    assert game.step == "mb.combat"

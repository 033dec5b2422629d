"""9.1 to 9.13 Who attacks whom, on which table and column."""

import pytest

from assistant.errors import BadInput
from tests.assistant.rules.cold_war_battles.scenes import (
    FOOT,
    GUN,
    MPLA,
    PAIR,
    SADF,
    TANK,
    attack,
    bombard,
    column,
    fighting,
    judge,
    resolve,
    scene,
    strengths,
)
from tests.assistant.rules.scenes import asked, missing, refused

OTHER = "other hungarian-rebel infantry 1-2-4 0806\n"
FRIEND = "friend soviet infantry 2-2-4 0807\n"
RIVER = "[terrain]\nriver = { shift = 2 }"


@pytest.mark.parametrize(
    ("strength", "heading"),
    [
        (0, "-7"),
        (3, "-6,5"),
        (5, "-4,3"),
        (7, "-2"),
        (9, "0"),
        (12, "+2,3"),
        (17, "+6,7,8"),
        (20, "+9,10,11"),
        (40, "+12"),
    ],
)
def test_9_2_the_column_is_that_of_the_differential(strength, heading):
    assert column(scene(PAIR.replace("5-3-6", f"{strength}-3-6").replace("1-2-4", "1-9-4"))) == heading


def test_9_2_the_column_is_found_before_it_is_shifted():
    assert column(scene(PAIR.replace("5-3-6", "40-3-6"), hilltop="0707")) == "+9,10,11"


def test_18_2_18_3_only_printed_cells_ship():
    start = scene(PAIR.replace("5-3-6", "1-3-6"))
    assert [judge(start, die=die, table=table).result for die, table in ((1, "assault"), (2, "mobile"))] == ["A2", "A1"]
    assert missing(judge, scene(PAIR), die=2) == {"table/assault/2/+2,3"}
    assert sum(key.startswith("table/") for key in start.known.facts) == 34


def test_a_missing_cell_is_asked_for_when_it_is_rolled_and_the_die_stands():
    game = attack(fighting(PAIR)).do("die", die=4)
    assert asked(game) == {"table/assault/4/+2,3"}
    game.do("answer", picks={"table/assault/4/+2,3": "DE"})
    assert [line.die for line in game.lines if line.die] == [4]
    assert game.position.state.last_combat.result.startswith("DE")


def test_skipped_questions_leave_the_shift_and_the_cell_to_the_players():
    game = attack(fighting(PAIR, urban="0707"))
    assert asked(game) == {"chart/urban/shift"}
    game.do("skip").do("shift", columns=2).do("die", die=5).do("skip").do("result", cell="DE")
    assert (game.position.state.last_combat.heading, game.step) == ("0", "cwb.advance")


def test_9_3_units_in_a_zone_must_fight_and_only_once():
    game = fighting(PAIR + FRIEND, "A1")
    assert refused(game.do, "end-phase") == "9.3"
    assert refused(attack, game) == "9.3"
    resolve(game, "tank friend").do("retreat", unit="tank", route="0705").do("retreat", unit="friend", route="0908")
    assert "9.3" in refused(attack, game.do("stay"))
    assert game.do("end-phase").position.state.phasing == "hungarian"


@pytest.mark.parametrize("is_on", [True, False])
def test_9_3_the_ruling_on_a_defender_that_has_no_zone(is_on):
    game = fighting(PAIR.strip() + " suppressed = true\n", off=["own-zone-binds"] * (not is_on))
    assert ("must fight" in game.position.step.describe(game.position).text) == is_on


def test_9_3_nobody_fights_across_a_cliff():
    game = fighting(PAIR, cliff="0706/0707")
    assert refused(judge, game.position) == "9.1"
    assert game.do("end-phase").position.state.phasing == "hungarian"


def test_9_4_nothing_against_three():
    start = scene(PAIR.replace("5-3-6", "0-3-6").replace("1-2-4", "1-3-4"))
    assert (strengths(start), column(start)) == ((0, 3), "-4,3")


def test_9_5_every_attacker_touches_every_defender():
    start = scene(PAIR + OTHER + FRIEND + "far soviet infantry 2-2-4 0708\n")
    assert strengths(start, "tank friend", "foot other") == (7, 4)
    assert refused(judge, start, "tank far", "foot other") == "9.5"


def test_9_5_what_an_attack_would_leave_unattacked_is_a_warning_to_a_question():
    assert [note.case for note in judge(scene(PAIR + OTHER)).warnings] == ["9.3"]


def test_9_8_a_bombardment_frees_a_unit_only_if_that_has_another_enemy():
    assert refused(bombard, fighting(PAIR + GUN)) == "9.3"
    game = bombard(fighting(PAIR + OTHER + GUN, "A1")).do("die", die=1)
    assert attack(game, on="other").step == "cwb.combat-roll"


def test_9_10_a_stack_defends_as_one_and_attacks_as_it_likes():
    start = scene(PAIR + OTHER.replace("0806", "0707") + FRIEND.replace("0807", "0706"))
    assert refused(judge, start) == "9.10"
    assert strengths(start, on="foot other") == (5, 4)


def test_9_11_only_the_best_terrain_of_any_defender_counts():
    assert column(scene(PAIR, hilltop="0706")) == "+2,3"
    start = scene(PAIR + OTHER, hilltop="0707", urban="0806", more="[terrain]\nurban = { shift = 2 }")
    assert column(start, on="foot other") == "-1"


def test_9_12_a_hexside_counts_in_place_of_the_hex_if_every_attacker_crosses_it():
    start = scene(PAIR + FRIEND + GUN, hilltop="0707", river="0706/0707", more=RIVER)
    assert [column(start, by) for by in ("tank", "tank friend", "tank gun")] == ["0", "+2,3", "+2,3"]


@pytest.mark.parametrize("terrain", ["suburban", "urban", "town", "airfield"])
def test_9_13_no_mobile_table_in_built_up_hexes(terrain):
    start = scene(PAIR, more=f"[terrain]\n{terrain} = {{ shift = 1 }}" * (terrain != "suburban"), **{terrain: "0707"})
    assert refused(judge, start, table="mobile") == "9.13"
    assert judge(start, table="").table == "assault"


def test_9_13_a_question_names_the_table_where_there_is_a_choice():
    with pytest.raises(BadInput, match="there is a choice"):
        judge(scene(PAIR), table="")
    assert missing(judge, scene(SADF + MPLA, default=""), table="") == {"terrain/0707"}


def test_18_1_savanna_shifts_only_against_mechanized_units_and_guns():
    start = scene(SADF + MPLA + "gun sadf artillery 0-1-6/1-4 0702\nmen sadf infantry 0-1-4 0708\n", savanna="0707")
    assert [column(start, by) for by in ("tank", "tank gun", "tank men")] == ["+1", "+1", "+2,3"]


def test_18_1_a_suburb_is_no_help_to_mechanized_defenders_alone():
    armor = PAIR.replace("rebel infantry", "army armor")
    assert [column(scene(units, suburban="0707")) for units in (PAIR, armor)] == ["+1", "+2,3"]
    assert column(scene(armor + OTHER, suburban="0707 0806"), on="foot other") == "0"


def test_11_3_suppression_shifts_for_the_enemy_and_cancels():
    tank, foot = (unit.strip() + " suppressed = true\n" for unit in (TANK, FOOT))
    assert [column(scene(units)) for units in (tank + FOOT, TANK + foot, tank + foot)] == ["+1", "+4,5", "+2,3"]


@pytest.mark.parametrize(("off", "heading"), [((), "-7"), (("shifts-net",), "-6,5")])
def test_11_3_the_ruling_on_opposing_shifts(off, heading):
    start = scene(TANK + "foot hungarian-rebel infantry 1-20-4 0707 suppressed = true\n", hilltop="0707", off=off)
    assert column(start) == heading
    assert any("shifts-net" in reason.text for reason in judge(start).working.reasons)


def test_one_screen_asks_all_that_an_attack_needs_of_an_unknown_map():
    waters = ["river", "minor-river", "stream", "bridge"]
    game = attack(fighting(SADF + MPLA.replace("infantry", "armor"), default="", unknown=waters))
    answers = {f"hexside/{layer}/0706/0707": "no" if layer in ("river", "stream") else "yes" for layer in waters}
    answers |= {"terrain/0707": "town", "chart/town/shift": 2, "figure/town-shift-for-mechanized": 1}
    game.do("answer", picks=answers | {"chart/minor-river/shift": 1, "chart/bridge/shift": 0})
    assert game.do("die", die=1).position.state.last_combat.heading == "+1"

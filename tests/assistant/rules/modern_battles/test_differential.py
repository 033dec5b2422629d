"""7.0, 7.4, 7.63 and 7.64: the column, and what is asked to find it."""

from collections import Counter

import pytest

from tests.assistant.rules.scenes import PAIR, asked, attack, column, fighting, judge, logged, missing, scene

RIVER_SHIFT = "[terrain]\nriver = { shift = 1 }"
FLANK = "flank yugoslav infantry 1-1-8 0806\n"


def duel(strength, defense, **features):
    return scene(f"tank soviet armor {strength}-1-12 0706\nfoot yugoslav infantry 1-{defense}-8 0707", **features)


def test_7_0_thirteen_against_four_in_a_town():
    working = judge(duel(13, 4, town="0707")).working
    assert (working.columns[working.unshifted], working.heading) == ("+9,11", "+4,5")
    assert [reason.case for reason in working.reasons] == ["7.0", "7.0", "7.0", "7.42"]


@pytest.mark.parametrize(
    ("heading", "differentials"),
    {
        "-7": (-9, -7),
        "-6,5": (-6, -5),
        "-4,3": (-4, -3),
        "-2": (-2,),
        "-1": (-1,),
        "0": (0,),
        "+1": (1,),
        "+2,3": (2, 3),
        "+4,5": (4, 5),
        "+6,8": (6, 8),
        "+9,11": (9, 11),
        "+12": (12, 30),
    }.items(),
)
def test_7_63_each_column_spans_its_heading(heading, differentials):
    assert {column(duel(10 + differential, 10)) for differential in differentials} == {heading}


@pytest.mark.parametrize(
    ("table", "row"),
    [("active", "A1 A1 A1 Br Ex Ax D2 D3 D4 D4 D4 De"), ("mobile", "A1 A1 A1 Br Br D1 D2 D2 D3 D3 D4 De")],
)
def test_7_63_and_7_64_the_first_row_is_as_printed(table, row):
    assert " ".join(judge(duel(1, 1), table=table).working.rows[0]) == row


def test_7_63_and_7_64_each_cell_names_its_source():
    cells = [fact for key, fact in duel(1, 1).game.charts.items() if key.startswith(("table/active", "table/mobile"))]
    assert Counter("transcription" in fact.source for fact in cells) == {False: 34, True: 110}
    judged = judge(duel(1, 8), die=6)
    assert judged.result == "Ae"
    assert "transcription" in judged.working.reasons[-1].text


def test_7_41_the_attackers_ground_counts_for_nothing():
    assert column(duel(7, 1, rough="0706")) == "+6,8"


@pytest.mark.parametrize(
    ("terrain", "shift"),
    {"clear": 0, "mixed": 1, "grove": 1, "broken": 2, "woods": 2, "town": 2, "rough": 3, "mountain": 3}.items(),
)
def test_7_42_each_terrain_shifts_as_the_chart_says(terrain, shift):
    working = judge(duel(7, 1, **{terrain: "0707"})).working
    assert working.unshifted - working.column == shift


def test_7_42_the_column_is_found_first_and_a_shift_stops_at_the_edge():
    assert column(duel(21, 1, town="0707")) == "+6,8"
    assert column(duel(1, 6, rough="0707")) == "-7"


@pytest.mark.parametrize("chart", [RIVER_SHIFT, ""])
def test_7_43_rough_behind_a_river_is_rough_alone(chart):
    working = judge(duel(7, 1, rough="0707", river="0706/0707", more=chart)).working
    assert (working.heading, working.reasons[-1].case) == ("+1", "7.43")


def test_7_43_a_river_counts_where_it_is_the_better():
    assert column(duel(7, 1, river="0706/0707", more=RIVER_SHIFT)) == "+4,5"


def test_7_44_the_best_terrain_of_any_defender_covers_them_all():
    assert column(scene(PAIR + FLANK, grove="0707", broken="0806"), on="foot flank") == "-1"
    assert column(scene(PAIR + FLANK, river="0706/0806", more=RIVER_SHIFT), on="foot flank") == "0"


def test_7_42_what_is_unknown_is_asked_for():
    assert missing(judge, duel(7, 1, default="")) == {"terrain/0707"}
    assert missing(judge, duel(7, 1, unknown=["river"])) == {"hexside/river/0706/0707"}
    assert missing(judge, duel(7, 1, woods="0707", river="0706/0707")) == {"chart/river/shift"}


def test_7_43_nothing_is_asked_that_cannot_change_the_column():
    assert column(duel(7, 1, rough="0707", unknown=["river"])) == "+1"
    assert column(duel(7, 1, grove="0707", unknown=["river"], more=RIVER_SHIFT)) == "+4,5"
    assert column(scene(PAIR + FLANK, default="", rough="0806"), on="foot flank") == "-2"


def test_7_42_nothing_is_asked_for_an_attack_on_the_first_column():
    game = fighting("tank soviet armor 1-1-12 0706\nfoot yugoslav infantry 1-9-8 0707", default="")
    assert attack(game).step == "mb.combat-roll"


def test_7_42_one_screen_asks_for_the_hex_the_river_and_its_shift():
    game = attack(fighting(PAIR, default="", unknown=["river"]))
    game.do("answer", picks={"terrain/0707": "grove", "hexside/river/0706/0707": "yes", "chart/river/shift": 2})
    assert game.position.step.describe(game.position).working.heading == "0"


def test_7_42_players_who_skip_give_the_shift_themselves():
    game = attack(fighting(PAIR, default=""))
    assert asked(game) == {"terrain/0707"}
    game.do("skip").do("shift", columns=3).do("die", die=2)
    assert "by hand" in logged(game, "7.42")
    assert game.position.state.last_combat.heading == "-1"


def test_7_42_terrain_entered_late_takes_the_place_of_a_shift_by_hand():
    game = attack(fighting(PAIR, default="")).do("skip")
    assert game.do("correct-terrain", hexes="0707", terrain="woods").step == "mb.combat-roll"

from dataclasses import replace

import pytest

from assistant.errors import BadInput
from assistant.games.budapest.rubble import rubble
from assistant.games.budapest.rulings import OBJECTIVES_ARE_NOT_URBAN, ONLY_SOVIET_RUBBLE_SCORES
from tests.assistant.games.budapest.scenes import GUN, PAIR, REBEL, SOVIET, cited, fight, fighting, received, scene
from tests.assistant.rules.scenes import asked, judge, logged, moves, refused

HQ = "h hungarian-rebel hq U-4 0710\n"
US_GUN = "u american artillery 5-3-9/1-4 0712\n"
TAC = '"air/soviet/tac" = 6'


def column(start, by="s", on="r", table="assault", **options):
    (attacker,) = set(start.all_sides) - {start.unit(on.split()[0]).side}
    start = replace(start, state=replace(start.state, phasing=attacker))
    return judge(start, by, on, table=table, **options).working.heading


def of(unit, formation):
    return f'{unit.strip()} formation = "{formation}"\n' if formation else unit


def test_16_17_a_headquarters_within_three_hexes_shifts_either_way():
    assert (column(scene(PAIR)), column(scene(PAIR + HQ))) == ("+2,3", "+1")
    assert (column(scene(PAIR), "r", "s"), column(scene(PAIR + HQ), "r", "s")) == ("-2", "-1")


@pytest.mark.parametrize("leader", [HQ.replace("0710", "0711"), HQ.strip() + " suppressed = true"])
def test_16_17_not_from_four_hexes_or_while_suppressed(leader):
    assert column(scene(PAIR + leader)) == "+2,3"


def test_16_17_one_unit_in_range_is_enough_and_two_headquarters_give_one_shift():
    units = PAIR + HQ + "q hungarian-army infantry 1-2-4 0705\ni hungarian-rebel hq U-4 0709"
    assert column(scene(units), "r q", "s") == "0"


def test_16_17_the_headquarters_stays_untried():
    assert fight(fighting(PAIR + HQ)).position.unit("h").is_untried


def test_16_17_whether_it_leads_americans_and_helps_under_fire():
    americans = SOVIET + HQ + "r american parachute 1-2-4 0707"
    assert [column(scene(americans, off=off)) for off in ("", "hq-leads-only-hungarians")] == ["+2,3", "+1"]
    shelled = [column(scene(GUN + REBEL + HQ, off=off), "g", table="") for off in ("", "hq-helps-under-fire")]
    assert shelled == ["+1", "+2,3"]


@pytest.mark.parametrize(
    ("one", "other", "attack", "defence"),
    [
        ("2G", "33G", "+2,3", "-4,3"),
        ("2G", "2G", "+4,5", "-6,5"),
        ("2G", "SC", "+4,5", "-6,5"),
        ("", "", "+4,5", "-6,5"),
    ],
)
def test_16_23_two_divisions_together_lose_a_column(one, other, attack, defence):
    start = scene(of(SOVIET, one) + of("t soviet armor 1-3-6 0806\n", other) + REBEL)
    assert (column(start, "s t"), column(start, "r", "s t")) == (attack, defence)


@pytest.mark.parametrize(("gun", "troops"), [("2G", "2G"), ("SC", "33G"), ("2G", "SC"), ("", "2G"), ("2G", "")])
def test_16_23_guns_support_their_own_and_the_special_corps(gun, troops):
    start = scene(of(GUN, gun) + of(SOVIET, troops) + REBEL)
    assert column(start, "s g") == "+6,7,8"
    assert column(start, "r", "s", fpf="g") == "-4,3"


def test_16_23_but_not_another_division():
    start = scene(of(GUN, "2G") + of(SOVIET, "33G") + REBEL)
    assert refused(column, start, "s g") == refused(column, start, "r", "s", fpf="g") == "16.23"


def test_16_23_whether_a_gun_follows_its_own_into_a_joint_attack():
    units = of(GUN, "2G") + of(SOVIET, "33G") + of("t soviet armor 1-3-6 0806\n", "2G") + REBEL
    assert column(scene(units), "s t g") == "+4,5"
    assert refused(column, scene(units, off="guns-follow-their-own"), "s t g") == "16.23"


def test_16_10_us_fire_supports_only_a_combat_with_a_us_unit():
    start = scene(PAIR + US_GUN + "a american special-forces 1-1-6 0705", on="overt-nato")
    assert refused(column, start, "r u", "s") == refused(column, start, "r", "s", air=1) == "16.10"
    assert refused(column, start, fpf="u") == refused(column, start, air_fpf=1) == "16.10"
    assert column(start, "r a u", "s", air=1) == "+4,5"
    assert column(start, "u", "s", table="") == "+4,5"


def test_16_10_nor_does_a_rebel_gun_support_americans_alone():
    start = scene(SOVIET + "a american parachute 4-4-6 0707\ng hungarian-rebel artillery 2-1-8/1-4 0710")
    assert refused(column, start, "a g", "s") == "16.10"


def test_16_34_army_artillery_fights_as_troops():
    gun = "g hungarian-army artillery 2-1-8/1-4 {}\n"
    assert refused(column, scene(SOVIET + gun.format("0710")), "g", "s") == "9.1"
    assert refused(column, scene(PAIR + gun.format("0710")), fpf="g") == "10.13"
    assert fight(fighting(SOVIET + gun.format("0707"), phasing="hungarian"), "g", "s").step == "cwb.advance"


TARGETS = "".join(f"t{n} soviet armor 2-2-6 {n + 3:02}08\n" for n in range(6))


def test_16_18_the_us_guns_make_one_bombardment_of_five():
    game = fight(fighting(US_GUN + TARGETS, "A1", phasing="hungarian"), "u", "t0")
    assert game.position.state.last_combat.heading == "+4,5"
    assert refused(fight, game, "u", "t1") == "9.3"


@pytest.mark.parametrize(
    ("shares", "headings"), [((1,) * 5, ["+1"] * 5), ((3, 2), ["+2,3"] * 2), ((1, 4), ["+1", "+4,5"])]
)
def test_16_18_or_any_split_of_five(shares, headings):
    game, used = fighting(US_GUN + TARGETS, "A1", phasing="hungarian"), []
    for number, share in enumerate(shares):
        used.append(fight(game, "u", f"t{number}", picks={"share/u": share}).position.state.last_combat.heading)
    assert used == headings
    assert refused(fight, game, "u", "t5") == "9.3"


def test_12_3_soviet_tac_only_bombards_but_the_one_gunship_supports():
    assert judge(scene(PAIR), "s", "r", table="assault", air=1).working.heading == "+4,5"
    assert refused(column, scene(PAIR), air=2) == "12.3"


def test_12_6_three_soviet_strikes_a_hex_and_any_number_for_nato():
    assert column(scene(PAIR), "", table="", air=3) == "+2,3"
    assert refused(column, scene(PAIR), "", table="", air=4) == "12.6"
    assert column(scene(PAIR, on="overt-nato"), "", "s", table="", air=5) == "+4,5"


def test_23_1_only_the_soviets_aim_beforehand():
    game = fighting(PAIR + GUN + US_GUN, on="fire-control")
    assert (game.step, game.side) == ("cwb.aim", "soviet")
    assert game.do("no-more").step == "cwb.combat"


def strike(**settings):
    return fight(fighting(REBEL, "A1", ledger=TAC, **settings), "", tac=3)


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({"urban": "0707"}, 3),
        ({"suburban": "0707"}, 3),
        ({}, 0),
        ({"objective": "0707"}, 0),
        ({"objective": "0707", "off": "objectives-are-not-urban"}, 3),
        ({"urban": "0707", "on": "overt-nato"}, 0),
    ],
)
def test_16_7_each_air_point_on_the_city_scores_for_the_hungarians(settings, points):
    assert received(strike(**settings))[1] == points


def test_16_7_the_ruling_is_cited_where_it_decides():
    assert cited(strike(square="0707"), OBJECTIVES_ARE_NOT_URBAN)
    assert not cited(strike(urban="0707"), OBJECTIVES_ARE_NOT_URBAN)


def test_the_players_judge_a_hex_that_they_did_not_enter():
    game = fighting(REBEL, "A1", ledger=TAC, default="").do("attack", on="r", tac=2)
    assert asked(game) == {"terrain/0707"}
    game.do("skip").do("shift", columns=0).do("die", die=1)
    game = game.do("skip") if game.step == "questions" else game
    assert received(game.do("housing")) == (0, 2)
    assert game.do("open-ground").step == "cwb.combat"


def shell(**settings):
    return fight(fighting(GUN + REBEL, "A1", **settings), "g")


@pytest.mark.parametrize("terrain", ["objective", "objectives", "square", "urban", "suburban"])
def test_16_32_a_six_makes_rubble_and_a_point(terrain):
    game = shell(**{terrain: "0707"}).do("die", die=6)
    assert (game.position.board.terrain("0707"), received(game)) == ("rubble", (0, 1))
    assert game.position.known.board.terrain("0707") != "rubble"


def test_16_32_any_other_die_does_not():
    game = shell(urban="0707").do("die", die=5)
    assert (game.position.board.terrain("0707"), received(game)) == ("urban", (0, 0))


def test_16_32_no_roll_in_the_open_in_rubble_or_without_fire():
    assert shell().step == shell(urban="0707", ledger='rubble = "0707"').step == "cwb.combat"
    assert fight(fighting(PAIR, "BR", urban="0707")).do("stand-fast").step == "cwb.combat"


def test_16_32_nor_when_the_only_gun_turns_out_to_be_out_of_range():
    game = fight(fighting("g soviet artillery U-6 0702\n" + REBEL, urban="0707"), "g")
    game.do("turn-over", picks={"g/attack": 3, "g/fpf": 1, "g/range": 4, "g/defense": 1})
    assert (game.step, game.where("r")) == ("cwb.combat", "0707")


@pytest.mark.parametrize(("reach", "step"), [(4, "cwb.combat"), (5, "budapest.rubble")])
def test_16_32_close_support_makes_rubble_only_if_it_turns_out_to_be_in_range(reach, step):
    game = fight(fighting("g soviet artillery U-6 0702\n" + PAIR, "BR", urban="0707"), "s g")
    game.do("turn-over", picks={"g/attack": 3, "g/fpf": 1, "g/range": reach, "g/defense": 1})
    assert game.do("die", die=1).do("stand-fast").step == step


def test_16_7_soviet_defensive_fire_that_falls_short_earns_no_point_for_american_rubble():
    units = SOVIET + US_GUN + "a american parachute 4-4-6 0707\ng soviet artillery U-6 0701"
    game = fighting(units, "BR", phasing="hungarian", urban="0706").do("attack", by=["a", "u"], on="s")
    game.do("fire", guns="g").do("turn-over", picks={"g/attack": 3, "g/fpf": 1, "g/range": 4, "g/defense": 1})
    game.do("die", die=1).do("stand-fast").do("die", die=6)
    assert (game.position.word("rubble"), logged(game, "16.7")) == ("0706", "")


def test_16_32_close_support_rolls_for_each_hex_after_the_results():
    units = PAIR + GUN + "q hungarian-rebel infantry 1-1-4 0806"
    game = fight(fighting(units, "AE", urban="0707 0806"), "s g", "r q")
    while game.step == "cwb.advance":
        game.do(game.verbs[-1])
    assert game.where("s") == "box:eliminated"
    assert game.do("die", die=6).do("die", die=6).position.word("rubble") == "0707 0806"


def test_16_32_soviet_defensive_fire_scores_too():
    game = fighting(PAIR + GUN, "BR", phasing="hungarian", urban="0706").do("attack", by="r", on="s")
    game.do("fire", guns="g").do("die", die=1).do("stand-fast")
    assert "rubble in 0706" in logged(game.do("die", die=6), "16.7")


@pytest.mark.parametrize(("off", "points"), [("", 0), ("only-soviet-rubble-scores", 1)])
def test_16_32_whether_american_rubble_scores(off, points):
    game = fight(fighting(SOVIET + US_GUN, "A1", phasing="hungarian", urban="0706", off=off), "u", "s").do("die", die=6)
    assert received(game)[1] == points and cited(game, ONLY_SOVIET_RUBBLE_SCORES)


def test_rubble_has_its_own_line_of_the_chart_but_opens_no_table():
    start = scene(PAIR + "t soviet armor 1-1-8 0101", urban="0102 0707", ledger='rubble = "0102 0707"')
    assert moves(start, "t")["0102"] == 3
    assert refused(column, start, table="mobile") == "9.13"


def test_9_11_rubble_never_makes_a_hex_easier_to_take():
    rubble = 'rubble = "0707"'
    assert column(scene(PAIR, objectives="0707", ledger=rubble)) == column(scene(PAIR, objective="0707")) == "-1"
    assert column(scene(PAIR, square="0707", ledger=rubble)) == "+1"


def test_rubble_is_corrected_by_tapping_its_hexes():
    game = fighting(PAIR, ledger='rubble = "0101"')
    game.do("correct-ledger", entry="rubble", value=["0707", "0202"])
    assert [game.position.board.terrain(label) for label in ("0101", "0202", "0707")] == ["clear", "rubble", "rubble"]
    assert game.do("correct-ledger", entry="rubble", value=[]).position.board.terrain("0707") == "clear"


@pytest.mark.parametrize(
    ("hexes", "cause"),
    [
        ("0707 2020", "hex 2020 is not on the map"),
        ("1515", "hex 1515 is not on the map"),
        ("ruins", "not a hex number"),
    ],
)
def test_a_position_with_rubble_that_is_not_on_the_map_is_refused(hexes, cause):
    with pytest.raises(BadInput, match=f"rubble.*{cause}"):
        scene(PAIR, ledger=f'rubble = "{hexes}"')


@pytest.mark.parametrize(("typed", "hexes"), [("707", {"0707"}), ('"708, 0707"', {"0707", "0708"})])
def test_rubble_as_people_type_it_is_rubble(typed, hexes):
    assert rubble(scene(PAIR, ledger=f"rubble = {typed}")) == hexes


def test_the_chart_for_rubble_can_be_corrected_though_no_map_has_any():
    game = fighting(PAIR, ledger='rubble = "0707"')
    game.do("correct-chart", chart="terrain", name="rubble", effect="shift", picks={"chart/rubble/shift": 2})
    assert column(game.position) == "0"
    assert "rubble" not in game.options("correct-terrain", "terrain")


def test_18_1_the_urban_shift_for_mechanized_defenders_is_asked_for():
    game = fighting(SOVIET + "r hungarian-army armor 2-2-6 0707", urban="0707").do("attack", by="s", on="r")
    assert asked(game) == {"figure/urban-shift-for-mechanized"}


def test_16_22_whether_the_mobile_table_may_be_used_against_an_objective():
    assert column(scene(PAIR, objective="0707"), table="mobile") == "-1"
    assert refused(column, scene(PAIR, objective="0707", off="mobile-against-objectives"), table="mobile") == "16.22"


def test_a_tapped_objective_needs_no_question_about_its_terrain():
    game = fighting(PAIR, default="", objectives="0707").do("attack", by="s", on="r", table="mobile")
    assert game.step == "cwb.combat-roll"

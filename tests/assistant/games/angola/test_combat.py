"""With no shift, the pair's 4 against 2 is on the "+2,3" column whichever attacks."""

import json

import pytest

from assistant.engine.rules import UNSUPPLIED
from assistant.games.angola.rulings import UNITA_GUNS_NEED_UNITA
from assistant.supply_list import supply_sections
from hexsight.cli import main
from tests.assistant.games.angola.scenes import (
    BOER,
    CUITO_BASE,
    MAVINGA_BASE,
    PAIR,
    RED,
    SOUTH,
    attack,
    column,
    playing,
    points,
)
from tests.assistant.rules.scenes import board, logged, missing, refused
from tests.support.games import position_text

LEFT, PLAIN, RIGHT = "+1", "+2,3", "+4,5"


def gun(nation, label="0703", name="gun"):
    return f"{name} {nation} artillery 1-1-9/1-4 {label}\n"


def radio(label, more=""):
    return f"radio soviet communications 0-1-4 {label} {more}\n"


@pytest.mark.parametrize(("own", "other"), [("mpla", "cuban"), ("cuban", "mpla")])
def test_17_8_a_communist_gun_supports_only_its_own_command(own, other):
    units = PAIR.replace("mpla", other) + gun(own)
    assert refused(attack, units, "red gun") == "17.8"
    assert refused(attack, units, "sadf", "red", fpf="gun") == "17.8"
    assert attack(units + f"own {own} infantry 1-1-4 0708", "red own gun").working.attack == 6
    assert attack(units, "gun", table="mobile").working.attack == 1


@pytest.mark.parametrize("nation", ["mpla", "cuban"])
@pytest.mark.parametrize("adviser", ["soviet", "east-german"])
def test_17_8_advisers_use_either_commands_guns(nation, adviser):
    assert attack(PAIR.replace("mpla", adviser) + gun(nation), "red gun").working.attack == 5


def test_17_8_one_communist_gun_supports_but_any_number_bombard_or_fight_adjacent():
    two = PAIR + gun("mpla") + gun("mpla", "0603", "other")
    assert refused(attack, two, "red gun other") == "17.8"
    assert refused(attack, two, "sadf", "red", fpf="gun other") == "17.8"
    assert attack(two, "gun other", table="mobile").working.attack == 2
    assert attack(two.replace("0603", "0708"), "red gun other").working.attack == 6


def test_17_18_sadf_guns_support_unita_and_any_number_together():
    units = PAIR.replace("sadf infantry", "unita infantry") + gun("sadf", "0710") + gun("sadf", "0610", "other")
    assert attack(units, "sadf gun other", "red", points={"air": 2}).working.attack == 8


def test_17_18_a_unita_gun_needs_unita_in_the_combat():
    units = PAIR + gun("unita", "0710")
    assert refused(attack, units, "sadf gun", "red") == "17.18"
    assert attack(units + "u unita infantry 1-1-4 0705", "sadf u gun", "red").working.attack == 6
    assert attack(units, "sadf gun", "red", off=UNITA_GUNS_NEED_UNITA.id).working.attack == 5


def test_17_16_only_an_adjacent_adviser_opens_the_mobile_table():
    assert refused(attack, PAIR, table="mobile") == "17.16"
    assert refused(attack, PAIR + radio("0705"), table="mobile") == "17.16"
    assert attack(PAIR + radio("0708"), "red radio", table="mobile").table == "mobile"
    assert attack(PAIR + "e east-german special-forces 1-1-6 0708", "red e", table="mobile").table == "mobile"


def test_17_30_unita_needs_an_sadf_maneuver_unit_for_the_mobile_table():
    units = PAIR + "u unita infantry 1-1-4 0705\n" + gun("sadf", "0805")
    assert refused(attack, units, "u", "red", table="mobile") == "17.30"
    assert refused(attack, units, "u gun", "red", table="mobile") == "17.30"
    assert {attack(units, by, "red", table="mobile").table for by in ("u sadf", "sadf", "gun")} == {"mobile"}


@pytest.mark.parametrize("terrain", ["town", "airfield"])
def test_the_errata_close_the_mobile_table_against_a_town_or_an_airfield(terrain):
    assert refused(attack, PAIR, "sadf", "red", table="mobile", **{terrain: "0706"}) == "9.13"


@pytest.mark.parametrize(
    ("where", "attacking", "defending"),
    [(radio("0704"), RIGHT, LEFT), (radio("0703"), PLAIN, PLAIN), (radio("0704", "suppressed = true"), PLAIN, PLAIN)],
)
def test_17_13_the_communications_unit_reaches_two_hexes(where, attacking, defending):
    assert (column(PAIR + where), column(PAIR + where, "sadf", "red")) == (attacking, defending)


def test_17_13_a_gun_counts_from_its_own_hex_and_an_airstrike_from_its_target():
    near_gun, near_target = BOER + gun("mpla") + radio("0702"), BOER + gun("mpla") + radio("0709")
    assert [column(units, "gun", table="mobile") for units in (near_gun, near_target)] == ["+2,3", "+1"]
    assert [column(units, "", table="mobile", points={"air": 1}) for units in (near_gun, near_target)] == ["+1", "+2,3"]
    assert column(RED + near_gun, "red gun") == RIGHT


def test_12_3_communist_tac_only_bombards_but_gunships_support():
    game = playing(PAIR, phase="combat", ledger={"air/communist/tac": 1, "air/communist/gunship": 1})
    assert {field.name for field in game.form("attack", on="sadf", by="red").fields} == {"on", "by", "gunship"}
    assert {field.name for field in game.form("attack", on="sadf", by=[]).fields} == {"on", "by", "tac"}
    game = playing(PAIR, phase="combat", ledger={"air/communist/tac": 1}, off="communist-tac-only-bombards")
    assert game.form("attack", on="sadf", by="red", tac=1).working.attack == 5


def test_12_6_the_communists_have_one_airstrike_for_a_hex():
    assert refused(attack, BOER, "", table="mobile", points={"air": 2}) == "12.6"
    assert attack(RED, "", "red", table="mobile", points={"air": 4}).working.attack == 4


@pytest.mark.parametrize(
    ("bases", "cause"),
    [
        (MAVINGA_BASE + "x mpla infantry 1-1-4 0202\n", "no base unit in Cuito Cuanavale"),
        (MAVINGA_BASE + CUITO_BASE.replace("0202", "0203"), "no base unit in Cuito Cuanavale"),
        (MAVINGA_BASE + CUITO_BASE + "x unita infantry 1-1-4 0203\n", "Cuito Cuanavale in an enemy zone"),
    ],
)
def test_17_31_a_shortage_shifts_that_sides_attacks_but_not_its_air_alone(bases, cause):
    assert (column(PAIR, bases=bases), column(PAIR, "sadf", "red", bases=bases)) == (LEFT, PLAIN)
    assert column(BOER + gun("mpla"), "gun", table="mobile", bases=bases) == "0"
    assert column(BOER, "", table="mobile", points={"air": 1}, bases=bases) == "+1"
    communists, _ = supply_sections(playing(PAIR, bases=bases).position, "")
    (entry,) = communists.entries
    assert entry.text.startswith("Every unit is short of supply") and cause in entry.text
    assert entry.value == "Out of supply"


@pytest.mark.parametrize(
    ("raider", "option"), [("infantry 1-1-4 0203 suppressed = true", ""), ("guerrilla 1-1-4 0203", "special-forces")]
)
def test_17_31_an_enemy_with_no_zone_causes_no_shortage(raider, option):
    assert column(PAIR + f"x unita {raider}", option=option) == PLAIN


def test_17_31_a_shortage_begins_and_ends_at_once():
    game = playing("red mpla infantry 4-2-4 1210")
    assert UNSUPPLIED in game.do("move", unit="red", to="1211").position.unit("mavinga").marks
    assert "South African side is short of supply" in logged(game, "17.31")
    game.do("correct-unit", unit="red", where="map", hex="1209")
    assert UNSUPPLIED not in game.position.unit("mavinga").marks
    assert "in supply again" in logged(game, "17.31")


def test_17_31_declared_supply_is_honoured():
    assert column(BOER + RED.replace("\n", " supplied = false")) == LEFT
    assert column(BOER + RED.replace("\n", " supplied = true"), bases=MAVINGA_BASE) == PLAIN


def test_17_31_an_unknown_base_is_asked_for_or_left_to_the_players():
    unknown = {"unknown": ["cuito-cuanavale"]}
    assert missing(attack, PAIR, **unknown) == {"place/cuito-cuanavale"}
    assert column(PAIR, ledger={"supply/communist": "short"}, **unknown) == LEFT
    working = playing(PAIR, phase="combat", **unknown).form("attack", on="sadf").working
    assert working.heading == PLAIN
    assert any("unchecked" in reason.text for reason in working.reasons)


def test_17_31_a_shortage_takes_a_side_out_of_combat_supply_only(tmp_path, capsys):
    places = board(**{"cuito-cuanavale": "0202", "mavinga": "1212"})
    (file := tmp_path / "short.toml").write_text(position_text(PAIR + CUITO_BASE, "angola", board=places), "utf-8")
    assert main(["ask", str(file), "supply", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["movement"], answer["combat"]) == (["red", "sadf", "cuito"], ["red", "cuito"])


def test_17_33_the_monsoon_shifts_every_attack_and_adds_to_a_shortage():
    assert [column(PAIR, turn=turn) for turn in (5, 6, 7, 8, 9)] == [PLAIN, LEFT, LEFT, LEFT, PLAIN]
    assert column(BOER, "", table="mobile", points={"air": 1}, turn=6) == "0"
    assert column(PAIR, turn=6, bases=MAVINGA_BASE) == "0"


def test_17_33_a_stream_defends_as_a_minor_river_in_the_monsoon():
    waters = {"stream": "0706/0707", "more": "stream = { shift = 0 }\nminor-river = { shift = 2 }\n"}
    assert (column(PAIR, turn=5, **waters), column(PAIR, turn=6, **waters)) == (PLAIN, "-1")


def test_one_answer_says_that_no_water_runs_between_two_units():
    game = playing(PAIR, phase="combat", unknown=["river", "minor-river", "stream"]).do("attack", on="sadf")
    assert len(game.form("answer", hexsides="yes").fields) == 4
    assert game.do("answer", hexsides="no").step == "cwb.combat-roll"
    assert {game.position.board.has(water, "0706", "0707") for water in ("river", "minor-river", "stream")} == {False}


def test_17_32_a_refit_shifts_that_sides_attacks_of_every_kind_in_that_turn():
    refit = {"refit/communist": 3}
    assert column(PAIR, ledger=refit) == "-1"
    assert column(BOER, "", table="mobile", points={"air": 1}, ledger=refit) == "-2"
    assert column(PAIR, "sadf", "red", ledger=refit) == column(PAIR, ledger=refit, turn=4) == PLAIN


@pytest.mark.parametrize(("turn", "roller"), [(2, SOUTH), (3, "communist")])
def test_18_5_the_sides_take_turns_to_roll(turn, roller):
    game = playing(PAIR, turn=turn, phase="interphase")
    assert (game.step, game.side) == ("angola.event", roller)


@pytest.mark.parametrize(
    ("lead", "die", "event"), [(10, 4, "none"), (9, 5, "none"), (10, 5, SOUTH), (0, 6, "un-attention")]
)
def test_18_5_the_event_goes_by_the_die_and_the_points_received(lead, die, event):
    game = playing(PAIR, phase="interphase")
    if lead:
        game.do("correct-score", picks={"side": SOUTH}, amount=lead)
    assert game.do("die", die=die).position.word("event/3") == event


def test_18_5_a_lead_shifts_only_that_sides_adjacent_attacks_in_that_turn():
    event = {"event/3": "communist"}
    assert column(PAIR, ledger=event) == RIGHT
    assert column(PAIR, "sadf", "red", ledger=event) == column(PAIR, ledger=event, turn=4) == PLAIN
    assert column(BOER + gun("mpla"), "gun", table="mobile", ledger=event) == "+1"


def test_a_loss_in_combat_scores_and_a_unita_unit_goes_back_to_the_pool():
    units = "red mpla armor 9-2-4 0706\nfoe unita infantry 1-1-4 0707"
    game = playing(units, phase="combat").do("attack", on="foe").do("die", die=1)
    assert (game.where("foe"), game.where("red"), points(game)) == ("box:pool", "box:eliminated", (1, 1))


@pytest.mark.parametrize(("nation", "aims"), [("mpla", True), ("cuban", True), ("unita", True), ("sadf", False)])
def test_23_1_all_but_the_sadf_aim_first(nation, aims):
    side = SOUTH if nation in ("unita", "sadf") else "communist"
    units = RED + BOER.replace("0707", "0709") + gun(nation, "0404")
    assert (playing(units, phasing=side, phase="combat", option="fire-control").step == "cwb.aim") == aims


@pytest.mark.parametrize(("side", "step"), [("communist", "cwb.aim"), (SOUTH, "cwb.combat")])
def test_23_1_only_communist_air_points_are_aimed(side, step):
    assert playing("", phasing=side, phase="combat", option="fire-control", ledger={f"air/{side}/tac": 1}).step == step

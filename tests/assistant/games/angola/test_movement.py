import pytest

from assistant.engine.rules import SUPPRESSED
from tests.assistant.games.angola.scenes import BOER, PAIR, RED, SOUTH, opening, playing, scene, to_the_placing
from tests.assistant.rules.scenes import moves, refused

PARA = "para sadf parachute 3-3-4 1212\n"


def friends(count):
    return "".join(f"f{number} mpla infantry 1-1-0 0707\n" for number in range(count))


@pytest.mark.parametrize(
    ("ground", "limit"),
    [
        ({}, 1),
        ({"town": "0707"}, 1),
        ({"road": "0707 0708"}, 1),
        ({"village": "0707"}, 2),
        ({"trail": "0707 0708"}, 2),
        ({"trail": "0707 0708", "turn": 6}, 2),
        ({"airfield": "0707"}, 3),
    ],
)
def test_7_10_stacking_goes_by_the_hex(ground, limit):
    assert "0707" in moves(scene(RED + friends(limit - 1), **ground), "red")
    assert "0707" not in moves(scene(RED + friends(limit), **ground), "red")


@pytest.mark.parametrize(
    ("one", "other", "case"),
    [
        ("mpla infantry", "cuban infantry", "17.8"),
        ("soviet communications", "cuban infantry", ""),
        ("east-german special-forces", "mpla infantry", ""),
        ("sadf infantry", "unita infantry", "17.18"),
        ("sadf infantry", "unita special-forces", "17.18"),
        ("sadf special-forces", "unita infantry", ""),
    ],
)
def test_17_8_and_17_18_commands_pass_through_each_other_but_do_not_stack(one, other, case):
    side = {"phasing": SOUTH} if "sadf" in one else {}
    game = playing(f"a {one} 1-1-2 0706\nb {other} 1-1-0 0707", village="0707", **side)
    assert moves(game.position, "a")["0708"] == 2
    if case:
        assert refused(game.do, "move", unit="a", to="0707") == case
    else:
        assert game.do("move", unit="a", to="0707").where("a") == "0707"


def test_8_10_a_unit_that_disengages_may_enter_another_zone():
    reached = moves(scene(PAIR + "other sadf infantry 1-1-4 0703"), "red")
    assert reached["0704"] == 2


def test_17_17_only_communists_move_double_and_only_on_turn_1():
    assert max(moves(scene(RED, turn=1), "red").values()) == 8
    assert max(moves(scene(RED, turn=2), "red").values()) == 4
    assert max(moves(scene(BOER, turn=1, phasing=SOUTH), "sadf").values()) == 6


@pytest.mark.parametrize(("turn", "is_wet"), [(5, False), (6, True), (8, True), (9, False)])
def test_17_33_the_monsoon_floods_marsh_streams_and_trails(turn, is_wet):
    costs = moves(scene(RED, turn=turn, marsh="0705", trail="0706 0806"), "red")
    assert (costs["0705"], costs["0806"]) == ((3, 1) if is_wet else (2, 0.5))
    streams = " ".join(f"0706/{label}" for label in ("0705", "0805", "0806", "0707", "0606", "0605"))
    chart = "stream = { move = 1 }\nminor-river = { move = 2 }\nbridge = { move = 0 }\n"
    costs = moves(scene(RED, turn=turn, stream=streams, bridge="0706/0705", more=chart), "red")
    assert (costs["0707"], costs["0705"]) == (3 if is_wet else 2, 1)


@pytest.mark.parametrize(
    ("unit", "flies"),
    [
        ("east-german special-forces", True),
        ("cuban light-infantry", False),
        ("sadf parachute", True),
        ("sadf light-infantry", True),
        ("sadf special-forces", True),
        ("sadf infantry", False),
        ("unita light-infantry", False),
    ],
)
def test_17_14_and_17_28_who_goes_by_helicopter(unit, flies):
    side = SOUTH if unit.split()[0] in ("sadf", "unita") else "communist"
    game = playing(f"a {unit} 1-1-4 0707", phasing=side, ledger={f"air/{side}/transport": 1})
    assert ("airlift" in game.verbs) == flies


def test_17_21_an_airmobile_reinforcement_flies_in_from_off_the_map():
    game = opening("", turn=1).do("die", die=2).do("air", transport=1).do("end-phase")
    (para,) = game.options("airlift", "unit")
    assert game.do("airlift", unit=para, to="0707").position.unit(para).face.type == "parachute"
    assert game.where(para) == "0707"


def test_17_28_there_is_one_drop_in_a_game():
    game = playing(PARA + "recce sadf special-forces 1-1-6 1212", phasing=SOUTH, option="paratroopers")
    assert set(game.options("drop", "unit")) == {"para", "recce"}
    game.do("drop", unit="para", to="0707").do("die", die=1)
    assert game.where("para") == "0707"
    assert "drop" not in game.verbs
    assert "drop" in game.do("correct-ledger", entry="drop", value="unused").verbs


@pytest.mark.parametrize(
    ("units", "option"),
    [
        (PARA, ""),
        (PARA.replace("1212", "1211"), "paratroopers"),
        (PARA.replace("parachute", "infantry"), "paratroopers"),
        (PARA + "red mpla infantry 1-1-4 1211", "paratroopers"),
    ],
)
def test_17_28_a_drop_needs_the_option_and_an_airborne_unit_in_a_quiet_mavinga(units, option):
    assert "drop" not in playing(units, phasing=SOUTH, option=option).verbs


def test_17_28_a_unit_that_has_only_just_arrived_in_mavinga_does_not_drop():
    game = to_the_placing(opening("", turn=1, option="paratroopers"))
    (para,) = (unit for unit in game.position.state.units.values() if unit.face.type == "parachute")
    assert "drop" not in game.do("place", unit=para.id, to="1212").do("end-phase").verbs
    assert "drop" in game.do("correct-turn", turn=2, phase=f"{SOUTH}/movement").verbs


def test_19_7_a_bad_landing_only_suppresses():
    game = playing(PARA + "guns mpla air-defense 0-1-4 0706", phasing=SOUTH, option="paratroopers")
    game.do("drop", unit="para", to="0707").do("die", die=6)
    assert game.where("para") == "0707"
    assert SUPPRESSED in game.position.unit("para").marks


@pytest.mark.parametrize("side", ["communist", SOUTH])
@pytest.mark.parametrize("kind", ["tac", "gunship", "transport"])
def test_20_3_every_air_point_of_both_sides_can_scout(side, kind):
    units = "a mpla infantry U-4 0505\nb unita infantry U-4 0909"
    assert "air-recon" in playing(units, phasing=side, option="recon", ledger={f"air/{side}/{kind}": 1}).verbs

"""11.0 to 13.0, 15.0, 16.1 and 19.0 to 21.0, as they bear on moves and zones."""

import pytest

from assistant.rules.modern_battles.stacking import is_crowded
from tests.assistant.games.jerusalem.scenes import (
    JORDAN,
    JUNCTION,
    pass_phases,
    playing,
    set_ledger,
    staged,
    zone,
)
from tests.assistant.rules.scenes import judge, logged, moves, refused


@pytest.mark.parametrize(
    ("kind", "label", "terrain", "limit"),
    [
        ("para", "0707", "clear", 3),
        ("para", "0707", "rough", 2),
        ("para", "0707", "mountain", 2),
        ("foot", "0707", "broken", 2),
        ("foot", "0707", "rough", 1),
        ("foot", "0707", "mountain", 1),
        ("para", "3012", "rough", 3),
        ("foot", "3012", "rough", 3),
        ("militia", "3012", "rough", 3),
    ],
)
def test_the_stacking_limit_goes_by_side_and_terrain(kind, label, terrain, limit):
    def crowded(count):
        return is_crowded(staged(",".join(f"{kind}{n} {label}" for n in range(count)), default=terrain), label)

    assert (crowded(limit), crowded(limit + 1)) == (False, True)


def test_companies_and_garrisons_take_no_room_on_mount_scopus():
    full = "para1 2811, para2 2811, aaron 2811, yussi 2811, scopus 2811"
    assert not is_crowded(staged(full, last="2912", mountain="2811"), "2811")
    assert is_crowded(staged(f"{full}, para3 2811", last="2912", mountain="2811"), "2811")


def test_only_jordanians_cross_the_jordan_and_only_by_a_bridge():
    start = staged("foot 1905, patton 2005", phasing="jordanian", more="[terrain]\nbridge = { move = 0 }", **JORDAN)
    assert (moves(start, "foot")["1906"], moves(start, "patton")["1906"]) == (1, 2)
    bank = " ".join(f"{column:02}{row:02}" for column in range(1, 25) for row in range(1, 6))
    game = playing("para 1906", east_bank=bank, unknown=["river"], **JORDAN)
    assert refused(game.do, "move", unit="para", to="1905") == "12.15"
    assert not moves(game.position, "para").keys() & set(bank.split())


def test_a_zone_crosses_the_river_only_by_a_standing_bridge():
    assert zone(staged("para 1906", **JORDAN), "para") == "1806 1905 1907 2006"
    blown = '[ledger]\n"bridge/1905/1906" = "blown"'
    assert zone(staged("para 1906", more=blown, **JORDAN), "para") == "1806 1907 2006"


def test_guns_barrage_across_the_river():
    assert judge(staged("gun 1906, foot 2005", phase="combat", **JORDAN), "gun", "foot").working.attack == 4


def test_armor_spends_two_points_to_reach_and_blow_the_damya_bridge():
    game = playing("tank 1907", **JORDAN).do("move", unit="tank", to="1906").do("blow")
    assert "blows bridge 1905/1906" in logged(game, "12.21")
    assert max(moves(game.position, "tank").values()) == 8
    assert moves(game.position, "tank")["1907"] == 3
    assert "1905" not in game.position.setting.crossings("1906")


def test_a_unit_with_no_point_left_cannot_blow_a_bridge():
    game = playing("para 1912", **JORDAN).do("move", unit="para", to="1906")
    assert game.step == "mb.movement"
    assert "blow" not in game.verbs


def test_a_bridge_is_blown_in_an_enemy_zone_and_the_unit_stays_there():
    game = playing("para 1906, foot 1907", **JORDAN).do("blow")
    assert (game.step, game.position.word("bridge/1905/1906")) == ("mb.movement", "blown")


def test_a_bridge_can_be_corrected_either_way():
    game = set_ledger(playing("para 1906", **JORDAN), "bridge/1905/1906", "blown")
    assert "blow" not in game.verbs
    assert "blow" in set_ledger(game, "bridge/1905/1906", "standing").verbs


URI = 'tank reinforcements force = "uri"'


def entries(start):
    return " ".join(sorted(start.rules.entries(start, start.unit("tank"))))


def test_uri_appears_at_afulia_on_turn_three_with_his_whole_allowance():
    assert entries(staged(URI)) == "0110 0111 0112 0210 0211"
    assert moves(staged(URI), "tank")["1011"] == 8
    assert refused(playing(URI, turn=2).do, "move", unit="tank", to="0111") == "13.0"


@pytest.mark.parametrize("enemy", ["0111", "0211"])
def test_if_afulia_is_blocked_uri_appears_in_a_free_hex_of_northern_israel(enemy):
    start = staged(f"{URI}, foot {enemy}, para 0515", israel="0111 0112 0515 0915 1015")
    assert entries(start) == "0915"


def test_in_rough_a_zone_follows_the_roads():
    assert zone(staged("tank 2215", default="rough", more=JUNCTION), "tank") == "2115 2116 2214 2315"


def test_no_zone_leaves_the_hills_or_enters_them_off_the_road():
    assert zone(staged("para 0707", mountain="0707"), "para") == ""
    assert zone(staged("para 0707", rough="0706", trail="0707 0708", mountain="0708"), "para") == (
        "0606 0607 0708 0806 0807"
    )


@pytest.mark.parametrize("kind", ["tank", "halftrack", "gun", "aaron"])
def test_vehicles_enter_the_hills_only_by_road_or_trail(kind):
    game = playing(f"{kind} 0707", rough="0706 0708", trail="0707 0708")
    assert refused(game.do, "move", unit=kind, to="0706") == "15.12"
    assert moves(game.position, kind)["0708"] == 1


def test_infantry_climbs_and_slips_past_an_enemy_that_has_no_zone():
    reach = moves(staged("para 0705, foot 0806", rough="0706 0806"), "para")
    assert (reach["0706"], reach["0805"], reach["0906"]) == (4, 1, 2)


def test_roads_in_israel_serve_only_the_israelis():
    land = {"road": "0706 0707 0708", "grove": "0707 0708", "israel": "0708"}
    jordanian, israeli = moves(staged("foot 0706", **land), "foot"), moves(staged("para 0706", **land), "para")
    assert (jordanian["0707"], jordanian["0708"], israeli["0708"]) == (0.5, 2.5, 1)


def test_no_zone_reaches_into_or_out_of_jerusalem():
    start = staged("para 2913, tank 2914")
    assert zone(start, "para") == ""
    assert zone(start, "tank") == "2813 2814 2915 3014"


@pytest.mark.parametrize("kind", ["para", "aaron", "yussi", "tank", "halftrack", "gun"])
def test_only_infantry_and_the_companies_enter_jerusalem(kind):
    start = staged(f"{kind} 2914, para2 3013", more="[terrain]\ncity = { move = 1 }")
    assert ("2913" in moves(start, kind)) == (kind in ("para", "aaron", "yussi"))


def test_a_garrison_has_no_zone_and_only_the_jerusalem_brigade_moves():
    start = staged("garrison 0707, militia 2912", phasing="jordanian", more="[terrain]\ncity = { move = 1 }")
    assert (zone(start, "garrison"), moves(start, "garrison")) == ("", {})
    assert moves(start, "militia") == {"2913": 1, "3012": 1}


def jordanian(units, turn=1, **settings):
    return playing(units, turn=turn, phasing="jordanian", **settings)


@pytest.mark.parametrize(
    ("turn", "scenario", "is_held"), [(2, "historical", True), (3, "historical", False), (1, "jihad", False)]
)
def test_fifteen_jordanians_move_in_each_of_the_first_two_turns(turn, scenario, is_held):
    moved = ",".join(f'foot{n} {n:02}01 marks = ["moved"]' for n in range(1, 15))
    game = jordanian(f"{moved}, patton 0707, battery 0909", turn, scenario=scenario)
    game.do("move", unit="patton", to="0708")
    if is_held:
        assert refused(game.do, "move", unit="battery", to="0910") == "21.11"
    else:
        assert game.do("move", unit="battery", to="0910").where("battery") == "0910"


RESERVES = (
    'patton1 0301 formation = "40th", patton2 0501 formation = "40th", patton3 0701 formation = "60th", '
    'patton4 0901 formation = "Iraqi", patton5 1101'
)


def test_moving_the_fortieth_holds_the_sixtieth_and_the_iraqis_until_turn_three():
    game = jordanian(RESERVES, scenario="non-historical").do("move", unit="patton1", to="0302")
    assert "activates the 40th" in logged(game, "21.23")
    assert set(game.options("move", "unit")) == {"patton2", "patton5"}
    assert refused(pass_phases(game, 4).do, "move", unit="patton3", to="0702") == "21.23"
    assert len(pass_phases(game, 4).options("move", "unit")) == 5


def test_the_active_reserve_can_be_corrected():
    game = set_ledger(jordanian(RESERVES, scenario="non-historical"), "active-reserve", "Iraqi")
    assert set(game.options("move", "unit")) == {"patton4", "patton5"}
    set_ledger(game, "active-reserve", "none").do("move", unit="patton3", to="0702")
    assert game.position.word("active-reserve") == "60th"

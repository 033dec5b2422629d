"""21.4 Civil War."""

import pytest

from assistant.files.positions import position_text, read_position
from assistant.units import ELIMINATED
from tests.assistant.games.yugoslavia.scenes import CIVIL_WAR, CROAT, SERB, air, opened, playing, staged, verdict
from tests.assistant.rules.scenes import asked, attack, column, judge, moves, play_until, put, refused
from tests.support.games import Playing

RIVALS = f"tank yugoslav armor 9-3-12 0706 {SERB}\nfoot yugoslav infantry 2-3-8 0707 {CROAT}\n"
ARMY = "a yugoslav infantry U-8 0303\nb yugoslav infantry U-8 0505\nc yugoslav infantry U-8 0909\n"
POWERS = """yank american cavalry U-12 reinforcements force = "2nd-cavalry"
    julia italian infantry U-8 reinforcements force = "julia"
    ivan soviet armor U-12 reinforcements force = "rifle-division"
    para soviet parachute U-4 paradrop"""


def declaring():
    return playing(CIVIL_WAR, ARMY, 1, "interphase")


def allied(die):
    return playing(CIVIL_WAR, POWERS, 3, "interphase").do("die", die=die)


def sides(game, units):
    return [game.position.unit(unit).side for unit in units.split()]


@pytest.mark.parametrize(("die", "side"), [(1, "serbian"), (3, "serbian"), (4, "croatian"), (5, "croatian")])
def test_21_48_a_die_gives_each_unit_its_side(die, side):
    game = declaring().do("die", die=die)
    assert (sides(game, "a"), game.where("a"), game.step) == ([side], "0303", "yugoslavia.loyalty")


def test_21_48_a_six_dissolves_a_unit_and_then_the_serbs_move():
    game = declaring().do("die", die=6).do("die", die=4).do("die", die=1)
    assert (game.where("a"), sides(game, "b c")) == (ELIMINATED, ["croatian", "serbian"])
    assert (game.side, game.step, game.position.state.ledger) == ("serbian", "mb.movement", {})


def test_21_48_all_twenty_seven_are_rolled_for_once_and_every_die_is_logged():
    game = Playing(opened(CIVIL_WAR)).do("skip").do("ready").do("die", die=4).do("roll-all")
    units = game.position.units_of("divided-army")
    fates = ["gone" if unit.location == ELIMINATED else unit.side for unit in units]
    by_die = [None, "serbian", "serbian", "serbian", "croatian", "croatian", "gone"]
    assert (len(units), fates) == (27, [by_die[line.die] for line in game.lines if line.die])


def test_21_48_a_unit_removed_by_hand_is_not_rolled_for():
    game = put(declaring(), "a", ELIMINATED).do("die", die=4).do("die", die=4)
    assert (sides(game, "b c"), game.step) == (["croatian"] * 2, "mb.movement")


def test_21_48_an_exported_position_goes_on_with_the_next_unit(tmp_path):
    file = tmp_path / "half.toml"
    file.write_text(position_text(declaring().do("die", die=4).position), encoding="utf-8")
    game = Playing(read_position(file).position).do("die", die=1).do("die", die=5)
    assert (sides(game, "a b c"), game.step) == (["croatian", "serbian", "croatian"], "mb.movement")


def test_21_48_turn_one_has_no_zones_and_no_attacks():
    start = staged(CIVIL_WAR, RIVALS, 1)
    assert (start.rules.zone(start, start.unit("foot")), moves(start, "tank")["0708"]) == (frozenset(), 3)
    assert "0707" not in moves(start, "tank")
    assert refused(judge, start) == "21.48"
    assert Playing(start).do("end-phase").do("end-phase").side == "croatian"


def test_21_48_on_turn_two_neighbours_are_pinned_and_must_fight():
    game = playing(CIVIL_WAR, RIVALS, 2)
    assert refused(game.do, "move", unit="tank", to="0705") == "5.14"
    assert refused(game.do("end-phase").do, "end-phase") == "7.11 7.12"


@pytest.mark.parametrize(("die", "west", "east"), [(3, "serbian", "croatian"), (4, "croatian", "serbian")])
def test_21_48_a_die_on_turn_three_settles_the_alliances_and_the_air(die, west, east):
    game = allied(die)
    assert sides(game, "yank julia ivan para") == [west, west, east, east]
    play_until(game, 5, west, "movement")
    assert refused(game.do, "move", unit="ivan", to="1407") == "5.11"
    assert game.do("move", unit="yank", to="0107").where("yank") == "0107"
    assert air(game.do("end-phase").do("die", die=2)) == {east: 5, west: 3}
    assert play_until(game, 6, east, "combat").do("die", die=1).step == "yugoslavia.paradrop"


def test_21_48_the_alliances_are_rolled_for_on_no_other_turn():
    steps = [playing(CIVIL_WAR, POWERS, turn, "interphase").step for turn in (2, 3, 4)]
    assert steps == ["mb.movement", "yugoslavia.alliance", "mb.movement"]


def test_21_47_nobody_flies_or_drops_before_turn_five():
    game = play_until(allied(4), 4, "serbian", "combat")
    assert (air(game), game.step) == ({"serbian": 0, "croatian": 0}, "mb.combat")


@pytest.mark.parametrize("unit", [f"soviet armor U-12 0707 {SERB}", f"italian infantry U-8 0707 {CROAT}"])
def test_21_48_one_foreign_unit_tells_who_has_which_air_force(unit):
    assert air(playing(CIVIL_WAR, f"a {unit}", 5, "combat").do("die", die=2)) == {"serbian": 5, "croatian": 3}


@pytest.mark.parametrize("nation", ["yugoslav", "soviet", "american"])
@pytest.mark.parametrize(("side", "costs"), [(SERB, (1, 6)), (CROAT, (0.5, 0.5))])
def test_21_48_the_militia_slows_the_serbs_and_their_allies_alone(nation, side, costs):
    found = moves(staged(CIVIL_WAR, f"a {nation} armor U-12 0707 {side}", road="0706 0707 0708", town="0708"), "a")
    assert (found["0706"], found["0708"]) == costs


@pytest.mark.parametrize("nation", ["yugoslav", "soviet"])
def test_21_48_zagreb_shifts_four_for_the_croats_in_place_of_its_terrain(nation):
    units = RIVALS.replace("foot yugoslav", f"foot {nation}")
    assert column(staged(CIVIL_WAR, units, zagreb="0707", default="city")) == "0"
    assert column(staged(CIVIL_WAR, units, zagreb="0707", default="", unknown=["river"])) == "0"
    assert column(staged(CIVIL_WAR, units, zagreb="0706", default="city")) == "+1"


def test_21_48_serbs_in_zagreb_get_only_the_terrain():
    start = staged(CIVIL_WAR, RIVALS, phasing="croatian", zagreb="0706", town="0706")
    assert column(start, "foot", "tank") == "-4,3"


def test_21_48_players_who_never_enter_zagreb_are_reminded_and_give_the_shift():
    game = playing(CIVIL_WAR, RIVALS, 2, "combat", unknown=["zagreb"])
    assert [note.case for note in game.position.step.describe(game.position).notes] == ["21.48"]
    assert asked(attack(game)) == {"place/zagreb"}
    assert game.do("skip").step == "mb.give-shift"


def test_20_11_fire_follows_the_side_and_the_nation():
    guns = f"serb yugoslav artillery 3-3-7/1-9 0702 {SERB}\nivan soviet artillery 3-1-7/1-9 0711 {CROAT}\n"
    start = staged(CIVIL_WAR, RIVALS + guns + f"croat yugoslav artillery 3-3-7/1-9 0911 {CROAT}")
    assert judge(start, fpf="croat").working.defense == 6
    assert [refused(judge, start, fpf=gun) for gun in ("serb", "ivan")] == ["8.41", "20.11"]
    assert refused(judge, start, air_fpf=1) == "20.11"


def test_21_49_more_hexes_win_and_no_road_is_needed():
    start = staged(CIVIL_WAR, RIVALS, zagreb="0706 0707 0708 0806", unknown=["road"])
    assert verdict(start) == "The Croatian side wins, by 2 to 1 hexes of Zagreb."
    assert verdict(staged(CIVIL_WAR, RIVALS, zagreb="0706 0707")).startswith("A draw")

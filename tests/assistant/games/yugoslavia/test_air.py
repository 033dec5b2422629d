"""17.0 Ground Support and 18.0 Paratroops."""

import pytest

from assistant.units import ELIMINATED, PARADROP
from tests.assistant.rules.scenes import FOOT, asked, logged, moving, play_until, refused

STICK = "".join(f"p{number} soviet parachute U-4 paradrop\n" for number in range(4))
PRINTED = {
    1: "*9/0 *9/0 *9/0 *7/0 *7/0 5/0 8/0",
    2: "*9/0 *9/0 *7/0 5/3 *3/0 0/0 4/0",
    3: "*9/0 *9/0 7/3 4/4 0/0 0/0 0/0",
}


def air_roll(die, units=STICK, turn=1, **features):
    return moving(units, turn, **features).do("end-phase").do("die", die=die)


def points(game):
    return game.position.count("air/soviet"), game.position.count("air/nato")


def dropping(others="", **features):
    return air_roll(1, STICK + others, **features).do("drop", unit="p0", to="0707").do("no-more")


@pytest.mark.parametrize("die", PRINTED)
def test_17_1_the_table_is_as_printed(die):
    setting = moving(FOOT).position.setting
    parts = [
        [setting.value(f"table/{table}/{die}/{period}") for table in ("paradrop", "soviet-air", "nato-air")]
        for period in "ABCDEFG"
    ]
    assert " ".join(f"{'*' * (star == 'yes')}{soviet}/{nato}" for star, soviet, nato in parts) == PRINTED[die]


def test_17_0_one_roll_serves_both_sides_for_one_phase():
    game = air_roll(2, turn=9)
    assert (points(game), game.step) == ((5, 3), "mb.combat")
    play_until(game, 9, "nato", "combat")
    assert (points(game), points(game.do("die", die=3))) == ((None, None), (4, 4))


def test_17_1_a_row_that_the_rulebook_lacks_is_asked_for():
    game = air_roll(5)
    cells = {"table/soviet-air/5/A": 6, "table/nato-air/5/A": 1, "table/paradrop/5/A": "no"}
    assert asked(game) == set(cells)
    assert (points(game.do("answer", picks=cells)), game.step) == ((6, 1), "mb.combat")


def test_17_1_the_asterisk_is_not_asked_for_once_all_have_dropped():
    assert asked(air_roll(5, FOOT)) == {"table/soviet-air/5/A", "table/nato-air/5/A"}


def test_17_1_players_who_skip_keep_count_themselves():
    game = air_roll(5).do("skip")
    assert (points(game), game.step) == ((None, None), "yugoslavia.paradrop")
    assert "counted by the players" in logged(game, "17.1")


def test_18_0_only_the_phasing_side_drops_and_only_on_an_asterisk():
    assert air_roll(3, turn=6).step == "mb.combat"
    assert air_roll(1, phasing="nato").step == "mb.combat"
    assert air_roll(1, "para american parachute U-4 paradrop", phasing="nato").step == "yugoslavia.paradrop"


def test_18_0_paratroops_do_not_march_on():
    assert refused(moving(STICK).do, "move", unit="p0", to="1407") == "13.0"


def test_18_11_three_are_placed_before_any_is_rolled_for():
    game = air_roll(1)
    for label in ("0303", "0505", "0707"):
        game.do("drop", to=label)
    assert (game.step, game.where("p3")) == ("yugoslavia.scatter", PARADROP)


@pytest.mark.parametrize("label", ["0707", "0303", "0404", "0505"])
def test_18_11_the_hex_is_empty_and_clear_broken_or_rough(label):
    game = air_roll(1, STICK + FOOT, woods="0303", town="0404", zagreb="0505")
    assert refused(game.do, "drop", to=label) == "18.11"


def test_18_11_a_target_that_proves_to_be_woods_is_picked_again():
    game = air_roll(1, default="").do("drop", to="0707").do("answer", picks={"terrain/0707": "woods"})
    assert (game.where("p0"), game.step) == (PARADROP, "yugoslavia.paradrop")


@pytest.mark.parametrize(("terrain", "highest"), [("clear", 2), ("broken", 5), ("rough", 5)])
def test_18_12_the_terrain_sets_the_chance_of_scattering(terrain, highest):
    steps = [dropping(default=terrain).do("die", die=die).step for die in (highest, highest + 1)]
    assert steps == ["yugoslavia.drift", "mb.combat"]


@pytest.mark.parametrize(("die", "label"), list(enumerate(["0706", "0806", "0807", "0708", "0607", "0606"], 1)))
def test_18_12_directions_run_clockwise_from_north(die, label):
    assert dropping().do("die", die=1).do("die", die=die).where("p0") == label


def test_18_12_over_skipped_terrain_the_players_say_only_what_the_die_leaves_open():
    def rolled(die):
        return air_roll(1, default="").do("drop", to="0707").do("skip").do("no-more").do("die", die=die)

    assert [rolled(die).step for die in (2, 4, 6)] == ["yugoslavia.drift", "yugoslavia.say-scatter", "mb.combat"]
    assert rolled(4).do("scatters").step == "yugoslavia.drift"
    assert rolled(4).do("lands").where("p0") == "0707"


@pytest.mark.parametrize("feature", ["town", "city", "grove", "woods", "zagreb"])
def test_18_13_bad_ground_kills(feature):
    assert dropping(**{feature: "0706"}).do("die", die=1).do("die", die=1).where("p0") == ELIMINATED


@pytest.mark.parametrize("nation", ["soviet", "yugoslav"])
def test_18_13_landing_on_a_unit_kills(nation):
    game = dropping(f"post {nation} infantry 1-2-8 0706")
    assert game.do("die", die=1).do("die", die=1).where("p0") == ELIMINATED


def test_18_13_scattering_off_the_map_kills():
    assert dropping(last="0707").do("die", die=1).do("die", die=4).where("p0") == ELIMINATED


def test_18_14_paratroops_land_untried_into_the_combat_phase_and_must_fight():
    game = dropping("post yugoslav infantry 1-2-8 0706").do("die", die=6)
    assert game.position.unit("p0").is_untried
    assert refused(game.do, "end-phase") == "7.11 7.12"

from assistant.rules.objective_moscow.geography import hexes_in
from assistant.units import SET_UP, WAITING
from tests.assistant.rules.objective_moscow.arrivals.support import (
    breach_of,
    offered,
    past_the_preparations,
    setting_up,
)
from tests.assistant.rules.objective_moscow.positions import playing

KOREAS = '[map.hexes]\nnorth-korea = ["0101", "0102", "0103", "0201", "0202", "0203"]\nsouth-korea = ["0104", "0204"]\n'
IN_KOREA = {"scenario": "korea-minigame", "phase": "set-up", "phasing": "north-korean", "turn": 0, "country": ""}


def north_koreans(count, where="set-up", first=0):
    return "".join(
        f'n{index} north-korean infantry 1-1-4 {where} force = "north-korean"\n' for index in range(first, count)
    )


def deploying(units, more=KOREAS):
    return past_the_preparations(playing(units, more, **IN_KOREA))


def test_printed_overstacks_load_as_printed():
    stacks = setting_up("nato-front").position.stacks
    assert (len(stacks["NW2805"]), len(stacks["NW3405"])) == (7, 3)


def test_a_reinforcement_with_a_hex_of_its_own_waits_for_its_turn():
    assert {unit.location for unit in setting_up("nato-front").position.units_of("norwegian-1")} == {WAITING}


def test_a_unit_sets_up_in_its_country():
    game = deploying(north_koreans(1))
    assert sorted(offered(game, "n0")) == ["0101", "0102", "0103", "0201", "0202", "0203"]
    assert breach_of(game, "place", unit="n0", to="0104").case == "21.1"


def test_on_a_blank_map_any_hex_is_offered_unchecked():
    options = offered(deploying(north_koreans(1), 'unknown = ["north-korea"]'), "n0")
    assert len(options) == 144
    assert all(option.unchecked for option in options.values())


def test_aircraft_set_up_on_airbases():
    units = 'a north-korean fighter-bomber 5-8(4) set-up force = "north-korean"'
    assert list(offered(deploying(units, KOREAS + 'minor-airbase = ["0102", "0104"]'), "a")) == ["0102"]


def test_alike_units_go_in_a_hex_together_as_far_as_they_fit():
    game = deploying(north_koreans(9)).do("place", unit="n0", count=5, to="0101")
    assert len(game.position.stacks["0101"]) == 3
    assert len(game.do("place", to="0102").position.stacks["0102"]) == 3


def test_nine_infantry_divisions_stand_on_the_korean_border():
    lands = KOREAS.replace('"0203"]', '"0203", "0304"]')
    game = deploying(north_koreans(9), lands)
    for label in ("0103", "0203", "0101"):
        game.do("place", count=3, to=label)
    assert breach_of(game, "ready").text == "The border needs 9 infantry divisions, and has 6."
    for unit in game.position.stacks["0101"]:
        game.do("place", unit=unit.id, to="0304")
    assert game.do("ready").position.state.turn == 1


def test_the_players_place_a_neutrals_units_in_turn():
    game, placers = setting_up("mideast-front", mapped=True), []
    assert breach_of(game, "leave-off").case == "19.33"
    while game.step == "om.place-neutrals":
        placers.append(game.side)
        game.do("place", to=next(iter(game.options("place", "to"))))
    assert placers == ["soviet", "us"]
    afghans = game.position.units_of("afghan")
    assert {unit.side for unit in afghans} == {"neutral"}
    assert {unit.location for unit in afghans} <= hexes_in(game.position, "afghanistan")


def test_the_chinese_move_before_the_game_from_their_printed_hexes_and_stay_in_china():
    game = setting_up("china-front", mapped=True)
    position = game.position
    (unit,) = (unit for unit in position.units_of("chinese-forward") if unit.location == "SE1632")
    ends = offered(game, unit.id)
    farthest = max(ends, key=lambda label: position.board.distance("SE1632", label))
    assert 1 < position.board.distance("SE1632", farthest) <= 20  # along a road
    assert ends.keys() - {"SE1632"} <= hexes_in(position, "china")
    assert offered(game.do("place", unit=unit.id, to=farthest), unit.id).keys() == ends.keys()
    southern = position.units_of("chinese-peking")[0]
    assert southern.location == SET_UP
    assert {"SE0125", "SE0129"} < offered(game, southern.id).keys()


def test_by_mail_the_printed_lists_take_the_place_of_the_untried_units():
    game = setting_up("mideast-front", "play-by-mail")
    units = [unit for unit in game.position.state.units.values() if unit.side == "soviet"]
    assert len(units) == 59 + 9
    assert all(unit.on_map and not unit.is_untried for unit in units)


def test_by_mail_a_neutrals_untried_units_are_turned_over_before_play():
    head = "[switches]\nplay-by-mail = true\n"
    mix = '[mix]\nafghan-infantry-u-2 = ["1-1-2", "2-2-2"]\n'
    settings = {"scenario": "mideast-front", "phase": "set-up", "phasing": "us", "turn": 0}
    game = playing("a afghan infantry U-2 0505\nt turkish infantry 2-2-4 0101", mix + head, **settings)
    afghan = past_the_preparations(game).do("turn-over", side="us", a="2-2-2").position.unit("a")
    assert (afghan.side, afghan.is_untried) == ("neutral", False)


def test_the_additional_forces_come_only_by_agreement():
    def added(*options):
        units = setting_up("china-front", *options).position.state.units.values()
        return sorted(unit.side for unit in units if unit.force.startswith("additional"))

    assert (added(), added("additional-forces")) == ([], ["chinese"] * 3 + ["soviet"] * 4)


def test_the_borders_and_capitals_are_asked_for_together_and_skipped_with_one_note():
    (note,) = (line.text for line in setting_up("nato-front").lines if "Austria" in line.text and "Warsaw" in line.text)
    assert note.startswith("Not entered: Austria, ")


def test_catching_up_asks_nothing_that_was_skipped():
    game = setting_up("mideast-front")
    for turn in (2, 3):
        game.do("correct-turn", turn=turn, phase="us/land-movement")
        assert game.step == "om.land-movement"

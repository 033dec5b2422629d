from tests.assistant.rules.objective_moscow.movement.helpers import FUTURE, SPARE, playing, refused

COAST = """[map.hexes]
sea = ["0101", "0102", "0103", "0104", "0105", "0106", "0107", "0108", "0109", "0110", "0111", "0112"]
major-port = ["0201"]
rough = ["0210"]
"""
WITH_SPACE_MARINES = {"scenario": FUTURE, "phasing": "us", "head": "switches = { space-marines = true }"}


def marines(label):
    return playing(
        f"m american marine 4-5-4 {label}" + SPARE,
        COAST,
        phasing="us",
        country="south-korea",
        scenario="contemporary-campaign",
    )


def test_marines_land_from_a_port_on_an_open_beach():
    game = marines("0201")
    assert refused(game, "go-by-sea", unit="m", by="land", to="0210") == ["13.81"]
    assert refused(game, "go-by-sea", unit="m", by="land", to="0311") == ["13.81"]
    game.do("go-by-sea", unit="m", by="land", to="0212")
    assert refused(game, "move", unit="m", to="0312") == ["5.13"]


def test_marines_on_any_coast_return_to_a_port():
    game = marines("0210")
    assert set(game.options("go-by-sea", "to", unit="m")) == {"0201"}
    assert game.do("go-by-sea", unit="m", to="0201").where("m") == "0201"


def brigades(turn):
    game = playing(SPARE, turn=turn, **WITH_SPACE_MARINES).do("correct-unit", unit="spare")
    return game, [unit.id for unit in game.position.units_in("box:eastern-usa")]


def test_two_space_marine_brigades_wait_until_turn_14():
    game, waiting = brigades(13)
    assert len(waiting) == 2
    assert "freefall" not in game.verbs


def test_space_marines_land_anywhere_and_the_turn_is_noted():
    game, (first, _) = brigades(14)
    assert refused(game, "freefall", unit=first, to="1212") == ["5.12"]
    game.do("freefall", unit=first, to="1211")
    assert game.position.count(f"landed/{first}") == 14

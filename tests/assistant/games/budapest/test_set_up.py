from collections import Counter

import pytest

from assistant.facts import terrain_key
from assistant.files.positions import parse_position, position_text
from assistant.grid import Grid
from tests.assistant.games.budapest.scenes import new_game, points, received
from tests.assistant.rules.scenes import asked, logged, refused
from tests.support.games import Playing

SHEET = Grid.between("0101", "1414")
OBJECTIVES = ("0303", "0505", "0707", "0909", "1111", "0311")
PLACES = {
    "place/objectives": OBJECTIVES,
    "place/squares": ("1103", "0712"),
    "place/embassies": ("0506", "1010"),
    "place/north-edge": ("0701",),
    "place/east-edge": ("1407",),
}
COUNTERS = {
    "roster/hungarian-rebel-headquarters": ("hq U-4",),
    "roster/hungarian-rebel-units-other-than-headquarters": ("infantry U-4",) * 20,
    "roster/hungarian-army-units": ("infantry U-5",) * 8,
}
COPY = {"sheet/": SHEET.words, **PLACES, **COUNTERS}


def to_set_up(game):
    return Counter(unit.force for unit in game.position.units_in("box:set-up"))


def first(game, force):
    return next(unit.id for unit in game.position.units_in("box:set-up") if unit.force == force)


def set_up(game):
    while game.position.units_in("box:set-up"):
        unit = game.position.units_in("box:set-up")[0].id
        free = game.options("place", "to", unit=unit).keys() - game.position.stacks.keys()
        game.do("place", unit=unit, to=min(free))
    return game.do("ready")


def test_an_empty_copy_has_seven_screens_of_questions_before_the_set_up():
    game, screens = new_game(), []
    while game.step == "questions":
        screens.append(asked(game))
        game.do("skip")
    assert screens == [{"sheet/"}, *({place} for place in PLACES), set(COUNTERS)]


def test_a_taught_map_shows_its_own_objectives_and_squares():
    terrain = dict.fromkeys(map(terrain_key, SHEET.cubes), "urban")
    terrain |= {"terrain/0505": "objective", "terrain/0707": "square"}
    assert asked(new_game(facts={"sheet/": SHEET.words, **terrain})) == {"place/embassies"}


def test_16_11_five_headquarters_fifteen_rebels_and_five_army_units_set_up_untried():
    game = new_game(facts=COPY)
    assert (game.step, game.side) == ("deploy", "hungarian")
    assert to_set_up(game) == {"headquarters": 5, "rebels": 15, "army": 5}
    assert "Rebel infantry U-4 x15." in logged(game, "16.11")
    assert all(unit.is_untried for unit in game.position.state.units.values())


def test_16_11_headquarters_go_on_objectives_but_not_in_embassies():
    game = new_game(facts=COPY)
    unit = first(game, "headquarters")
    assert set(game.options("place", "to", unit=unit)) == set(OBJECTIVES)
    assert refused(game.do, "place", unit=unit, to="1103") == "16.11"


def test_16_11_the_rest_go_on_or_next_to_objectives_and_squares():
    game = new_game(facts=COPY)
    embassies = PLACES["place/embassies"]
    near = SHEET.around([*OBJECTIVES, *PLACES["place/squares"], *embassies], 1) - set(embassies)
    assert set(game.options("place", "to", unit=first(game, "army"))) == near
    assert refused(game.do, "place", unit=first(game, "rebels"), to="0101") == "16.11"


def test_16_11_a_mixed_pool_is_drawn_by_the_host_or_from_a_cup():
    mixed = {"roster/hungarian-army-units": ("armor U-8",) * 4 + ("infantry U-5",) * 4}
    game = new_game(facts=COPY | mixed)
    assert game.step == "cwb.draw"
    assert to_set_up(game.do("draw"))["army"] == 5


def test_a_set_up_that_is_taken_up_again_draws_nothing_twice():
    text = position_text(new_game(facts=COPY).position)
    assert to_set_up(Playing(parse_position(text.encode()).position)) == {"headquarters": 5, "rebels": 15, "army": 5}


def test_16_14_the_whole_army_sets_up():
    assert to_set_up(new_game("army-intervention", facts=COPY))["army"] == 8


def test_16_14_an_army_that_was_not_listed_is_typed_until_the_cup_is_empty():
    unlisted = {key: value for key, value in COPY.items() if key != "roster/hungarian-army-units"}
    game = new_game("army-intervention", facts=unlisted).do("skip")
    game.do("typed", counters="infantry U-5 x6").do("typed", counters="armor U-8 x2").do("empty")
    assert (game.step, to_set_up(game)["army"]) == ("deploy", 8)


@pytest.mark.parametrize(("options", "is_closed"), [((), True), (("overt-nato",), False)])
def test_16_33_skipped_embassies_are_called_closed_only_if_they_are(options, is_closed):
    game = new_game(*options, facts={key: value for key, value in COPY.items() if key != "place/embassies"}).do("skip")
    while game.step == "questions":
        game.do("skip")
    assert ("no unit may end a phase" in logged(game, "")) == is_closed


def test_16_24_no_soviet_unit_is_asked_for_until_the_hungarians_have_set_up():
    game = set_up(new_game(facts=COPY))
    assert (game.position.state.turn, game.position.state.phasing) == (1, "soviet")
    assert {unit.side for unit in game.position.state.units.values()} == {"hungarian"}


def test_16_25_the_soviet_schedule():
    forces = new_game().position.scenario.forces_of("soviet")
    assert [(force.turn, force.zone.region, sum(each.count for each in force.rosters)) for force in forces] == [
        (1, "north", 0),
        (1, "east", 0),
        (1, "west", 0),
        (1, "any", 8),
        (2, "east", 6),
        (2, "west", 4),
        (2, "any", 5),
    ]


@pytest.mark.parametrize(
    ("options", "price", "rosters"),
    [((), 0, 0), (("covert-nato",), 10, 0), (("overt-nato",), 20, 3), (("covert-nato", "overt-nato"), 20, 3)],
)
def test_16_15_nato_costs_points_from_the_start(options, price, rosters):
    game = new_game(*options, facts=COPY)
    if rosters:
        assert len(asked(game)) == rosters
        game.do("answer", picks=dict.fromkeys(asked(game), 6))
        assert Counter(unit.face.type for unit in game.position.units_in("box:paradrop"))["parachute"] == 5
    assert received(set_up(game)) == (price, 0)


def test_the_score_of_a_new_game_is_nothing_all():
    assert points(new_game().position) == (0, 0)

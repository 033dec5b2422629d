from tests.assistant.rules.objective_moscow.movement.helpers import CAMPAIGN, SPARE, playing, refused

FRONT = """h soviet army-hq 1-1-5 0505
a soviet armor 5-6-5 0505
b soviet armor 5-6-5 0506
far soviet armor 5-6-5 0507
foot soviet infantry 1-1-4 0504
e american armor 9-9-5 1005"""
ALLIED = "h american army-hq 1-1-5 0505\na american armor 5-6-5 0508\ne soviet armor 9-9-5 0905"


def reacting(units=FRONT, ratings=(), phasing="us", **settings):
    ledger = "".join(f'"reaction-rating/{unit}" = {chit}\n' for unit, chit in dict(ratings).items())
    return playing(units + SPARE, ledger=ledger, phase="reaction", phasing=phasing, **settings)


def test_the_rating_is_rolled_once_and_limits_the_units_beside_the_headquarters():
    game = reacting()
    assert (game.step, game.side) == ("om.alert", "soviet")
    game.do("die", die=3)
    assert set(game.options("move", "unit")) == {"h", "a", "b"}
    assert refused(game, "move", unit="a", to="0502") == ["5.13"]
    game.do("move", unit="h", to="0503").do("move", unit="b", to="0508")
    assert game.position.state.phase == "mechanized-movement"
    assert game.position.count("reaction-rating/h") == 2


def test_a_headquarters_six_hexes_from_the_enemy_does_nothing():
    assert reacting(FRONT.replace("1005", "1105")).position.state.phase == "mechanized-movement"


def test_overlapping_radii_are_shared_out_for_the_player():
    game = reacting(FRONT + "\ng soviet army-hq 1-1-5 0507", {"h": 1, "g": 1})
    game.do("move", unit="b", to="0406")
    assert {"a", "far"} <= set(game.options("move", "unit"))
    assert game.do("move", unit="a", to="0405").position.state.phase == "mechanized-movement"


def test_the_us_radius_is_asked_for():
    game = reacting(ALLIED, {"h": 1}, "soviet").do("answer", picks={"figure/us-reaction-radius": 3})
    assert set(game.options("move", "unit")) == {"h", "a"}


def test_a_skipped_radius_is_left_to_the_players():
    game = reacting(ALLIED, {"h": 1}, "soviet").do("skip")
    assert "other" in game.options("move", "unit")
    assert game.position.word("skipped/figure/us-reaction-radius")


def test_both_alliances_react_to_the_soviets():
    game = reacting(ALLIED + "\nc chinese army-hq 1-1-5 0909", {"h": 0, "c": 1}, "soviet", scenario=CAMPAIGN)
    assert (game.step, game.side) == ("om.reaction", "chinese")


def test_soviets_react_once_a_turn_and_only_to_the_phasing_alliance():
    assert reacting(ratings={"h": 3}, phasing="chinese", scenario=CAMPAIGN).step != "om.reaction"
    game = reacting(FRONT.replace("0506", '0506 marks = ["reacted"]'), {"h": 3}, scenario=CAMPAIGN)
    assert refused(game, "move", unit="b", to="0507") == ["4.3"]


def test_two_rated_headquarters_swap_chits():
    units = "h soviet army-hq 1-1-5 0505\ng soviet army-hq 1-1-5 0707\nnew soviet army-hq 1-1-5 0909" + SPARE
    game = playing(units, ledger='"reaction-rating/h" = 0\n"reaction-rating/g" = 3', phase="replacement")
    assert set(game.options("swap-ratings", "one")) == {"h", "g"}
    game.do("swap-ratings", one="h", other="g")
    assert [game.position.count(f"reaction-rating/{unit}") for unit in "hg"] == [3, 0]


def test_only_soviet_units_must_be_within_five_hexes_of_the_phasing_alliance():
    units = "h chinese army-hq 1-1-5 0505\na chinese armor 5-6-5 0504\ne soviet armor 9-9-5 0510"
    assert "a" in reacting(units, {"h": 2}, "soviet", scenario=CAMPAIGN).options("move", "unit")
    swapped = "h soviet army-hq 1-1-5 0505\na soviet armor 5-6-5 0504\ne chinese armor 9-9-5 0510"
    assert refused(reacting(swapped, {"h": 2}, "chinese", scenario=CAMPAIGN), "move", unit="a", to="0503") == ["4.3"]


def test_the_headquarters_in_the_lowest_hex_is_rated_first():
    game = reacting(FRONT + "\ng soviet army-hq 1-1-5 0504").do("die", die=6)
    assert (game.position.count("reaction-rating/g"), game.position.count("reaction-rating/h")) == (3, None)

import pytest

from assistant.engine.rules import HELD
from assistant.rules.objective_moscow.chapter import attack_bar, closed_by
from assistant.rules.objective_moscow.nations.reliability import stance
from assistant.units import ELIMINATED, NEVER
from tests.assistant.rules.objective_moscow.nations.lands import end_phases, playing, position, travelled

LANDS = {"ussr": range(1, 5), "poland": range(5, 9), "west-germany": range(9, 13), "warsaw": ["0805"]}
ARMIES = """
u american armor 4-4-5 0905
p polish armor 3-3-5 0510
w polish armor 3-3-5 reinforcements
s soviet armor 4-4-5 0101
"""
OPTION = "pact-reliability = true"


def rolled(units, polish, **settings):
    """Poland's die is the second, and every other country rolls Alliance."""
    game = playing(units, LANDS, switches=OPTION, turn=1, phase="strategic-movement", **settings)
    for die in (2, polish):
        game.do("die", die=die)
    return game


def the_rest(game):
    while game.step == "om.roll-reliability":
        game.do("die", die=2)
    return game


def test_an_enemy_in_the_capital_removes_the_army_for_good():
    game = playing(ARMIES, LANDS, phasing="us").do("move", unit="u", to="0805")
    assert (game.where("p"), game.where("w"), game.where("s")) == (NEVER, NEVER, "0101")


def test_passing_through_the_capital_is_not_occupying_it():
    assert not travelled(position(ARMIES, LANDS), "u", "0805 0705").state.steps


def test_the_players_say_that_a_capital_has_fallen_where_it_is_not_entered():
    game = playing(ARMIES, {}, unknown=["warsaw"]).do("correct-ledger", entry="capital/polish", value="fallen")
    assert game.where("p") == NEVER


def test_in_the_campaign_a_stack_that_loses_its_headquarters_loses_its_fourth_division():
    stack = "".join(f'\nd{n} soviet armor 4-4-5 0303 marks = ["{HELD}"]' for n in range(4))
    game = playing(
        f"{ARMIES}h polish corps-hq 0-0-5 0303{stack}", LANDS, phasing="us", scenario="contemporary-campaign"
    )
    game.do("move", unit="u", to="0805")
    assert (game.step, game.side) == ("om.thin-stack", "soviet")
    game.do("eliminate", unit="d2")
    assert game.where("d2") == ELIMINATED and HELD not in game.position.unit("d0").marks


@pytest.mark.parametrize(
    ("scenario", "offered"), [("nato-front", 1), ("contemporary-campaign", 2), ("1998-campaign", 0)]
)
def test_the_options_are_offered_only_where_they_apply(scenario, offered):
    switches = {switch.id for switch in position("s soviet armor 4-4-5 0101", {}, scenario=scenario).rules.switches}
    assert switches & {"pact-reliability", "soviet-revolt"} == set(["pact-reliability", "soviet-revolt"][:offered])


def test_each_country_rolls_with_its_own_modifier():
    game = playing(ARMIES, LANDS, switches=OPTION, turn=1, phase="strategic-movement")
    for die in (1, 5, 6, 6, 3):
        game.do("die", die=die)
    nations = ("east-german", "polish", "czechoslovak", "hungarian", "rumanian")
    results = [stance(game.position, nation) for nation in nations]
    assert results == ["alliance", "self-defense", "rebellion", "neutrality", "self-defense"]


def test_in_self_defense_units_stay_at_home_until_an_enemy_crosses_the_border():
    start = the_rest(rolled(ARMIES + "f polish fighter-bomber 4-4-9 0510", 5)).position
    assert closed_by(start, start.unit("p"), "0410") and not closed_by(start, start.unit("p"), "0610")
    assert attack_bar(start, start.unit("f"), "0905") and not attack_bar(start, start.unit("p"), "0905")
    invaded = travelled(start, "u", "0804")
    assert not closed_by(invaded, invaded.unit("p"), "0410")


@pytest.mark.parametrize(("to", "side"), [("0402", "neutral"), ("0503", "us")])
def test_soviet_units_have_one_player_turn_to_leave_a_neutral(to, side):
    game = playing(ARMIES + "g soviet armor 4-4-5 0502", LANDS, switches=OPTION)
    game.do("correct-ledger", entry="reliability/polish", value="neutrality").do("move", unit="g", to=to)
    assert game.position.unit("p").side == "neutral"
    assert end_phases(game, lambda state: state.turn == 4).position.unit("p").side == side


def test_rebels_destroy_the_aircraft_with_them_and_fight_the_land_units():
    units = ARMIES + "g soviet armor 4-4-5 0510\nf soviet fighter 0-4-12 0510"
    game = playing(units, LANDS, switches=OPTION).do("correct-ledger", entry="reliability/polish", value="rebellion")
    values = {need.fact: 3 if "soviet" in need.fact else 1 for need in game.position.step.needs}
    game.do("answer", picks=values)  # made-up Personnel Values
    assert (game.position.unit("p").side, game.position.unit("w").side, game.where("f")) == ("us", "us", ELIMINATED)
    assert game.where("p") == ELIMINATED


@pytest.mark.parametrize(("die", "where"), [(4, "0510"), (5, NEVER)])
def test_an_ally_rolls_once_more_when_its_capital_falls(die, where):
    game = playing(ARMIES, LANDS, phasing="us", switches=OPTION, ledger='"reliability/polish" = "alliance"')
    game.do("move", unit="u", to="0805").do("die", die=die)
    assert game.where("p") == where
    assert travelled(game.position, "u", "0905 0805").state.steps == game.position.state.steps


def test_a_unit_that_must_leave_one_neutral_may_not_cross_another():
    lands = {"ussr": range(1, 4), "hungary": range(4, 5), "poland": range(5, 9)}
    game = playing(ARMIES + "g soviet armor 4-4-5 0502\nm hungarian armor 3-3-5 0412", lands, switches=OPTION)
    for nation in ("polish", "hungarian"):
        game.do("correct-ledger", entry=f"reliability/{nation}", value="neutrality")
    game.do("move", unit="g", to="0302")
    assert [game.position.unit(name).side for name in "pm"] == ["neutral", "us"]

"""Players who went on without the game can put every ledger right."""

from tests.assistant.games.dmz.scenes import NORTH, PAIR, playing
from tests.assistant.rules.scenes import put


def correct(game, entry, value):
    return game.do("correct-ledger", entry=entry, value=value)


def test_a_new_period_is_rolled_for_even_in_a_combat_phase():
    game = playing(PAIR, air=9).do("correct-turn", turn=8, phase="north/combat").do("die", die=2)
    assert [game.position.count(f"air/{side}") for side in ("north", "south")] == [5, 3]


def test_corrected_ground_support_serves_in_the_next_combat_phase():
    assert correct(playing(NORTH), "support/north", 6).do("end-phase").position.count("air/north") == 6


def test_points_and_the_date_of_a_loss_can_be_set():
    game = correct(put(playing(NORTH), "n", "box:eliminated"), "replacement-points", 7)
    assert "replace" not in game.verbs
    assert correct(game, "lost-on/n", 2).do("replace", unit="n").position.count("units-rebuilt") == 1


def test_a_us_unit_can_be_released_or_held_back():
    game = playing("a american infantry U-8 0707", phasing="south")
    assert not game.do("correct-unit", unit="a", marks="uncommitted").options("move", "unit")
    assert "a" in game.do("correct-unit", unit="a", marks="clear").options("move", "unit")


def test_a_reserve_can_be_called_up():
    ninth = 'w south-korean infantry U-8 reinforcements force = "ninth"'
    game = correct(playing(ninth, scenario="counterstroke", phasing="south", last="3926"), "arrival/ninth", 4)
    assert game.do("move", unit="w", to="3914").where("w") == "3914"


def test_the_players_word_on_a_city_stands_until_a_unit_passes_through():
    game = playing("s american infantry U-8 0822", phasing="south", last="3926", ledger='"holder/0823" = "south"')
    correct(correct(game, "held/uijongbu", "north"), "held/chorwon", "north")
    assert "Substantive" in game.position.rules.score(game.position).verdict
    game.do("move", unit="s", to="0824")
    assert "draw" in game.position.rules.score(game.position).verdict


def test_players_who_never_entered_seoul_say_when_it_falls():
    game = correct(playing(NORTH, unknown=["seoul"]), "seoul-entered", "yes").do("end-phase")
    assert "Decisive" in game.position.state.verdict

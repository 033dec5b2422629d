import pytest

from assistant.engine.play import Play
from assistant.rules.common.hooks import Way
from assistant.rules.objective_moscow.alliances import side_of_country
from assistant.rules.objective_moscow.chapter import closed_by, warnings
from assistant.rules.objective_moscow.nations.neutrals import Neutrals
from tests.assistant.rules.objective_moscow.nations.lands import playing, position, said, travelled

LANDS = {"ussr": range(1, 5), "austria": range(5, 9), "west-germany": range(9, 13)}
ARMIES = """
a soviet armor 4-4-5 0402
f american fighter 0-4-12 1001
n austrian infantry 3-3-4 0710
"""
CAMPAIGN = "contemporary-campaign"


def test_crossing_the_border_is_warned_of_and_brings_the_neutral_in():
    game = playing(ARMIES, LANDS)
    assert game.position.rules.mover_bar(game.position, game.position.unit("n")).case == "16.11"
    assert [note.case for note in warnings(game.position, game.position.unit("a"), ["0502"])] == ["16.12"]
    game.do("move", unit="a", to="0502")
    assert game.position.unit("n").side == side_of_country(game.position, "austria") == "us"
    assert said(game, "violated Austrian neutrality")


def test_flying_over_violates_it_too():
    assert travelled(position(ARMIES, LANDS), "f", "0901 0801 0901", Way.FLIGHT).unit("n").side == "soviet"


@pytest.mark.parametrize(("invader", "side"), [("soviet", "chinese"), ("chinese", "soviet"), ("american", "soviet")])
def test_north_korea_joins_china_against_the_soviets(invader, side):
    units = f"a {invader} armor 4-4-5 0402\nn north-korean infantry 1-1-4 0710"
    start = position(units, {"north-korea": range(5, 9)}, scenario=CAMPAIGN)
    assert travelled(start, "a", "0502").unit("n").side == side


def test_with_no_border_an_attack_still_violates_it_and_so_can_the_players():
    game = playing(ARMIES, {}, unknown=["austria"])
    start = travelled(game.position, "a", "0502")
    assert start.unit("n").side == "neutral"
    assert any("Austria" in note.text for note in start.rules.reminders(start))
    play = Play(start, "soviet", None)
    Neutrals().attacked(play, [start.unit("a")], [start.unit("n")])
    assert play.now.unit("n").side == "us"
    assert game.do("correct-ledger", entry="allegiance/austrian", value="soviet").position.unit("n").side == "soviet"


def test_national_policy_holds_in_a_campaign_for_the_rows_that_are_known():
    lands = {"iran": range(1, 4), "ussr": range(4, 7), "turkey": range(7, 13)}
    units = "i iranian armor 6-7-5 0101\nt turkish infantry 2-2-4 1212"
    start = position(units, lands, scenario=CAMPAIGN, phasing="us")
    iranian, turk = map(start.unit, "it")
    assert [bool(closed_by(start, iranian, label)) for label in ("0202", "0505", "0808")] == [False, False, True]
    assert not closed_by(start, turk, "0101")
    assert any(note.case == "16.22" and "Turkish" in note.text for note in start.rules.reminders(start))
    assert not closed_by(position(units, lands, scenario="mideast-front"), iranian, "0808")

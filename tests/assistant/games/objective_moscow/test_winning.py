import pytest

from assistant.engine.state import Adjustment
from assistant.games.objective_moscow.levels import fates
from tests.assistant.rules.objective_moscow.nations.lands import points, position, said, with_state
from tests.support.games import Playing

CAMPAIGN = "contemporary-campaign"
SOVIET = "s soviet armor 4-4-5 0101"
HOME = {"ussr": range(1, 13)}


def adjusted(start, **amounts):
    return with_state(start, adjustments=tuple(Adjustment(side, amount, "", 1) for side, amount in amounts.items()))


def verdict(start):
    return start.rules.score(start).verdict


@pytest.mark.parametrize(
    ("scenario", "side", "margin"),
    [("nato-front", "us", 216), ("china-front", "chinese", 24), ("mideast-front", "us", 28)],
)
def test_a_front_is_won_by_its_margin(scenario, side, margin):
    start = position(SOVIET, HOME, scenario=scenario)
    assert verdict(adjusted(start, **{side: margin + 5, "soviet": 5})).startswith(
        f"The {start.side_name(side)} side would"
    )
    assert verdict(adjusted(start, **{side: margin + 4, "soviet": 5})).startswith("The Soviet side would win now")


def test_a_lead_that_is_enough_wins_whatever_is_not_entered():
    start = position("u american armor 4-4-5 0505", HOME, unknown=["refinery"])
    assert "nobody has entered" in verdict(start)
    assert verdict(adjusted(start, us=216)).startswith("The US side would win now: the US lead is at least +216")


def test_the_soviet_points_against_each_enemy_are_kept_apart():
    """20.4's example: 30 and 26 points, less 12 and 27."""
    lands = {"ussr": range(1, 5), "west-germany": range(5, 9), "china": range(9, 13)}
    takings = [("us", 1, 10), ("chinese", 2, 4), ("soviet", 5, 4), ("soviet", 9, 9)]
    held = {f"{column:02}{row + 1:02}": side for side, column, count in takings for row in range(count)}
    ledger = "".join(f'"held-by/{label}" = "{side}"\n' for label, side in held.items())
    lands |= {"refinery": list(held), "urban": ["0201", "0202"]}
    start = position("s soviet armor 4-4-5 0412", lands, ledger=ledger, scenario=CAMPAIGN)
    assert points(start) == {"us": 18, "chinese": -1, "soviet": 39}


def checked(us, chinese, turn=5, units=SOVIET, **settings):
    start = position(units, HOME, scenario=CAMPAIGN, turn=turn, phase="replacement", **settings)
    return passed(Playing(adjusted(start, us=us, chinese=chinese)), turn)


def passed(game, turn):
    while not game.position.state.verdict and game.position.state.turn == turn and "end-phase" in game.verbs:
        game.do("end-phase")
    return game


@pytest.mark.parametrize(
    ("us", "chinese", "words"),
    [
        (216, 1, "The US side wins"),
        (216, 24, "The Chinese side wins, and so does the US side"),
        (100, 0, "The Soviet side wins: both its enemies sue"),
        (215, 23, ""),
        (216, 0, ""),
    ],
)
def test_the_levels_are_checked_at_the_end_of_turn_five(us, chinese, words):
    state = checked(us, chinese).position.state
    assert state.verdict.startswith(words) and bool(state.verdict) == bool(words)
    assert [turn for turn, _ in state.standings] == [5]


def test_a_side_that_sues_stands_still_loses_its_phases_and_costs_its_ally():
    game = checked(101, 0, units=SOVIET + "\nc chinese infantry 2-2-2 1212")
    for _ in range(9):
        if game.position.state.phase == "interphase":
            game.do(next(verb for verb in ("skip", "roll", game.verbs[0]) if verb in game.verbs))
    start = game.position
    assert (start.state.turn, points(start)["us"]) == (6, 1)
    assert start.rules.mover_bar(start, start.unit("c")).case == "20.4"
    assert said(game, "Turn 6: US") and not said(game, "Turn 6: Chinese")


def test_with_two_players_both_levels_are_needed_but_not_at_once():
    first = checked(216, 1, switches="two-players = true").position
    assert not first.state.verdict and first.count("victory-level/us") == 5
    later = checked(0, 96, turn=10, switches="two-players = true", ledger='"victory-level/us" = 5')
    assert "and so does the US side" in later.position.state.verdict


def test_a_corrected_score_is_judged_afresh():
    game = checked(216, 1).do("correct-score", side="us", picks={"side": "us"}, change="loss", amount=1)
    assert (game.position.state.verdict, game.position.state.turn) == ("", 6)


def test_the_lost_chinese_figures_are_asked_for_or_left_to_the_players():
    figures = {"figure/chinese-victory-level-26": 300, "figure/chinese-sue-level-26": 200}
    assert checked(400, 300, turn=26).do("answer", picks=figures).position.state.verdict.startswith("The Chinese side")
    by_hand = checked(400, 300, turn=26).do("skip").do("levels")
    assert by_hand.position.state.verdict.startswith("The Soviet side wins: neither enemy")


@pytest.mark.parametrize(
    ("north", "south", "words"),
    [
        ("0905", "1212", "The North Korean side would win now: it holds Seoul"),
        ("0101", "0205", "The South Korean side would win now: it holds Pyongyang"),
        ("0101", "1212", "It would be a draw now: neither"),
        ("0905", "0205", "It would be a draw now: each"),
    ],
)
def test_korea_is_won_by_holding_the_other_capital(north, south, words):
    units = f"n north-korean armor 3-3-5 {north}\ns south-korean armor 1-1-5 {south}"
    cities = {"seoul": ["0905"], "pyongyang": ["0205"]}
    assert verdict(position(units, cities, scenario="korea-minigame", phasing="north-korean")).startswith(words)


@pytest.mark.parametrize(
    ("soviets", "switches", "words"),
    [
        (6, "", "The Chinese side would win now. The Soviet side is second"),
        (7, "", "The Soviet side would win now, with a decisive victory"),
        (6, "two-players = true", "The Soviet side would win now: the US and Chinese sides have not both"),
    ],
)
def test_in_1998_china_needs_every_city_of_its_map_and_few_soviets_left(soviets, switches, words):
    units = (
        "".join(f"s{n} soviet armor 4-4-5 SE01{n + 1:02}\n" for n in range(soviets)) + "c chinese armor 3-3-5 SE0905"
    )
    start = position(units, HOME | {"urban": ["0905", "0906"]}, sheet="SE", scenario="1998-campaign", switches=switches)
    assert verdict(start).startswith(words)


def test_in_1998_the_us_needs_forty_cities_and_moscow():
    settings = {"country": "ussr", "sheet": "NW", "last": "1322", "scenario": "1998-campaign"}
    start = adjusted(position("u american armor 4-4-5 NW1220", {"urban": ["1220"]}, **settings), chinese=-1)
    assert verdict(adjusted(start, us=39, chinese=-1)).startswith("The US side would win now")
    assert verdict(adjusted(start, us=38, chinese=-1)).startswith("The Soviet side would win now")


def test_in_1998_the_north_east_counts_as_five_cities():
    row = [f"05{row:02}" for row in range(1, 6)]
    ledger = "".join(f'"held-by/NE{label}" = "us"\n' for label in row)
    for airbases, cities in ((row, 5), (row[1:], 0)):
        lands = HOME | {"minor-airbase": airbases, "minor-port": row[:1], "major-port": row[1:2]}
        start = position("u american armor 4-4-5 NE1212", lands, sheet="NE", scenario="1998-campaign", ledger=ledger)
        assert points(start)["us"] == cities


@pytest.mark.parametrize(("is_on", "fate"), [(True, "plays-on"), (False, "wins")])
def test_whether_an_ally_that_sues_can_cost_a_side_its_victory(is_on, fate):
    start = adjusted(position(SOVIET, HOME, scenario=CAMPAIGN), us=216)
    assert fates(with_state(start, switches={"lost-ally-first": is_on}), 5) == {"chinese": "sues", "us": fate}


def test_soviet_points_that_are_not_sure_are_not_shown_as_if_they_were():
    start = position("s soviet armor 4-4-5 0505", {"china": range(1, 13)}, unknown=["refinery"], scenario=CAMPAIGN)
    chinese = next(iter(start.rules.side_scores(start)))
    assert chinese.points is None and "so far" in chinese.entries[-1].value


def test_going_back_to_before_a_check_forgets_its_result():
    start = with_state(position(SOVIET, HOME, scenario=CAMPAIGN), ledger={"out-of-play/us": 10})
    playing = Playing(start).do("correct-turn", turn=4, phase="us/land-movement")
    while playing.step == "questions":
        playing.do("skip")
    assert not playing.position.count("out-of-play/us")

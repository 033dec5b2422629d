"""15.0 Nuclear Weapons."""

from contextlib import closing
from random import Random

import pytest

from assistant.engine.transition import preview
from assistant.errors import Impossible
from assistant.history import past_view
from assistant.match import Match
from assistant.overlays import overlay_form, overlays
from assistant.report import report
from assistant.units import ELIMINATED
from assistant.views import view
from tests.assistant.games.bundeswehr.scenes import COUNTERATTACK, FOOT, INVASION, correct, ledger, playing, staged
from tests.assistant.rules.scenes import asked, logged, play_until, refused
from tests.assistant.rules.switching import switched
from tests.support.games import Playing, action

PLOT, STRIKE = "bundeswehr.plot", "mb.strike"
STOCKS = "\n[figures]\nsoviet-20kt = 2\nsoviet-50kt = 1\n"
ARMED = switched("nuclear-weapons", True)
FAR_TANK = "tank soviet armor 5-3-12 1414\n"


def between_turns(units=FOOT, turn=7, scenario=INVASION, switches="", more=STOCKS):
    return staged(units, scenario, turn, "interphase", more=ARMED + switches + more)


def plotting(*args, **named):
    return Playing(between_turns(*args, **named))


def aimed(**shots):
    """Such as at_0707="5kt"."""
    weapons = {name.removeprefix("at_"): weapon for name, weapon in shots.items()}
    return {"hexes": list(weapons), **{f"weapon/{label}": weapon for label, weapon in weapons.items()}}


def due(units, **plots):
    """Each side's plot, such as "0707:5kt", is about to go off."""
    return plotting(units, more=STOCKS + ledger({f"nuclear/plot/{side}/6": plot for side, plot in plots.items()}))


def going_off(units, **plots):
    return due(units, **plots).do("plot").do("plot")


def test_15_0_there_is_no_plotting_without_the_option_before_turn_1_or_too_late_to_go_off():
    assert playing(FOOT, phase="interphase").step == "mb.movement"
    assert [plotting(turn=turn).step == PLOT for turn in (1, 2, 9, 10)] == [False, True, True, False]


def test_15_0_a_plot_goes_off_a_turn_later_after_the_new_plots_are_sealed():
    game = plotting().do("plot", picks=aimed(at_0707="5kt")).do("plot")
    assert game.step == "mb.movement"
    play_until(game, 8, "soviet", "interphase").do("plot")
    assert not logged(game, "15.22")
    assert game.do("plot").do("die", die=1).where("foot") == ELIMINATED


@pytest.mark.parametrize(
    ("weapon", "inner", "outer"), [("5kt", 0, 2), ("20kt", 1, 4), ("50kt", 2, 7), ("100kt", 3, 10), ("200kt", 4, 13)]
)
def test_15_1_the_column_goes_by_the_distance_whatever_the_terrain(weapon, inner, outer):
    def column(distance):
        plot = ledger({"nuclear/plot/soviet/9": f"0701:{weapon}"})
        units = f"a british armor U-12 07{distance + 1:02}"
        game = playing(units, turn=10, phase="interphase", last="1418", default="city", more=ARMED + STOCKS + plot)
        return game.position.step.describe(game.position).working.heading if game.step == STRIKE else None

    assert [column(distance) for distance in (inner, inner + 1, outer, outer + 1)] == ["+12", "-2", "-2", None]


@pytest.mark.parametrize(("impact", "die", "end"), [("0707", 6, ELIMINATED), ("0708", 2, "0707"), ("0708", 6, "0707")])
def test_15_31_an_exchange_kills_and_an_attackers_result_does_nothing(impact, die, end):
    game = going_off(FOOT, soviet=f"{impact}:5kt").do("die", die=die)
    assert (game.where("foot"), game.position.unit("foot").marks) == (end, frozenset())


def test_15_31_a_unit_that_retreats_is_shocked_for_the_turn():
    game = going_off(FOOT + "tank soviet armor 5-3-12 0712", soviet="0706:5kt").do("die", die=1)
    assert game.side == "nato"
    game.do("retreat", route="0708")
    assert not game.position.rules.zone(game.position, game.position.unit("foot"))
    game.do("move", unit="tank", to="0709").do("end-phase").do("table", table="mobile")
    assert refused(game.do, "end-phase") == "7.11 7.12"
    game.do("correct-turn", turn=7, phase="nato/movement")
    game.do("end-phase").do("table", table="mobile")
    assert refused(game.do, "attack", by="foot", on="tank") == "15.31"
    assert "shocked" not in game.do("end-phase").position.unit("foot").marks


def test_15_31_a_shocked_unit_does_not_move():
    game = playing('a british armor U-12 0707 marks = ["shocked"]', phasing="nato")
    assert refused(game.do, "move", unit="a", to="0708") == "15.31"


def test_15_32_a_unit_can_retreat_into_the_next_blast():
    game = going_off(FOOT, soviet="0706:5kt 0708:5kt").do("die", die=1).do("retreat", route="0708")
    assert game.do("die", die=1).where("foot") == ELIMINATED


def test_15_0_the_owner_picks_the_order_of_his_attacks():
    game = due(FOOT, soviet="0101:5kt 0102:20kt")
    assert "(1) 20kt on 0102, (2) 5kt on 0101" in game.form("plot", order="213").hints[0].text
    game.do("plot", order="213").do("plot")
    assert logged(game, "15.22").startswith("A Soviet 20kt weapon goes off in 0102. A Soviet 5kt")


def test_15_41_at_most_three_at_once_in_any_hexes():
    twice = aimed(at_0101="5kt", at_0102="5kt") | {"weapon/0101/2": "20kt"}
    assert "(2) 20kt on 0101, (3) 5kt on 0102" in logged(plotting().do("plot", picks=twice), "15.0")
    assert "weapon/0102/2" not in [field.name for field in plotting().form("plot", picks=twice).fields]
    with pytest.raises(Impossible):
        plotting().do("plot", picks=aimed(at_0101="5kt", at_0102="5kt", at_0103="5kt", at_0104="5kt"))


def test_15_42_the_stock_counts_what_is_spent_and_what_is_plotted():
    game = correct(due(FOOT, soviet="0101:50kt"), "nuclear/used/soviet/5kt", 4)
    options = game.options("plot", "weapon/0101", hexes="0101")
    assert [option.label for option in options.values()] == ["5kt (1)", "20kt (2)"]
    with pytest.raises(Impossible):
        game.do("plot", picks=aimed(at_0101="5kt", at_0102="5kt"))


def test_15_1_the_soviet_stocks_that_the_text_lacks_are_asked_for_before_any_plot():
    assert asked(plotting(more="")) == {"figure/soviet-20kt", "figure/soviet-50kt"}


@pytest.mark.parametrize("on", [True, False])
def test_15_21_the_largest_weapons_are_an_option(on):
    game = plotting(switches=f"large-weapons = {str(on).lower()}")
    assert ("200kt" in game.options("plot", "weapon/0101", hexes="0101")) == on


@pytest.mark.parametrize(
    ("side", "impact", "case"), [("soviet", "1414", "15.43"), ("nato", "0707", "15.43"), ("nato", "0709", "15.44")]
)
def test_15_45_a_weapon_too_near_a_friend_is_spent_without_going_off(side, impact, case):
    game = going_off(FOOT + FAR_TANK, **{side: f"{impact}:5kt"})
    assert "does not go off" in logged(game, case)
    assert (game.step, game.position.count(f"nuclear/used/{side}/5kt")) == ("mb.movement", 1)


def test_15_44_the_soviets_hit_their_own_units_in_the_outer_ring():
    assert going_off(FAR_TANK, soviet="1412:5kt").position.step.unit == "tank"


def test_18_26_nato_plots_only_once_the_soviets_have_begun():
    game = plotting(scenario=COUNTERATTACK).do("plot", picks=aimed(at_0101="5kt"))
    assert game.step == "mb.movement"
    play_until(game, 8, "nato", "interphase").do("plot")
    assert play_until(game, 9, "nato", "interphase").position.step.sides(game.position) == ("nato", "soviet")
    assert correct(game, "nuclear/begun", "no").position.step.sides(game.position) == ("soviet",)


def outside_sight(match):
    """All that NATO, a spectator or a shared device can get at."""
    position = match.position
    seen = [view(match, "nato"), view(match, ""), view(match, "soviet", shared=True)]
    seen += [past_view(match, revision, reader) for revision in range(match.revision + 1) for reader in ("nato", "")]
    seen += [overlay_form(position, action("overlay", show=[option.value for option in overlays(position)]))]
    seen += [preview(position, "nato", action("correct-ledger", entry=key)) for key in position.rules.ledgers(position)]
    if position.step.kind == PLOT:
        seen.append(preview(position, "nato", action("plot", order="321", picks=aimed(at_0101="20kt"))))
    return seen


def test_15_0_nobody_else_can_tell_a_plot_from_none_until_it_goes_off(tmp_path, home):
    def sights(name, plot):
        (tmp_path / name).mkdir()
        with closing(Match.start_from(tmp_path / name / "game", between_turns(), home, Random(1), True)) as match:
            assert view(match, "soviet").prompt.secret
            match.act("soviet", action("plot", picks=plot))
            assert ("20kt on 0707" in view(match, "soviet").log[-1].text) == bool(plot)
            seen = outside_sight(match)
            match.undo(["soviet"])
            match.redo(["soviet"])
            match.act("nato", action("plot"))
            while match.position.state.turn == 7:
                match.act(match.position.state.phasing, action("end-phase"))
            seen.append(view(match, "soviet", shared=True))
            match.act("soviet", action("plot"))
            seen += [*outside_sight(match), report(match)]
            match.act("nato", action("plot"))
            assert match.must_agree_to_undo() == {"soviet", "nato"}
            return seen, " ".join(line.text for line in view(match, "nato").log)

    (hidden, afterwards), (bluff, _) = sights("plot", aimed(at_0707="20kt")), sights("bluff", {})
    assert hidden == bluff
    assert "20kt weapon goes off in 0707" in afterwards


def test_15_1_a_stock_that_was_mistyped_is_corrected_in_play():
    picks = {"chart": "figures", "figure": "soviet-50kt", "figure/soviet-50kt": "0"}
    assert "50kt" in plotting().options("plot", "weapon/0101", hexes="0101")
    assert "50kt" not in plotting().do("correct-chart", picks=picks).options("plot", "weapon/0101", hexes="0101")

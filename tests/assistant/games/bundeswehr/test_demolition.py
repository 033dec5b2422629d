"""12.2 Bridge Demolition."""

from contextlib import closing
from random import Random

import pytest

from assistant.errors import Impossible
from assistant.match import Match
from assistant.units import EXITED
from tests.assistant.games.bundeswehr.scenes import ASSAULT, FOOT, TANK, correct, playing, staged
from tests.assistant.rules.scenes import logged, moves, resolve
from tests.support.games import action

KEY = "bridge/0708/0709"
DEMOLITION = "bundeswehr.demolition"
RIVER = "0708/0709 0608/0708 0708/0808 0607/0608 0807/0808 0508/0608 0808/0908"
CROSSING = {"river": RIVER, "bridge": "0708/0709", "road": "0706 0707 0708 0709 0710"}
OVER = {"unit": "tank", "to": "0710", "way": "direct"}


def at_the_bridge():
    return playing(TANK, **CROSSING).do("move", **OVER)


def test_12_21_the_move_pauses_for_nato_alone():
    game = at_the_bridge()
    assert (game.where("tank"), game.step, game.side) == ("0708", DEMOLITION, "nato")
    with pytest.raises(Impossible):
        game.do("spare", side="soviet")


@pytest.mark.parametrize("die", [1, 2, 3])
def test_12_23_a_blown_bridge_is_a_river_at_once_and_the_mover_may_think_again(die):
    game = at_the_bridge().do("die", die=die)
    assert (game.where("tank"), game.step, game.side) == ("0708", "mb.move-on", "soviet")
    assert game.options("move", "to")["0709"].label == "6"


@pytest.mark.parametrize(("verb", "die"), [("die", 4), ("die", 6), ("spare", 1)])
def test_12_24_a_bridge_that_holds_or_is_spared_stands_for_good(verb, die):
    game = playing(TANK + "b soviet armor U-12 0705", **CROSSING).do("move", **OVER).do(verb, die=die)
    assert game.where("tank") == "0710"
    assert "to 0710 for 4 MP" in logged(game, "5.0")
    assert game.do("move", unit="b", to="0709").step == "mb.movement"


def test_12_23_no_road_crosses_a_blown_bridge():
    game = correct(playing("a british armor U-12 0708", woods="0709", **CROSSING), KEY, "blown")
    assert moves(game.position, "a")["0709"] == 5


def test_12_2_a_nato_unit_crosses_without_a_pause():
    game = playing(FOOT, phasing="nato", **CROSSING).do("move", unit="foot", to="0710")
    assert (game.where("foot"), game.position.word(KEY)) == ("0710", "")


def test_12_2_each_bridge_of_a_hex_has_its_own_roll():
    game = playing(TANK, river="0707/0708 0707/0807", bridge="0707/0708 0707/0807").do("move", unit="tank", to="0707")
    game.do("die", die=1).do("die", die=6)
    assert {game.position.word(f"bridge/0707/{end}") for end in ("0708", "0807")} == {"blown", "intact"}


def test_12_21_an_advance_reaches_a_bridge():
    game = playing("tank soviet armor 15-3-12 0706\n" + FOOT, phase="combat", river="0707/0708", bridge="0707/0708")
    resolve(game.do("table", table="mobile")).do("advance", to="0707")
    assert game.step == DEMOLITION
    assert game.do("die", die=1).step == "mb.combat"


def test_12_21_a_retreat_pauses_at_a_bridge_and_goes_on_over_the_river():
    units = "tank british armor 4-3-12 0706\nfoot soviet mechanized 1-1-12 0707"
    game = playing(units, phase="combat", phasing="nato", **CROSSING)
    resolve(game.do("table", table="mobile")).do("retreat", route="0709")
    assert (game.where("foot"), game.step) == ("0708", DEMOLITION)
    assert game.do("die", die=1).where("foot") == "0709"


def test_12_21_a_unit_on_its_way_off_the_map_pauses_too():
    game = playing("a soviet armor U-12 0307", river="0107/0207", bridge="0107/0207")
    game.do("exit", unit="a", picks={"from": "0107"}).do("spare")
    assert game.do("exit", picks={"from": "0107"}).where("a") == EXITED


def test_12_2_a_bridge_that_was_never_entered_can_be_named_when_it_is_reached():
    game = playing(TANK, unknown=["bridge"]).do("move", unit="tank", to="0708").do("bridge", ends=["0709", "0708"])
    assert game.do("die", die=2).position.word(KEY) == "blown"


def test_12_2_a_correction_wires_a_bridge_again():
    game = correct(playing(TANK, **CROSSING), KEY, "intact")
    assert not game.position.rules.halts(game.position, game.position.unit("tank"))
    assert correct(game, KEY, "wired").do("move", **OVER).step == DEMOLITION


def test_18_37_five_bridges_are_down_and_no_more_can_be_blown():
    game = playing(TANK, ASSAULT, last="3926", river="0708/0709 1606/1707", bridge="0708/0709 1606/1707")
    assert game.position.board.hexsides("bridge") == [("0708", "0709")]
    assert game.do("move", unit="tank", to="0710").step == "mb.movement"


def test_a_game_can_be_saved_and_undone_in_the_pause(tmp_path, home):
    file = tmp_path / "game"
    with closing(Match.start_from(file, staged(TANK, **CROSSING), home, Random(1), own_map=True)) as match:
        before = match.position.state
        match.act("soviet", action("move", **OVER))
        paused = match.position.state
    with closing(Match.open(file, home)) as match:
        assert match.position.state == paused
        match.act("nato", action("die", die=1))
        match.undo(["soviet"])
        assert ("0708", "0709") not in match.position.board.hexsides("bridge")
        match.undo(["nato"])
        assert match.position.state == paused
        assert ("0708", "0709") in match.position.board.hexsides("bridge")
        match.undo(["soviet"])
        assert match.position.state == before

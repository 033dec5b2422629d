import pytest

from assistant.engine.rules import UNSUPPLIED
from assistant.errors import Illegal
from tests.assistant.rules.objective_moscow.positions import playing, position
from tests.assistant.rules.objective_moscow.supply.boards import COLUMN, PORT, board, line, supplied

AT_HOME = {"country": "west-germany", "phasing": "us"}
THREE = "a american armor 9-11-5 0506\nb american armor 9-11-5 0507\nc american armor 9-11-5 0508"


def cut(game):
    return "".join(unit.id for unit in game.position.state.units.values() if UNSUPPLIED in unit.marks)


def test_a_minor_port_supplies_two_and_the_third_is_told_why_not():
    now = position(THREE, PORT, **AT_HOME)
    assert supplied(now) == "ab"
    assert line(now, "c").text == "reaches the port at 0503, but the 2 places on that road are allotted to others"


def test_a_unit_between_two_ports_makes_way_for_those_with_one():
    units = "a american armor 9-11-5 0605\n" + "\n".join(f"{name} american armor 9-11-5 0405" for name in "bc")
    now = position(units, board('minor-port = ["0505", "0705"]'), **AT_HOME)
    assert (supplied(now), line(now, "a").path) == ("abc", ("0605", "0705"))


@pytest.mark.parametrize(
    ("switches", "wanted"),
    [("", "fha"), ("hqs-draw-on-ports = false", "fhab"), ("airbases-draw-freely = false", "fh")],
)
def test_who_takes_a_place_is_a_ruling(switches, wanted):
    units = """
        f american fighter 0-5-9 0504
        h american corps-hq 1-1-5 0806
        a american armor 9-11-5 0906
        b american armor 9-11-5 0906
    """
    assert supplied(position(units, PORT, head=f"switches = {{ {switches} }}", **AT_HOME)) == wanted


def test_nobody_is_left_out_while_the_road_may_yet_reach_the_edge():
    assert supplied(position(THREE, 'unknown = ["road"]\n' + PORT, **AT_HOME)) == "abc"


def test_the_player_allots_a_port_only_when_it_is_short():
    assert "allot-ports" not in playing(THREE, board('major-port = ["0503"]', road=COLUMN[2:9]), **AT_HOME).verbs
    game = playing(THREE, PORT, **AT_HOME)
    assert game.form("allot-ports", units=["c", "b"]).hints[0].text == "That leaves out 1 US unit in 0506."
    assert (cut(game), cut(game.do("allot-ports", units=["c", "b"]))) == ("c", "a")


def test_a_place_does_not_serve_two_units_in_one_phase():
    game = playing(THREE.replace("0506", '0506 marks = ["moved"]'), PORT, **AT_HOME)
    with pytest.raises(Illegal, match="already been used"):
        game.do("allot-ports", units=["c", "b"])


def test_a_newcomer_does_not_put_out_those_who_draw_on_a_port():
    game = playing(THREE.replace("0506", "1010"), PORT, **AT_HOME)
    game.do("correct-unit", unit="a", where="map", hex="0505")
    assert supplied(game.position) == "bc"

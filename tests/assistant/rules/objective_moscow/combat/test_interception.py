import pytest

from assistant.errors import Illegal
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.combat.scenes import playing

BASES = '[map.hexes]\nmajor-airbase = ["0101", "0909"]\n'
MADE_UP_ROW = '[cells.combat]\n3 = "A1 A1 A1 A1 A1 A1 A1 A1 A1 A1 A1"\n'
RAID = {"b": "bomber 25-5-40", "fb": "fighter-bomber 10-8-20", "f": "fighter 0-8-10"}
INTERCEPTORS = ["i1", "i2", "i3", "i4"]


def raid(raiders=RAID, interceptor="fighter 0-8-15 0909"):
    """The stack and the interceptors of the example in 11.32."""
    units = [f'{name} american {face} 0505 marks = ["in-the-air"]' for name, face in raiders.items()]
    units += ["d soviet armor 4-4-5 0505", *(f"{name} soviet {interceptor}" for name in INTERCEPTORS)]
    homes = "".join(f'"flew-from/{name}" = "0101"\n' for name in raiders)
    return playing("\n".join(units), BASES + MADE_UP_ROW, phase="interception", ledger=homes)


def scrambled():
    return raid().do("keep").do("intercept", aircraft=INTERCEPTORS)


def test_11_32_down_the_stack_or_all_at_once():
    game = scrambled()
    whole = game.form("attack", on="stack").working
    assert (whole.attack, whole.defense, whole.heading) == (32, 21, "1-1")
    for on, by, column in (("f", ["i1"], "1-1"), ("fb", ["i2"], "1-1"), ("b", ["i3", "i4"], "3-1")):
        form = game.form("attack", attackers=by)
        assert (form.fields[1].value, form.working.heading) == ((on,), column)
        game.do("attack", attackers=by).do("die", die=3)
    assert (game.position.state.last_combat.heading, game.verbs) == ("3-1", ["end-phase"])
    assert game.do("end-phase").step == "om.combat"
    assert [game.where(name) for name in ("f", "fb", "b", "i1")] == ["0101", "0505", "0505", "0909"]
    assert "intercepted" in game.position.unit("i1").marks


def test_11_32_the_top_comes_first_and_its_owner_picks_it():
    with pytest.raises(Illegal, match="is on top"):
        scrambled().do("attack", on="b")
    game = raid().do("restack", order="b").do("keep").do("intercept", aircraft=INTERCEPTORS)
    assert game.form("attack").fields[1].value == ("b",)


def test_11_32_an_attack_at_under_1_1_shields_the_rest():
    game = raid(interceptor="fighter 0-7-15 0909").do("keep").do("intercept", aircraft=INTERCEPTORS)
    assert game.do("attack", attackers="i1").do("die", die=3).do("end-phase").step == "om.combat"
    assert game.where("i2") == "0909"


def test_11_52_a_retreat_sends_the_defenders_home():
    game = scrambled().do("attack", on="stack").do("die", die=1)
    assert {game.where(name) for name in RAID} == {"0101"}


def test_11_52_an_exchange_is_in_air_to_air_points():
    game = scrambled().do("attack", on="stack").do("die", die=2)
    assert (game.side, len(game.form("lose").fields[0].value)) == ("soviet", 3)
    with pytest.raises(Illegal, match="16 of the 21"):
        game.do("lose", units=["i1", "i2"])
    game.do("lose", units=INTERCEPTORS[:3])
    assert [game.where(name) for name in ("b", "i1", "i4")] == [ELIMINATED, ELIMINATED, "0909"]


def test_13_21_a_division_in_the_air_has_a_strength_of_1():
    game = raid({"p": "airborne 5-6-2"}).do("intercept", aircraft="i1").do("end-phase")
    assert game.form("attack").working.defense == 1
    assert game.do("attack").do("die", die=1).where("p") == ELIMINATED


@pytest.mark.parametrize(
    "interceptor",
    [
        "fighter 0-8-2 0909",
        "bomber 9-8-15 0909",
        "fighter 0-8-15 0909 supplied = false",
        'fighter 0-8-15 0909 marks = ["intercepted"]',
    ],
)
def test_the_phase_ends_by_itself_if_nobody_can_intercept(interceptor):
    assert raid(interceptor=interceptor).step == "om.combat"

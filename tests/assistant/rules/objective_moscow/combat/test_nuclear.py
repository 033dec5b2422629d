import pytest

from assistant.rules.objective_moscow.combat.nuclear import capability, stockpile
from assistant.units import ELIMINATED
from tests.assistant.rules.objective_moscow.combat.scenes import ROUGH, judged, playing, refused, scene

ON = "[switches]\nnuclear = true\n"
FOE = "d soviet armor 4-4-5 0505\n"
DIVISIONS = "".join(
    f"{name} american armor 9-9-5 {at}\n" for name, at in zip("abce", ["0504", "0506"] * 2, strict=True)
)
GUARDS = 's soviet armor 4-4-5 0505 formation = "I"\nd american armor 9-9-5 0504\n'


def test_12_5_capabilities():
    units = """
        a american bomber 82-2-80 0101
        b american bomber 83-3-23 0101
        c british fighter-bomber 21-3-9 0101
        d british fighter-bomber 20-3-9 0101
        e french corps-hq 1-1-5 0102
        f west-german armor 9-9-5 0102
        g soviet armor U-5 0909 formation = "II-P"
        h polish armor U-5 0909
        i soviet corps-hq 1-1-5 0909
    """
    assert list(map(capability, scene(units).state.units.values())) == [3, 0, 1, 0, 1, 0, 1, 0, 0]


def test_12_12_twelve_points_in_rough_are_ten():
    assert judged(scene(DIVISIONS + FOE, ROUGH + ON), "a b c e", table="nuclear").working.heading == "10"


def test_12_12_an_attack_shifted_off_the_table_does_nothing():
    position = scene("j american bomber 27-1-80 0505\n" + FOE, ROUGH + ON)
    assert judged(position, "j", die=1, table="nuclear").result == "none"


@pytest.mark.parametrize(
    ("staff", "case"),
    [
        ("", "12.11"),
        ("h polish corps-hq 1-1-5 0506", "12.11"),
        ("h soviet army-hq 1-1-5 0506 supplied = false", "12.13"),
    ],
)
def test_12_1_a_soviet_unit_needs_a_supplied_soviet_headquarters(staff, case):
    assert refused(scene(GUARDS + staff, ON, phasing="soviet"), "s", table="nuclear") == {case}


def test_10_12_the_headquarters_may_be_in_the_same_hex():
    position = scene(GUARDS + "h soviet corps-hq 1-1-5 0505", ON, phasing="soviet")
    assert judged(position, "s", table="nuclear").working.heading == "2"


def test_it_is_offered_only_as_an_option_and_never_in_1998():
    assert "nuclear" not in playing(DIVISIONS + FOE).verbs
    assert refused(scene(DIVISIONS + FOE, scenario="1998-campaign"), "a", table="nuclear") == {"12.32"}


def test_12_5_the_stockpile_is_drawn_on_and_limits_an_attack():
    game = playing(DIVISIONS + FOE, ON, ledger='"nuclear-points-spent/us" = 467')
    assert [note.case for note in game.form("nuclear", target="0505", points=6).notes] == ["12.5"]
    game.do("nuclear", target="0505").do("die", die=1).do("die", die=2)
    assert (game.where("d"), stockpile(game.position, "us")) == (ELIMINATED, 0)


def test_12_31_armageddon_loses_the_game_for_the_attacker():
    game = playing(DIVISIONS + FOE, ON, scenario="contemporary-campaign")
    game.do("nuclear", target="0505").do("die", die=1).do("die", die=1)
    assert game.position.step is None
    assert game.position.state.verdict.startswith("The Chinese and Soviet sides share the victory")

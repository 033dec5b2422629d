"""2.31 to 4.1, and the choice of table."""

from random import Random

import pytest

from assistant.engine.transition import perform
from assistant.errors import BadInput, Impossible
from assistant.units import Factors, Strength
from tests.assistant.rules.scenes import FOOT, PAIR, attack, fighting, judge, moving, play_until, refused
from tests.support.games import Playing, action, position

APART = FOOT + "tank soviet armor 5-3-12 0702"
CONTACT = "tank kestrian armor 5-3-12 1405\nfoot marenne infantry 2-3-8 1305"


def ossel_combat(turn, since=None):
    ledger = "" if since is None else f'[ledger]\n"active-since/kestrian" = {since}'
    return position(CONTACT, game="ossel", head=f'turn = {turn}\nphase = "combat"', board=ledger)


def test_2_31_factors_read_as_printed():
    assert Factors.parse("3-2-12") == Factors(12, Strength(attack=3, defense=2))
    assert Factors.parse("1-2-7/2-12") == Factors(12, Strength(attack=1, fpf=2, range=7, defense=2))


def test_4_1_each_player_moves_and_then_fights():
    game = play_until(moving(APART), 3, "soviet", "movement")
    assert [line.text for line in game.lines if line.case == "4.1"] == [
        "Turn 2: Soviet Combat Phase.",
        "Turn 2: NATO/Yugoslav Movement Phase.",
        "Turn 2: NATO/Yugoslav Combat Phase.",
        "Turn 3: Soviet Movement Phase.",
    ]


def test_4_0_the_game_ends_after_the_last_turn():
    game = play_until(moving(APART, turn=16), 17, "soviet", "movement")
    assert game.position.step is None
    assert game.position.state.verdict.startswith("A draw")


def test_4_1_attack_then_defensive_fire_then_the_die():
    game = attack(fighting(PAIR + "gun yugoslav artillery 3-3-7/1-9 0711"))
    assert (game.step, game.side) == ("mb.protective-fire", "nato")
    game.do("fire", guns="gun")
    assert (game.step, game.side) == ("mb.combat-roll", "soviet")


def test_4_1_the_waiting_player_cannot_act():
    with pytest.raises(Impossible):
        perform(moving(APART).position, "nato", action("move", unit="foot", to="0708"), Random(0))


def test_7_62_one_table_serves_the_whole_phase():
    game = Playing(ossel_combat(turn=1)).do("table", table="active")
    assert "table" not in [field.name for field in game.form("attack", on="foot").fields]
    assert attack(game).position.step.attack.table == "active"


@pytest.mark.parametrize(("turn", "table"), [(3, "active"), (4, "active"), (5, "mobile")])
def test_7_64_a_spell_on_the_active_table_runs_unbroken_and_is_then_spent(turn, table):
    start = ossel_combat(turn, since=2)
    game = Playing(start)
    assert (game.step, game.position.word("table")) == ("mb.combat", table)
    assert judge(start, table="").table == table
    assert refused(judge, start, table={"active": "mobile", "mobile": "active"}[table]) == "7.64"


def test_7_64_the_spell_starts_only_when_chosen():
    game = Playing(ossel_combat(turn=2))
    assert game.do("table", table="mobile").position.count("active-since/kestrian") is None
    game = Playing(ossel_combat(turn=2))
    assert game.do("table", table="active").position.count("active-since/kestrian") == 2
    with pytest.raises(BadInput, match="has a choice"):
        judge(ossel_combat(turn=2), table="")


def test_7_62_nobody_picks_a_table_with_no_unit_in_contact():
    start = position(CONTACT.replace("1305", "0905"), game="ossel", head='phase = "combat"', board="")
    assert Playing(start).step == "mb.combat"

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from assistant.engine.transition import opening
from assistant.errors import BadInput, Illegal, Impossible
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.mail.post import apply_letter, check_letter, withdraw_letter
from assistant.mail.replay import position_hash
from assistant.rules.objective_moscow.mail.stocks import die_for
from assistant.seating import awaited
from assistant.units import ELIMINATED
from hexsight.cli import main
from tests.assistant.mail.hosts import Correspondents
from tests.assistant.rules.objective_moscow.positions import position
from tests.support.campaigner import Campaigner, made_up_opening
from tests.support.games import Playing, action

UNITS = """
    a american armor 13-16-5 0504
    b american armor 13-16-5 0804
    c american armor 9-11-5 0202
    d soviet armor 7-9-5 0505
    e soviet armor 7-9-5 0805
    f soviet armor 7-9-5 1212
"""
BY_MAIL = """
[switches]
play-by-mail = true
[ledger]
"supply-declared/soviet" = "in"
"supply-declared/us" = "in"
"""


def start(phase="land-movement", more=""):
    return position(UNITS, more + BY_MAIL, phase=phase, phasing="us")


@pytest.fixture
def post(tmp_path):
    with closing(Correspondents(tmp_path, {"us": start(), "soviet": start()})) as post:
        post["us"].act("us", action("move", unit="c", to="0203"))
        yield post


@pytest.fixture
def combat(tmp_path):
    with closing(Correspondents(tmp_path, {"us": start("combat"), "soviet": start("combat")})) as post:
        post["us"].act("us", action("attack", target="0505", attackers="a"))
        yield post


def test_sales_give_the_dice_of_23_2():
    assert (die_for(112), die_for(120)) == (4, 6)


def test_a_letter_reads_as_words_and_brings_the_other_host_to_the_same_position(post):
    letter = post.send("us").decode()
    assert "# American armor 9-11-5 moves from 0202 to 0203" in letter
    assert post["soviet"].position.state == post["us"].position.state


def test_a_letter_that_a_mail_program_has_handled_is_the_same_letter(post):
    letter = post.write("us")
    handled = b"\xef\xbb\xbf\r\n" + letter.replace(b"\n", b" \r\n")
    assert check_letter(post["soviet"], handled).letter == check_letter(post["soviet"], letter).letter


def test_a_repeated_a_premature_and_ones_own_letter_are_refused(post):
    first = post.write("us")
    post["us"].act("us", action("move", unit="b", to="0803"))
    with pytest.raises(Impossible, match="letter 2, but letter 1 has not been read"):
        check_letter(post["soviet"], post.write("us"))
    apply_letter(post["soviet"], check_letter(post["soviet"], first))
    for reader in ("soviet", "us"):
        with pytest.raises(Impossible, match="Letter 1 is in this game already"):
            check_letter(post[reader], first)


def test_an_illegal_letter_is_refused_with_the_case_and_changes_nothing(post):
    before = post["soviet"].revision
    with pytest.raises(Impossible, match=r"Order 1 of letter 1 \(move\) is illegal: .*\(5\.\d+\)"):
        check_letter(post["soviet"], post.write("us").replace(b'["0203"]', b'["1211"]'))
    with pytest.raises(Impossible, match="do not lead to the position"):
        check_letter(post["soviet"], post.write("us").replace(b'["0203"]', b'["0201"]'))
    assert post["soviet"].revision == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"[end]", b"", "cut short"),
        (b"letter = 1", b"", "not a Hexsight letter"),
        (b'with.to = ["0203"]', b"with.to = 3", "list of words"),
        (b'"terrain/0101" = "clear"', b'"terrain/0101" = "lava"', "lava"),
        (b'"terrain/0101" = "clear"', b'"hexside/road" = 1', "damaged"),
        (b'"terrain/0101" = "clear"', b'"0" = "clear"', "fact '0' has been damaged"),
        (b'"terrain/0101" = "clear"', b'"figure/points" = "2"', "damaged"),
    ],
)
def test_a_damaged_letter_names_the_cause(post, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        check_letter(post["soviet"], post.write("us").replace(old, new))


def test_a_reader_who_has_acted_meanwhile_is_told_to_undo(post):
    post["soviet"].act("soviet", action("correct-unit", unit="f", hex="1211"))
    with pytest.raises(Impossible, match="starts from another position"):
        check_letter(post["soviet"], post.write("us"))
    post["soviet"].undo(["soviet"])
    post.send("us")
    assert post["soviet"].position.unit("c").location == "0203"


def test_a_differing_fact_an_override_and_a_correction_are_shown_to_the_reader(tmp_path):
    starts = {"us": start(), "soviet": start(more='[map.hexes]\nswamp = ["0203"]\n')}
    with closing(Correspondents(tmp_path, starts)) as post:
        with pytest.raises(Illegal) as refusal:
            post["us"].act("us", action("move", unit="c", to="1211"))
        post["us"].act("us", action("move", refusal.value.breaches, unit="c", to="1211"))
        post["us"].act("us", action("correct-score", side="us", amount=5))
        conflict, override, by_hand = check_letter(post["soviet"], post.write("us")).objections
        assert conflict.text == "Conflict. The letter has hex 0203: clear. You have hex 0203: swamp."
        assert override.text.startswith("Order 1 overrides a rule")
        assert by_hand.text.startswith("Order 2 is made by hand: correct score")


def test_what_was_undone_is_left_out_and_no_undo_passes_a_letter(post):
    us = post["us"]
    us.act("us", action("move", unit="b", to="0803"))
    us.undo(["us"])
    assert b"0803" not in post.send("us").partition(b"[facts]")[0]
    assert not us.undoable()
    assert not post["soviet"].undoable()


def test_a_letter_that_is_sent_back_is_withdrawn_mended_and_sent_again(post):
    us = post["us"]
    post.write("us")
    withdraw_letter(us)
    assert not us.redoable()
    us.undo(["us"])
    us.act("us", action("move", unit="c", to="0201"))
    assert b"letter = 1" in post.send("us")
    assert post["soviet"].position.unit("c").location == "0201"
    with pytest.raises(BadInput, match="not one of yours"):
        withdraw_letter(post["soviet"])


def test_orders_for_the_other_side_are_not_sent(post):
    post["us"].act("soviet", action("correct-score", side="us", amount=5))
    with pytest.raises(BadInput, match="both sides have acted"):
        post.write("us")


def test_listed_attacks_are_resolved_by_the_reader_with_their_standing_answers(combat):
    us, soviet = combat["us"], combat["soviet"]
    us.act("us", action("standing", advancing="a", ways="0506"))
    with pytest.raises(Illegal):
        us.act("us", action("attack", target="0805", attackers="a"))
    us.act("us", action("attack", target="0805", attackers="b"))
    us.act("us", action("day", day="3 April"))
    assert awaited(us.position) == ["soviet"]
    combat.send("us")
    soviet.act("soviet", action("sales", sales="121, 127"))  # two ones, and D1 at 1-1
    assert [soviet.position.unit(name).location for name in "ad"] == ["0505", "0506"]
    assert awaited(soviet.position) == ["soviet"]  # no way was given for the second, so its owner picks (23.12)
    soviet.act("soviet", action("retreat", units="e", route="0806"))
    assert soviet.position.unit("b").location == "0804"
    assert soviet.position.state.phase != "combat"
    combat.send("soviet")
    assert position_hash(us.position.state) == position_hash(soviet.position.state)
    assert us.rolled.newest.number == 2


def test_a_figure_that_is_not_of_three_digits_is_refused(combat):
    combat["us"].act("us", action("day", day="3 April"))
    with pytest.raises(Impossible, match="three digits"):
        combat["us"].act("soviet", action("sales", sales="112 45"))


def test_the_command_starts_the_readers_game_with_the_senders_options(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HEXSIGHT_HOME", str(tmp_path))
    game, scenario = find_scenario("objective-moscow/korea-minigame")
    starts = dict.fromkeys(("north-korean", "south-korean"), opening(Copy(game, scenario, tmp_path).setting()))
    with closing(Correspondents(tmp_path, starts, own_map=False)) as post:
        post["north-korean"].act("north-korean", action("options", picks={"play-by-mail": "on"}))
        while post["north-korean"].position.step.kind == "questions":
            post["north-korean"].act("north-korean", action("skip"))
        post["south-korean"].act("south-korean", action("options"))
    north, south, letter = (str(tmp_path / name) for name in ("north-korean", "south-korean", "1.txt"))
    assert main(["letter", "write", north, letter]) == main(["letter", "read", south, letter]) == 0
    assert "Letter 1 is applied." in capsys.readouterr().out
    assert main(["letter", "read", south, letter]) == 3


@pytest.mark.slow
def test_korea_is_played_to_the_end_between_two_hosts(tmp_path):
    """Only the North has entered the map, so the South's host has it from the letters."""
    north = made_up_opening("korea-minigame", on=["play-by-mail"])
    south = made_up_opening("korea-minigame", on=["play-by-mail"], blank=True)
    player, side, letters = Campaigner(Random(0)), "north-korean", 0
    with closing(Correspondents(tmp_path, {"north-korean": north, "south-korean": south})) as post:
        while post[side].position.step:
            if side in awaited(post[side].position):
                player.play(post[side].position, post[side].act, side)
            else:
                post.send(side)
                side, letters = post.other(side), letters + 1
        post.send(side)
        ends = [replace(host.position.state, last_combat=None) for host in post.hosts.values()]
    assert ends[0] == ends[1]
    assert ends[0].turn == 10
    assert ends[0].verdict
    assert letters > 20
    assert any(unit.location == ELIMINATED for unit in ends[0].units.values())


def test_a_road_that_the_readers_finished_map_lacks_is_a_conflict(tmp_path):
    starts = {"us": start(more='[map.routes]\nroad = [["0202", "0203"]]\n'), "soviet": start()}
    with closing(Correspondents(tmp_path, starts)) as post:
        post["us"].act("us", action("move", unit="b", to="0803"))
        (conflict,) = check_letter(post["soviet"], post.write("us")).objections
    assert conflict.text.endswith("0203: yes. You have road between 0202 and 0203: no.")


def test_an_exchange_in_the_air_takes_as_many_of_the_listed_losses_as_it_needs():
    units = 'b american bomber 25-12-40 0505 marks = ["in-the-air"]\nd soviet armor 4-4-5 0505\n'
    units += "".join(f"{name} soviet fighter 0-8-15 0909\n" for name in "xyz")
    game = Playing(position(units, f'[map.hexes]\nmajor-airbase = ["0909"]\n{BY_MAIL}', "interception", "us"))
    game.do("intercept", aircraft=list("xyz")).do("attack").do("standing", losses=list("zyx")).do("day", day="3 April")
    game.do("sales", sales="122")  # a two, and Ex at 2-1
    assert [game.where(name) for name in "xyz"] == ["0909", ELIMINATED, ELIMINATED]

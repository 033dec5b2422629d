import shutil
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from assistant.errors import BadInput, Illegal, Impossible
from assistant.facts import OWNER, Fact
from assistant.files.catalog import find_game
from assistant.history import past_view
from assistant.match import Match
from assistant.views import view
from tests.support.games import action, position

UNITS = """
    a soviet armor 4-2-12 0504
    b soviet armor 4-2-12 1001
    c soviet armor 4-2-12 1005
    d yugoslav infantry 1-2-8 0505
"""
BOTH = ("soviet", "nato")


@pytest.fixture
def match(tmp_path, home):
    """On the owner's map, of which nothing is known yet."""
    with closing(Match.start_from(tmp_path / "game", position(UNITS, board=""), home, Random(1))) as started:
        yield started


def attack(match):
    match.act("soviet", action("end-phase"))
    match.act("soviet", action("die", die=1))
    match.act("soviet", action("attack", on="d", by="a", table="mobile"))


def answer(match):
    match.act("nato", action("answer", picks={"terrain/0505": "woods", "hexside/river/0504/0505": "no"}))


def test_undo_goes_back_one_action_at_a_time_and_stays_on_the_record(match, home):
    states = [match.position.state]
    for unit, to in (("b", "1002"), ("c", "1006")):
        match.act("soviet", action("move", unit=unit, to=to))
        states.append(match.position.state)
    for state in states[-2::-1]:
        match.undo(["soviet"])
        assert match.position.state == state
    with pytest.raises(Impossible, match="nothing to undo"):
        match.undo(BOTH)
    with closing(Match.open(match.journal.file, home)) as reopened:
        assert reopened.position.state == states[0]
        assert [line.undone for line in view(reopened, "").log] == [True, True, False, False]


def test_an_undone_override_is_named_by_what_was_done(match):
    far = action("move", unit="b", to="0112")
    with pytest.raises(Illegal) as refusal:
        match.act("soviet", far)
    match.act("soviet", replace(far, overrides=refusal.value.breaches))
    match.undo(["soviet"])
    assert "moves from 1001 to 0112" in view(match, "soviet").log[-1].text


def test_another_seats_action_is_undone_only_with_its_tap(match):
    match.act("soviet", action("move", unit="b", to="1002"))
    match.undo(["nato"])
    assert match.position.unit("b").location == "1002"
    assert [form.verb for form in view(match, "soviet").notices[0].forms] == ["agree-undo", "refuse-undo"]
    match.undo(["soviet"])
    assert match.position.unit("b").location == "1001"
    assert not view(match, "soviet").notices


def test_a_roll_is_undone_only_by_both_and_stays_visible(match):
    match.act("soviet", action("end-phase"))
    match.act("soviet", action("die", die=2))
    match.undo(["soviet"])
    assert match.position.step.kind == "mb.combat"
    match.undo(["nato"])
    assert match.position.step.kind == "yugoslavia.air-roll"
    assert [(line.die, line.undone) for line in view(match, "nato").log if line.die] == [(2, True)]


def test_answers_survive_undo_and_serve_the_next_game(match, tmp_path, home):
    attack(match)
    answer(match)
    match.undo(BOTH)
    assert match.position.step.kind == "mb.combat"
    match.act("soviet", action("attack", on="d", by="a", table="mobile"))
    assert match.position.step.kind == "mb.combat-roll"
    game = find_game("yugoslavia")
    with closing(Match.start(tmp_path / "next", game, game.scenarios[0], home)) as later:
        assert later.position.board.terrain("0505") == "woods"


def test_a_saved_game_carries_its_facts_to_a_machine_without_the_copy(match, tmp_path):
    attack(match)
    answer(match)
    with closing(Match.open(match.journal.file, tmp_path / "elsewhere")) as moved:
        assert moved.position.board.terrain("0505") == "woods"


def test_an_edit_of_the_copy_applies_from_then_on(match):
    attack(match)
    answer(match)
    match.copy.file.write_text(match.copy.file.read_text().replace("woods", "grove"))
    match.act("soviet", action("die", die=1))
    assert match.position.state.last_combat.heading == "+1"


def test_a_corrected_cell_applies_from_then_on_and_never_to_a_past_combat(match, home):
    attack(match)
    answer(match)
    match.act("soviet", action("die", die=1))
    fought_at, before = match.revision, past_view(match, match.revision, "")
    cell = f"table/mobile/1/{before.working.heading}"
    match.copy.learn({cell: Fact("De", OWNER)})
    match.follow_copy()
    assert before.working.result.startswith("D1")
    with closing(Match.open(match.journal.file, home)) as reopened:
        for game in (match, reopened):
            then = past_view(game, fought_at, "")
            assert (then.working, then.log, then.counters) == (before.working, before.log, before.counters)
    match.undo(BOTH)
    match.act("soviet", action("die", die=1))
    assert match.position.state.last_combat.result.startswith("De")
    assert past_view(match, fought_at, "").working == before.working


@pytest.mark.parametrize("is_open", [True, False])
def test_a_fact_taken_out_of_the_copy_leaves_the_game_and_what_shipped_returns(match, home, is_open):
    match.copy.learn({"table/mobile/6/+12": Fact("De", OWNER)})
    attack(match)
    answer(match)
    match.copy.file.unlink()
    with closing(match if is_open else Match.open(match.journal.file, home)) as game:
        game.act("soviet", action("die", die=1))
        assert [need.fact for need in game.position.step.needs][:1] == ["terrain/0505"]
    with closing(Match.open(match.journal.file, home)) as later:
        assert (later.position.board.terrain("0505"), later.position.known.value("table/mobile/6/+12")) == (None, "D1")
        answer(later)
        assert later.position.state.last_combat.die == 1


def test_a_game_keeps_its_facts_when_the_whole_copy_is_lost(match):
    attack(match)
    answer(match)
    shutil.rmtree(match.copy.folder)
    match.act("soviet", action("die", die=1))
    assert match.position.board.terrain("0505") == "woods"


def test_a_fact_learned_on_another_machine_is_not_taken_for_a_deleted_one(match, tmp_path, home):
    attack(match)
    answer(match)
    with closing(Match.open(match.journal.file, tmp_path / "elsewhere")) as away:
        away.act("soviet", action("correct-terrain", hexes="0101", terrain="rough"))
    with closing(Match.open(match.journal.file, home)) as back:
        assert [back.position.board.terrain(label) for label in ("0101", "0505")] == ["rough", "woods"]


def test_a_game_on_a_positions_own_map_leaves_the_copy_alone(tmp_path, home):
    with closing(Match.start_from(tmp_path / "own", position(UNITS), home, own_map=True)) as own:
        own.act("soviet", action("correct-terrain", hexes="0101", terrain="rough"))
        assert own.position.board.terrain("0101") == "rough"
        assert not own.copy.file.exists()


def test_a_stale_action_stands_while_its_step_is_open(match):
    match.act("soviet", action("move", unit="b", to="1002"))
    assert match.attempt("soviet", action("move", unit="c", to="1006"), seen=0).position.unit("c").location == "1006"
    match.act("soviet", action("end-phase"))
    with pytest.raises(Impossible, match="moved on"):
        match.attempt("soviet", action("roll"), seen=1)


def test_a_second_writer_is_refused_and_loses_nothing(match, home):
    with closing(Match.open(match.journal.file, home)) as second:
        match.act("soviet", action("move", unit="b", to="1002"))
        with pytest.raises(BadInput, match="another host"):
            second.act("soviet", action("move", unit="c", to="1006"))
        assert second.position.unit("c").location == "1005"


def test_a_waiting_seat_and_a_spectator_get_no_forms(match):
    assert view(match, "soviet").prompt.forms
    assert view(match, "nato").prompt.forms == ()
    assert view(match, "nato").prompt.text == "Waiting for Soviet."
    assert view(match, "").tools == ()


def test_no_untried_strength_exists_before_it_is_turned_over(tmp_path, home):
    game = find_game("ossel")
    with closing(Match.start(tmp_path / "ossel", game, game.scenarios[0], home)) as fresh:
        assert all(unit.is_untried or unit.is_gun for unit in fresh.position.state.units.values())
        assert all("-u-" in face or "artillery" in face for face in view(fresh, "kestrian").faces)

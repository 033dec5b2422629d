import sqlite3
from contextlib import closing

import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_game
from assistant.match import Match
from tests.support.games import action


@pytest.fixture
def saved(tmp_path, home):
    game = find_game("ossel")
    with closing(Match.start(tmp_path / "game.hexsight", game, game.scenarios[0], home)) as match:
        match.act("kestrian", action("ready"))
        match.act("kestrian", action("move", unit="u8", to="1203"))
    return tmp_path / "game.hexsight"


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


DAMAGE = {
    "the file is empty": lambda file: file.write_bytes(b""),
    "not a saved game, or a damaged one": lambda file: file.write_bytes(b"turn = 3\n" * 100),
    "damaged": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "not a Hexsight saved game": lambda file: run_sql(file, "PRAGMA application_id = 7"),
    "newer Hexsight": lambda file: run_sql(file, "PRAGMA user_version = 99"),
    "a kind of step from a newer Hexsight": lambda file: run_sql(
        file, """UPDATE entries SET patch = '{"steps": [{"kind": "parley"}]}' WHERE revision = 2"""
    ),
    "a damaged one": lambda file: run_sql(file, "UPDATE snapshots SET state = '[1'"),
    "a game of chess, whose folder is gone": lambda file: run_sql(
        file, "UPDATE about SET value = 'chess' WHERE key = 'game'"
    ),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_file_that_cannot_be_opened_is_named_and_left_as_it_is(saved, home, cause):
    DAMAGE[cause](saved)
    before = saved.read_bytes()
    with pytest.raises(BadInput, match=rf"game\.hexsight: .*{cause}"):
        Match.open(saved, home)
    assert saved.read_bytes() == before


def test_opening_runs_no_rule_and_writes_nothing(saved, home, monkeypatch):
    from assistant.engine.state import STEP_KINDS

    for step in STEP_KINDS.values():
        monkeypatch.setattr(step, "run", lambda *_: pytest.fail("a rule ran"))
    before = saved.read_bytes()
    with closing(Match.open(saved, home)) as match:
        assert match.position.unit("u8").location == "1203"
        assert saved.read_bytes() == before
        match.undo(["kestrian"])
        assert match.position.unit("u8").location == "1304"


def test_an_action_that_cannot_be_saved_does_not_happen(saved, home):
    with closing(Match.open(saved, home)) as match:
        run_sql(saved, "ALTER TABLE facts RENAME TO hidden")
        with pytest.raises(BadInput, match="could not be saved"):
            match.act("kestrian", action("end-phase"))
        assert match.position.state.phase == "movement"
        run_sql(saved, "ALTER TABLE hidden RENAME TO facts")
        match.act("kestrian", action("end-phase"))
        assert match.journal.state() == match.position.state

"""Damage anywhere in a saved game leads to a true earlier position or to a refusal, never to a wrong one."""

import re
from contextlib import closing
from random import Random

import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.match import Match
from tests.assistant.files.test_journal import run_sql
from tests.support.random_player import RandomPlayer

PAGE = 4096
ACTIONS = 40


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The file's bytes, and the state after each action."""
    folder, random = tmp_path_factory.mktemp("whole"), Random(0)
    with closing(Match.start(folder / "game", *find_scenario("ossel"), folder, random)) as match:
        match.journal.hurry()
        while match.revision < ACTIONS:
            RandomPlayer(random).play(match.position, match.act)
        states = [state for _, _, state in match.journal.history()]
    return (folder / "game").read_bytes(), states


def last_whole_action(file, states):
    """Of the file if it opens, or of the one that its refusal names."""
    before = file.read_bytes()
    try:
        match = Match.open(file, file.parent)
    except BadInput as error:
        assert file.read_bytes() == before
        if not (named := re.search(r"Open (\S+), which has the game up to action (\d+)", str(error))):
            return None
        match = Match.open(file.with_name(named[1]), file.parent)
        assert match.revision == int(named[2])
    with closing(match):
        assert match.position.state == states[match.revision]
        return match.revision


def test_a_file_that_is_cut_short_keeps_more_the_longer_it_is(whole, home):
    content, states = whole
    kept = []
    for size in range(PAGE + 100, len(content), len(content) // 9):
        (file := home / f"{size}.hexsight").write_bytes(content[:size])
        kept.append(last_whole_action(file, states) or 0)
    assert kept == sorted(kept)
    assert kept[-1] > ACTIONS / 2


@pytest.mark.slow
def test_any_one_page_may_be_lost(whole, home):
    content, states = whole
    kept = []
    for start in range(0, len(content), PAGE):
        (file := home / f"{start}.hexsight").write_bytes(content[:start] + bytes(PAGE) + content[start + PAGE :])
        kept.append(last_whole_action(file, states))
    assert kept.count(None) < len(kept) / 3


@pytest.mark.parametrize(
    ("damage", "last"),
    [
        ("UPDATE snapshots SET state = x'00'", ACTIONS),
        (f"UPDATE entries SET inverse = '[' WHERE revision = {ACTIONS}", ACTIONS),
        (f"UPDATE entries SET patch = substr(patch, 1, length(patch) - 1) WHERE revision = {ACTIONS}", ACTIONS - 1),
        ("UPDATE entries SET entry = '{' WHERE revision = 30", 29),
        ("DELETE FROM entries WHERE revision = 20", 19),
    ],
)
def test_only_damage_to_an_action_loses_any(whole, home, damage, last):
    (file := home / "game.hexsight").write_bytes(whole[0])
    run_sql(file, damage)
    assert last_whole_action(file, whole[1]) == last
    assert len(list(home.glob("*.hexsight"))) == 2


def test_a_recovered_game_that_has_been_played_on_is_not_written_again(whole, home):
    (file := home / "game.hexsight").write_bytes(whole[0][:-PAGE])
    last_whole_action(file, whole[1])
    (recovered,) = home.glob("game-recovered-*")
    with closing(Match.open(recovered, home)) as match:
        RandomPlayer(Random(0)).play(match.position, match.act)
    before = recovered.read_bytes()
    with pytest.raises(BadInput, match=recovered.name):
        Match.open(file, home)
    assert recovered.read_bytes() == before

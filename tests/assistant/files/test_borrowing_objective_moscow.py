"""A player's own folder on the rules of Objective Moscow."""

import pytest

from assistant.files.checking import check

LIKE = 'like = "objective-moscow"'
FORCE = '[[forces]]\nid = "more"\nname = "more"\nnation = "american"\nunits = [{ type = "armor", factors = "4-5-5" }]\n'


def mistakes(tmp_path, scenario, basis=LIKE):
    (tmp_path / "mine/scenarios").mkdir(parents=True)
    (tmp_path / "mine/game.toml").write_text(f'title = "Mine"\n{basis}\n', encoding="utf-8")
    (tmp_path / "mine/scenarios/own.toml").write_text(f'like = "korea-minigame"\n{scenario}', encoding="utf-8")
    return [str(finding) for finding in check(tmp_path / "mine")]


def test_a_scenario_of_ones_own_passes(tmp_path):
    more = 'turns = [2, 4]\nzone = { text = "in a port", region = "friendly port not-japan" }'
    assert mistakes(tmp_path, FORCE + more) == []


def test_the_bare_system_says_what_to_write_instead(tmp_path):
    (mistake,) = mistakes(tmp_path, "", 'system = "objective_moscow"')
    assert f"write {LIKE} instead" in mistake


@pytest.mark.parametrize(
    ("scenario", "cause"),
    [
        (FORCE + 'zone = { text = "there", region = "south-corea" }', "Did you mean south-korea?"),
        (FORCE + 'box = "atlantis"', "unknown box 'atlantis'"),
        (FORCE + "turns = [2, 11]", "expected 1 to 10"),
        (FORCE + "each = 2", "it goes with turns"),
        ('include = ["own"]', "cannot include itself"),
        ('include = ["china-front"]', "has a force with the id north-korean"),
    ],
)
def test_a_mistake_is_named(tmp_path, scenario, cause):
    assert any(cause in mistake for mistake in mistakes(tmp_path, scenario))

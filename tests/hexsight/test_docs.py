import re
import shlex
from pathlib import Path

import pytest

from assistant.engine.rules import rules_for
from assistant.files.catalog import find_game, game_ids
from hexsight.cli import main

CHECKOUT = Path(__file__).parents[2]


def test_the_example_position_gives_the_answer_shown(tmp_path, monkeypatch, capsys):
    page = (CHECKOUT / "docs" / "positions.md").read_text(encoding="utf-8")
    (position,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    ((command, answer),) = re.findall(r"```console\n\$ hexsight (.*?)\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("position.toml").write_text(position, encoding="utf-8")
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == answer


def test_every_link_between_pages_leads_somewhere():
    pages = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]
    links = [page.parent / link for page in pages for link in re.findall(r"\]\(([\w./-]+)", page.read_text("utf-8"))]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("game", [*map(find_game, game_ids())], ids=game_ids())
def test_a_games_page_or_its_systems_lists_every_switch_in_its_own_words(game):
    names = (game.system_folder.name.replace("_", "-"), game.id)
    page = "".join((CHECKOUT / "docs" / f"{name}.md").read_text(encoding="utf-8") for name in names)
    switches = {switch for each in game.scenarios for switch in rules_for(game, each).switches}
    rows = {switch.id: f"| {switch.case} | {switch.on} | {switch.off} |" for switch in switches}
    assert [name for name, row in rows.items() if f"`{name}`" not in page or row not in page] == []

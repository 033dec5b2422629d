import re
import shlex
from pathlib import Path

import pytest

from assistant.engine.rules import rules_for
from assistant.files.catalog import find_game, game_ids
from hexsight.cli import COMMANDS, main

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]


def test_the_example_position_gives_the_answer_shown(tmp_path, monkeypatch, capsys):
    page = (CHECKOUT / "docs" / "positions.md").read_text(encoding="utf-8")
    (position,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    ((command, answer),) = re.findall(r"```console\n\$ hexsight (.*?)\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("position.toml").write_text(position, encoding="utf-8")
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out == answer


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_to_a_file_and_a_heading():
    links = [
        (page.parent / name if name else page, anchor)
        for page in PAGES
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    ]
    assert any(anchor for _, anchor in links)
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file.name, anchor) for file, anchor in links if anchor and anchor not in anchors(file)] == []


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"play"}))  # that one is `hexsight` alone
def test_each_flag_is_on_a_page_that_names_its_command(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = set(re.findall(r"^  (--[a-z-]+)", capsys.readouterr().out, re.MULTILINE))
    texts = [page.read_text("utf-8") for page in PAGES]
    manual = "".join(text for text in texts if f"hexsight {command}" in text)
    assert manual
    assert flags - {"--json", *re.findall(r"--[a-z-]+", manual)} == set()


@pytest.mark.parametrize("game", [*map(find_game, game_ids())], ids=game_ids())
def test_a_games_page_or_its_systems_lists_every_switch_in_its_own_words(game):
    names = (game.system_folder.name.replace("_", "-"), game.id)
    page = "".join((CHECKOUT / "docs" / f"{name}.md").read_text(encoding="utf-8") for name in names)
    switches = {switch for each in game.scenarios for switch in rules_for(game, each).switches}
    rows = {switch.id: f"| {switch.case} | {switch.on} | {switch.off} |" for switch in switches}
    assert [name for name, row in rows.items() if f"`{name}`" not in page or row not in page] == []

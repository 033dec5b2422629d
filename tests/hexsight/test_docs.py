import re
import shlex
from pathlib import Path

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

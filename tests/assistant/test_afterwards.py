"""Stepping through a game, and its report."""

from html.parser import HTMLParser
from random import Random

import pytest

from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy
from assistant.history import past_view
from assistant.match import Match
from assistant.quick import quick_opening
from assistant.report import report
from assistant.views import view
from tests.support.games import action
from tests.support.hosts import hexsight
from tests.support.random_player import RandomPlayer

NOTE = '<script>alert("x")</script> & [b]'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, name, attributes):
        self.tags.append((name, dict(attributes)))

    def handle_data(self, text):
        self.text += text

    def all(self, name):
        return [attributes for found, attributes in self.tags if found == name]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two turns at random, with the spectator's view after each action."""
    folder, random = tmp_path_factory.mktemp("played"), Random(3)
    match = Match.start(folder / "a&b.hexsight", *find_scenario("ossel"), folder, random)
    views = [view(match, "")]
    while match.position.state.turn < 3:
        RandomPlayer(random).play(match.position, match.act)
        views.append(view(match, ""))
    match.act("marenne", action("correct-score", picks={"side": "marenne"}, amount=2, note=NOTE))
    yield match, views
    match.close()


def test_each_past_step_looks_as_it_did_then(played):
    match, views = played
    for then in views[::3]:
        again = past_view(match, then.revision, "")
        assert (again.counters, again.log, again.score, again.prompt) == (
            then.counters,
            then.log,
            then.score,
            then.prompt,
        )
    with pytest.raises(BadInput, match="steps 0 to"):
        past_view(match, match.revision + 1, "")


def test_the_report_has_a_map_for_each_turn_every_combat_the_dice_and_the_score(played):
    match, views = played
    page = Page(report(match))
    maps = [svg["aria-label"] for svg in page.all("svg") if svg.get("class") == "map"]
    assert maps == [f"The map at the end of {name}" for name in ("set-up", "turn 1", "turn 2", "turn 3")]
    combats = sum(
        line.case == "7.65" and " against " in line.text
        for entry, _, _ in match.journal.history()
        for line in entry.lines
    )
    assert combats == len(page.all("summary")) - len(maps) > 3
    assert sum(int(meter["value"]) for meter in page.all("meter")) == views[-1].dice.newest.number
    assert view(match, "").score.verdict in page.text


def test_the_report_keeps_players_text_as_text_and_refers_to_nothing_outside(played):
    page = Page(report(played[0]))
    assert NOTE in page.text
    assert not page.all("script")
    assert all(
        value.startswith("#")
        for _, attributes in page.tags
        for key, value in attributes.items()
        if key in ("href", "src")
    )


def test_quick_combat_reports_alike_combats_and_leaves_out_an_undone_one(tmp_path):
    match = Match.start_from(
        tmp_path / "quick", quick_opening(Copy(*find_scenario("dmz"), tmp_path).setting()), tmp_path
    )
    for _ in range(3):
        match.act("north", action("combat", attack=6, defense=2, die=2))
    match.undo(["north", "south"])
    page = Page(report(match))
    match.close()
    assert (page.text.count("6 against 2"), len(page.all("del")), page.all("svg")) == (5, 2, [])  # 2 rows, 3 lines


def test_the_command_writes_it_and_never_overwrites(played, tmp_path):
    words = "report", played[0].journal.file, "--out", tmp_path / "report.html"
    assert hexsight(*words, home=tmp_path).returncode == 0
    assert (tmp_path / "report.html").read_text("utf-8") == report(played[0])
    assert "file exists" in hexsight(*words, home=tmp_path).stderr

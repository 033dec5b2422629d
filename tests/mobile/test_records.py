"""What the tabs and sheets that keep the record work out for themselves."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from mobile.drafts import Draft
from mobile.history import History
from mobile.panels.cases import cited, nearest
from mobile.panels.records import Series, series
from mobile.panels.set_up import PAGE, pages
from protocol.prompts import Field, Form, Prompt
from protocol.views import Counter, Rulebook, Score, SideScore, TurnRecord, View, Wording

BLANK = View(0, "Game", "board", Prompt("Move"))


def test_cases_come_from_a_lines_own_and_from_its_brackets():
    assert cited("7.11, 7.12", "It has 1.5 MP left (5.13; 7.11), on 4-2-12 (turn 3).") == ("7.11", "7.12", "5.13")
    assert cited("Chart") == ()


@pytest.mark.parametrize(("case", "worded"), [("7.42", "7.42"), ("7.75", "7.7"), ("7.13", "7.0"), ("17.1", "")])
def test_a_case_with_no_wording_falls_back_to_the_one_above_it(case, worded):
    assert nearest(Rulebook(dict.fromkeys(("7.0", "7.42", "7.7"), Wording("Combat", "Words."))), case) == worded


def test_the_chart_leaves_out_a_figure_that_is_not_known():
    score = Score((SideScore("a", "A", 5), SideScore("b", "B", 2)), history=((1, (0, None)), (2, (5, 2))))
    assert series(score) == (Series("A", ((1, 0), (2, 5))), Series("B", ((2, 2),)))


def test_the_set_up_list_has_every_counter_once_and_keeps_a_stack_on_one_page():
    counters = {f"u{n}": Counter(f"Unit {n}", "a", "face", f"{1000 - n // 3:04}") for n in range(3 * PAGE + 3)}
    counters |= {f"dead{n}": Counter("Tank", "a", "face", box="Eliminated") for n in range(2)}
    first, second, boxes = pages(replace(BLANK, counters=counters))
    assert (first.title, len(first.lines)) == ("Hexes 0980–0999", 3 * PAGE)
    stack = [(line.counter.name, line.level) for line in second.lines]
    assert stack == [("Unit 2", "on top"), ("Unit 1", "1 down"), ("Unit 0", "at the bottom")]
    assert [(line.counter.box, line.place) for line in boxes.lines] == [("Eliminated", "×2")]


def test_a_keypad_adds_up_takes_back_and_stays_in_range():
    draft = Draft(Form("sum", "Sum", (Field("a", "number", "A", least=0, most=12),)))
    added = draft.adding("a", 7).adding("", 5)
    assert added.picks == {"a": ("12",)}
    assert added.adding("a", 1) is None
    assert added.adding("a", None).picks == {"a": ("7",)}
    assert added.adding("a", None).adding("a", None).adding("a", None).picks == {"a": ()}


def test_history_goes_from_the_start_of_one_turn_to_the_next():
    turns = [0, 0, 1, 1, 1, 3, 3, 4, 4]

    async def past(_, revision):
        return replace(BLANK, revision=revision, record=TurnRecord(turns[revision]))

    async def walk():
        history = History(SimpleNamespace(view=replace(BLANK, revision=8), host=SimpleNamespace(past=past), game_id=""))
        stops = []
        for move in [history.previous_turn] * 5 + [history.next_turn] * 5:
            await move()
            stops.append(history.revision)
        return stops

    assert asyncio.run(walk()) == [7, 5, 2, 0, 0, 2, 5, 7, 8, 8]

"""A chart's cursor and keys, and runs of touches that outpace the host."""

import asyncio
from dataclasses import replace

from mobile.cells import Cursor
from mobile.panels.chart import type_in_chart
from mobile.player import Player
from protocol.messages import Reply
from protocol.prompts import Cell, Chart, Field, Form, Option, Prompt
from protocol.views import View


def chart_of(texts):
    """`b` is a place that holds no fact."""
    cells = [Cell("", "–") if name == "b" else Cell(name, texts.get(name, "")) for name in "abcdef"]
    return Chart(("1", "2", "3"), ("x", "y"), (tuple(cells[:3]), tuple(cells[3:])))


class Sheet:
    """A host whose first entry brings another form on offer."""

    online = True

    def __init__(self, **texts):
        self.texts = texts
        self.view = self._view()
        self.player = Player(self, lambda: None)

    def _view(self, *others):
        keys = tuple(Option(text) for text in ("1", "10", "Ae"))
        form = Form("cell", "Fill in", (Field("cell", "chart", "", keys, chart=chart_of(self.texts)),), ready=False)
        return View(1, "Copy", "", Prompt("Chart", forms=(form, *others)))

    async def preview(self, action):
        form = self.view.prompt.forms[0]
        return Reply("id", replace(form, fields=(replace(form.fields[0], value=action.picks["cell"]),), ready=True))

    async def act(self, action):
        self.texts.update([action.picks["cell"]])
        self.view = self._view(Form("confirm", "Confirm"))
        self.player.view_changed()
        return Reply("id")

    def after(self, keys):
        async def typing():
            running = asyncio.create_task(self.player.run())
            for key in keys.split():
                type_in_chart(self.player, key)
            await self.player.settled()
            running.cancel()

        asyncio.run(typing())
        return self.texts


def test_the_cursor_goes_on_from_the_tapped_cell_and_round_to_the_top():
    chart = chart_of({"e": "1", "f": "1"})
    assert Cursor().cell(chart).id == "a"
    assert Cursor("e", held=True).cell(chart).id == "e"
    assert Cursor("e").cell(chart).id == "a"
    assert Cursor().stepped(chart, 1, 0) == Cursor("c", held=True)


def test_keys_that_are_typed_ahead_of_the_host_each_fill_the_next_gap():
    assert Sheet(c="9").after("1 0 1 enter a e") == {"a": "10", "c": "9", "d": "1", "e": "Ae"}


def test_a_key_too_many_overwrites_nothing():
    full = dict.fromkeys("acde", "1")
    assert Sheet(**full).after("a e 1 0") == full | {"f": "Ae"}

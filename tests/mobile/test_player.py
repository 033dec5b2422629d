"""When forms are previewed, sent and dropped, against a host of a few lines whose timing the test controls."""

import asyncio
from dataclasses import replace

import pytest

from mobile.drafts import Spot
from mobile.player import Player
from protocol.messages import Reply
from protocol.prompts import Action, Field, Form, Note, Option, Prompt
from protocol.views import View

TOO_FAR = Note("5.1", "It is too far.")
A, B, NEAR, FAR = Spot("0101", ("a",)), Spot("0202", ("b",)), Spot("0102"), Spot("0909")


def move_form(picks):
    unit = tuple(pick for pick in picks.get("unit", ()) if pick in ("a", "b"))
    fields = [Field("unit", "units", "Unit", (Option("a"), Option("b")), unit, open=True)]
    if unit:
        fields.append(Field("to", "hexes", "To", (Option(NEAR.hex),), picks.get("to", ()), open=True))
    return Form("move", "Move", tuple(fields), ready=all(field.value for field in fields))


def air_form(picks):
    return Form("air", "Air", (Field("n", "number", "Points", (), picks.get("n", ()), 0, 20),), ready="n" in picks)


class Line:
    online = True

    def __init__(self):
        prompt = Prompt("Move", forms=(move_form({}), Form("end", "End")))
        self.view = View(1, "Game", "board", prompt, tools=(air_form({}),))
        self.acts = []
        self.player = Player(self, lambda: None)

    def change(self, **changes):
        self.view = replace(self.view, revision=self.view.revision + 1, **changes)
        self.player.view_changed()

    async def preview(self, action):
        await asyncio.sleep(0)
        return Reply("id", {"move": move_form, "air": air_form}[action.verb](action.picks))

    async def act(self, action):
        self.acts.append(action)
        if action.picks.get("to") == (FAR.hex,) and not action.overrides:
            return Reply("id", refusal=(TOO_FAR,), overridable=True)
        self.change(prompt=replace(self.view.prompt, title="Next") if action.verb == "end" else self.view.prompt)
        return Reply("id")


@pytest.fixture
def line():
    return Line()


@pytest.fixture
def settle(line):
    with asyncio.Runner() as runner:
        worker = runner.get_loop().create_task(line.player.run())
        yield lambda: runner.run(asyncio.wait_for(line.player.settled(), 30))
        assert not worker.done()


def test_taps_made_faster_than_the_network_are_a_move(line, settle):
    line.player.tap(A)
    line.player.tap(NEAR)
    settle()
    assert line.acts == [Action("move", {"unit": ("a",), "to": (NEAR.hex,)})]
    assert line.player.untouched


def test_a_breach_is_sent_again_with_its_override(line, settle):
    line.player.tap(A)
    line.player.tap(FAR)
    settle()
    assert line.player.refusal.notes == (TOO_FAR,)
    line.player.override()
    settle()
    assert line.acts[1] == replace(line.acts[0], overrides=(TOO_FAR,))
    assert line.player.refusal is None


def test_a_refused_destination_is_forgotten_and_the_unit_kept(line, settle):
    line.player.tap(A)
    line.player.tap(FAR)
    settle()
    line.player.cancel()
    assert line.player.draft.picks == {"unit": ("a",)}


def test_a_tap_that_the_host_does_not_take_names_the_hex(line, settle):
    stranger = Spot("0505", ("stranger",))
    line.player.tap(stranger)
    settle()
    assert line.player.inspected == stranger
    assert line.player.untouched


def test_a_double_tap_ends_one_phase(line, settle):
    line.player.press("end")
    line.player.press("end")
    settle()
    assert line.acts == [Action("end")]


def test_picks_outlive_a_change_of_view_but_not_of_step(line, settle):
    line.player.tap(B)
    settle()
    line.change(title="Renamed")
    settle()
    assert line.player.draft.picks == {"unit": ("b",)}
    line.change(prompt=replace(line.view.prompt, title="Another"))
    assert line.player.untouched


def test_a_half_filled_tool_outlives_the_step(line, settle):
    line.change(seat="red")
    line.player.enter("air", "n", ["4"])
    settle()
    line.change(prompt=Prompt("Waiting"))
    settle()
    assert line.player.draft.picks == {"n": ("4",)}
    line.change(seat="blue")
    assert line.player.draft is None


def test_a_typed_number_waits_to_be_sent(line, settle):
    line.player.press("air")
    line.player.enter("air", "n", ["1"])
    line.player.enter("air", "n", ["12"])
    settle()
    assert not line.acts
    line.player.submit("air")
    settle()
    assert line.acts == [Action("air", {"n": ("12",)})]


def test_a_form_that_is_withdrawn_closes(line, settle):
    line.player.press("air")
    settle()
    line.change(tools=())
    assert line.player.draft.form.verb == "move"


def test_touches_made_offline_are_not_played_back(line, settle):
    line.online = False
    line.player.press("end")
    line.online = True
    settle()
    assert not line.acts

"""What the panel says, from views made by hand."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from mobile.drafts import Draft
from mobile.panels import on_map, play
from mobile.panels.fields import next_question
from mobile.panels.footer import buttons, footer
from mobile.player import Player
from protocol.prompts import Field, Form, Mark, Prompt
from protocol.views import Seat, View

END = Form("end", "End")


def player_at(prompt, **view):
    return Player(SimpleNamespace(view=View(1, "Game", "board", prompt, **view)), lambda: None)


def texts(parts):
    return [text for part in parts for text in (part.properties.get("text"), *texts(part.properties.get("parts", ())))]


@pytest.mark.parametrize(
    ("title", "shared", "said"), [("Retreat", True, True), ("Red Combat Phase", True, False), ("Retreat", False, False)]
)
def test_a_shared_device_says_whose_decision_it_is(title, shared, said):
    seats = Seat("red", "Red", "#ff0000", mine=True), Seat("blue", "Blue", "#0000ff", mine=shared)
    player = player_at(Prompt(title, forms=(END,)), seat="red", seats=seats)
    assert ("Red to act" in texts(play.body(player, None, terse=False))) == said


def test_a_questionnaire_counts_its_answers_and_points_to_the_next():
    first, *others = (Field(name, "number", name, most=3) for name in "abc")
    form = Form("answer", "Answer", (first, *others), submit="Save")
    player = player_at(Prompt("Questions", forms=(form,)))
    assert not next_question(player.draft)
    player.draft = Draft(replace(form, fields=(replace(first, value=("1",)), *others)), {"a": ("1",)})
    assert "1 of 3 answered" in texts(footer(player))
    assert next_question(player.draft) == "answer b"


def test_a_notice_lights_its_first_button_only_among_others():
    def looks(*forms):
        player = player_at(Prompt("Wait"), notices=(Prompt("Photo", forms=forms),))
        return [button.properties["look"] for button in buttons(player, forms)]

    assert looks(Form("discard", "Discard")) == ["plain"]
    assert looks(Form("accept", "Accept"), Form("discard", "Discard")) == ["plain", "primary"]


def test_the_map_turns_to_a_notice_before_the_last_move():
    prompt = Prompt("Move", marks=(Mark("arrow", ("0101", "0102")),))
    assert on_map.subject(player_at(prompt)) == ["0101", "0102"]
    assert on_map.subject(player_at(prompt, notices=(Prompt("Where?", marks=(Mark("hexes", ("0909",)),)),))) == ["0909"]

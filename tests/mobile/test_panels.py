"""What the panel says, from views made by hand."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from mobile.drafts import Draft
from mobile.panels import on_map, play
from mobile.panels.fields import next_question
from mobile.panels.footer import buttons, footer
from mobile.panels.tray import tray
from mobile.panels.working import working_card
from mobile.player import Player
from protocol.prompts import Field, Form, Mark, Prompt
from protocol.views import Seat, View
from tests.mobile import crowds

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
    assert ("Red to act" in texts(play.body(player, None))) == said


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


def crowded(form, **first_field):
    form = replace(form, fields=(replace(form.fields[0], **first_field), *form.fields[1:]))
    return Player(SimpleNamespace(view=crowds.view_of(form)), lambda: None)


def tiles_in_the_tray(**field):
    (box,) = tray(crowded(crowds.PLACE, **field))
    _, tiles = box.properties["parts"]
    return tiles.properties["parts"]


def shown(player):
    return [text for text in texts(play.body(player, None)) if text]


def test_hints_follow_the_notes_and_odds_come_before_the_reasons():
    form, said = crowds.ATTACK, shown(crowded(crowds.ATTACK))
    order = [form.notes[0].text, form.hints[0].text, "Active", "Mobile", " ".join(form.working.outlook)]
    order.append(form.working.reasons[0].text)
    assert [text for text in said if text in order] == order


def test_odds_leave_out_the_impossible_and_never_round_to_it():
    working = replace(crowds.WORKING, odds=(crowds.odds("Active", Ae=0, A1=0.3, D1=99.7), crowds.odds("Mobile")))
    (lines,) = (each for each in working_card(working).properties["parts"] if each.kind == "Lines")
    segments = lines.properties["parts"][1].properties["segments"]
    assert [(each.result, each.percent) for each in segments] == [("A1", "<1%"), ("D1", ">99%")]


def test_counters_that_look_alike_share_a_tile_whose_taps_go_through_them():
    def first_tile(**field):
        tiles = tiles_in_the_tray(**field)
        assert len(tiles) == 3
        return tuple(tiles[0].properties[name] for name in ("count", "selected", "unit"))

    assert first_tile() == ("×20", False, "w0")
    assert first_tile(value=("w0",)) == ("×20", True, "w3")
    assert first_tile(value=("w0", "w3"), most=9) == ("2/20", True, "w6")


def test_a_tile_lets_go_of_its_counters_once_the_field_is_full():
    tile, *_ = tiles_in_the_tray(value=("w0", "w1", "w3"), most=3)
    assert tile.properties["action"].args == ("place", "unit", ["w1"])


def test_the_way_to_switch_units_is_told_only_where_a_tap_would_not_do_it():
    assert "Tap here to switch unit" in shown(crowded(crowds.MOVE, value=("s1",)))
    assert "Tap here to switch unit" not in shown(crowded(crowds.MOVE, value=("friend",)))


def test_many_hexes_are_counted_and_only_the_last_are_named():
    assert "60 hexes: … 1003, 1004, 1005, 1006" in shown(crowded(crowds.OUTLINE))

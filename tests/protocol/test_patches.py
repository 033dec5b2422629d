import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.codec import Malformed, dumps, loads
from protocol.messages import Act, FromDevice
from protocol.patches import difference, patched
from protocol.prompts import Action, Form, Mark, Prompt, Working
from protocol.views import Counter, Entry, LogLine, Section, TurnRecord, View


def test_a_patch_holds_only_what_changed_and_gives_the_new_value():
    counters = {name: Counter(name, "red", "face", "0101") for name in "abc"}
    old = View(1, "title", "board", Prompt("Move"), counters=counters)
    new = replace(old, revision=2, counters={"a": counters["a"], "b": replace(counters["b"], hex="0102")})
    patch = json.loads(json.dumps(difference(old, new)))
    assert (set(patch), set(patch["counters"])) == ({"revision", "counters"}, {"b", "c"})
    assert patched(old, patch) == new


def test_unknown_fields_are_ignored_and_missing_ones_are_named():
    act = Act("1", 2, Action("move", {"to": ("0101",)}))
    assert loads(json.dumps(json.loads(dumps(act)) | {"colour": "red"}), FromDevice) == act
    with pytest.raises(Malformed, match="revision"):
        loads('{"kind": "act", "id": "1", "action": {"verb": "move"}}', FromDevice)


entries = st.lists(st.sampled_from([Entry(text, marks=(Mark("hexes", (text,)),)) for text in "abcd"]), max_size=5)
sections = st.lists(st.builds(Section, st.sampled_from("xy"), entries.map(tuple)), max_size=3).map(tuple)
views = st.builds(
    View,
    st.integers(0, 1),
    st.just("title"),
    st.just("board"),
    st.sampled_from([Prompt("Move"), Prompt("Move", forms=(Form("move", "Move"),), working=Working("A", 1, 2, ()))]),
    supply=sections,
    record=st.builds(TurnRecord, sections=sections),
)


@settings(derandomize=True, deadline=None)
@given(views, views, st.booleans())
def test_either_form_of_patch_gives_the_new_view(old, new, reusing):
    text = json.dumps(difference(old, new, reusing))
    assert patched(loads(dumps(old), View), json.loads(text)) == new
    assert reusing or "~" not in text


def test_a_line_that_the_device_has_is_not_sent_again():
    lines = tuple(LogLine(f"line {number}") for number in range(4))
    old = View(1, "title", "board", Prompt("Move"), log=lines[:3])
    (log,) = difference(old, replace(old, log=lines[1:]), reusing=True).values()
    assert log["~"][:2] == [1, 2]
    assert log["~"][2]["text"] == "line 3"


@pytest.mark.parametrize("patch", [{"log": {"~": [0]}}, {"log": {"~": {}}}, {"title": {"~": []}}, {"prompt": {"~": 1}}])
def test_a_patch_that_leans_on_what_is_not_there_is_malformed(patch):
    with pytest.raises(Malformed, match="not there"):
        patched(View(1, "title", "board", Prompt("Move")), patch)

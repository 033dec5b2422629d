import json
from dataclasses import replace

import pytest

from protocol.codec import Malformed, dumps, loads
from protocol.messages import Act, FromDevice
from protocol.patches import difference, patched
from protocol.prompts import Action, Prompt
from protocol.views import Counter, View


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

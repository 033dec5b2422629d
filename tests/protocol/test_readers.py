"""Whatever is read, from a device or from a host, gives a value or `Malformed`."""

import json
from contextlib import suppress
from copy import deepcopy

from hypothesis import example, given, settings
from hypothesis import strategies as st

from protocol.codec import Malformed, dumps, encode, from_a_device, loads
from protocol.drawing import Drawing, Text
from protocol.messages import Act, FromDevice, FromHost, Hello, Join, Lobby, Ping, Preview, Reply, Sit, Whole
from protocol.patches import patched
from protocol.prompts import Action, Field, Form, Note, Option, Prompt
from protocol.text import plain
from protocol.views import Counter, View

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

ACTION = Action("move", {"unit": ("a",)}, (Note("5.1", "Too far"),))
FORM = Form("move", "Move", (Field("unit", "units", "Unit", (Option("a"),)),))
FACES = {"f": Drawing(1, 1, (Text((0, 0), "4-2", 1, "#000000"),))}
VIEW = View(1, "Game", "", Prompt("Move", forms=(FORM,)), counters={"a": Counter("A", "red", "f")}, faces=FACES)
ODD = [None, True, -1, 2**70, 1e999, float("nan"), "", "\ud800", "\x1b[2J", "\0", [], {}, [[]], {"kind": []}, "act"]


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@st.composite
def spoiled(draw, *messages):
    """A good message, with a part or two replaced or left out."""
    root = [json.loads(dumps(draw(st.sampled_from(messages))))]
    for _ in range(draw(st.integers(1, 2))):
        within = list(places(root))
        parent, key = within[draw(st.integers(0, len(within) - 1))]
        if parent is not root and draw(st.booleans()):
            del parent[key]
        else:
            parent[key] = deepcopy(draw(st.sampled_from(ODD)))
    return json.dumps(root[0])


@seeded
@given(
    spoiled(Hello(1), Ping("p"), Sit("s", ("red",)), Preview("p", ACTION), Act("a", 1, ACTION), Join("1", "Ann"))
    | st.binary(max_size=12)
)
@example('{"kind": "hello", "version": 1e999}')
@example('{"kind": "hello", "version": ' + "9" * 5000 + "}")
@example('{"kind": "ping", "id": "\\ud800\\u001b"}')
@example("[" * 100_000)
def test_what_a_device_sends(text):
    for shape in (FromDevice, Join):
        with suppress(Malformed):
            read = json.dumps(encode(from_a_device(text, shape)), ensure_ascii=False)
            assert plain(read) == read and "\\u001b" not in read


@seeded
@given(spoiled(Whole(VIEW), Reply("r", FORM), Lobby(1, "id", "laptop", ())))
def test_what_a_host_sends(text):
    for shape in (FromHost, Lobby):
        with suppress(Malformed):
            assert dumps(loads(text, shape))


@seeded
@given(spoiled(VIEW))
@example('{"counters": []}')
def test_a_patch(text):
    with suppress(Malformed):
        change = loads(f'{{"kind": "changed", "patch": {text}}}', FromHost)
        assert isinstance(patched(VIEW, change.patch), View)

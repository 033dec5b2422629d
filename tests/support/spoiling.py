"""Good files with a slip or two in them, for Hypothesis. `EXAMPLES=5000 uv run pytest ...` makes a longer run."""

import datetime
import json
import os
import tomllib
from copy import deepcopy

from hypothesis import HealthCheck, given, note, settings
from hypothesis import strategies as st

ODD = [
    *(0, -1, 1, 7, 100, 2**70, 0.5, 1e300, float("inf"), float("nan"), True, False, datetime.date(1978, 4, 3)),
    *("", " ", "0", "0000", "9999", "A1", "ZZZZ99", "NW0101", "off", "x", "a/b", "../..", "\0", "²", "٣", "9" * 5000),
    *("0101/0102", "0-0-0", "U-0", "1/0", "1-1-1 x0", "box:", "?", "%s {0}"),
    *([], [[]], [""], [1], [{}], [["0101"]], ["0101", "0101"], {}, {"": ""}, {"a": {"b": []}}),
]
SLIPS = ["", " ", "/", "-", ",", ".", "0", "99", "x", "A", "é", "²", "\n"]


def spoiling(examples):
    """Gives the test a seeded `random`. Hypothesis's own draws would keep to the first lines of a file."""
    count = int(os.environ.get("EXAMPLES", examples))
    seeded = settings(
        derandomize=True, database=None, deadline=None, max_examples=count, suppress_health_check=list(HealthCheck)
    )
    return lambda test: seeded(given(random=st.randoms(use_true_random=True))(test))


def spoiled_toml(text, random):
    if random.random() < 0.1:
        return spoiled_bytes(text.encode(), random)
    values = spoiled(tomllib.loads(text), random)
    return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in values.items()).encode()


def spoiled_bytes(content, random):
    start = random.randrange(len(content))
    end = random.choice([start, start + 1, start + 1, start + 20, len(content)])
    patch = random.choice([b"", random.randbytes(1), b"\xff\xff", b'"', b"[", b"\n", bytes(20)])
    note(f"bytes {start} to {end} are {patch}")
    return content[:start] + patch + content[end:]


def spoiled(values, random):
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        if not values:
            break
        (parent, key), (others, other) = _place(values, random), _place(values, random)
        was, way = parent[key], random.choice(["odd", "odd", "other", "slip", "slip", "gone", "key", "twice"])
        if way == "gone":
            del parent[key]
        elif way in ("key", "twice") and isinstance(parent, dict):
            name = random.choice([str(other), _slipped(key, random), str(random.choice(ODD))])
            parent[name] = parent.pop(key) if way == "key" else deepcopy(was)
            way += f" {name!r:.40}"
        elif way == "twice":
            parent.append(deepcopy(was))
        elif way == "slip" and isinstance(was, str):
            parent[key] = way = _slipped(was, random)
        else:
            parent[key] = way = deepcopy(others[other] if way == "other" else random.choice(ODD))
        note(f"{key!r:.40}, which was {was!r:.60}: {way!r:.80}")
    return values


def _place(parent, random):
    """By descent, so that a long list does not get all the slips."""
    key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    goes_on = parent[key] and isinstance(parent[key], dict | list) and random.random() < 0.85
    return _place(parent[key], random) if goes_on else (parent, key)


def _slipped(text, random):
    at = random.randint(0, len(text))
    return text[:at] + random.choice(SLIPS) + text[at + random.choice([0, 1, 1, len(text)]) :]


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[\n" + ",\n".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)

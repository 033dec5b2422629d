"""What is checked of a text before it is parsed, since the parser could take minutes and gigabytes over it."""

import re
from itertools import accumulate
from pathlib import Path

from assistant.errors import BadInput
from assistant.limits import DEEPEST, MOST_PARTS, at_most
from protocol.limits import LARGEST_TEXT, too_large

# One that is never closed matches too, or the search would start again from each quote within it.
_QUOTED = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?|"(?:[^"\\\n]|\\.)*+"?'''
    r"""|'''(?:[^']|'(?!''))*+(?:'{3,5})?|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]++){{{DEEPEST}}}")


def text_in(file: Path) -> bytes:
    """Of a file that is too large, only enough to tell so."""
    with file.open("rb") as opened:
        return opened.read(LARGEST_TEXT + 1)


def check_size(size: int) -> None:
    if size > LARGEST_TEXT:
        raise BadInput(too_large("it", LARGEST_TEXT).removesuffix("."))


def check_shape(toml: str) -> None:
    bare = _QUOTED.sub("_", toml)
    at_most(MOST_PARTS, sum(map(bare.count, "[{.")), "tables and lists")
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.sub(r"[^][{}]+", "", bare)[: 2 * MOST_PARTS])
    if max(depths, default=0) > DEEPEST or _LONG_KEY.search(bare):
        raise BadInput(f"its tables and lists are nested too deeply: the limit is {DEEPEST}")

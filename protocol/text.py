"""Text from other people, made safe to store and to show."""

import re

_UNSAFE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)"  # a terminal obeys these
    r"|[\u202a-\u202e\u2066-\u2069]"  # these turn round whatever follows them
    r"|[\ud800-\udfff]"  # half of a character, which UTF-8 cannot hold
)


def plain(text: str) -> str:
    """With a visible stand-in for each character that is an instruction. Tabs and line ends stay."""
    return _UNSAFE.sub("\N{REPLACEMENT CHARACTER}", text)


def plain_name(text: str, longest: int) -> str:
    return plain(" ".join(text.split()))[:longest]

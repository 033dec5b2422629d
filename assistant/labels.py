"""The numbers printed in hexes: "0505", or "E5" where the columns are lettered.

On a board of several sheets the sheet's name comes first. It is letters before digits ("NW0505"), and digits before
letters ("2E5").
"""

import re
import string
from typing import Literal

from assistant.errors import BadInput

Hex = str
"""A label, spelt as `tidy_label` spells it."""

Letters = Literal["", "doubled", "counted"]
"""How columns are lettered, if they are: on from Z with AA, BB, CC, or with AA, AB, AC."""

HIGHEST = 99
ALPHABET = string.ascii_uppercase
_DIGITS = re.compile(r"([A-Z]*)\s*([0-9]{1,2})\.?([0-9]{2})")
_LETTERS = re.compile(r"([0-9]*)\s*([A-Z]{1,4})\s*([0-9]{1,2})")


def tidy_label(text: str) -> Hex:
    """Letter case, spaces and a dropped leading zero are forgiven."""
    sheet, column, row = _parts(text)
    return f"{sheet}{column}{row}" if column.isalpha() else make_label(sheet, int(column), row)


def letters_of(*texts: str) -> Letters:
    """The likeliest lettering of a sheet that has these labels."""
    columns = [_parts(text)[1] for text in texts]
    if len({column.isalpha() for column in columns}) > 1:
        raise BadInput(f"{', '.join(texts)} are not numbered in one way")
    return "" if columns[0].isdecimal() else "counted" if any(len(set(each)) > 1 for each in columns) else "doubled"


def split_label(text: str, letters: Letters = "") -> tuple[str, int, int]:
    """The sheet, column and row."""
    sheet, column, row = _parts(text)
    if column.isdecimal():
        return sheet, int(column), row
    places = [ALPHABET.index(letter) + 1 for letter in reversed(column)]
    if letters == "counted" or len(set(column)) > 1:
        return sheet, sum(place * len(ALPHABET) ** power for power, place in enumerate(places)), row
    return sheet, places[0] + len(ALPHABET) * (len(column) - 1), row


def make_label(sheet: str, column: int, row: int, letters: Letters = "") -> Hex:
    if not letters:
        return f"{sheet}{column:02}{row:02}"
    rounds, place = divmod(column - 1, len(ALPHABET))
    before = ALPHABET[place] * rounds if letters == "doubled" else ALPHABET[rounds - 1] * bool(rounds)
    return f"{sheet}{before}{ALPHABET[place]}{row}"


def _parts(text: str) -> tuple[str, str, int]:
    typed = text.strip().upper()
    if not (match := _DIGITS.fullmatch(typed) or _LETTERS.fullmatch(typed)):
        raise BadInput(f"{text!r} is not a hex number such as 0505 or E5")
    return match[1], match[2], int(match[3])

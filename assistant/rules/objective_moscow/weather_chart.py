"""17.22, 17.33 The Weather Table and the Weather Chart, as far as the rulebook gives them and the owner has added."""

import re
from collections.abc import Mapping

from assistant.errors import BadInput
from assistant.facts import OWNER, Fact, Need, figure_key
from assistant.rules.objective_moscow.weather_areas import AREAS, CLEAR, CLOUDS, CLOUDS_AND_FREEZE, FREEZE, RAIN, SNOW
from assistant.setting import Setting

Forecast = Mapping[str, str]
"""The weather of each area, by its digit."""

_FIRST_ADDS = {
    **dict.fromkeys(range(1, 8), 0),
    8: 1,
    9: 2,
    10: 3,
    11: 4,
    12: 5,
    13: 6,
    14: 7,
    18: 9,
    19: 8,
    20: 7,
    21: 6,
    22: 5,
    23: 4,
}
"""As on page 11. The copy on page 22 repeats a row."""
_ROWS = {
    (1, 2, 3): "- | C90 | R90 | R9 | C2347 R19 | C5 R1-4679 | R3-79 | C34 R57 | R7",
    (4, 5): "F1 | C90 F1 | R90 F1 | R9 F1 | C2347 R9 S1 | C5 R34679 S1 | R3-79 F1 | C34 R57 F1 | R7 F1",
}
_CELLS = {
    (first, second): cell
    for firsts, row in _ROWS.items()
    for first in firsts
    for second, cell in enumerate(row.split("|"), 1)
} | {(10, 2): "C90 F1-7"}
"""The last is from the example in 17.21."""
_SHARED_ROWS = {7: 6}
"""The heading of this row survives, though its cells do not."""
_LETTERS = {"C": CLOUDS, "R": RAIN, "S": SNOW, "F": FREEZE}
_ENTRY = r"([CRSF])((?:\d(?:-\d)?)+)"
_DIGITS = dict(zip("123456", (CLEAR, CLOUDS, RAIN, SNOW, FREEZE, CLOUDS_AND_FREEZE), strict=True))
"""An owner's copy keeps a cell as a figure of ten of these, one for each area."""


def first_modifier(setting: Setting, turn: int) -> int | None:
    value = setting.value(modifier_need(turn).fact)
    return value if isinstance(value, int) else _FIRST_ADDS.get(turn)


def second_modifier(turn: int) -> int:
    return 3 if 2 <= turn <= 7 or turn >= 20 else 0


def modifier_need(turn: int) -> Need:
    text = f"Weather Table (17.22): what is added to the first die on Game-Turn {turn}?"
    return Need(figure_key(f"weather-modifier-{turn}"), text, "number", least=0, most=12)


def cell(setting: Setting, first: int, second: int) -> Forecast | None:
    """For the modified dice."""
    digits = str(setting.value(_cell_key(first, second)))
    if len(digits) == len(AREAS) and _DIGITS.keys() >= set(digits):
        return {area: _DIGITS[digit] for area, digit in zip(AREAS, digits, strict=True)}
    return parse(_CELLS[first, second]) if (first, second) in _CELLS else None


def cell_fact(first: int, second: int, forecast: Forecast) -> dict[str, Fact]:
    digits = {kind: digit for digit, kind in _DIGITS.items()}
    return {_cell_key(first, second): Fact(int("".join(digits[forecast[area]] for area in AREAS)), OWNER)}


def parse(text: str) -> Forecast:
    """A cell in either of the rulebook's spellings: "C9,0; F1-7" or "C90/F1-7". A dash alone is all clear."""
    typed = re.sub(r"[\s,;/.]", "", re.sub("[\u2010-\u2015\u2212]", "-", text)).upper()
    if not re.fullmatch(f"-|(?:{_ENTRY})+", typed):
        raise BadInput("Write the cell like C9,0; F1-7, or a dash if every area is clear.")
    forecast = dict.fromkeys(AREAS, CLEAR)
    for letter, listed in re.findall(_ENTRY, typed):
        for area in re.sub(r"(\d)-(\d)", lambda run: _run_of_areas(run[1], run[2]), listed):
            kinds = {forecast[area], _LETTERS[letter]} - {CLEAR}
            if len(kinds) > 1 and kinds != {CLOUDS, FREEZE}:
                raise BadInput(f"Area {area} is given two kinds of weather. Only clouds and freeze go together.")
            forecast[area] = kinds.pop() if len(kinds) == 1 else CLOUDS_AND_FREEZE
    return forecast


def _run_of_areas(first: str, last: str) -> str:
    if not (areas := AREAS[AREAS.index(first) : AREAS.index(last) + 1]):
        raise BadInput(f"Areas {first}-{last} run backwards. Area 0 comes after 9.")
    return areas


def _cell_key(first: int, second: int) -> str:
    return figure_key(f"weather-cell-{_SHARED_ROWS.get(first, first)}-{second}")

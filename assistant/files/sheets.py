"""The part of a `[map]` table that says which hexes there are: its sheets and their seams."""

import re
from collections.abc import Sequence
from typing import Any

from assistant.board import grid_of, layout_in, overlaps_of, seams_of, sheets_of, within_limits
from assistant.errors import BadInput
from assistant.facts import Fact, Facts, Value, overlap_key, seam_key, sheet_key
from assistant.files.section import Section, one_of
from assistant.grid import TRAITS, Grid
from assistant.hexes import Hexes
from assistant.labels import tidy_label
from assistant.limits import MOST_JOINS
from assistant.seams import Joined, Seam

SHEET_KEYS = ("first", "last", "low_columns", "numbering", "missing")


def read_sheets(section: Section, shipped: Facts) -> tuple[dict[str, Value], Hexes]:
    """What the table says, and the hexes that the board then has."""
    listed = section.sections("sheets")
    for entry in listed:
        entry.allow(*SHEET_KEYS)
    if any(key in section for key in SHEET_KEYS) or not (listed or shipped):
        listed.insert(0, section)
    values: dict[str, Value] = {}
    with section.at("sheets"):
        sheets = within_limits(map(_read_sheet, listed))
    for entry, sheet in zip(listed, sheets, strict=True):
        if values.setdefault(sheet_key(sheet.sheet), sheet.words) != sheet.words:
            entry.fail("first", "another sheet has the same name, which is what comes before a hex's number")
    seams, overlaps = section.texts("seams", ()), section.texts("overlaps", ())
    section.at_most("seams" if seams else "overlaps", MOST_JOINS, len(seams) + len(overlaps), "seams and overlaps")
    with section.at("seams"):
        sheets = sheets_of(layout := _over(shipped, values))
        values.update({seam_key(*read_seam(*two_hexes(text), sheets)): True for text in seams})
        assert grid_of(_over(shipped, values)).cubes  # laying the sheets out is what finds a contradiction
    with section.at("overlaps"):
        values.update(read_overlap(*two_hexes(text), layout) for text in overlaps)
        assert grid_of(_over(shipped, values)).cubes
    return values, grid_of(_over(shipped, values))


def two_hexes(text: str) -> tuple[str, str]:
    pair = re.split(r"\s*[-–—/,;|]\s*|\s+", text)
    if len(pair) != 2:
        raise BadInput(f"{text!r} is not a hexside such as 0504/0505")
    return pair[0], pair[1]


def read_seam(one: str, other: str, sheets: Sequence[Grid]) -> Seam:
    one, other = tidy_label(one), tidy_label(other)
    if len({sheet.sheet for sheet in sheets for label in (one, other) if label in sheet.cubes}) != 2:
        raise BadInput(f"{one} and {other} are not hexes of two different sheets")
    return one, other


def read_overlap(one: str, other: str, layout: Facts) -> tuple[str, Seam]:
    """The key and the value for two labels of one hex."""
    one, other = sorted(read_seam(one, other, sheets := sheets_of(layout)))
    pair = [sheet for sheet in sheets if one in sheet.cubes or other in sheet.cubes]
    key = overlap_key(*(sheet.sheet for sheet in pair))
    grid = Joined(tuple(pair), overlaps=((one, other),))
    shared = grid.by_sheet[pair[0].sheet] & grid.by_sheet[pair[1].sheet]
    if 2 * len(shared) > min(len(sheet.cubes) for sheet in pair):
        raise BadInput(f"if {one} and {other} were one hex, one sheet would hide most of the other")
    return key, (one, other)


def write_sheets(facts: Facts) -> dict[str, Any]:
    sheets = [_sheet_table(sheet) for sheet in sheets_of(facts)]
    table: dict[str, Any] = sheets[0] if len(sheets) == 1 else {"sheets": sheets} if sheets else {}
    joins = {"seams": seams_of(facts), "overlaps": overlaps_of(facts)}
    return table | {key: list(map("/".join, pairs)) for key, pairs in joins.items() if pairs}


def _over(shipped: Facts, values: dict[str, Value]) -> Facts:
    return {**layout_in(shipped), **{key: Fact(value, "") for key, value in values.items()}}


def _read_sheet(section: Section) -> Grid:
    low_columns = section.name("low_columns", ("even", "odd"), "even")
    first, last = section.text("first"), section.text("last")
    numbering, missing = section.texts("numbering", ()), section.texts("missing", ())
    with section.at("numbering"):
        traits = [one_of(trait, TRAITS, "numbering") for trait in numbering]
    with section.at("last"):
        whole = Grid.between(first, last, "odd" if low_columns == "odd" else "even", traits)
    with section.at("missing"):
        return whole.without(missing)


def _sheet_table(sheet: Grid) -> dict[str, Any]:
    table: dict[str, Any] = {"first": sheet.first, "last": sheet.last, "low_columns": sheet.low_columns}
    return table | {
        key: sorted(words) for key, words in (("numbering", sheet.traits), ("missing", sheet.missing)) if words
    }

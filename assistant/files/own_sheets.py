"""Putting the sheets that an owner really has in place of those inferred from the rulebook, with nothing lost."""

from collections.abc import Iterable, Iterator, Sequence

from assistant.board import grid_of, overlaps_of, seams_of, sheets_of
from assistant.errors import BadInput
from assistant.facts import JOINS, OFF_MAP, OWNER, Fact, Facts, overlap_key, seam_key, sheet_key, values_under
from assistant.files.copies import Copy
from assistant.files.extents import check_on, hexes_named
from assistant.files.sheets import read_overlap, read_seam
from assistant.grid import Grid
from assistant.hexes import Hex, Hexes


def whole_sheet(copy: Copy, parts: Sequence[Grid], more_to_come: bool) -> Grid:
    """What the calibrated parts of a sheet add up to. While there is more to come, it loses no hex that it has now."""
    newest = parts[0]
    for part in parts:
        if part.arrangement != newest.arrangement:
            raise BadInput(f"it is not numbered as the part from {part.first} to {part.last} is: redo one of the two")
    now = [sheet for sheet in sheets_of(copy.setting().facts) if more_to_come and sheet.sheet == newest.sheet]
    return newest.with_hexes_of([*parts, *(sheet for sheet in now if bool(sheet.letters) == bool(newest.letters))])


def check_sheet(copy: Copy, sheet: Grid) -> None:
    """Raises `BadInput` if the game or the owner has said something of the map that it could then not hold."""
    check_layout(copy, {sheet_key(sheet.sheet): Fact(sheet.words, OWNER)})


def record_sheet(copy: Copy, sheet: Grid) -> None:
    key = sheet_key(sheet.sheet)
    if sheet in sheets_of(copy.scenario.map.facts) and not sheet.sheet:  # a named one may only stand in for it
        copy.learn({}, copy.facts().keys() & {key})
    else:
        copy.learn({key: Fact(sheet.words, OWNER)})


def join_sheets(copy: Copy, one: str, other: str) -> None:
    """Record that these two hexes touch."""
    seam = {seam_key(*read_seam(one, other, sheets_of(copy.setting().facts))): Fact(True, OWNER)}
    check_layout(copy, seam)
    copy.learn(seam)


def overlap_sheets(copy: Copy, one: str, other: str) -> None:
    """Record that these two labels are one hex."""
    key, labels = read_overlap(one, other, copy.setting().facts)
    check_layout(copy, {key: Fact(labels, OWNER)})
    copy.learn({key: Fact(labels, OWNER)})


def part_sheets(copy: Copy) -> None:
    """Take back every seam that the owner has named."""
    keys = [key for key in copy.facts() if key.startswith(JOINS)]
    check_layout(copy, {}, keys)
    copy.learn({}, keys)


def forget_sheet(copy: Copy, sheet: Grid) -> None:
    """With its seams. A sheet that the game has goes back to the game's own edges."""
    seams = (seam for seam in seams_of(copy.facts()) if not sheet.cubes.keys().isdisjoint(seam))
    overlaps = (overlap_key(sheet.sheet, other.sheet) for other in sheets_of(copy.setting().facts))
    keys = copy.facts().keys() & {sheet_key(sheet.sheet), *(seam_key(*seam) for seam in seams), *overlaps}
    check_layout(copy, {}, keys)
    copy.learn({}, keys)


def check_layout(copy: Copy, changes: Facts, forgotten: Iterable[str] = ()) -> None:
    forgotten = set(forgotten)
    entered = {key: fact for key, fact in copy.facts().items() if key not in forgotten}
    facts = {**copy.scenario.map.facts, **entered, **changes}
    printed = {label for sheet in sheets_of(facts) for label in sheet.cubes}
    joined = (label for pair in (*seams_of(facts), *overlaps_of(facts)) for label in pair)
    check_on(printed, joined, "where you have joined sheets")
    grid = grid_of(facts)
    check_on(printed, _fixed_hexes(copy, grid), "which the game's scenarios name")
    for name, part in copy.parts.items():
        if (key := sheet_key(name)) in {*changes, *forgotten}:
            check_layout(part, {key: changes[key]} if key in changes else {}, forgotten & {key})
    own = {key: fact for key, fact in copy.own_facts().items() if key not in forgotten}
    shipped = {} if copy.parts else copy.scenario.map.facts
    for source, says in ((shipped, "the game's map has"), (own, "you have entered")):
        check_on(grid.cubes.keys(), hexes_named(source), f"of which {says} something")
        _check_hexsides(grid, source, says)


def _check_hexsides(grid: Hexes, facts: Facts, says: str) -> None:
    for (layer, *ends), _ in values_under(facts, "hexside"):
        one, other = sorted(ends, key=OFF_MAP.__eq__)
        if other == OFF_MAP and len(grid.neighbours(one)) == 6:
            raise BadInput(f"hex {one} would not be on the edge, but {says} its {layer} leaving the map")
        if other != OFF_MAP and other not in grid.neighbours(one):
            raise BadInput(f"hexes {one} and {other} would not touch, but {says} a hexside between them")


def _fixed_hexes(copy: Copy, grid: Hexes) -> Iterator[Hex]:
    """Of every scenario on this map. A zone may lose some of its hexes to a ragged edge, but not all."""
    shipped = grid_of(copy.scenario.map.facts).cubes
    for scenario in (each for each in copy.game.scenarios if each.map is copy.scenario.map):
        yield from (text for text in _texts(scenario.special.values) if text in shipped)
        for force in scenario.forces:
            yield from (label for _, label in force.counters if label)
            yield from (roster.hex for roster in force.rosters if roster.hex)
            if force.zone and grid.cubes.keys().isdisjoint(map(grid.covered.get, force.zone.hexes, force.zone.hexes)):
                yield from force.zone.hexes


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _texts(list(part) if isinstance(part, tuple) else part)

"""The column and row numbers of a map, read off its hex labels. It needs no Kivy."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

from protocol.drawing import Point

Ticks = dict[str, float]
"""Each number's place along one edge of the map."""

STEPS = (1, 2, 5, 10)


def ticks_of(centres: Mapping[str, Point], *, sideways: bool = False) -> tuple[Ticks, Ticks]:
    """For the top and the left edge. Both are empty unless each label is two digits of column and two of row."""
    if sideways:
        columns_down, rows_across = ticks_of({label: (y, x) for label, (x, y) in centres.items()})
        return rows_across, columns_down
    if not all(len(label) == 4 and label.isdecimal() for label in centres):
        return {}, {}
    columns, rows = defaultdict(list), defaultdict(list)
    for label, (x, y) in centres.items():
        columns[label[:2]].append(x)
        rows[label[2:]].append(y)
    if any(max(places) - min(places) > 0.1 for places in columns.values()):
        return {}, {}
    return _middles(columns), _middles(rows)


def thinned(ticks: Ticks, room: float) -> Ticks:
    """Round numbers, far enough apart for each to have `room`, which is in the units of the map."""
    pitch = (max(ticks.values()) - min(ticks.values())) / (len(ticks) - 1) if len(ticks) > 1 else room
    step = next((step for step in STEPS if step * pitch >= room), STEPS[-1])
    return {number: place for number, place in ticks.items() if int(number) % step == 0}


def _middles(lines: Mapping[str, list[float]]) -> Ticks:
    return {number: fmean(places) for number, places in lines.items()}

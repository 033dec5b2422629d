"""Cells that break a table's trend. They may be slips, or the table may really be printed so."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from assistant.charts.printed import Printed
from assistant.charts.sources import Source
from assistant.facts import Facts

LEAST_STEPS, LEAST_AGREEMENT = 3, 0.75

Run = list[str]
"""The keys of a row or a column, in order."""


def queries(chart: Printed, facts: Facts, shipped: Facts) -> dict[str, str]:
    """Why each is queried, by its key. Of two cells that are out of order, it is the one that more cells contradict."""
    clashes: dict[str, list[str]] = defaultdict(list)
    for one, other in _out_of_order(chart, facts, shipped):
        clashes[one].append(other)
        clashes[other].append(one)
    owned = {
        key for key in clashes if Source.of(facts[key]) is Source.OWNER and not _is_as_shipped(key, facts, shipped)
    }
    found = {}
    for key in filter(owned.__contains__, chart.keys):
        if others := [
            other for other in clashes[key] if other not in owned or len(clashes[other]) <= len(clashes[key])
        ]:
            other = min(others, key=lambda other: abs(chart.keys.index(other) - chart.keys.index(key)))
            found[key] = (
                f"{facts[key].value} at {chart.slot(key).title} breaks the table's trend: "
                f"{chart.slot(other).title} has {facts[other].value}."
            )
    return found


def _is_as_shipped(key: str, facts: Facts, shipped: Facts) -> bool:
    return key in shipped and shipped[key].value == facts[key].value


def _out_of_order(chart: Printed, facts: Facts, shipped: Facts) -> Iterator[tuple[str, str]]:
    if chart.table is None:
        return
    rows = [[chart.slots[row, column].key for column in chart.columns] for row in chart.rows]
    for runs in (rows, [list(column) for column in zip(*rows, strict=True)]):
        # What ships decides, and must have no exception. Only where it says too little do the owner's cells vote.
        steps = _steps(chart, runs, shipped)
        way = _way(steps, 1) if steps.total() >= LEAST_STEPS else _way(_steps(chart, runs, facts), LEAST_AGREEMENT)
        for run in runs:
            for one, other in combinations(filter(facts.__contains__, run), 2):
                if way * (chart.rank(facts[other].value) - chart.rank(facts[one].value)) < 0:
                    yield one, other


def _steps(chart: Printed, runs: list[Run], facts: Facts) -> Counter[int]:
    """How often the next known cell is higher (1), and how often lower (-1)."""
    ranks = ([chart.rank(facts[key].value) for key in run if key in facts] for run in runs)
    return Counter(1 if b > a else -1 for run in ranks for a, b in pairwise(run) if a != b)


def _way(steps: Counter[int], agreement: float) -> int:
    """0 for no trend."""
    return next((way for way, count in steps.items() if count >= max(agreement * steps.total(), LEAST_STEPS)), 0)

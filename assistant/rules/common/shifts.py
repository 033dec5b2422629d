"""Column shifts, on a map and a chart that may be only partly known."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from assistant.facts import OWNER, Need, chart_key
from assistant.hexes import Hex
from assistant.needs import chart_needs
from assistant.setting import Ground, Setting
from protocol.prompts import Note


@dataclass(frozen=True)
class Shift:
    columns: int
    """If there are `needs`, the least that it can be."""
    reasons: tuple[Note, ...] = ()
    needs: tuple[Need, ...] = ()
    doubt: float = 0
    """How much more it could turn out to be, so that nobody is asked about a benefit that cannot be the best."""

    @property
    def most(self) -> float:
        return self.columns + self.doubt

    def __add__(self, other: "Shift") -> "Shift":
        return Shift(
            self.columns + other.columns,
            self.reasons + other.reasons,
            self.needs + other.needs,
            self.doubt + other.doubt,
        )


NO_SHIFT = Shift(0)


def best_of(benefits: list[Shift], case: str) -> Shift:
    best = max(benefit.columns for benefit in benefits)
    needs = tuple(need for benefit in benefits if benefit.most > best for need in benefit.needs)
    reasons = [reason for benefit in benefits for reason in benefit.reasons]
    if not needs and sum(benefit.most > 0 for benefit in benefits) > 1:
        reasons.append(Note(case, f"Only the best counts: {left(best)}"))
    return Shift(best, tuple(reasons), needs, max(benefit.most for benefit in benefits) - best)


def from_chart(setting: Setting, name: str, case: str, what: str, most: float = math.inf) -> Shift:
    fact = setting.facts.get(chart_key(name, "shift"))
    if fact is None or not isinstance(fact.value, int):
        return Shift(0, needs=chart_needs(setting.facts, name, "shift"), doubt=most)
    source = f" ({OWNER})" if fact.source == OWNER else ""
    return Shift(fact.value, (Note(case, f"{what}: {left(fact.value)}{source}"),))


def across_hexsides(
    setting: Setting,
    starts: Collection[Hex],
    end: Hex,
    kind_of: Callable[[Ground], str | None],
    benefit_of: Callable[[str], Shift],
) -> Shift:
    """It counts only if the attackers in every one of `starts` cross one, and then the least of them does."""
    hexsides = {start: setting.hexside(start, end) for start in sorted(starts)}
    possible = [set(map(kind_of, setting.grounds(hexside))) for hexside in hexsides.values()]
    if not possible or {None} in possible:
        return NO_SHIFT
    kinds = sorted(filter(None, set().union(*possible)))
    benefits = {kind: benefit_of(kind) for kind in kinds}
    needs = [need for start, over in hexsides.items() for need in setting.needs(start, end, kind_of, "shift", over)]
    needs += [need for kind in kinds if {kind} in possible for need in benefits[kind].needs]
    if needs:
        return replace(NO_SHIFT, needs=tuple(needs), doubt=max(benefit.most for benefit in benefits.values()))
    return min(benefits.values(), key=lambda benefit: benefit.columns)


def left(columns: int) -> str:
    """In words. Less than none is to the right."""
    return (
        f"{abs(columns)} column{'s' * (abs(columns) > 1)} {'left' if columns > 0 else 'right'}"
        if columns
        else "no shift"
    )

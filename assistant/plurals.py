"""A number with its noun."""

from collections import Counter
from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith("x") else "s")


def tallied(names: Iterable[str]) -> str:
    """As counters are typed: "armor U-8 x2, infantry U-4"."""
    return ", ".join(name + f" x{count}" * (count > 1) for name, count in Counter(names).items())

"""The tab that shows how the dice have fallen for each side."""

from collections.abc import Iterator, Sequence

from mobile.panels.parts import Part, group, part
from protocol.views import Roll, View


def dice(view: View) -> Iterator[Part]:
    for tally in view.dice.tallies:
        kinds = {"Rolled by Hexsight": tally.hosted, "Real dice": tally.real}
        charts = [each for title, counts in kinds.items() if any(counts) for each in _chart(title, counts)]
        title = part("Subtitle", text=side_name(view, tally.side))
        yield group("Card", [title, *(charts or [part("Explanation", text="No rolls yet.")])], tally.side)
    yield part("Small", text="The dashed line is an even share. Undone rolls count too.")


def announcement(before: View, view: View, roll: Roll) -> tuple[str, str]:
    """Who rolled what, and the result if the roll has settled a combat."""
    combat = view.working
    settled = combat and combat != before.working and combat.die == roll.die
    who = side_name(view, roll.side) or "Hexsight"
    return f"{who} rolled {roll.die}{' on a real die' * roll.real}", combat.result if combat and settled else ""


def side_name(view: View, side: str) -> str:
    return next((seat.name for seat in view.seats if seat.id == side), side)


def _chart(title: str, counts: Sequence[int]) -> list[Part]:
    rolls = sum(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / rolls
    heading = f"{title}: {rolls} roll{'s' * (rolls != 1)}, average {mean:.1f}"
    faces = [part("Die", pips=face) for face in range(1, len(counts) + 1)]
    return [part("Heading", text=heading), part("Histogram", counts=tuple(counts)), group("DiceAxis", faces)]

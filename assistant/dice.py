"""The record of every die, so that players who doubt the dice can look."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.files.journal import Entry
from protocol.views import Dice, Roll, Tally

NEVER_ROLLED = (0,) * 6


def no_dice(sides: Iterable[str]) -> Dice:
    return Dice(None, tuple(Tally(side, NEVER_ROLLED, NEVER_ROLLED) for side in sides))


def counting(dice: Dice, entry: Entry) -> Dice:
    for line in entry.lines:
        if line.die:
            roll = Roll(dice.newest.number + 1 if dice.newest else 1, entry.side, line.die, line.real)
            dice = Dice(
                roll, tuple(_tallied(tally, roll) if tally.side == roll.side else tally for tally in dice.tallies)
            )
    return dice


def _tallied(tally: Tally, roll: Roll) -> Tally:
    counts = tuple(
        count + (face == roll.die) for face, count in enumerate(tally.real if roll.real else tally.hosted, 1)
    )
    return replace(tally, real=counts) if roll.real else replace(tally, hosted=counts)

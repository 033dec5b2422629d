"""Positions in which supply and the other chapters keep out of the way of movement."""

import pytest

from assistant.errors import Illegal
from assistant.search import MOVEMENT_POINT
from tests.assistant.rules.objective_moscow import positions

SUPPLIED = '\n[ledger]\n"supply-declared/soviet" = "in"\n"supply-declared/us" = "in"\n'
MADE_UP_COSTS = """
[terrain]
road = { move = 0.5, infantry = 1 }
rough = { move = 9, infantry = 3 }
minor-river = { move = 1, infantry = 1 }
major-river = { move = 3, infantry = 2 }
"""
CAMPAIGN, FUTURE = "contemporary-campaign", "1998-campaign"
SPARE = "\nspare soviet armor 5-6-5 1212\nother american armor 5-6-5 1201"
"""Far from the action, so that no phase ends by itself."""


def position(units, more="", ledger="", **settings):
    return positions.position(units, more + SUPPLIED + ledger, **{"turn": 5, **settings})


def playing(units, more="", ledger="", **settings):
    return positions.playing(units, more + SUPPLIED + ledger, **{"turn": 5, **settings})


def moves(start, unit="a"):
    """In whole Movement Points."""
    return {label: cost / MOVEMENT_POINT for label, cost in start.rules.moves(start, start.unit(unit)).items()}


def refused(game, verb, **picks):
    """The cases that are broken."""
    with pytest.raises(Illegal) as refusal:
        game.do(verb, **picks)
    return [breach.case for breach in refusal.value.breaches]


def log(game):
    return "\n".join(line.text for line in game.lines)

"""How a player likes to see a map. It needs no Kivy."""

from dataclasses import dataclass
from functools import cache


@dataclass
class Outlook:
    quarters: int = 0
    """How far the map is turned, clockwise."""
    own_map: bool = True
    own_counters: bool = True
    """Whether photographs are shown, where the host has them."""


@cache
def outlook_for(title: str) -> Outlook:
    """A game's outlook outlives its pane, which is made anew for a replay, another seat or another theme."""
    return Outlook()

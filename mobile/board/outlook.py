"""How a player likes to see a map. It needs no Kivy."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outlook:
    quarters: int = 0
    """How far the map is turned, clockwise."""
    own_map: bool = True
    own_counters: bool = True
    """Whether photographs are shown, where the host has them."""


outlooks: dict[str, Outlook] = {}
"""The last one for each game, by its title. A pane is made anew for a replay, another seat or another theme."""

"""Errands that move a counter, and so can be read off the table."""

from abc import abstractmethod
from collections.abc import Mapping

from assistant.engine.position import Position
from assistant.hexes import Hex
from assistant.rules.common.hooks import Errand
from assistant.units import Unit
from protocol.prompts import Action


class Placing(Errand):
    """The movement phases pass these on to the camera, as `Step` has them."""

    @abstractmethod
    def destinations(self, position: Position, unit: Unit) -> Mapping[Hex, int]: ...

    @abstractmethod
    def carrying(self, position: Position, unit: Unit, label: Hex) -> Action | None: ...

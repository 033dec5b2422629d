"""18.2, 15.2 Where a unit may be put on the map."""

from assistant.engine.position import Position
from assistant.game import Zone
from assistant.hexes import Hex
from assistant.maybe import YES, Maybe
from assistant.rules.common.hooks import Placement
from assistant.rules.common.set_up import in_its_zone
from assistant.units import Unit
from protocol.prompts import Note


def placement(position: Position, unit: Unit) -> Placement:
    return in_its_zone(position, unit)


def in_region(position: Position, zone: Zone, label: Hex) -> Maybe:
    return YES


def set_up_breaches(position: Position, side: str) -> list[Note]:
    return []


def is_called_off(position: Position, force_id: str) -> bool:
    return False

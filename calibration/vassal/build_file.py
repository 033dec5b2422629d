"""What a module's XML says of its boards and pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from assistant.errors import BadInput
from calibration.vassal.hex_grid import Attributes, HexGrid
from calibration.vassal.pieces import Piece, Prototypes
from protocol.drawing import Point

Outline = tuple[Point, ...]


@dataclass(frozen=True)
class Area:
    """One hex grid as it is written, on a whole board or in a zone of it."""

    grid: Attributes
    numbering: Attributes | None
    zone: str = ""
    outline: Outline = ()

    def hex_grid(self, board_size: Point) -> HexGrid:
        if not self.outline:
            return HexGrid.read(self.grid, self.numbering, board_size)
        width, height = (max(part) - min(part) for part in zip(*self.outline, strict=True))
        return HexGrid.read(self.grid, self.numbering, (width, height))


@dataclass(frozen=True)
class Board:
    name: str
    picture: str
    areas: tuple[Area, ...]


@dataclass(frozen=True)
class BuildFile:
    title: str
    boards: tuple[Board, ...]
    pieces: tuple[Piece, ...]
    """From palettes, decks and at-start stacks, each once."""


def parse_build_file(content: bytes) -> BuildFile:
    try:
        root = fromstring(content, forbid_dtd=True)
    except DefusedXmlException as error:
        raise BadInput("it declares a document type or entities, which no module needs") from error
    except (ParseError, ValueError, LookupError) as error:
        raise BadInput(f"not valid XML: {error}") from error
    prototypes = Prototypes({each.get("name", ""): each.text or "" for each in _within(root, "PrototypeDefinition")})
    slots = _within(root, "PieceSlot", "CardSlot")
    pieces = dict.fromkeys(prototypes.piece(slot.text or "", slot.get("entryName", "")) for slot in slots)
    return BuildFile(root.get("name", ""), tuple(map(_board, _within(root, "Board"))), tuple(pieces))


def _board(board: Element) -> Board:
    zones = {grid: zone for zone in _within(board, "Zone") for grid in zone}
    areas = []
    for grid in _within(board, "HexGrid"):
        numbering = next((each.attrib for each in _within(grid, "HexGridNumbering")), None)
        if (zone := zones.get(grid)) is None:
            areas.append(Area(grid.attrib, numbering))
        elif zone.get("useParentGrid") != "true" and (outline := _outline(zone.get("path", ""))):
            areas.append(Area(grid.attrib, numbering, zone.get("name", ""), outline))
    return Board(board.get("name", ""), board.get("image", ""), tuple(areas))


def _outline(path: str) -> Outline:
    return tuple((float(x), float(y)) for x, y in re.findall(r"(-?[0-9]{1,6}) *, *(-?[0-9]{1,6})", path))


def _within(parent: Element, *kinds: str) -> Iterator[Element]:
    """A tag is a Java class. A module's own class is taken for the standard one whose name ends its own."""
    return (element for element in parent.iter() if element.tag.endswith(kinds))

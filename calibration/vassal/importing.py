"""Everything that a module offers, read without changing anything."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.progress import report
from calibration.pictures import decode_picture, encode_picture
from calibration.vassal.boards import Fitted, HexBoard, fit_board, hex_boards
from calibration.vassal.counters import Counters, Side
from calibration.vassal.module import Module, open_module
from calibration.vassal.naming import fresh_stem
from calibration.vassal.summary import Pictured, Summary, Wishes

MOST_TRIED = 4


@dataclass(frozen=True)
class Imported:
    summary: Summary
    fitted: Fitted | None
    pictures: dict[str, bytes]
    """A PNG for each different face, by a stem that suits any file system."""


def read_module(file: Path, wishes: Wishes) -> Imported:
    report("Reading the module")
    with open_module(file) as module:
        summary, fitted = _read_map(module, hex_boards(module), wishes)
        pool = _Pool()
        pieces = _read_pieces(module, pool)
    pictured = {piece.name for piece in pieces}
    left_out = tuple(dict.fromkeys(piece.name for piece in module.contents.pieces if piece.name not in pictured))
    faces = {stem: tuple(names) for stem, names in pool.names.items()}
    summary = replace(summary, pieces=pieces, faces=faces, left_out=left_out, missing=module.missing)
    return Imported(summary, fitted, {stem: content for content, stem in pool.stems.items()})


def _read_map(module: Module, boards: list[HexBoard], wishes: Wishes) -> tuple[Summary, Fitted | None]:
    """With no board named, the likeliest that has printed hexes."""
    summary = Summary(module.contents.title, tuple(board.name for board in boards))
    tried = [_named(boards, wishes.board)] if wishes.board else boards[:MOST_TRIED]
    for board in tried:
        report(f"Fitting the grid to {board.name}")
        content, picture = module.picture(board.picture) or b"", None
        with module.decoding(board.picture):
            picture = decode_picture(content)
        with reading(f"board {board.name!r}"):
            fitted = None if picture is None else fit_board(board, picture, wishes.shift)
        if fitted:
            found = replace(summary, board=board.name, grid=fitted.calibration.grid.words)
            return replace(found, numbered=board.grid.numbering is not None, unnumbered=fitted.unnumbered), fitted
    readable = (board.name for board in tried if board.picture not in module.missing)
    return replace(summary, board=next(readable, "")), None


def _named(boards: list[HexBoard], name: str) -> HexBoard:
    for board in sorted(boards, key=lambda board: board.name != name):
        if board.name.casefold() == name.strip().casefold():
            return board
    known = ", ".join(repr(board.name) for board in boards) or "none"
    raise BadInput(f"it has no board {name!r} with a hex grid; it has {known}")


class _Pool:
    """Each different picture once, however many pieces show it."""

    def __init__(self) -> None:
        self.stems: dict[bytes, str] = {}
        self.names: dict[str, dict[str, None]] = defaultdict(dict)
        self._taken: set[str] = set()

    def add(self, side: Side, piece: str, is_front: bool, is_only: bool) -> str:
        source = re.sub(r"\.(png|gif|jpe?g|bmp|webp)$", "", side.source, flags=re.IGNORECASE)
        if (content := encode_picture(side.picture, ".png")) not in self.stems:
            self.stems[content] = fresh_stem((is_front and piece) or source, self._taken)
            self._taken.add(self.stems[content].casefold())
        # A piece with two sides may be named for either.
        self.names[self.stems[content]] |= dict.fromkeys((source, piece) if is_only else (source,))
        return self.stems[content]


def _read_pieces(module: Module, pool: _Pool) -> tuple[Pictured, ...]:
    counters, listed = Counters(module), module.contents.pieces
    pieces = []
    for index, piece in enumerate(listed):
        if index % 50 == 0:
            report("Cutting out the counters", index / len(listed))
        if sides := counters.sides(piece):
            stems = [pool.add(side, piece.name, side is sides[0], len(sides) == 1) for side in sides]
            pieces.append(Pictured(piece.name, tuple(dict.fromkeys(stems))))
    return tuple(dict.fromkeys(pieces))

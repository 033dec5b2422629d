"""Everything that a module offers, read without changing anything."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.progress import report
from calibration.calibration import Calibration
from calibration.pictures import decode_picture, encode_picture
from calibration.vassal.boards import HexBoard, fit_board, hex_boards
from calibration.vassal.counters import Counters
from calibration.vassal.module import Module, open_module
from calibration.vassal.summary import Pictured, Summary, Wishes

LONGEST_STEM = 50
MOST_TRIED = 4


@dataclass(frozen=True)
class Imported:
    summary: Summary
    calibration: Calibration | None
    pictures: dict[str, bytes]
    """A PNG for each different face, by a stem that suits any file system."""


def read_module(file: Path, wishes: Wishes) -> Imported:
    report("Reading the module")
    with open_module(file) as module:
        boards = hex_boards(module)
        summary, calibration = _read_map(module, boards, wishes)
        pieces, pictures = _read_pieces(module)
    pictured = {piece.name for piece in pieces}
    left_out = tuple(dict.fromkeys(piece.name for piece in module.contents.pieces if piece.name not in pictured))
    summary = replace(summary, pieces=pieces, left_out=left_out, missing=dict(sorted(module.missing.items())))
    return Imported(summary, calibration, pictures)


def _read_map(module: Module, boards: list[HexBoard], wishes: Wishes) -> tuple[Summary, Calibration | None]:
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
            found = replace(summary, board=board.name, grid=fitted.calibration.grid.words, moved=fitted.moved)
            numbered = board.grid.numbering is not None
            return replace(found, numbered=numbered, unnumbered=fitted.unnumbered), fitted.calibration
    readable = (board.name for board in tried if board.picture not in module.missing)
    return replace(summary, board=next(readable, "")), None


def _named(boards: list[HexBoard], name: str) -> HexBoard:
    for board in sorted(boards, key=lambda board: board.name != name):
        if board.name.casefold() == name.strip().casefold():
            return board
    known = ", ".join(repr(board.name) for board in boards) or "none"
    raise BadInput(f"it has no board {name!r} with a hex grid; it has {known}")


def _read_pieces(module: Module) -> tuple[tuple[Pictured, ...], dict[str, bytes]]:
    counters, listed = Counters(module), module.contents.pieces
    stems: dict[bytes, str] = {}
    taken: set[str] = set()
    pieces = []
    for index, piece in enumerate(listed):
        if index % 50 == 0:
            report("Cutting out the counters", index / len(listed))
        faces = []
        for number, side in enumerate(counters.sides(piece)):
            if (content := encode_picture(side.picture, ".png")) not in stems:
                source = re.sub(r"\.(png|gif|jpe?g|bmp|webp)$", "", side.source, flags=re.IGNORECASE)
                stems[content] = _fresh_stem(source if number else piece.name or source, taken)
            faces.append(stems[content])
        if faces:
            pieces.append(Pictured(piece.name, tuple(dict.fromkeys(faces))))
    return tuple(dict.fromkeys(pieces)), {stem: content for content, stem in stems.items()}


def _fresh_stem(name: str, taken: set[str]) -> str:
    """Some file systems ignore case, and Windows keeps a few names for its devices."""
    plain = re.sub(r"[^\w+()½]+", "-", name)[:LONGEST_STEM].strip("-") or "piece"
    stem, copies = plain, 1
    while stem.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem.casefold()):
        copies += 1
        stem = f"{plain}~{copies}"
    taken.add(stem.casefold())
    return stem

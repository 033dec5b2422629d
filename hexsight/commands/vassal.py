"""`hexsight vassal`: import the map and the counters of a VASSAL module."""

import argparse
import json
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.grid import Grid
from calibration.board_file import grid_facts
from calibration.vassal.summary import Summary, Wishes


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("module", type=Path, help="a .vmod file; nothing in it is run")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--copy", metavar="GAME", help="import it into your copy of GAME or GAME/SCENARIO")
    where.add_argument(
        "--out", type=Path, metavar="FOLDER", help="write map.board and counters/ there; with neither, only report"
    )
    parser.add_argument("--board", default="", metavar="NAME", help="which of its boards (default: the likeliest)")
    parser.add_argument(
        "--renumber", metavar="HEX=PRINTED", help="a hex as the module numbers it and as it is printed; all move alike"
    )
    parser.add_argument("--only", choices=("map", "counters"), help="with --copy, take just this")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def run(options: argparse.Namespace) -> None:
    from calibration.vassal.importing import read_module
    from calibration.vassal.keeping import BOARD, COUNTERS, take_into, write_folder

    if options.only and options.copy is None:
        raise BadInput("--only goes with --copy")
    copy = None if options.copy is None else Copy(*find_scenario(options.copy), data_folder())
    wishes = _wishes(options)
    with reading(options.module):
        imported = read_module(options.module, wishes)
    summary, fitted = imported.summary, imported.fitted
    answer, lines = _as_json(summary), _as_text(summary)
    centres = fitted.calibration.centres if fitted else {}
    answer["centres"] = {label: [round(x, 1), round(y, 1)] for label, (x, y) in centres.items()}
    if copy:
        with tempfile.TemporaryDirectory(prefix="hexsight-") as folder:
            write_folder(imported, Path(folder))
            taken = take_into(copy, Path(folder), summary, options.only != "counters", options.only != "map")
        answer["named"] = taken.named
        lines += taken.lines
    elif options.out:
        write_folder(imported, options.out)
        written = {"board": options.out / BOARD} if fitted else {}
        written["counters"] = options.out / COUNTERS
        answer["written"] = {name: str(path) for name, path in written.items()}
        lines.append(f"Wrote {' and '.join(answer['written'].values())}.")
    else:
        lines.append("Nothing was written: give --copy GAME or --out FOLDER.")
    print(json.dumps(answer) if options.json else "\n".join(map(_printable, lines)))


def _wishes(options: argparse.Namespace) -> Wishes:
    if options.renumber is None:
        return Wishes(options.board)
    with reading(f"--renumber {options.renumber}"):
        shown, equals, printed = options.renumber.partition("=")
        if not equals:
            raise BadInput("write two hexes, such as 0505=0604")
        return Wishes(options.board).renumbered(shown, printed)


def _as_json(summary: Summary) -> dict[str, Any]:
    return {
        "title": summary.title,
        "boards": summary.boards,
        "board": summary.board or None,
        "printed_hexes": bool(summary.grid),
        "grid": grid_facts(Grid.from_words(summary.grid)) if summary.grid else None,
        "pieces": [asdict(piece) for piece in summary.pieces],
        "left_out": summary.left_out,
        "missing": [{"picture": name, "cause": cause} for name, cause in summary.missing.items()],
        "notes": summary.lines,
    }


def _as_text(summary: Summary) -> list[str]:
    lines = [*filter(None, [summary.title]), *summary.lines]
    if others := [name for name in summary.boards if name != summary.board]:
        lines.append(f"Other boards, for --board: {'; '.join(others)}")
    if summary.left_out:
        lines.append(f"Pieces with no picture of a counter: {'; '.join(summary.left_out)}")
    return lines + [f"Missing picture {name}: {cause}." for name, cause in summary.missing.items()]


def _printable(line: str) -> str:
    """A stranger's names must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)

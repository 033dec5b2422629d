"""`hexsight survey`: propose a calibrated map's terrain, rivers and roads from a few examples. It stores nothing."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from assistant.board import Board
from assistant.errors import BadInput, reading
from assistant.facts import OFF_MAP, OWNER, Fact, Value, hexside_key, sheet_key, terrain_key, values_under
from assistant.files.section import one_of
from assistant.grid import Grid
from assistant.maps import Legend
from calibration.survey.surveyor import Proposals, Sighting, Surveyor
from calibration.survey.terrain import Guess
from hexsight.surveys import as_json, as_lines, hexes_in, links_in, where_and_what


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", required=True, type=Path, help="what `calibrate` wrote for the empty map")
    many: dict[str, Any] = {"action": "append", "default": []}
    parser.add_argument("--example", metavar="HEX=TERRAIN", help="give three of each terrain, as 0203=forest", **many)
    parser.add_argument("--hexside", metavar="HEX/HEX=NAME", help="a line along a hexside, as 0504/0505=river", **many)
    parser.add_argument("--route", metavar="HEX/HEX=NAME", help="a line across them, as 0501/0502/0503=road", **many)
    parser.add_argument("--absent", metavar="HEX/HEX=NAME", help="a hexside that has no such line", **many)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def run(options: argparse.Namespace) -> None:
    from calibration.calibration import load
    from calibration.survey.measuring import measure

    if not (options.example or options.hexside or options.route):
        raise BadInput("give some examples, such as --example 0203=forest")
    calibration = load(options.board)
    legend, facts = _legend(options), {sheet_key(calibration.grid.sheet): Fact(calibration.grid.words, OWNER)}
    for flag in ("example", "hexside", "route", "absent"):
        for text in getattr(options, flag):
            with reading(f"--{flag} {text}"):
                for key, value in _said(flag, text, legend, calibration.grid):
                    if facts.setdefault(key, Fact(value, OWNER)).value != value:
                        raise BadInput("that contradicts another example")
    board = Board(facts)
    proposals = Surveyor(measure([calibration], board.grid), board.grid, legend).propose(board)
    if options.example and not proposals.terrain and len(values_under(facts, "terrain")) < len(board.grid.cubes):
        raise BadInput("--example: none of those hexes is in the photo")
    whole = _with_examples(proposals, legend, board)
    print(json.dumps(as_json(whole, legend)) if options.json else "\n".join(as_lines(whole)))


def _legend(options: argparse.Namespace) -> Legend:
    """With no game, the names are whatever the examples use."""

    def names(flag: str) -> tuple[str, ...]:
        with reading(f"--{flag}"):
            return tuple(dict.fromkeys(where_and_what(text)[1] for text in getattr(options, flag)))

    legend = Legend(names("example"), names("hexside"), names("route"), (), ())
    for name in legend.layers:
        if "/" in name or legend.layers.count(name) > 1:
            raise BadInput(f"--hexside and --route: {name!r} must name just one of the two, and have no slash")
    return legend


def _said(flag: str, text: str, legend: Legend, grid: Grid) -> Iterator[tuple[str, Value]]:
    where, name = where_and_what(text)
    if flag == "example":
        yield from ((terrain_key(label), name) for label in hexes_in(where, grid))
        return
    layer = one_of(name, legend.layers, "line")
    for link in links_in(where, grid):
        if OFF_MAP in link and layer in legend.hexsides:
            raise BadInput("only a route can leave the map")
        yield hexside_key(layer, *link), flag != "absent"


def _with_examples(proposals: Proposals, legend: Legend, board: Board) -> Proposals:
    terrain = {label: Guess(name, 0) for label in board.grid.cubes if (name := board.terrain(label))}
    lines = {
        layer: {**dict.fromkeys(board.hexsides(layer), Sighting(True, True)), **proposals.lines.get(layer, {})}
        for layer in legend.layers
    }
    return Proposals({**terrain, **proposals.terrain}, lines)

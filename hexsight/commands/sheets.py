"""`hexsight sheets`: the sheets of an owner's map, and how they join."""

import argparse
import json

from assistant.board import loose_sheets, overlaps_of, seams_of, sheets_of
from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.files.own_sheets import join_sheets, overlap_sheets, part_sheets
from assistant.files.sheets import two_hexes
from assistant.files.writing import all_or_nothing
from assistant.labels import tidy_label
from calibration.board_file import grid_facts
from calibration.parts import forget, sheet_lines, unphotographed


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME[/SCENARIO]")
    change = parser.add_mutually_exclusive_group()
    change.add_argument(
        "--join", action="extend", nargs="+", default=[], metavar="HEX/HEX", help="hexes that touch, as 3905/B0105"
    )
    change.add_argument(
        "--overlap", action="extend", nargs="+", default=[], metavar="HEX/HEX", help="one hex that is on two sheets"
    )
    change.add_argument("--apart", action="store_true", help="take back every join")
    change.add_argument("--forget", metavar="HEX", help="drop the sheet that has this hex, with its calibrations")
    parser.add_argument("--json", action="store_true", help="print the sheets as JSON")


def run(options: argparse.Namespace) -> None:
    copy = Copy(*find_scenario(options.game), data_folder())
    with reading("--join"), all_or_nothing(copy.file):
        for text in options.join:
            join_sheets(copy, *two_hexes(text))
    with reading("--overlap"), all_or_nothing(copy.file):
        for text in options.overlap:
            overlap_sheets(copy, *two_hexes(text))
    if options.apart:
        part_sheets(copy)
    if options.forget:
        with reading("--forget"):
            _forget(copy, tidy_label(options.forget))
    print(_as_json(copy) if options.json else "\n".join(sheet_lines(copy)))


def _forget(copy: Copy, label: str) -> None:
    if not (sheet := next((each for each in sheets_of(copy.setting().facts) if label in each.cubes), None)):
        raise BadInput(f"no sheet has a hex {label}")
    forget(copy, sheet)


def _as_json(copy: Copy) -> str:
    facts = copy.setting().facts
    sheets = [
        grid_facts(sheet) | {"joined": sheet not in loose_sheets(facts), "unphotographed": sorted(lacking)}
        for sheet, lacking in unphotographed(copy).items()
    ]
    overlaps = {"overlaps": list(map("/".join, overlaps_of(facts)))} if overlaps_of(facts) else {}
    return json.dumps({"sheets": sheets, "seams": list(map("/".join, seams_of(facts)))} | overlaps)

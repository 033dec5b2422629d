"""`hexsight calibrate`: fit the hex grid to a photo of a map."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.files.writing import replace_file
from assistant.grid import Grid
from assistant.labels import Hex, tidy_label
from calibration.board_file import grid_facts
from calibration.fitting.proposal import Proposal
from calibration.fitting.tracing import tracing
from protocol.drawing import Point

if TYPE_CHECKING:
    from calibration.calibration import Calibration
    from calibration.pictures import Picture

OF_FOUND_EDGES = ("unnumbered", "sheet", "add", "remove", "preview")
"""The options that go with a grid whose edges are found in the photo."""


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "photo", type=Path, help="the whole map, empty or in play; one that Hexsight prints needs no taps"
    )
    numbers = parser.add_mutually_exclusive_group()
    numbers.add_argument(
        "--tap",
        action="append",
        default=[],
        metavar="HEX=X,Y",
        help="a hex and a pixel of the upright picture inside it; give three or more, far apart",
    )
    numbers.add_argument("--unnumbered", action="store_true", help="it has no numbers: call the upper left hex 0101")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")

    found = parser.add_argument_group("a map whose edges are found in the photo")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "metavar": "HEX"}
    found.add_argument("--add", help="hexes that the map has, and that were not found", **many)
    found.add_argument("--remove", help="hexes that were found, and that the map lacks", **many)
    found.add_argument("--sheet", metavar="NAME", help="what goes before a further sheet's numbers: B for B0505")
    found.add_argument("--preview", type=Path, metavar="JPEG", help="write the photo with the grid over it")

    given = parser.add_argument_group("a map that is a plain rectangle")
    given.add_argument("--first", metavar="HEX", help="the lowest column and row, such as 0101")
    given.add_argument("--last", metavar="HEX", help="the highest column and row, such as 3926")
    given.add_argument(
        "--low-columns",
        choices=("even", "odd"),
        help="which columns sit half a hex towards the higher rows, if the taps do not show it (default: even)",
    )

    kept = parser.add_argument_group("where it goes")
    kept.add_argument("--out", type=Path, metavar="BOARD", help="the file to write")
    kept.add_argument("--copy", metavar="GAME[/SCENARIO]", help="make it a sheet of your copy of this game")
    kept.add_argument("--part", action="store_true", help="with --copy: other photos will show the rest of the sheet")


def run(options: argparse.Namespace) -> None:
    from calibration.adopting import adopt
    from calibration.calibration import save
    from calibration.pictures import read_picture

    _check_fit_options(options)
    _check_outputs(options)
    copy = Copy(*find_scenario(options.copy), data_folder()) if options.copy else None
    calibration, cautions = _fitted(read_picture(options.photo), options)
    written = [options.preview] if options.preview else []
    if copy:
        with reading(f"--copy {options.copy}"):
            written.append(adopt(copy, calibration, options.part))
    if options.out:
        save(calibration, options.out)
        written.append(options.out)

    centres = {label: [round(x, 1), round(y, 1)] for label, (x, y) in calibration.centres.items()}
    if options.json:
        print(json.dumps({"centres": centres, **grid_facts(calibration.grid), "cautions": cautions}))
        return
    for label, (x, y) in centres.items():
        print(f"{label}  {x:7.1f} {y:7.1f}")
    print(f"Fitted {calibration.grid.description}, and wrote {' and '.join(map(str, written))}.")
    for caution in cautions:
        print(f"Note: {caution}.")


def _check_fit_options(options: argparse.Namespace) -> None:
    rectangle = {"--first": options.first, "--last": options.last, "--tap": options.tap}
    others = [f"--{name}" for name in OF_FOUND_EDGES if getattr(options, name)]
    if options.first or options.last or options.low_columns:
        if missing := [name for name, value in rectangle.items() if not value]:
            raise BadInput(f"give {' and '.join(missing)} too, or leave out --first, --last and --low-columns")
        if others:
            raise BadInput(f"{others[0]} is for a map whose edges are found: leave out --first and --last")
    elif others and not (options.tap or options.unnumbered):
        raise BadInput(f"{others[0]} needs --tap or --unnumbered")


def _check_outputs(options: argparse.Namespace) -> None:
    if not (options.out or options.copy or options.preview):
        raise BadInput("give --out, --copy or --preview, to say where the result goes")
    if options.part and not options.copy:
        raise BadInput("--part needs --copy")
    for name, file in (("--out", options.out), ("--preview", options.preview)):
        if file and file.exists() and options.photo.exists() and file.samefile(options.photo):
            raise BadInput(f"{name} {file}: that is the photo itself")


def _fitted(picture: "Picture", options: argparse.Namespace) -> tuple["Calibration", list[str]]:
    from calibration.calibration import calibrate, from_centres
    from vision.own_maps import calibrate_by_markers

    if options.first:
        with reading("--first and --last"):
            grid = Grid.between(options.first, options.last, options.low_columns or "even")
        taps = _taps(options.tap, grid)
        with reading(options.photo):
            return calibrate(picture, grid, taps), []
    if options.tap or options.unnumbered:
        proposal = _proposed(picture, options)
        with reading(options.photo):
            return from_centres(picture, proposal.grid, proposal.centres), proposal.cautions
    with reading(options.photo):
        return calibrate_by_markers(picture), []


def _proposed(picture: "Picture", options: argparse.Namespace) -> Proposal:
    """The preview is written even if the taps leave the numbering open, since it rings the hex to tap next."""
    from calibration.fitting.spreading import find_cells
    from calibration.fitting.taps import check_on_picture
    from calibration.for_screens import traced
    from calibration.pictures import encode_picture

    taps = _taps(options.tap)
    with reading(options.photo):
        check_on_picture(picture, taps)
        proposal = Proposal(find_cells(picture, list(taps.values())), unnumbered=options.unnumbered)
    proposal = _tapped(proposal.named(options.sheet or ""), taps)
    if proposal.verdict.numbering:
        proposal = _mended(proposal, options)
    if options.preview:
        shapes = (shape for layer in tracing(proposal).values() for shape in layer)
        with reading(options.preview):
            replace_file(options.preview, encode_picture(traced(picture, proposal.cells.pitch, shapes)))
    if not (verdict := proposal.verdict).numbering:
        x, y = proposal.cells.centres[verdict.wanted] if verdict.wanted else (0, 0)
        raise BadInput(verdict.doubt + f": give the number of the hex at {x:.0f},{y:.0f}" * bool(verdict.wanted))
    return proposal


def _tapped(proposal: Proposal, taps: dict[Hex, Point]) -> Proposal:
    for label, pixel in taps.items():
        with reading(f"--tap {label}"):
            if other := dict(proposal.taps).get(cube := proposal.cube_at(pixel)):
                raise BadInput(f"it is in the same hex as the tap for {other}")
            proposal = proposal.tapped(cube, label)
    return proposal


def _mended(proposal: Proposal, options: argparse.Namespace) -> Proposal:
    with reading("--add and --remove"):
        added, removed = ([proposal.cube_of(text) for text in texts] for texts in (options.add, options.remove))
        return proposal.mended(added, printed=True).mended(removed, printed=False)


def _taps(texts: list[str], grid: Grid | None = None) -> dict[Hex, Point]:
    taps: dict[Hex, Point] = {}
    for text in texts:
        with reading(f"--tap {text}"):
            name, _, place = text.partition("=")
            try:
                x, y = map(float, place.split(","))
            except ValueError:
                raise BadInput("write a hex and a pixel, such as 0202=412,377") from None
            if (label := grid.find(name) if grid else tidy_label(name)) in taps:
                raise BadInput(f"hex {label} is tapped twice")
            taps[label] = x, y
    return taps

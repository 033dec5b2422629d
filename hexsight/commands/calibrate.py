"""`hexsight calibrate`: fit the hex grid to a photo of a map."""

import argparse
import json
from pathlib import Path

from assistant.errors import BadInput, reading
from assistant.grid import Grid
from assistant.hexes import Hex


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "photo", type=Path, help="the whole map, empty or in play; one that Hexsight prints needs only --out"
    )
    parser.add_argument("--first", metavar="HEX", help="the lowest column and row, such as 0101")
    parser.add_argument("--last", metavar="HEX", help="the highest column and row, such as 3926")
    parser.add_argument(
        "--tap",
        action="append",
        metavar="HEX=X,Y",
        help="a hex and a pixel of the upright picture inside it; give three or more, far apart",
    )
    parser.add_argument(
        "--low-columns",
        choices=("even", "odd"),
        default="even",
        help="which columns sit half a hex towards the higher rows, if the taps do not show it (default: even)",
    )
    parser.add_argument("--out", required=True, type=Path, metavar="BOARD", help="the file to write")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def run(options: argparse.Namespace) -> None:
    from calibration.calibration import calibrate, save
    from calibration.pictures import read_picture
    from vision.own_maps import calibrate_by_markers

    grid = _grid(options)
    taps = _taps(options.tap, grid) if grid else {}
    picture = read_picture(options.photo)
    if options.out.exists() and options.out.samefile(options.photo):
        raise BadInput(f"--out {options.out}: that is the photo itself")
    with reading(options.photo):
        calibration = calibrate(picture, grid, taps) if grid else calibrate_by_markers(picture)
    save(calibration, options.out)

    centres = {label: [round(x, 1), round(y, 1)] for label, (x, y) in calibration.centres.items()}
    if options.json:
        print(json.dumps({"centres": centres, "low_columns": calibration.grid.low_columns}))
        return
    for label, (x, y) in centres.items():
        print(f"{label}  {x:7.1f} {y:7.1f}")
    print(f"Fitted {len(centres)} hexes, {calibration.grid.low_columns} columns low, and wrote {options.out}.")


def _grid(options: argparse.Namespace) -> Grid | None:
    """None if the map's markers are to say."""
    given = {"--first": options.first, "--last": options.last, "--tap": options.tap}
    missing = [name for name, value in given.items() if value is None]
    if len(missing) == len(given):
        return None
    if missing:
        raise BadInput(
            f"give {' and '.join(missing)} too, or none of {', '.join(given)} for a map that Hexsight prints"
        )
    with reading("--first and --last"):
        return Grid.between(options.first, options.last, options.low_columns)


def _taps(texts: list[str], grid: Grid) -> dict[Hex, tuple[float, float]]:
    taps: dict[Hex, tuple[float, float]] = {}
    for text in texts:
        with reading(f"--tap {text}"):
            name, _, place = text.partition("=")
            try:
                x, y = map(float, place.split(","))
            except ValueError:
                raise BadInput("write a hex and a pixel, such as 0202=412,377") from None
            if (label := grid.find(name)) in taps:
                raise BadInput(f"hex {label} is tapped twice")
            taps[label] = x, y
    return taps

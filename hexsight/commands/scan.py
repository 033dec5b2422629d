"""`hexsight scan`: read which counter is in which hex."""

import argparse
import json
import time
from pathlib import Path

from assistant.errors import reading
from vision.sightings import Scan


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO", help="each is read on its own")
    parser.add_argument("--board", required=True, type=Path, help="the file that `hexsight calibrate` wrote")
    parser.add_argument("--counters", type=Path, metavar="FOLDER", help="one picture for each face, named after it")
    parser.add_argument(
        "--learn", action="store_true", help="update BOARD with the hexes that counters hid when it was calibrated"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each photo")


def run(options: argparse.Namespace) -> None:
    from calibration.calibration import load, save
    from calibration.faces import read_faces
    from calibration.pictures import decode_picture
    from vision.scanner import Scanner

    scanner = Scanner(load(options.board), read_faces(options.counters) if options.counters else {})
    for photo in options.photos:
        with reading(photo):
            data = photo.read_bytes()
            start = time.perf_counter()
            scan = scanner.scan(decode_picture(data))
        report = _as_json if options.json else _as_text
        print(report(photo, scan, time.perf_counter() - start), flush=True)
        if options.learn:
            save(scanner.learn(decode_picture(data)), options.board)


def _as_json(photo: Path, scan: Scan, seconds: float) -> str:
    counters = {
        label: {"face": seen.face, "sure": seen.sure, "likeliest": seen.likeliest}
        for label, seen in sorted(scan.counters.items())
    }
    unseen = sorted(scan.unseen)
    return json.dumps({"photo": str(photo), "counters": counters, "unseen": unseen, "seconds": round(seconds, 3)})


def _as_text(photo: Path, scan: Scan, seconds: float) -> str:
    lines = [f"{photo}: counters in {len(scan.counters)} of {len(scan.centres)} hexes, read in {seconds:.2f} s"]
    for label, seen in sorted(scan.counters.items()):
        doubt = f"  (not sure: {', '.join(seen.likeliest)})" if seen.likeliest and not seen.sure else ""
        lines.append(f"  {label}  {seen.face or 'not recognised'}{doubt}")
    if scan.unseen:
        lines.append(f"  unseen: {' '.join(sorted(scan.unseen))}")
    return "\n".join(lines)

"""How well counters are named with faces that were learned from one photo.

python -m benchmarks.learning FOLDER... [--from overhead.jpg ...]

A folder has `empty.jpg`, photos of games, and `truth.json` with the taps for calibrating and each photo's top counters.
The folder's own pictures of faces are not used. Frames whose names begin with "webcam" are left out.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from assistant.grid import Grid
from calibration.calibration import calibrate
from calibration.pictures import Picture, read_picture
from vision.learning.cuttings import cut_counters
from vision.learning.study import Study, new_looks
from vision.scanner import Scanner
from vision.sightings import Scan

EMPTY = "empty.jpg"


def learned(scanner: Scanner, picture: Picture, truth: dict[str, Any], tally: Counter[str]) -> dict[str, Picture]:
    """As from a fixed set-up in which the top of each stack has been confirmed."""
    tops = _in_plain_view(truth)
    study = Study.of(cut_counters(scanner.survey(picture), tops)[1])
    groups = [{tops[label] for label in group if label in tops} for group in study.groups]
    tally.update(faces=len(set(tops.values())), groups=len(groups), mixed=sum(len(faces) > 1 for faces in groups))
    return new_looks(list(study.lessons(tops, {}).values()), {})


def score(scan: Scan, truth: dict[str, Any], taught: set[str], tally: Counter[str]) -> None:
    """A face that stood in the teaching photo counts, whether it was learned or not."""
    for label, face in _in_plain_view(truth).items():
        seen = scan.counters.get(label)
        right, sure = bool(seen and seen.face == face), bool(seen and seen.sure)
        if face in taught:
            silent = not right and (sure or not (seen or label in scan.unseen))
            tally.update(counters=1, named=int(right), doubted=int(right and not sure), silent=int(silent))
        else:
            tally.update(new=1, mistaken=int(sure))


def measure(folder: Path, teachers: list[str]) -> Counter[str]:
    truth = json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    photos = {name: photo for name, photo in truth["photos"].items() if not name.startswith("webcam")}
    taps = {label: (x, y) for label, (x, y) in photos.pop(EMPTY)["taps"].items()}
    board = calibrate(read_picture(folder / EMPTY), Grid.between(truth["first"], truth["last"]), taps)
    total = Counter[str]()
    for teacher in teachers:
        tally = Counter[str]()
        scanner = Scanner(board, learned(Scanner(board, {}), read_picture(folder / teacher), photos[teacher], tally))
        taught = set(_in_plain_view(photos[teacher]).values())
        for name in photos.keys() - {teacher}:
            score(scanner.scan(read_picture(folder / name)), photos[name], taught, tally)
        print(f"{folder.name} from {teacher}: {summary(tally)}", flush=True)
        total += tally
    return total


def summary(tally: Counter[str]) -> str:
    return (
        f"{tally['faces']} faces in {tally['groups']} groups, {tally['mixed']} mixed; "
        f"{tally['named']} of {tally['counters']} named ({tally['named'] / tally['counters']:.1%}), "
        f"{tally['doubted']} with a doubt, {tally['silent']} silent errors; "
        f"{tally['mistaken']} of {tally['new']} new counters surely taken for a learned one"
    )


def _in_plain_view(truth: dict[str, Any]) -> dict[str, str]:
    hidden = {*truth["hidden"], *truth["partly_hidden"]}
    return {label: counter["face"] for label, counter in truth["counters"].items() if label not in hidden}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--from", dest="teachers", nargs="+", default=["overhead.jpg"], metavar="PHOTO")
    options = parser.parse_args()
    print("all:", summary(sum((measure(folder, options.teachers) for folder in options.folders), Counter[str]())))


if __name__ == "__main__":
    main()

"""`hexsight learn`: teach a copy its counters' faces from a photo of a position."""

import argparse
import json
from pathlib import Path
from random import Random
from typing import Any

from assistant.engine.position import Position
from assistant.engine.transition import begin, opening
from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.files.positions import position_text, read_position
from assistant.files.section import one_of
from assistant.files.writing import replace_files
from assistant.proposals import Doubt, Proposal
from calibration.face_names import face_names
from calibration.looks import correct_look

NOTHING = "none"


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("position", metavar="POSITION", help="a position file, or GAME[/SCENARIO] for its set-up")
    parser.add_argument("photo", nargs="?", type=Path, metavar="PHOTO", help="of the table in that position")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": [], "type": _pair}
    parser.add_argument("--name", metavar="HEX=FACE", help="answer the question about that hex's group", **many)
    parser.add_argument(
        "--correct", metavar="PICTURE=FACE", help="put a learned picture right; none forgets it", **many
    )
    parser.add_argument("--crops", type=Path, metavar="FOLDER", help="write the picture of each open question there")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the position, with the units that were placed")
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")


def run(options: argparse.Namespace) -> None:
    if not options.photo and (options.name or options.crops or options.out or not options.correct):
        raise BadInput("give a PHOTO to learn from, or --correct alone")
    if options.out and options.out.exists():
        raise BadInput(f"{options.out}: file exists")
    position = _position(options.position)
    copy = Copy(position.game, position.scenario, data_folder())
    faces = [*face_names(position), NOTHING]
    names = {position.board.grid.find(label): one_of(face, faces, "face") for label, face in options.name}
    for look, face in [(look, one_of(face, faces, "face")) for look, face in options.correct]:
        correct_look(copy.faces, look, None if face == NOTHING else face)
    answer = _learn(position, copy, names, options) if options.photo else {}
    answer["corrected"] = dict(options.correct)
    print(json.dumps(answer) if options.json else "\n".join(_lines(answer)))


def _pair(text: str) -> tuple[str, str]:
    left, equals, right = text.rpartition("=")
    if not (left and equals and right):
        raise argparse.ArgumentTypeError(f"{text!r} needs a name on each side of an equals sign")
    return left.strip(), right.strip()


def _position(given: str) -> Position:
    if Path(given).suffix or Path(given).is_file():
        start = read_position(Path(given)).position
    else:
        start = opening(Copy(*find_scenario(given), data_folder()).setting())
    return begin(start, Random(0)).position


def _learn(position: Position, copy: Copy, names: dict[str, str], options: argparse.Namespace) -> dict[str, Any]:
    from calibration.pictures import read_picture
    from vision.laying_out import lay_out
    from vision.post import Post

    post, picture = Post(position, copy), read_picture(options.photo)
    post.scanners()  # so that a missing calibration is not blamed on the photo
    with reading(options.photo):
        post.read(picture, as_given=True)
    post.name(names)
    proposals = lay_out(post)
    doubts = [doubt for doubt in proposals[-1].doubts if not doubt.unit]
    files = {options.crops / f"{doubt.hex}.jpg": doubt.picture for doubt in doubts if options.crops}
    files |= {options.out: position_text(post.position).encode()} if options.out else {}
    with reading(options.out or options.crops or ""):
        replace_files(files)
    units = post.position.state.units.values()
    return {
        "learned": proposals[-1].learned,
        "questions": list(map(_question, doubts)),
        "placed": {unit.id: unit.location for unit in units if unit.on_map and not position.unit(unit.id).on_map},
        "warnings": _warnings(post.position, proposals[-1]),
    }


def _question(doubt: Doubt) -> dict[str, Any]:
    from vision.findings import NOT_ALIKE

    return {"hexes": sorted((doubt.hex, *doubt.alike)), "likeliest": [key for key in doubt.answers if key != NOT_ALIKE]}


def _warnings(position: Position, proposal: Proposal) -> list[str]:
    flags = [
        f"{position.name(position.unit(checked.move.unit))} in {checked.move.end}: {flag}"
        for checked in proposal.checked
        if checked.move.sure
        for flag in checked.flags
    ]
    missing = [doubt.text for doubt in proposal.doubts if doubt.unit]
    return [*flags, *(remark.text for remark in proposal.remarks), *missing]


def _lines(answer: dict[str, Any]) -> list[str]:
    lines = [f"Forgot {old}." if new == NOTHING else f"{old} is now {new}." for old, new in answer["corrected"].items()]
    if "learned" in answer:
        lines += [f"Learned {', '.join(answer['learned']) or 'nothing new'}."]
        lines += [f"Placed units in {' '.join(sorted(answer['placed'].values()))}."] * bool(answer["placed"])
        lines += answer["warnings"]
        for question in answer["questions"]:
            hexes, likeliest = question["hexes"], ", ".join(question["likeliest"])
            lines += [f"Which counter is in {' '.join(hexes)}? Add --name {hexes[0]}=FACE, such as: {likeliest}"]
    return lines

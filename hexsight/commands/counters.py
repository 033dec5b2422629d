import argparse
import json
from pathlib import Path
from typing import Any

from assistant.errors import BadInput, reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import Copy, data_folder
from assistant.files.section import key_for
from assistant.files.writing import replace_file
from assistant.units import Face
from calibration.counters.factors import Question, enter
from calibration.counters.naming import Naming
from calibration.counters.pool import Answer, Kind, Pool, Shows
from calibration.counters.tray import Tray, as_jpeg

ALL = "all"
NAMING = ("name", "accept", "split", "turn", "discard", "factors")
TURNS = {"right": 1, "half": 2, "left": 3}


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME[/SCENARIO]")
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--cut", type=Path, metavar="PICTURE", help="cut the faces out of a sheet, or of rows")
    parser.add_argument("--shows", choices=[shows.value for shows in Shows], help="what --cut's picture shows (fronts)")
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    change.add_argument("--name", metavar="FACES=NAME", help='as 3="Soviet armor U-12", 7-9=marker, 4=skip, 5=', **many)
    change.add_argument("--accept", metavar="FACES", help="keep the proposed names, as 1-12 or all")
    change.add_argument("--split", metavar="FACE", help="its counters are not all alike")
    change.add_argument("--turn", metavar="FACES=WAY", help="right, left or half")
    change.add_argument("--discard", metavar="FACE", help="forget the picture that it came from")
    change.add_argument("--factors", metavar="COUNTERS[=FACTORS]", help="with no factors, keep them as counted", **many)
    parser.add_argument("--tray", type=Path, metavar="JPEG", help="write a picture of the faces, with their numbers")
    parser.add_argument("--json", action="store_true", help="print the faces and factors as JSON")


def run(options: argparse.Namespace) -> None:
    copy = Copy(*find_scenario(options.game), data_folder())
    if options.shows and any(getattr(options, change) for change in NAMING):
        raise BadInput("--shows goes with --cut")
    if options.cut or options.shows:
        _cut(copy, options.cut, Shows(options.shows or Shows.FRONTS.value))
    else:
        _change(Naming(copy, copy.setting().facts), options)
    naming = Naming(copy, copy.setting().facts)
    if options.tray:
        _write_tray(naming, options.tray)
    print(json.dumps(_as_json(naming)) if options.json else "\n".join(_lines(naming)))


def _cut(copy: Copy, file: Path | None, shows: Shows) -> None:
    """With no file, this sorts a picture that was left unsorted in the app."""
    from calibration.cutting.taking import cuts_of, sorted_out
    from calibration.pictures import read_picture

    if bool(file) == bool((pool := Pool(copy)).unsorted):
        raise BadInput(
            "first say what the last picture shows, with --shows alone" if file else "--shows goes with --cut"
        )
    if file:
        picture = read_picture(file)
        with reading(file):
            cuts = cuts_of(picture, pool.newest_picture + 1)
        pool.add(cuts)
    pool = Pool(copy)
    try:
        pool.sort(*sorted_out(pool, shows))
    except BadInput:
        if file:
            pool.discard(pool.newest_picture)
        raise


def _change(naming: Naming, options: argparse.Namespace) -> None:
    pool = naming.pool
    if options.name:
        entries = [_entry(text, "FACES=NAME") for text in options.name]
        pool.answer({kind: name and naming.meant_by(name) for faces, name in entries for kind in _kinds(pool, faces)})
    elif options.accept:
        kinds = _kinds(pool, options.accept)
        pool.answer({kind: answer for kind, answer in naming.run_before().items() if kind in kinds})
    elif options.split:
        pool.split(_kind(pool, options.split))
    elif options.turn:
        faces, way = _entry(options.turn, "FACES=WAY")
        if way.lower() not in TURNS:
            raise BadInput(f"--turn: {way!r} is not one of {', '.join(TURNS)}")
        naming.turn((cut for kind in _kinds(pool, faces) for cut in kind.cuts), TURNS[way.lower()])
    elif options.discard:
        if not (picture := _kind(pool, options.discard).cuts[0].picture):
            raise BadInput(f"face {options.discard} was not cut from a picture; to leave it out, name it skip")
        pool.discard(picture)
    elif options.factors:
        enter(pool.copy, [(asked.need, text) for each in options.factors for asked, text in _factors(naming, each)])


def _entry(text: str, like: str) -> tuple[str, str]:
    if "=" not in text:
        raise BadInput(f"{text!r} is not like {like}")
    left, _, right = text.partition("=")
    return left.strip(), right.strip()


def _kinds(pool: Pool, text: str) -> tuple[Kind, ...]:
    if text.lower() == ALL:
        return pool.kinds
    first, _, last = text.partition("-")
    low, high = sorted(_kind(pool, number).number for number in (first, last or first))
    return pool.kinds[low - 1 : high]


def _kind(pool: Pool, text: str) -> Kind:
    if not text.strip().isdecimal() or len(text) > 9:
        raise BadInput(f"{text!r} is not the number of a face")
    return pool.kind(int(text))


def _factors(naming: Naming, text: str) -> list[tuple[Question, str]]:
    name, _, factors = text.partition("=")
    if name.lower() == ALL and not factors:
        return [(question, question.counted) for question in naming.counted]
    for question in naming.questions:
        if key_for(name) == key_for(question.id):
            if not (factors or question.counted):
                raise BadInput(f"{question.id}: give the factors after =. {question.need.text}")
            return [(question, factors or question.counted)]
    raise BadInput(
        f"{name!r} is none of the counters whose factors your copy gives; run without --factors for the list"
    )


def _write_tray(naming: Naming, file: Path) -> None:
    if not (kinds := naming.pool.kinds):
        raise BadInput("there are no faces to show yet")
    picture = Tray(len(kinds)).numbered([naming.picture(kind.cuts[0]) for kind in kinds])
    with reading(file):
        replace_file(file, as_jpeg(picture))


def _lines(naming: Naming) -> list[str]:
    lines = [f"Counters: {naming.standing}"]
    for kind in naming.pool.kinds:
        proposed = naming.proposals.run.get(kind, "")
        name = naming.label(kind.answer) or f"{naming.label(proposed) or kind.cuts[0].file} ?"
        lines.append(f"{kind.number:4}  x{len(kind.cuts):<3} {name}")
    lines += ["Still without a picture:", *(f"  {naming.label(face)}" for face in naming.lacking)] * bool(
        naming.lacking
    )
    lines += ["Factors:"] * bool(naming.questions)
    return lines + [f"  {each.id}: {each.known or f'{each.counted} ?'.strip()}" for each in naming.questions]


def _as_json(naming: Naming) -> dict[str, Any]:
    def name(answer: Answer) -> str | None:
        return answer.key if isinstance(answer, Face) else answer or None

    faces = [
        {
            "number": kind.number,
            "files": [str(naming.pool.path(cut)) for cut in kind.cuts],
            "name": name(kind.answer),
            "proposed": name(naming.proposals.run.get(kind, "")),
        }
        for kind in naming.pool.kinds
    ]
    factors = [
        {"id": each.id, "known": each.known or None, "counted": each.counted or None} for each in naming.questions
    ]
    return {"faces": faces, "lacking": [face.key for face in naming.lacking], "factors": factors}

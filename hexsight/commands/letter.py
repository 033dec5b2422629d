import argparse
import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import BadInput, Illegal, reading
from protocol.prompts import Note

if TYPE_CHECKING:
    from assistant.mail.letter import Letter
    from assistant.match import Match


def describe(parser: argparse.ArgumentParser) -> None:
    summary = "write your next letter, read the other player's, or withdraw your last if it is sent back"
    parser.add_argument("way", choices=("write", "read", "withdraw"), help=summary)
    parser.add_argument("file", type=Path, help="your saved game")
    parser.add_argument("letter", type=Path, nargs="?", help="the letter; one that is written must not exist")
    parser.add_argument("--accept", action="store_true", help="accept its conflicting facts, overrides and corrections")
    parser.add_argument("--json", action="store_true", help="print what was done as JSON")


def run(options: argparse.Namespace) -> None:
    from assistant.files.copies import data_folder
    from assistant.mail.post import withdraw_letter
    from assistant.match import Match
    from assistant.seating import awaited
    from hexsight.host.games.locks import locked

    if (options.way == "withdraw") != (options.letter is None):
        raise BadInput("name a letter's file to write or read one, and none to withdraw one")
    with closing(Match.open(options.file, data_folder())) as match, locked(options.file):
        if options.way == "withdraw":
            with reading(options.file):
                withdraw_letter(match)
            print(json.dumps({"withdrawn": True}) if options.json else "Your last letter is withdrawn.")
            return
        letter = _write(match, options.letter) if options.way == "write" else _read(match, options)
    position, waiting = match.position, awaited(match.position)
    if options.json:
        print(json.dumps({"letter": letter.number, "from": letter.sender, "next": waiting}))
    else:
        print(f"Letter {letter.number} is {'written' if options.way == 'write' else 'applied'}.")
        names = " or ".join(position.seats[seat] for seat in waiting)
        print(position.state.verdict or f"Next: {names}, in the {position.phase_name}.")


def _write(match: "Match", file: Path) -> "Letter":
    from assistant.mail.post import write_letter

    with reading(match.journal.file):
        letter, text = write_letter(match)
    with reading(file), file.open("x", encoding="utf-8") as out:
        out.write(text)
    return letter


def _read(match: "Match", options: argparse.Namespace) -> "Letter":
    from assistant.files.bounds import text_in
    from assistant.mail.post import apply_letter, check_letter

    with reading(options.letter):
        arrival = check_letter(match, text_in(options.letter))
    if arrival.objections and not options.accept:
        raise Illegal([*arrival.objections, Note("23.32", "Send it back to be corrected, or read it with --accept.")])
    apply_letter(match, arrival)
    return arrival.letter

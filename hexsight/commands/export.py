import argparse
import sys
from contextlib import closing
from pathlib import Path

from assistant.errors import reading


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a saved game")
    parser.add_argument("--out", type=Path, help="the position file to write; it must not exist (default: print it)")


def run(options: argparse.Namespace) -> None:
    from assistant.files.copies import data_folder
    from assistant.files.positions import position_text
    from assistant.match import Match

    with closing(Match.open(options.file, data_folder())) as match:
        text = position_text(match.position)
    if options.out is None:
        sys.stdout.buffer.write(text.encode())  # a position file is UTF-8, whatever a redirected console would write
        return
    with reading(options.out), options.out.open("x", encoding="utf-8") as file:
        file.write(text)

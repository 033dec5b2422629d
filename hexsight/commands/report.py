import argparse
from contextlib import closing
from pathlib import Path

from assistant.errors import reading


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a saved game")
    parser.add_argument("--out", type=Path, required=True, help="the HTML file to write; it must not exist")


def run(options: argparse.Namespace) -> None:
    from assistant.files.copies import data_folder
    from assistant.match import Match
    from assistant.report import report

    with closing(Match.open(options.file, data_folder())) as match:
        text = report(match)
    with reading(options.out), options.out.open("x", encoding="utf-8") as file:
        file.write(text)
    print(f"Wrote the report to {options.out}.")

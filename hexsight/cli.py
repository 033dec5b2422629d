"""The `hexsight` command. Each module of `hexsight.commands` has `describe(parser)` and `run(options)`."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from typing import NoReturn

from assistant.errors import BadInput

COMMANDS = {
    "calibrate": "fit the hex grid to a photo of a map",
    "scan": "read which counter is in which hex",
    "print": "write a game's print-and-play kit as a PDF",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    parser = Parser(prog="hexsight")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"hexsight.commands.{name}")
            module.describe(command)
            command.set_defaults(run=module.run)
    try:
        options = parser.parse_args(words)
        options.run(options)
    except BadInput as error:
        print(f"hexsight: {error}", file=sys.stderr)
        return 2
    return 0

"""`hexsight check`: the file, line and cause of each mistake in a game's folder, a copy or a position."""

import argparse
import json
import os
from pathlib import Path

from assistant.errors import BadInput
from assistant.files.catalog import find_scenario
from assistant.files.checking import check, everything_added


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a game's folder, a copy.toml or a position (default: all your games and copies)",
    )
    parser.add_argument("--copy", metavar="GAME", help="the files are copies of GAME or GAME/SCENARIO")
    parser.add_argument("--json", action="store_true", help="print the mistakes as JSON")


def run(options: argparse.Namespace) -> None:
    if options.copy is not None and not options.paths:
        raise BadInput("--copy goes with a file")
    copy_of = None if options.copy is None else find_scenario(options.copy)
    paths = options.paths or everything_added()
    mistakes = list(dict.fromkeys(mistake for path in paths for mistake in check(path, copy_of)))
    if options.json:
        listed = [{"file": str(each.file), "line": each.line or None, "text": each.text} for each in mistakes]
        print(json.dumps({"checked": list(map(str, paths)), "mistakes": listed}))
    elif mistakes:
        print(*(" ".join(_shortened(str(mistake)).split()) for mistake in mistakes), sep="\n", flush=True)
    else:
        print(f"No mistakes in {', '.join(map(str, paths))}." if paths else "You have no games or copies to check.")
    if mistakes:
        files = ", ".join(dict.fromkeys(mistake.file.name for mistake in mistakes))
        raise BadInput(f"{len(mistakes)} mistake{'s' * (len(mistakes) > 1)} in {files}")


def _shortened(line: str) -> str:
    return line.removeprefix(f"{Path.cwd()}{os.sep}")

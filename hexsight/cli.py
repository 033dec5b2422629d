"""The `hexsight` command. Each module of `hexsight.commands` has `describe(parser)` and `run(options)`."""

import argparse
import atexit
import gc
import importlib
import io
import json
import os
import sys
from collections.abc import Iterable, Sequence

from assistant.errors import BadInput, Illegal
from assistant.facts import MissingFacts
from assistant.progress import listening
from hexsight.arguments import Parser
from hexsight.libraries import system_libraries
from hexsight.terminal import plain_output
from protocol.prompts import Progress

COMMANDS = {
    "play": "host games and open the app on this machine; `hexsight` alone does the same",
    "demo": "watch a photo, a combat and a supply check in the game that comes in the box",
    "games": "list the games and their scenarios",
    "doctor": "check the data folder, display, camera and multicast, and say how to mend each",
    "check": "point at each mistake in a game's folder, a copy or a position",
    "print": "write a game's print-and-play kit as a PDF",
    "new": "start a saved game",
    "serve": "host saved games for the devices at the table",
    "app": "open the app, and join a game",
    "ask": "put a rules question about a position",
    "export": "write a saved game's position as a position file",
    "letter": "play by mail: write your next letter, or check and apply the other player's",
    "report": "write a saved game's after-action report as one HTML file",
    "calibrate": "fit the hex grid to a photo of a map",
    "vassal": "import the map and the counters of a VASSAL module",
    "sheets": "list the sheets of your copy's map, and join them into one board",
    "scan": "read which counter is in which hex",
    "survey": "propose a calibrated map's terrain, rivers and roads from a few examples",
    "terrain": "mark terrain, rivers, roads and places in your copy, and accept proposals",
    "counters": "cut your counters' faces out of a picture, name them, and give their factors",
    "learn": "learn the faces of your counters from a photo of a set-up or a position",
    "charts": "show a game's charts, and fill them in from your copy",
    "readiness": "list what is still unknown for a scenario, and what that costs in play",
    "share": "export your copy of a game as one file",
    "merge": "import another owner's copy into yours, after showing the conflicts",
}
BAD_INPUT, ILLEGAL, MISSING_FACTS, INTERRUPTED, READER_GONE = 2, 3, 4, 130, 141


def main(words: Sequence[str] | None = None) -> int:
    if words is None and sys.argv[1:2] == ["ask"]:
        _skip_collecting()
    words = list(sys.argv[1:] if words is None else words)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows has no minus sign
    with plain_output():
        return _run(words)


def _skip_collecting() -> None:
    """Looking for garbage, on the way out too, would take a quarter of the time that one question does."""
    gc.disable()
    atexit.register(gc.freeze)


def _run(words: list[str]) -> int:
    try:
        with system_libraries(), listening(_show_progress):
            options = _parser(words).parse_args(words)
            options.run(options)
            sys.stdout.flush()
    except BadInput as error:
        print("hexsight:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT
    except Illegal as refusal:
        listed = [{"case": breach.case, "text": breach.text} for breach in refusal.breaches]
        _report(words, "illegal", listed, "The rules forbid it:", map(str, refusal.breaches))
        return ILLEGAL
    except MissingFacts as missing:
        listed = [{"fact": need.fact, "text": need.text} for need in missing.needs]
        _report(
            words, "needs", listed, "That depends on what only your copy has:", (need.text for need in missing.needs)
        )
        return MISSING_FACTS
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under `head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
    return 0


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = Parser(prog="hexsight", description="An assistant for printed hex-and-counter wargames.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in words[:1]:
            module = importlib.import_module(f"hexsight.commands.{name}")
            module.describe(command)
            command.set_defaults(run=module.run)
    return parser


def _show_progress(progress: Progress) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(progress.text + ("…" if progress.share is None else f": {progress.share:.0%}"), file=sys.stderr)


def _report(words: Sequence[str], key: str, listed: list[dict[str, str]], heading: str, lines: Iterable[str]) -> None:
    print(json.dumps({key: listed}) if "--json" in words else "\n  ".join([heading, *lines]))

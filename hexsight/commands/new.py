import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="GAME/SCENARIO", help="one of `hexsight games`, or a position's .toml file")
    parser.add_argument("file", type=Path, help="the saved game to write; it must not exist")
    for setting in ("on", "off"):
        summary = f"turn {setting} an optional rule or a ruling; may be repeated"
        parser.add_argument(f"--{setting}", action="append", default=[], metavar="SWITCH", help=summary)
    parser.add_argument("--json", action="store_true", help="print what was started as JSON")


def run(options: argparse.Namespace) -> None:
    from assistant.engine.options import with_switches
    from assistant.engine.transition import opening
    from assistant.errors import BadInput
    from assistant.files.catalog import find_scenario
    from assistant.files.copies import Copy, data_folder
    from assistant.files.positions import PositionFile, read_position
    from assistant.match import Match

    if both := set(options.on) & set(options.off):
        raise BadInput(f"{min(both)} is given to both --on and --off")
    if options.source.lower().endswith(".toml"):
        read = read_position(Path(options.source))
    else:
        read = PositionFile(opening(Copy(*find_scenario(options.source), data_folder()).setting()), own_map=False)
    start = with_switches(read.position, dict.fromkeys(options.on, True) | dict.fromkeys(options.off, False))
    match = Match.start_from(options.file, start, data_folder(), own_map=read.own_map)
    match.close()
    game, scenario = match.position.game, match.position.scenario
    if options.json:
        print(json.dumps({"file": str(options.file), "game": game.id, "scenario": scenario.id}))
    else:
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        print(f"Started {game.title_of(scenario)}. Host it with: {join(['hexsight', 'serve', str(options.file)])}")

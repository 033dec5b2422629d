import argparse
import json
import shlex
from pathlib import Path


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="GAME/SCENARIO", help="one of `hexsight games`, or a position's .toml file")
    parser.add_argument("file", type=Path, help="the saved game to write; it must not exist")
    parser.add_argument("--json", action="store_true", help="print what was started as JSON")


def run(options: argparse.Namespace) -> None:
    from assistant.files.catalog import find_scenario
    from assistant.files.copies import data_folder
    from assistant.files.positions import read_position
    from assistant.match import Match

    if options.source.lower().endswith(".toml"):
        read = read_position(Path(options.source))
        match = Match.start_from(options.file, read.position, data_folder(), own_map=read.own_map)
    else:
        match = Match.start(options.file, *find_scenario(options.source), data_folder())
    match.close()
    game, scenario = match.position.game, match.position.scenario
    if options.json:
        print(json.dumps({"file": str(options.file), "game": game.id, "scenario": scenario.id}))
    else:
        print(f"Started {game.title}: {scenario.title}. Host it with: hexsight serve {shlex.quote(str(options.file))}")

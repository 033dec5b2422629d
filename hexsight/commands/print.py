"""`hexsight print`: write a game's print-and-play kit as a PDF."""

import argparse
from pathlib import Path

from assistant.errors import reading
from calibration.printkit.paper import PAPERS


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME[/SCENARIO]", help="default: the game that comes with Hexsight")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the PDF to write")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")


def run(options: argparse.Namespace) -> None:
    from assistant.files.catalog import find_game, find_scenario, game_ids
    from calibration.printkit.kit import make_kit

    bundled = (game_id for game_id in game_ids() if find_game(game_id).print_and_play)
    game, scenario = find_scenario(options.game or next(bundled))
    kit = make_kit(game, scenario, options.paper)
    with reading(options.out):
        options.out.write_bytes(kit)
    print(f"Wrote {game.title} to {options.out}: map, counters, charts and rules on {options.paper.title()} paper.")
    print("Print it one-sided at actual size (100%), not shrunk to fit.")

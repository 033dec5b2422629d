"""`hexsight print`: write a game's print-and-play kit as a PDF."""

import argparse
from pathlib import Path

from assistant.errors import reading
from calibration.printkit.paper import PAPERS


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="default: the game that comes with Hexsight")
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the PDF to write")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")


def run(options: argparse.Namespace) -> None:
    from assistant.files.catalog import find_game, game_ids
    from calibration.printkit.kit import make_kit

    if options.game is None:
        game = next(game for game in map(find_game, game_ids()) if game.print_and_play)
    else:
        game = find_game(options.game)
    kit = make_kit(game, options.paper)
    with reading(options.out):
        options.out.write_bytes(kit)
    print(f"Wrote {game.title} to {options.out}: map, counters, charts and rules on {options.paper.title()} paper.")
    print("Print it one-sided at actual size (100%), not shrunk to fit.")

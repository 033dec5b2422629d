"""`hexsight print`: write a scenario's print-and-play kit, or aids for the camera, as a PDF."""

import argparse
from pathlib import Path

from assistant.errors import reading
from calibration.printkit.paper import PAPERS


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", metavar="GAME[/SCENARIO]", help="default: the short game that comes with Hexsight"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="FILE", help="the PDF to write")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), default="a4", help="default: a4")
    parser.add_argument("--markers", action="store_true", help="instead, corner markers to lay beside a published map")
    parser.add_argument("--tags", action="store_true", help="instead, counter faces that a poor camera can read")


def run(options: argparse.Namespace) -> None:
    from assistant.files.catalog import find_game, find_scenario, game_ids
    from assistant.files.copies import Copy, data_folder
    from calibration.printkit.camera_aids import marker_page, tag_pages
    from calibration.printkit.document import bind
    from calibration.printkit.kit import make_kit

    bundled = (game_id for game_id in game_ids() if find_game(game_id).print_and_play)
    game, scenario = find_scenario(options.game or next(bundled))
    aids = {}
    if options.markers:
        aids["corner markers"] = marker_page(game, scenario)
    if options.tags:
        aids["counter tags"] = tag_pages(game, scenario, Copy(game, scenario, data_folder()).facts())
    paper = options.paper
    pdf = bind(game.title, list(aids.values()), paper) if aids else make_kit(game, scenario, paper)
    with reading(options.out):
        options.out.write_bytes(pdf)
    contents = " and ".join(aids) or "map, counters, charts and rules"
    print(f"Wrote {game.title}, {scenario.title}, to {options.out}: {contents} on {paper.title()} paper.")
    print("Print it one-sided at actual size (100%), not shrunk to fit.")

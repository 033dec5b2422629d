import argparse
from pathlib import Path

from assistant.errors import reading
from assistant.files.catalog import find_scenario
from assistant.files.copies import data_folder
from calibration.sharing.shared_file import SUFFIX, export


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("--out", type=Path, help=f"the file to write; it must not exist (default: GAME{SUFFIX})")
    parser.add_argument("--no-pictures", action="store_true", help="leave out the pictures of the map and counters")


def run(options: argparse.Namespace) -> None:
    game, _ = find_scenario(options.game)
    content, out = export(game, data_folder(), not options.no_pictures), options.out or Path(game.id + SUFFIX)
    with reading(out), out.open("xb") as file:
        file.write(content)
    print(f"Wrote {out}, {'without' if options.no_pictures else 'with'} pictures.")

import argparse
import json
import sys
from pathlib import Path

from assistant.engine.rules import rules_for
from assistant.files.added import add_folder, games_folder
from assistant.files.catalog import find_game, game_ids, left_out
from assistant.game import Game
from assistant.switches import Switch


def describe(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"To add a game, put its folder in {games_folder()}".replace("%", "%%")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("game", nargs="?", help="list this game alone, with its optional rules and rulings")
    which.add_argument("--add", type=Path, metavar="FOLDER", help="add the game in FOLDER, which stays where it is")
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(options: argparse.Namespace) -> None:
    if options.add or options.game:
        games = [add_folder(options.add) if options.add else find_game(options.game)]
    else:
        games = list(map(find_game, game_ids()))
        for line in left_out():
            print("hexsight:", *line.split(), file=sys.stderr)
    if options.json:
        listed = [
            {
                "id": game.id,
                "title": game.title,
                "scenarios": [{"id": one.id, "title": one.title, "turns": one.turns} for one in game.scenarios],
                "switches": [
                    {"id": one.id, "case": one.case, "usual": one.is_usually_on, "on": one.on, "off": one.off}
                    for one in _switches(game)
                ],
            }
            for game in games
        ]
        print(json.dumps({"games": listed}))
        return
    rows = {
        f"{game.id}/{one.id}": f"{game.title_of(one)}, {one.turns} turns" for game in games for one in game.scenarios
    }
    width = max(map(len, rows), default=0)
    for name, title in rows.items():
        print(f"{name:{width}}  {title}")
    for switch in _switches(games[0]) if options.game else ():
        print(f"\n{switch.id} ({switch.case}), usually {'on' if switch.is_usually_on else 'off'}")
        print(f"    on:  {switch.on}\n    off: {switch.off}")


def _switches(game: Game) -> tuple[Switch, ...]:
    """Those of any of its scenarios."""
    return tuple(dict.fromkeys(switch for one in game.scenarios for switch in rules_for(game, one).switches))

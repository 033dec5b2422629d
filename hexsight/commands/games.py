import argparse
import json

from assistant.engine.rules import rules_for
from assistant.files.catalog import find_game, game_ids
from assistant.game import Game
from assistant.switches import Switch


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help="list this game alone, with its optional rules and rulings")
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(options: argparse.Namespace) -> None:
    games = [find_game(game_id) for game_id in ([options.game] if options.game else game_ids())]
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
    for game in games:
        for scenario in game.scenarios:
            print(f"{game.id + '/' + scenario.id:36}{game.title}: {scenario.title}, {scenario.turns} turns")
    for switch in _switches(games[0]) if options.game else ():
        print(f"\n{switch.id} ({switch.case}), usually {'on' if switch.is_usually_on else 'off'}")
        print(f"    on:  {switch.on}\n    off: {switch.off}")


def _switches(game: Game) -> tuple[Switch, ...]:
    return rules_for(game, game.scenario()).switches

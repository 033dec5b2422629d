import argparse
import json

from assistant.files.catalog import find_game, game_ids


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the list as JSON")


def run(options: argparse.Namespace) -> None:
    games = [find_game(game_id) for game_id in game_ids()]
    if options.json:
        listed = [
            {
                "id": game.id,
                "title": game.title,
                "scenarios": [{"id": one.id, "title": one.title, "turns": one.turns} for one in game.scenarios],
            }
            for game in games
        ]
        print(json.dumps({"games": listed}))
        return
    for game in games:
        for scenario in game.scenarios:
            print(f"{game.id + '/' + scenario.id:32}{game.title}: {scenario.title}, {scenario.turns} turns")

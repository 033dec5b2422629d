"""Every game that can be played: those that ship with Hexsight, and those that a player has added."""

from assistant.errors import BadInput
from assistant.files.added import added_folders, games_folder, read_added
from assistant.files.games import shipped_folders, shipped_game
from assistant.files.section import one_of, slug
from assistant.game import Game, Scenario


def game_ids() -> list[str]:
    """Those that ship come first. A folder with a mistake in it is left out."""
    added = [name for name, folder in added_folders().items() if read_added(folder).game]
    return [*shipped_folders(), *added]


def left_out() -> list[str]:
    """A line for each folder that is meant as a game, and cannot be used."""
    return [added.complaint for added in map(read_added, added_folders().values()) if not added.game]


def find_game(name: str) -> Game:
    folders = {} if slug(name) in shipped_folders() else added_folders()
    if (game_id := one_of(name, [*shipped_folders(), *folders], "game")) in shipped_folders():
        return shipped_game(game_id)
    added = read_added(folders[game_id])
    if not added.game:
        raise BadInput(added.complaint)
    return added.game


def find_scenario(name: str) -> tuple[Game, Scenario]:
    """From "GAME/SCENARIO", or from "GAME" for its first."""
    game_id, _, scenario_id = name.partition("/")
    game = find_game(game_id)
    return game, game.scenario(slug(scenario_id))


def find_saved(game_id: str, scenario_id: str) -> tuple[Game, Scenario]:
    """What a saved game was started from."""
    if game_id not in (*shipped_folders(), *added_folders()):
        remedy = f"put it back in {games_folder()}, or upgrade if that game came with a newer Hexsight"
        raise BadInput(f"it is a game of {game_id}, whose folder is gone: {remedy}")
    game = find_game(game_id)
    if scenario_id not in [scenario.id for scenario in game.scenarios]:
        raise BadInput(f"it is a game of the scenario {scenario_id}, which is gone from {game.folder}: put it back")
    return game, next(scenario for scenario in game.scenarios if scenario.id == scenario_id)

"""Every mistake in a game's folder, a copy or a position, each with its line."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from assistant.engine.transition import begin, opening
from assistant.errors import BadInput, reading
from assistant.files.added import added_folders, read_added, read_folder
from assistant.files.catalog import find_game, game_ids
from assistant.files.charts import check_names
from assistant.files.copies import Copy, data_folder
from assistant.files.games import toml_files
from assistant.files.mistakes import Finding, gathering
from assistant.files.positions import position_in
from assistant.files.section import Section, slug
from assistant.game import Game, Scenario
from assistant.setting import Setting

COPY = "copy.toml"


def everything_added() -> list[Path]:
    """The player's games, and their copy of each game."""
    games = map(find_game, game_ids())
    copies = (Copy(game, scenario, data_folder()).file for game in games for scenario in game.scenarios)
    return [*added_folders().values(), *(file for file in dict.fromkeys(copies) if file.exists())]


def check(path: Path, copy_of: tuple[Game, Scenario] | None = None) -> list[Finding]:
    """Its name and place tell what it is. Any other file is a position, unless it is said to be a copy."""
    if path not in added_folders().values():
        with reading(path):
            path.stat()
    if (path / COPY).is_file():
        path /= COPY
    if path.is_file() and (copy_of or path.name.lower() == COPY):
        return _check_copy(path, *(copy_of or _owner_of(path)))
    if folder := _game_folder(path):
        added = (read_added if folder in added_folders().values() else read_folder)(folder)
        return [*added.mistakes, *(_try_borrowed_rules(added.game) if added.game else ())]
    return _check_position(path)


def _game_folder(path: Path) -> Path | None:
    """One file of a game means nothing without the others."""
    if not path.is_file():
        return path if path in added_folders().values() else path.resolve()
    folder = path.resolve().parent
    if slug(path.stem) in ("game", "wordings") and "game" in toml_files(folder):
        return folder
    return folder.parent if slug(folder.name) in ("maps", "scenarios") and "game" in toml_files(folder.parent) else None


def _owner_of(file: Path) -> tuple[Game, Scenario]:
    """A copy's folder is named for its game, and holds `maps/MAP` for each further map."""
    folder = file.resolve().parent
    is_further = folder.parent.name == "maps"
    if (name := slug(folder.parent.parent.name if is_further else folder.name)) not in game_ids():
        raise BadInput(f"{file}: its folder does not say which game it is a copy of: give --copy GAME")
    game = find_game(name)
    return game, next((each for each in game.scenarios if is_further and each.map.id == folder.name), game.scenario())


def _load(file: Path) -> Section:
    with reading(file):
        return Section.load(file)


def _check_copy(file: Path, game: Game, scenario: Scenario) -> list[Finding]:
    with gathering(file) as mistakes:
        check_names(data := _load(file), game)
        Copy(game, scenario, data_folder()).read_facts(data)
    return mistakes


def _check_position(file: Path) -> list[Finding]:
    with gathering(file) as mistakes:
        position = position_in(data := _load(file)).position
    if not mistakes:  # or a unit that could not be read would make its mix seem misspelt
        with gathering(file) as mistakes:
            check_names(data, position.game, [unit.face for unit in position.state.units.values()])
    return mistakes


def _try_borrowed_rules(game: Game) -> Iterator[Finding]:
    """They were written for their own scenarios, and may ask by name for a side, a force or a hex that is not there."""
    for scenario in game.scenarios if game.like else ():
        try:
            position = begin(opening(Setting(game, scenario, scenario.facts)), Random(0)).position
            rules = position.rules
            rules.score(position), rules.record(position), rules.ledgers(position), list(rules.objectives(position))
        except (BadInput, LookupError, StopIteration, ValueError) as error:
            file = toml_files(game.folder, "scenarios").get(scenario.id, game.folder)
            yield Finding(file, 0, f"the borrowed rules need something that {scenario.id} lacks: {error}")

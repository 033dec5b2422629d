"""Vetting a scenario's `[special]`, so that no mistake in it waits for the middle of a game."""

from collections.abc import Collection
from functools import partial

from assistant.board import grid_of
from assistant.errors import BadInput
from assistant.files.mistakes import apart, attempt
from assistant.files.section import Section, parse_whole, slug
from assistant.files.sheets import two_hexes
from assistant.game import Game, Scenario
from assistant.hexes import Hexes

_KINDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list", dict: "a table"}


def check_special(game: Game, scenario: Scenario, keys: Collection[str]) -> None:
    """`keys` are those that the system's own code reads."""
    special, grid, sides = scenario.special, grid_of(scenario.map.facts), [side.id for side in scenario.sides]
    models = (game.like or game).scenarios if not game.has_standard_rules else ()
    exclusive = [key for key in dict.fromkeys(key for each in models for key in each.special) if key not in keys]
    special.allow(*keys, *exclusive)
    for key in exclusive:
        with apart():
            _check_as_in(models, key, scenario)
    for key, _ in (air := special.part("air")).known(sides, "side"):
        with apart():
            air.each(key, parse_whole)
            _check_every_turn(air, key, scenario)
    for key, _ in (active := special.part("active_turns")).known(sides, "side"):
        attempt(partial(active.whole, key), 0)
    for key, _ in (sources := special.part("supply_sources")).known(sides, "side"):
        sources.each(key, grid.find)
    for key in (coaching := special.part("coaching")):
        attempt(partial(coaching.text, key), "")
    special.each("blown_bridges", partial(_check_hexside, grid), ())
    attempt(lambda: special.whole("points_for_a_unit", 0), 0)
    _check_objectives(special, grid, sides)


def _check_as_in(models: Collection[Scenario], key: str, scenario: Scenario) -> None:
    """A game's own code reads these, so its own scenarios are the guide to what it needs."""
    having = [each for each in models if key in each.special]
    if key not in scenario.special and len(having) < len(models):
        return
    kind = type(having[0].special.raw(key))
    if type(scenario.special.raw(key)) is not kind:
        scenario.special.fail(key, f"expected {_KINDS[kind]}")
    if kind is list and all(len(each.special.raw(key)) == each.turns for each in having):
        _check_every_turn(scenario.special, key, scenario)


def _check_every_turn(section: Section, key: str, scenario: Scenario) -> None:
    if (count := len(section.texts(key))) < scenario.turns:
        section.fail(key, f"it needs an entry for each of the {scenario.turns} turns of {scenario.id}, and has {count}")


def _check_hexside(grid: Hexes, text: str) -> None:
    one, other = map(grid.find, two_hexes(text))
    if other not in grid.neighbours(one):
        raise BadInput(f"hexes {one} and {other} do not touch")


def _check_objectives(special: Section, grid: Hexes, sides: Collection[str]) -> None:
    names: set[str] = set()
    for entry in special.sections("objectives"):
        entry.allow("name", "hex", "points", "holder")
        attempt(partial(entry.parsed, "hex", grid.find), "")
        attempt(partial(entry.whole, "points"), 0)
        attempt(partial(entry.name, "holder", sides), "")
        with apart():
            entry.insist((name := slug(entry.text("name"))) not in names, "name", "another objective has this name")
            names.add(name)

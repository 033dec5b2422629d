"""An owner's copy of each published game, all of it made up: terrain, roads, places, charts and counters."""

from itertools import pairwise
from random import Random

from assistant.board import grid_of
from assistant.facts import (
    OFF_MAP,
    Fact,
    cell_key,
    chart_key,
    complete_key,
    figure_key,
    hexside_key,
    mix_key,
    place_key,
    roster_key,
    sheet_key,
    terrain_key,
)
from assistant.game import Game, Scenario
from assistant.grid import Grid
from tests.support.cold_war_box import LAST_HEX, box_values, is_cold_war
from tests.support.moscow_box import made_up_map

BACKS = ("0-1", "1-1", "1-2", "2-2", "3-2", "4-3", "6-4")
DIVISION = ("artillery 3-1-7/1-9", "infantry U-8", "infantry U-8", "infantry U-8")
ARMORED = ("armor U-12",) * 5 + ("artillery 4-1-7/1-9",)


def band(first, last):
    return tuple(Grid.between(first, last).cubes)


SHEET = Grid.between("0101", "3926")
DMZ = (*SHEET.line("0109", "0904"), *SHEET.line("0904", "3904"))
PLACES = {
    "zagreb": tuple(sorted(SHEET.around(["1613"], 2))),
    "soltau": ("0914",),
    "seoul": ("0126", "0226"),
    "north-korea": tuple(sorted(SHEET.enclosed(DMZ, "3926") - set(DMZ))),
    "south-korea": tuple(sorted(SHEET.enclosed(DMZ, "0101") - set(DMZ))),
    "north-korean-air-defense": band("0101", "3911"),
    "south-korean-air-defense": band("0120", "3926"),
    "israel": band("0115", "3926") + band("0106", "0714"),
    "east-bank": band("0101", "3905"),
    "tel-aviv": ("1821", "1921"),
    "coast": band("0122", "3922"),
}
JORDAN_BRIDGES = [(f"{column}05", f"{column}06") for column in ("09", "19", "25", "29")]


def made_up_facts(game: Game, scenario: Scenario, seed: int = 0, last: str = LAST_HEX) -> dict[str, Fact]:
    """Everything that the game could ask for and does not ship. `last` is for a map that ships only as a stand-in."""
    random, grid = Random(seed), grid_of(scenario.facts)
    values = {complete_key(layer): True for layer in game.legend.layers}
    if game.id == "objective-moscow":
        return made_up_map(game, scenario, seed) | _unshipped(_moscow_charts(game, random) | _counters(game), scenario)
    if is_cold_war(game):
        values |= box_values(game, scenario, Grid.between("0101", last), random) | _charts(game, random)
    else:
        values |= {place_key(name): PLACES.get(name, ()) for name in game.places}
        values |= _terrain(game, grid, random) | _ways(game, grid, random) | _charts(game, random) | _counters(game)
        values |= {figure_key("soviet-20kt"): 3, figure_key("soviet-50kt"): 2}
    return _unshipped(values, scenario)


def _unshipped(values, scenario):
    shipped = scenario.facts.keys() - {sheet_key()}
    return {key: Fact(value, "made up") for key, value in values.items() if key not in shipped}


def _terrain(game, grid, random):
    kinds = ["clear"] * 8 + [name for name in game.terrains if name != "dmz"]
    values = {terrain_key(label): random.choice(kinds) for label in grid.cubes}
    return values | {terrain_key(label): "dmz" for label in DMZ if "dmz" in game.terrains}


def _ways(game, grid, random):
    def wander(*labels):
        return [label for pair in pairwise(labels) for label in grid.line(*pair)[:-1]] + [labels[-1]]

    def across(row):
        return wander(*(grid.label(column, row + random.randint(-1, 1)) for column in (1, 14, 27, 39)))

    def down(column):
        return wander(*(grid.label(column + random.randint(-1, 1), row) for row in (1, 13, 26)))

    routes = {"road": [*map(across, (4, 12, 18, 24)), *map(down, (5, 19, 31))], "trail": [down(11), down(25)]}
    values = {
        hexside_key(layer, *step): True
        for layer, runs in routes.items()
        for run in runs
        for step in [*pairwise(run), (run[0], OFF_MAP), (run[-1], OFF_MAP)]
    }
    bank = set(PLACES["east-bank"] if game.id == "jerusalem" else band("0101", "3326"))
    shore = [(label, other) for label in bank for other in grid.neighbours(label) if other not in bank]
    crossed = [pair for pair in shore if hexside_key("road", *pair) in values]
    bridges = {"jerusalem": JORDAN_BRIDGES, "bundeswehr": crossed}.get(game.id, ())
    values |= {hexside_key("river", *pair): True for pair in shore}
    return values | {hexside_key("bridge", *pair): True for pair in bridges}


def _charts(game, random):
    names = game.terrains + game.legend.hexsides
    values = {chart_key(name, column): 1 for name in names for column in ("move", "shift")}
    for table in game.tables.values():
        for die in range(1, 7):
            values |= {
                cell_key(table.id, die, column): random.choice(table.results or range(9)) for column in table.columns
            }
    return values


def _moscow_charts(game, random):
    legend, cells = game.legend, {key: cell for key, cell in _charts(game, random).items() if key.startswith("table/")}
    names = (*game.terrains, *legend.layers)
    rows = {chart_key(name, each.name): 1 for each in legend.effects for name in names if legend.has_cell(name, each)}
    return cells | rows | {figure_key(name): 3 for name in game.figures}


def _counters(game):
    values, fronts = {}, {}
    for force in (force for scenario in game.scenarios for force in scenario.forces):
        fronts |= {face.key: face.factors.allowance for face, _ in force.counters if not face.factors.strength}
        for roster in force.rosters:
            counters = {1: DIVISION[:1], len(ARMORED): ARMORED}.get(roster.count, DIVISION)
            values[roster_key(roster.id)] = counters
            prefix = "-".join(filter(None, (force.nation, roster.formation.lower())))
            fronts |= {f"{prefix}-infantry-u-8": 8, f"{prefix}-armor-u-12": 12}
    mixes = {
        key: tuple(f"{back}-{allowance}" for back in BACKS * (2 if "-n-" in key else 8))
        for key, allowance in fronts.items()
    }
    return values | {mix_key(key): mix for key, mix in mixes.items()}

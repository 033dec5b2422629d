"""The map, places and counters of a Cold War Battles game. The rulebook gives none, so all of this is made up."""

from itertools import pairwise

from assistant.facts import OFF_MAP, figure_key, hexside_key, mix_key, place_key, roster_key, sheet_key, terrain_key
from assistant.files.charts import parse_roster
from assistant.game import Game
from assistant.rules.cold_war_battles.units import GUNS
from assistant.units import Face, Factors

LAST_HEX = "2420"
BACKS = ("0-0", "0-1", "1-1", "1-2", "2-2", "3-2", "4-3", "6-4")
GUN_BACKS = ("2-1-6/1", "4-2-9/1", "6-2-U/2")
ALLOWANCES = {"base": 0, "armor": 8, "mechanized": 8, "cavalry": 9, "recon": 9}
DIVISION = "armor U-8 x2, mechanized U-8 x2, cavalry U-9, artillery U-4, air-defense U-4"
POOLS = {
    "hungarian-rebel": "infantry U-4 x17, police U-4 x2, guerrilla U-4 x3",
    "hungarian-army": "infantry U-4 x5, armor U-8, artillery U-4, air-defense U-4",
    "unita": "guerrilla U-4 x9, infantry U-4 x9, artillery U-4 x2, air-defense U-4",
}

# Across and down, as shares of the map, so that they fit a sheet of any size.
SITES = {
    "north-edge": [(0.65, 0)],
    "east-edge": [(1, 0.5)],
    "cuito-cuanavale": [(0.15, 0.2)],
    "mavinga": [(0.7, 0.7)],
    "towns": [(0.4, 0.45), (0.8, 0.3), (0.35, 0.8)],
    "objectives": [(across, down) for across in (0.3, 0.42, 0.62, 0.75) for down in (0.3, 0.5, 0.7)],
    "squares": [(0.35, 0.4), (0.68, 0.4), (0.68, 0.6)],
    "embassies": [(0.62, 0.3), (0.75, 0.7)],
    "radio-station": [(0.62, 0.5)],
    "stalin-statue": [(0.85, 0.25)],
    "tokol-airport": [(0.6, 1)],
    "bridges": [(0.5, 0.25), (0.5, 0.75)],
}
TERRAIN_OF = {
    "cuito-cuanavale": "airfield",
    "mavinga": "airfield",
    "towns": "town",
    "objectives": "objective",
    "squares": "square",
}
RARE = {*TERRAIN_OF.values(), "village", "danube", "bridge"}


def is_cold_war(game: Game) -> bool:
    return game.system_folder.name == "cold_war_battles"


def place(grid, name):
    return tuple(sorted(_at(grid, *site) for site in SITES.get(name, ())))


def counters(nation, roster):
    """As an owner would type them. Of a roster with a type, one stands for all."""
    if not roster.type:
        return f"infantry U-4 x{roster.count}" if roster.count else POOLS.get(nation, DIVISION)
    back = "U" if roster.untried else GUN_BACKS[1] if roster.type in GUNS else "4-3"
    return f"{roster.type} {back}-{ALLOWANCES.get(roster.type, 4)}"


def backs(face):
    fires = face.type in GUNS and face.nation != "hungarian-army"
    return tuple(f"{back}-{face.factors.allowance}" for back in (GUN_BACKS if fires else BACKS) * 4)


def typed_answer(position, fact):
    """What an owner of this box gives for one of the facts that are typed or tapped, or None for any other."""
    kind, _, name = fact.partition("/")
    if kind == "sheet" and not name:
        return (LAST_HEX,)
    if kind == "place":
        return place(position.board.grid, name)
    if kind == "mix":
        face = next(unit.face for unit in position.state.units.values() if unit.face.key == name)
        return (", ".join(backs(face)),)
    for nation, roster in _rosters(position.scenario):
        if roster_key(roster.id) == fact:
            text = counters(nation, roster)
            return (text.rpartition("-")[2] if roster.untried and roster.type else text,)
    return None


def box_values(game, scenario, grid, random):
    values = {sheet_key(): grid.words} | {place_key(name): place(grid, name) for name in game.places}
    values |= {figure_key(name): 1 for name in game.figures}
    return values | _terrain(game, grid, random) | _ways(game, grid, random) | _counters(game, scenario)


def _rosters(scenario):
    return [(force.nation, roster) for force in scenario.forces for roster in force.rosters]


def _at(grid, across, down):
    columns, rows = grid.column_and_row(grid.last)
    return grid.label(1 + round(across * (columns - 1)), 1 + round(down * (rows - 1)))


def _terrain(game, grid, random):
    kinds = ["clear"] * 4 + [name for name in game.terrains if name not in RARE]
    values = {terrain_key(label): random.choice(kinds) for label in grid.cubes}
    named = {name: terrain for name, terrain in TERRAIN_OF.items() if name in game.places}
    return values | {terrain_key(label): terrain for name, terrain in named.items() for label in place(grid, name)}


def _ways(game, grid, random):
    runs = [grid.line(_at(grid, 0, down), _at(grid, 1, down)) for down in (0.25, 0.75)]
    runs += [grid.line(_at(grid, across, 0), _at(grid, across, 1)) for across in (0.15, 0.7)]
    route = "trail" if "savanna" in game.terrains else "road"
    steps = [step for run in runs for step in [*pairwise(run), (run[0], OFF_MAP), (run[-1], OFF_MAP)]]
    values = {hexside_key(route, *step): True for step in steps}
    for layer, across in (("river", 0.5), ("minor-river", 0.3), ("stream", 0.85)):
        bank = {label for label in grid.cubes if label[:2] <= _at(grid, across, 0)[:2]}
        shore = [(label, other) for label in sorted(bank) for other in grid.neighbours(label) if other not in bank]
        values |= {hexside_key(layer, *pair): True for pair in shore if layer in game.legend.hexsides}
        crossed = [pair for pair in shore if hexside_key(route, *pair) in values and layer == "river"]
        values |= {hexside_key("bridge", *pair): True for pair in crossed if "bridge" in game.legend.hexsides}
    cliffs = [(label, grid.neighbours(label)[0]) for label in random.sample(sorted(grid.cubes), 12)]
    return values | {hexside_key("cliff", *pair): True for pair in cliffs if hexside_key(route, *pair) not in values}


def _counters(game, scenario):
    values = {}
    for nation, roster in _rosters(scenario):
        values[roster_key(roster.id)] = parse_roster(counters(nation, roster), game.legend)
        for kind, factors in map(str.split, values[roster_key(roster.id)]):
            face = Face(nation, kind, Factors.parse(factors), roster.formation)
            values |= {} if face.factors.strength else {mix_key(face.key): backs(face)}
    return values

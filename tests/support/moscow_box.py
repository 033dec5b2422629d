"""An owner's map of Objective Moscow, wholly made up, on which the printed set-ups make sense."""

from collections import defaultdict
from functools import cache
from itertools import pairwise, product
from random import Random
from string import ascii_uppercase

from assistant.board import grid_of, sheets_of
from assistant.facts import OFF_MAP, Fact, complete_key, hexside_key, overlap_key, place_key, sheet_key, terrain_key
from assistant.game import Game, Scenario
from assistant.grid import Grid
from assistant.rules.objective_moscow.units import AIRCRAFT
from tests.support import moscow_lands as lands

SOURCE = "made up"
TERRAINS = ("clear",) * 12 + ("forest", "forest", "heavy-forest", "swamp", "broken", "broken", "rough")
FURTHER_SHEETS = tuple(map("".join, product("XYZ", ascii_uppercase)))


def made_up_map(game: Game, scenario: Scenario, seed: int = 0, size: int = 1) -> dict[str, Fact]:
    """Every fact about a scenario's map, and none about charts or counters. Lay it over `scenario.facts`.

    A `size` above 1 is for the four sheets. It adds as many again, from "XA" on, in a chain beyond SE and in the USSR.
    """
    names = tuple(sheet.sheet for sheet in sheets_of(scenario.map.facts))
    return dict(_joined(game, names + FURTHER_SHEETS[: len(lands.SHEETS) * (size - 1)], seed))


@cache
def _joined(game, names, seed):
    sheets = [_sheet(game, name, seed) for name in names]
    values = {sheet_key(sheet.grid.sheet): sheet.grid.words for sheet in sheets}
    if len(names) > 1:
        chain = [(f"{one}2052", f"{other}2001") for one, other in pairwise(("SE", *names[len(lands.SHEETS) :]))]
        values |= {overlap_key(one[:2], other[:2]): (one, other) for one, other in (*lands.OVERLAPS, *chain)}
    grid = grid_of({key: Fact(value, SOURCE) for key, value in values.items()})
    values |= {complete_key(layer): True for layer in game.legend.layers}
    places, covered = {name: set() for name in game.places}, grid.covered
    for sheet in sheets:
        values |= {terrain_key(label): kind for label, kind in sheet.terrain.items() if label not in covered}
        for name, labels in sheet.places.items():
            if name in places:
                places[name] |= {covered.get(label, label) for label in labels & sheet.fixed if "airbase" in name}
                places[name] |= labels - covered.keys()
        for layer, one, other in sheet.hexsides:
            one, other = covered.get(one, one), covered.get(other, other)
            if other != OFF_MAP or len(grid.neighbours(one)) < 6:
                values[hexside_key(layer, one, other)] = True
    places["minor-airbase"] -= places["major-airbase"]
    values |= {place_key(name): tuple(sorted(labels)) for name, labels in places.items()}
    return {key: Fact(value, SOURCE) for key, value in values.items()}


@cache
def _sheet(game, name, seed):
    return _Sheet(game, name, Random(f"{name}{seed}"))


class _Sheet:
    def __init__(self, game, name, random):
        self.grid, self.random = Grid.between(f"{name}0101", name + lands.LAST), random
        self.places, self.hexsides = defaultdict(set), []
        counters = [counter for each in game.scenarios for force in each.forces for counter in force.counters]
        counters = [(face, label) for face, label in counters if label in self.grid.cubes]
        self.fixed = {label for _, label in counters}
        anchors = lands.LANDS.get(name, {"ussr": "2026"})
        self.anchors = {country: [name + each for each in text.split()] for country, text in anchors.items()}
        self.land = self._land(name)
        self.terrain = {label: random.choice(TERRAINS) if label in self.land else "sea" for label in self.grid.cubes}
        self.places["major-airbase"] = {label for face, label in counters if face.type in AIRCRAFT}
        self._divide()
        for country in self.anchors:
            self._settle(country)
        self._lay_routes()
        self._draw_hexsides()

    def _land(self, name):
        seas = (Grid.between(*(name + corner for corner in text.split())) for text in lands.SEAS.get(name, ()))
        dry = self.fixed.union(*self.anchors.values(), lands.URBAN)
        return self.grid.cubes.keys() - {label for sea in seas for label in sea.cubes if label not in dry}

    def _spread(self, starts, within):
        """Each hex that can be reached, with the one before it."""
        before, queue = dict.fromkeys(starts), list(starts)
        for label in queue:
            for other in self.grid.adjacency[label]:
                if other not in before and other in within:
                    before[other] = label
                    queue.append(other)
        return before

    def _divide(self):
        owners = {label: country for country, labels in self.anchors.items() for label in labels}
        for label, before in self._spread(owners, self.land).items():
            self.places[owners.setdefault(label, owners.get(before))].add(label)
        self.places["communication-zone"] = set().union(*(self.places[each] for each in lands.COMMUNICATION_ZONES))
        first = {"NW": 1, "SW": 4, "NE": 7}.get(self.grid.sheet, 8)
        for index, label in enumerate(self.grid.cubes):
            self.places[f"weather-area-{(first + 3 * index // len(self.grid.cubes)) % 10}"].add(label)
        self.places.update({name: {label} for name, label in lands.CITIES.items() if label in self.land})

    def _settle(self, country):
        own, places = sorted(self.places[country]), self.places
        coast = [label for label in own if not self.land.issuperset(self.grid.adjacency[label])]

        def some(labels, least, one_in):
            return set(self.random.sample(labels, min(len(labels), least + len(labels) // one_in)))

        cities = {self.anchors[country][0]} | some(own, 1, 70) | places[country].intersection(lands.URBAN)
        self.terrain |= dict.fromkeys(cities, "urban")
        places["major-airbase"] |= some(own, 4, 150)
        places["minor-airbase"] |= some(own, 1, 100) - places["major-airbase"]
        places["major-port"] |= some(coast, 1, 30) | places[country].intersection(lands.MAJOR_PORTS)
        places["minor-port"] |= some(coast, 1, 15) - places["major-port"]
        if country in ("ussr", "rumania", "iran", "iraq", "china"):
            places["refinery"] |= some(sorted(cities), 1, 5)
        if country == "ussr":
            places["aircraft-factory"] |= some(sorted(cities), 1, 10)
            places["industry"] |= some(sorted(cities), 2, 5)

    def _lay_routes(self):
        """Trunk lines cross the borders and seams, and each country links its own places to its capital."""
        grid, label = self.grid, self.grid.label
        down = [[label(column, row) for row in grid.rows] for column in lands.TRUNK_COLUMNS]
        across = [[label(column, row) for column in grid.columns] for row in lands.TRUNK_ROWS]
        trunks = {step for line in down + across for step in pairwise(line) if self.land.issuperset(step)}
        hubs = self.fixed | {each for each, kind in self.terrain.items() if kind == "urban"}
        hubs = hubs.union(*(self.places[name] for name in ("major-airbase", "major-port", "minor-port")))
        hubs |= {label(*place) for place in product(lands.TRUNK_COLUMNS, lands.TRUNK_ROWS)}
        capitals = [labels[0] for labels in self.anchors.values()]
        main = self._tree(capitals[0], capitals, self.land)
        steps = trunks | main
        for country, labels in self.anchors.items():
            steps |= self._tree(labels[0], hubs.union(labels), self.places[country])
        primary = {frozenset(step) for step in main | trunks if self.places["ussr"].issuperset(step)}
        for step in sorted(steps):
            self.hexsides += [("road", *step), ("primary-rail" if frozenset(step) in primary else "rail", *step)]
        ends = (end for line in down + across for end in (line[0], line[-1]))
        self.hexsides += [("road", end, OFF_MAP) for end in ends if end in self.land]

    def _tree(self, root, leaves, within):
        before, steps = self._spread([root], within), set()
        for label in leaves:
            while before.get(label) and (label, before[label]) not in steps:
                steps.add((label, before[label]))
                label = before[label]
        return steps

    def _draw_hexsides(self):
        """Each runs between two columns. No route is blocked."""
        routed = {frozenset(ends) for _, *ends in self.hexsides}
        for layer, count, length in (("major-river", 3, 16), ("minor-river", 8, 9), ("blocked", 4, 3)):
            for _ in range(count):
                column, top = self.random.randint(3, 35), self.random.randint(2, 50 - length)
                for label in (self.grid.label(column, row) for row in range(top, top + length)):
                    for other in self.grid.adjacency[label]:
                        is_free = layer != "blocked" or frozenset((label, other)) not in routed
                        if self.grid.column_and_row(other)[0] > column and {label, other} <= self.land and is_free:
                            self.hexsides.append((layer, label, other))
        for label in sorted(self.grid.cubes.keys() - self.land):
            self.hexsides += [("all-sea", label, other) for other in self.grid.adjacency[label]]

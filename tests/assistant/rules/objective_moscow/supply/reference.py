"""Section 6.0 the slow and plain way: one unit at a time, on a map that is wholly known. It shares no search."""

from dataclasses import dataclass
from functools import cache
from itertools import product

from assistant.grid import Grid

GRID = Grid.between("0101", "0808")
COUNTRIES = {"ussr": "soviet", "poland": "soviet", "mongolia": "soviet", "west-germany": "us", "china": "chinese"}
SIDES = {"soviet": "soviet", "american": "us", "chinese": "chinese"}
PORTS = {"major-port": 5, "minor-port": 2}


@dataclass(frozen=True)
class Counter:
    id: str
    nation: str
    type: str
    allowance: int
    hex: str

    @property
    def side(self):
        return SIDES[self.nation]

    @property
    def is_hq(self):
        return self.type == "corps-hq"


@dataclass(frozen=True, eq=False)
class World:
    terrain: dict
    country: dict
    places: dict
    hexsides: dict
    """For each layer, the pairs of hexes as frozensets."""
    last_through: dict
    units: tuple

    def __post_init__(self):
        """Only so that the test is not too slow to run."""
        vars(self).update(overland=cache(self.overland), enemies_of=cache(self.enemies_of))

    def enemies_of(self, side):
        land = (unit for unit in self.units if unit.type != "fighter")
        return {unit.hex for unit in land if (unit.side == "soviet") != (side == "soviet")}

    def is_friendly(self, side, label):
        there = [unit.side for unit in self.units if unit.hex == label and unit.type != "fighter"]
        holder = there[0] if there else self.last_through.get(label) or COUNTRIES[self.country[label]]
        return (holder == "soviet") == (side == "soviet")

    def is_passable(self, one, other, hovers=False):
        pair = frozenset((one, other))
        is_barred = pair in self.hexsides["all-sea"] or (pair in self.hexsides["blocked"] and not hovers)
        return "sea" not in (self.terrain[one], self.terrain[other]) and not is_barred

    def is_coastal(self, label):
        wet = (not self.is_passable(label, other, hovers=True) for other in GRID.neighbours(label))
        return self.terrain[label] != "sea" and any(wet)

    def joins(self, layers, one, other):
        in_the_zone = {one, other} <= self.places["communication-zone"] and self.is_passable(one, other)
        return in_the_zone or any(frozenset((one, other)) in self.hexsides[layer] for layer in layers)

    def is_on(self, layers, label):
        in_the_zone = label in self.places["communication-zone"] and self.terrain[label] != "sea"
        return in_the_zone or any(self.joins(layers, label, other) for other in GRID.neighbours(label))

    def overland(self, side, start, length, hovers=False):
        found, enemies = {start}, self.enemies_of(side)
        for _ in range(length):
            steps = [(one, other) for one in found for other in GRID.neighbours(one)]
            found |= {other for one, other in steps if other not in enemies and self.is_passable(one, other, hovers)}
        return found

    def along(self, side, layers, starts, countries=COUNTRIES):
        usable = {label for label in GRID.cubes if self.country[label] in countries} - self.enemies_of(side)
        found = {label for label in starts & usable if self.is_on(layers, label)}
        rim = list(found)
        while rim:
            one = rim.pop()
            fresh = {other for other in usable.intersection(GRID.neighbours(one)) if self.joins(layers, one, other)}
            rim += fresh - found
            found |= fresh
        return found

    def own_line(self, unit):
        return self.overland(unit.side, unit.hex, 3 if unit.is_hq else 1, unit.type == "hovercraft")


def reaches_a_source(world, unit, purpose):
    """6.21 and 6.23 to 6.26, with no help from a headquarters."""
    side, near, rails = unit.side, world.own_line(unit), ("rail", "primary-rail")

    def has_a_city(labels, country):
        cities = (label for label in labels if world.terrain[label] == "urban" and world.country[label] == country)
        return any(world.is_friendly(side, label) for label in cities)

    if side == "us":
        if unit.type == "hovercraft" and world.country[unit.hex] == "china" and world.is_coastal(unit.hex):
            return True  # 13.54
        roads = world.along(side, ["road"], near)
        return any(len(GRID.neighbours(label)) < 6 and world.country[label] == "west-germany" for label in roads)
    if side == "chinese":
        return has_a_city(world.along(side, rails, near, ["china"]), "china")
    railroads = world.along(side, rails, near, ["ussr", "poland"])
    if purpose == "combat":
        return has_a_city(railroads, "ussr")
    refineries = [label for label in world.places["refinery"] if world.is_friendly(side, label)]
    return any(world.overland(side, label, 5) & {unit.hex, *railroads} for label in refineries)


def supplied_without_ports(world, purpose):
    supplied = {unit for unit in world.units if reaches_a_source(world, unit, purpose)}
    while True:
        hqs = {(unit.side, unit.hex) for unit in supplied if unit.is_hq}
        others = set(world.units) - supplied
        if not (more := {unit for unit in others if hqs & set(product([unit.side], world.own_line(unit)))}):
            break
        supplied |= more
    on_foot = {unit for unit in world.units if unit.side == "chinese" and unit.allowance == 2}
    return supplied | on_foot if purpose == "movement" else supplied


def ports_within_reach(world, units, relays):
    """6.22 For each unit, by its own line or through some of the headquarters."""
    ports = {label for kind in PORTS for label in world.places[kind] if world.is_friendly("us", label)}
    near = {unit: world.own_line(unit) for unit in units}
    found = {unit: ports & (near[unit] | world.along("us", ["road"], near[unit])) for unit in units}
    for _, unit, hq in product(relays, units, relays):
        found[unit] = found[unit] | found[hq] if hq.hex in near[unit] else found[unit]
    # What comes ashore in one port may go on by road through another.
    return {unit: ports & (reached | world.along("us", ["road"], reached)) for unit, reached in found.items()}


def most_placed(world, options):
    """By the max-flow min-cut theorem: fill some of the ports, and count all who can go elsewhere."""
    places = {label: size for kind, size in reversed(PORTS.items()) for label in world.places[kind]}
    choices = product(*([(), (port,)] for port in places))
    return min(
        sum(places[port] for port in full) + sum(not ports <= full for ports in options)
        for full in (set().union(*choice) for choice in choices)
    )

"""Supply on random made-up maps: whole, half entered, and as units move about."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.engine.position import Position
from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.facts import Fact, complete_key, hexside_key, place_key, sheet_key, terrain_key
from assistant.files.catalog import find_game
from assistant.rules.objective_moscow.nations.control import HELD_BY
from assistant.rules.objective_moscow.supply.status import Purpose, is_supplied, supply_line
from assistant.setting import Setting
from assistant.units import Face, Factors, Unit
from tests.assistant.rules.objective_moscow.supply import reference
from tests.assistant.rules.objective_moscow.supply.reference import COUNTRIES, GRID, SIDES, Counter, World

HEXES = sorted(GRID.cubes)
PAIRS = [frozenset((one, other)) for one in HEXES for other in GRID.neighbours(one) if one < other]
ROUTES, BARRIERS = ("road", "rail", "primary-rail"), ("blocked", "all-sea")
KINDS = [("armor", 5)] * 4 + [("corps-hq", 5)] * 2 + [("infantry", 2), ("hovercraft", 8)]
HOMES = {"soviet": "ussr", "american": "west-germany", "chinese": "china"}


def made_up_world(random):
    """One alliance has most of the land and the units, so that its lines are long."""
    main = random.choice(list(SIDES))
    terrain = {label: random.choice(["clear"] * 14 + ["urban", "sea"]) for label in HEXES}
    land = [label for label in HEXES if terrain[label] != "sea"]
    names = [HOMES[main]] * random.choice([0, 2, 4]) + random.sample(list(COUNTRIES), 3)
    capitals = dict(zip(random.sample(HEXES, len(names)), names, strict=True))
    country = {
        label: capitals[min(capitals, key=lambda each: GRID.cubes[each].distance(GRID.cubes[label]))] for label in HEXES
    }
    ports = random.sample(land, 4)
    places = {"major-port": set(ports[: random.randint(0, 1)]), "minor-port": set(ports[1:])}
    places["refinery"] = set(random.sample(land, random.randint(0, 2)))
    places["communication-zone"] = set(GRID.around([random.choice(HEXES)], 1)) if random.random() < 0.4 else set()
    hexsides = {layer: set(random.sample(PAIRS, random.choice([2, 20]))) for layer in BARRIERS}
    hexsides |= {layer: _routes(random, land) for layer in ROUTES}
    units = []
    for label in random.sample(land, 14):
        nation = main if random.random() < 0.7 else random.choice(list(SIDES))
        for kind in [random.choice(KINDS), *random.sample([("armor", 5), ("fighter", 9)], random.randint(0, 2))]:
            units.append(Counter(f"u{len(units)}", nation, *kind, label))
    last_through = {label: random.choice(["us", "soviet", "chinese"]) for label in random.sample(land, 15)}
    return World(terrain, country, places, hexsides, last_through, tuple(units))


def _routes(random, land):
    found = set()
    for _ in range(random.randint(1, 3)):
        here = random.choice(land)
        for _ in range(random.randint(2, 10)):
            if (there := random.choice(GRID.neighbours(here))) in land:
                found.add(frozenset((here, there)))
                here = there
    return found


@cache
def _rules():
    game = find_game("objective-moscow")
    return rules_for(game, game.scenario("contemporary-campaign"))


def position_of(world, names=(), labels=()):
    """The layers and places in `names` are entered only away from `labels`, or not at all if they are places."""
    rules, hidden = _rules(), set(labels)
    places = dict.fromkeys(rules.game.places, ()) | world.places
    places |= {name: [label for label in HEXES if world.country[label] == name] for name in COUNTRIES}
    values = {sheet_key(): GRID.words}
    values |= {terrain_key(each): world.terrain[each] for each in HEXES if "terrain" not in names or each not in hidden}
    values |= {place_key(name): tuple(sorted(each)) for name, each in places.items() if name not in names}
    values |= {complete_key(layer): True for layer in rules.game.legend.layers if layer not in names}
    for layer, present in world.hexsides.items():
        entered = [pair for pair in PAIRS if not pair & hidden] if layer in names else present
        values |= {hexside_key(layer, *pair): pair in present for pair in entered}
    setting = Setting(rules.game, rules.scenario, {key: Fact(value, "made up") for key, value in values.items()})
    units = {
        unit.id: Unit(unit.id, unit.side, Face(unit.nation, unit.type, Factors(unit.allowance, None)), unit.hex)
        for unit in world.units
    }
    ledger = {HELD_BY + label: side for label, side in world.last_through.items()}
    return Position(rules, setting, State(turn=3, phasing="soviet", phase="combat", units=units, ledger=ledger))


def completion(world, other, names, labels):
    """What has been entered of one world, and the rest from another."""
    terrain = world.terrain | {label: other.terrain[label] for label in labels if "terrain" in names}
    lost = sorted(set(COUNTRIES).intersection(names))
    country = world.country | {
        label: other.country[label] for label in HEXES if {world.country[label], other.country[label]} <= set(lost)
    }
    places = world.places | {name: other.places[name] for name in world.places if name in names}
    hexsides = dict(world.hexsides)
    for layer in set(hexsides).intersection(names):
        dry = {pair for pair in other.hexsides[layer] if all(terrain[label] != "sea" for label in pair)}
        kept = {pair for pair in hexsides[layer] if pair.isdisjoint(labels)}
        hexsides[layer] = kept | {pair for pair in dry if not pair.isdisjoint(labels)}
    return replace(world, terrain=terrain, country=country, places=places, hexsides=hexsides)


def lines(position):
    return {
        (unit.id, each): supply_line(position, unit, each) for unit in position.state.units.values() for each in Purpose
    }


def agrees_with_the_reference(random):
    world = made_up_world(random)
    position = position_of(world)
    found = lines(position)
    assert None not in {line.open for line in found.values()}
    for purpose in Purpose:
        supplied = {unit for unit in world.units if found[unit.id, purpose].open}
        assert supplied == {unit for unit in world.units if is_supplied(position, position.unit(unit.id), purpose)}
        without_ports = reference.supplied_without_ports(world, purpose)
        assert supplied >= without_ports
        _check_the_ports(world, supplied - without_ports, set(world.units) - without_ports)
    for (name, _), line in found.items():
        path, enemies = line.path, world.enemies_of(position.unit(name).side)
        assert all(other in GRID.neighbours(one) for one, other in pairwise(path))
        assert path[:1] in ((), (position.unit(name).location,))
        assert enemies.isdisjoint(path) if line.open else line.cut_at in (path or [None])


def _check_the_ports(world, placed, claimants):
    """Those that have places could all have them, and no way of sharing would supply more."""
    claimants = [unit for unit in claimants if unit.side == "us"]
    legal = reference.ports_within_reach(world, claimants, [unit for unit in placed if unit.is_hq])
    best = reference.ports_within_reach(world, claimants, [unit for unit in claimants if unit.is_hq])
    land = [unit for unit in claimants if unit.type != "fighter"]
    assert placed - set(land) == {unit for unit in claimants if unit not in land and legal[unit]}
    assert reference.most_placed(world, [legal[unit] for unit in land if unit in placed]) == len(placed & set(land))
    assert reference.most_placed(world, [best[unit] for unit in land]) == len(placed & set(land))


def _half_entered(random, world):
    everything = ["terrain", *world.hexsides, *world.places, *COUNTRIES]
    names = random.sample(everything, random.choice([1, 1, 2, 3, 6, len(everything)]))
    return names, GRID.around([random.choice(HEXES)], random.choice([0, 1, 2, 3, 12]))


def a_definite_answer_holds_for_every_completion(random):
    world = made_up_world(random)
    names, labels = _half_entered(random, world)
    position = position_of(world, names, labels)
    found = lines(position)
    for (name, purpose), line in found.items():
        assert is_supplied(position, position.unit(name), purpose) == (line.open is not False)
        assert line.open is not None or any(task in line.text for task in ("draw the", "enter ", "finish the"))
    for whole in (world, completion(world, made_up_world(random), names, labels)):
        truth = lines(position_of(whole))
        assert not [key for key, line in found.items() if line.open not in (None, truth[key].open)]


def kept_lines_are_those_that_would_be_traced_afresh(random):
    world = made_up_world(random)
    position = position_of(world, *(_half_entered(random, world) if random.random() < 0.5 else ()))
    lines(position)
    for unit in random.sample(list(position.state.units.values()), 3):
        end = random.choice([label for label in HEXES if label not in position.stacks])
        units = position.state.units | {unit.id: replace(unit, location=end)}
        position = replace(position, state=replace(position.state, units=units))
        assert lines(position) == lines(replace(position, known=replace(position.known)))


PROPERTIES = (
    agrees_with_the_reference,
    a_definite_answer_holds_for_every_completion,
    kept_lines_are_those_that_would_be_traced_afresh,
)


@pytest.mark.parametrize("examples", [8, pytest.param(500, marks=pytest.mark.slow)])
@pytest.mark.parametrize("holds", PROPERTIES)
def test_supply_on_random_maps(holds, examples):
    @settings(max_examples=examples, derandomize=True, deadline=None, database=None)
    @given(st.integers(0, 2**32))
    def check(seed):
        holds(Random(seed))

    check()

"""7.0 Zones of Control."""

from collections.abc import Collection
from functools import lru_cache, partial
from typing import NamedTuple

from assistant.engine.position import Position, remembered
from assistant.facts import Need
from assistant.game import NEUTRAL
from assistant.hexes import Hex
from assistant.maybe import NO, YES, Maybe, any_of
from assistant.needs import hexside_need
from assistant.rules.objective_moscow.alliances import NATION_IN, friendly_sides, on_the_ground
from assistant.rules.objective_moscow.geography import ALL_SEA, BLOCKED, MAJOR_RIVER
from assistant.rules.objective_moscow.marks import COMBAT, DROPPED, INTERCEPTION, LAND
from assistant.rules.objective_moscow.movement.rulings import ZONES_CROSS_WATER
from assistant.rules.objective_moscow.units import ARMY_HQ, CORPS_HQ, CRUISE_MISSILE, HOVERCRAFT, is_on_the_ground
from assistant.rules.objective_moscow.weather_areas import FROZEN, Track, is_under, track
from assistant.setting import Setting
from assistant.units import Unit

_WITHOUT_A_ZONE = frozenset({CORPS_HQ, ARMY_HQ, HOVERCRAFT, CRUISE_MISSILE})
_HOME_OF = {nation: country for country, nation in NATION_IN.items()}


class _Land(NamedTuple):
    """All that decides whether a zone crosses a hexside."""

    setting: Setting
    weather: Track
    barriers: tuple[str, ...]


def has_a_zone(position: Position, unit: Unit) -> bool:
    """7.0, 13.23"""
    is_landing = DROPPED in unit.marks and position.state.phase in (LAND, INTERCEPTION, COMBAT)
    return unit.face.type not in _WITHOUT_A_ZONE and not is_landing and is_on_the_ground(unit)


def zone(position: Position, unit: Unit) -> dict[Hex, Maybe]:
    """The hexes that it may control."""
    if not has_a_zone(position, unit):
        return {}
    land = _land(position)
    return _at_home(land, unit.location, unit.nation) if unit.side == NEUTRAL else _around(land, [unit.location])


def zone_from(position: Position, labels: Collection[Hex]) -> dict[Hex, Maybe]:
    """The hexes that a unit with a zone may control from any of these."""
    return _around(_land(position), labels)


@remembered
def zones_against(position: Position, side: str) -> dict[Hex, Maybe]:
    """The hexes that a unit which is not Friendly to a side may control."""
    friends, stacks = friendly_sides(position, side), on_the_ground(position).values()
    others = [unit for stack in stacks for unit in stack if unit.side not in friends and has_a_zone(position, unit)]
    at_war = frozenset(unit.location for unit in others if unit.side != NEUTRAL)
    neutrals = frozenset((unit.location, unit.nation) for unit in others if unit.side == NEUTRAL)
    return _front(_land(position), at_war, neutrals)


def _land(position: Position) -> _Land:
    barriers = (BLOCKED,) if position.is_on(ZONES_CROSS_WATER) else (BLOCKED, ALL_SEA)
    return _Land(position.setting, track(position), barriers)


@lru_cache(maxsize=4)
def _front(land: _Land, at_war: frozenset[Hex], neutrals: frozenset[tuple[Hex, str]]) -> dict[Hex, Maybe]:
    """One side stands still while the other moves, so this is worked out about once a phase."""
    found = _around(land, at_war)
    for label, nation in sorted(neutrals):
        found |= {end: held | found.get(end, NO) for end, held in _at_home(land, label, nation).items()}
    return found


def _at_home(land: _Land, label: Hex, nation: str) -> dict[Hex, Maybe]:
    """16.11 A Neutral's zone ends at the border."""
    in_place, around = land.setting.in_place, _around(land, [label])
    if country := next((each for each in NATION_IN if in_place(label, each).surely), _HOME_OF.get(nation)):
        around = {end: held & in_place(end, country) for end, held in around.items()}
    return {end: held for end, held in around.items() if held.possibly}


def _around(land: _Land, labels: Collection[Hex]) -> dict[Hex, Maybe]:
    board, sure = land.setting.board, set()
    in_doubt: dict[Hex, list[Hex]] = {}
    for start in sorted(labels):
        for end in board.neighbours[start]:
            if end not in sure and True not in (barriers := [board.has(layer, start, end) for layer in land.barriers]):
                river = board.has(MAJOR_RIVER, start, end)
                frozen = river is not False and bool(land.weather) and _is_frozen(land, end).value
                if None not in barriers and (river is False or frozen):
                    sure.add(end)
                elif not river or frozen is not False:
                    in_doubt.setdefault(end, []).append(start)
    unsure = {end: Maybe(None, partial(_needs, land, starts, end)) for end, starts in in_doubt.items()}
    return unsure | dict.fromkeys(sure, YES)


def _is_frozen(land: _Land, label: Hex) -> Maybe:
    """17.12, 17.21"""
    return is_under(land.setting, land.weather, label, FROZEN)


def _needs(land: _Land, starts: list[Hex], end: Hex) -> list[Need]:
    def has(layer: str, start: Hex) -> Maybe:
        setting = land.setting
        return Maybe(setting.board.has(layer, start, end), lambda: [hexside_need(setting.facts, layer, start, end)])

    def crosses(start: Hex) -> Maybe:
        return ~any_of(has(layer, start) for layer in land.barriers) & (
            ~has(MAJOR_RIVER, start) | _is_frozen(land, end)
        )

    return any_of(map(crosses, starts)).needs

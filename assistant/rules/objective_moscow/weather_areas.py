"""17.1 The weather of each area, and so of each hex."""

from collections.abc import Container
from functools import lru_cache

from assistant.engine.position import Position, remembered
from assistant.hexes import Hex
from assistant.maybe import Maybe, any_of
from assistant.rules.objective_moscow.geography import WEATHER_AREAS, hexes_in
from assistant.rules.objective_moscow.terms import terms
from assistant.setting import Setting

CLEAR, CLOUDS, RAIN, SNOW, FREEZE = "clear", "clouds", "rain", "snow", "freeze"
CLOUDS_AND_FREEZE = "clouds-and-freeze"
KINDS = {kind: kind.replace("-", " ").capitalize() for kind in (CLEAR, CLOUDS, RAIN, SNOW, FREEZE, CLOUDS_AND_FREEZE)}
FROZEN = frozenset({SNOW, FREEZE, CLOUDS_AND_FREEZE})
OVERCAST = frozenset({CLOUDS, RAIN, SNOW, CLOUDS_AND_FREEZE})
AREAS = "1234567890"
WEATHER = "weather/"
"""With an area's digit, the ledger of its weather."""

Track = tuple[str, ...]
"""The weather of each area in the order of `AREAS`, or nothing if all are clear."""


@remembered
def track(position: Position) -> Track:
    kinds = tuple(word if (word := position.word(WEATHER + area)) in KINDS else CLEAR for area in AREAS)
    return kinds if terms(position).is_campaign and set(kinds) != {CLEAR} else ()


def possible_weather(setting: Setting, weather: Track, label: Hex) -> frozenset[str]:
    """More than one kind only where nobody has said which area the hex is in."""
    in_doubt = {CLEAR}
    for area, kind in zip(WEATHER_AREAS, weather, strict=False):
        if (inside := setting.in_place(label, area)).surely:
            return frozenset([kind])
        if inside.possibly:
            in_doubt.add(kind)
    return frozenset(in_doubt)


def is_under(setting: Setting, weather: Track, label: Hex, kinds: Container[str]) -> Maybe:
    answers = {kind in kinds for kind in possible_weather(setting, weather, label)}
    return Maybe(
        answers.pop() if len(answers) == 1 else None,
        lambda: any_of(setting.in_place(label, area) for area in WEATHER_AREAS).needs,
    )


@remembered
def hexes_under(position: Position, *kinds: str) -> frozenset[Hex]:
    """Those that are known to have one of these kinds of weather in this turn."""
    areas = zip(WEATHER_AREAS, track(position), strict=False)
    return _union(*(hexes_in(position, area) for area, kind in areas if set(kind.split("-and-")) & set(kinds)))


@lru_cache(maxsize=8)
def _union(*areas: frozenset[Hex]) -> frozenset[Hex]:
    return frozenset().union(*areas)

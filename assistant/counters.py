"""The counters that one side sees, and their faces."""

from functools import lru_cache

from assistant.drawing.counters import draw_face
from assistant.engine.position import Position, remembered
from assistant.engine.secrets import UNSEEN, hidden_from
from assistant.engine.state import bottom_first
from assistant.game import Game, Side
from assistant.units import Face, Unit
from protocol.drawing import Drawing, Polygon, Text
from protocol.views import Counter

HIDDEN = "hidden/"
"""Begins the id of a counter that stands for a hidden unit, and the key of its face."""

_drawn_face = lru_cache(maxsize=4096)(draw_face)


@remembered
def counters(position: Position, reader: str) -> dict[str, Counter]:
    """A hidden unit goes by its place in its stack, so that not even its id can be followed."""
    if not (hidden := hidden_from(position, reader)):
        return _in_the_open(position)
    seen = dict(_in_the_open(position))
    blanks = [_blank(each.side, each.hex, each.level) for each in map(seen.pop, hidden)]
    return seen | {f"{HIDDEN}{blank.hex}/{blank.level}": blank for blank in sorted(blanks, key=_place)}


@remembered
def faces(position: Position) -> dict[str, Drawing]:
    """Of every unit, hidden or not: the order of battle is no secret."""
    game, scenario = position.game, position.scenario
    looks = {(unit.face.key, unit.side): unit.face for unit in position.state.units.values()}
    bands = {side: scenario.side(side).colour for _, side in looks}
    drawn = {_key(face, side, bands[side]): _drawn_face(game, face, bands[side]) for (_, side), face in looks.items()}
    hiding = scenario.sides if position.rules.hides_units else ()
    return drawn | {HIDDEN + side.id: _blank_face(game, side) for side in hiding}


@remembered
def _in_the_open(position: Position) -> dict[str, Counter]:
    rules, units = position.rules, position.state.units.values()
    stacks = (bottom_first(position.state, stack) for stack in position.stacks.values() if len(stack) > 1)
    levels = {unit.id: level for stack in stacks for level, unit in enumerate(stack)}
    earlier = _made(rules)

    def counter(unit: Unit) -> Counter:
        """Nearly all are as they were before the last action, and a view's patch is quickest with the same objects."""
        level, box = levels.get(unit.id, 0), "" if unit.on_map else rules.whereabouts(position, unit)
        was, made = earlier.get(unit.id, (None, None))
        if was is not unit or made is None or made.level != level or made.box != box:
            earlier[unit.id] = unit, (made := _counter(position, unit, box, level))
        return made

    return {unit.id: counter(unit) for unit in units}


@lru_cache(maxsize=8)
def _made(rules: object) -> dict[str, tuple[Unit, Counter]]:
    """The newest counter of each unit in one game."""
    return {}


def _counter(position: Position, unit: Unit, box: str, level: int) -> Counter:
    badges = tuple(badge.replace("-", " ") for badge in position.rules.badges if badge in unit.marks)
    face = _key(unit.face, unit.side, position.scenario.side(unit.side).colour)
    return Counter(position.name(unit), unit.side, face, unit.location * unit.on_map, box, badges, level)


def _key(face: Face, side: str, band: str) -> str:
    return f"{face.key}/{side}" if band else face.key


@lru_cache(maxsize=4096)
def _blank(side: str, label: str, level: int) -> Counter:
    return Counter(UNSEEN, side, HIDDEN + side, label, level=level)


def _place(counter: Counter) -> tuple[str, int]:
    return counter.hex, counter.level


@lru_cache(maxsize=32)
def _blank_face(game: Game, side: Side) -> Drawing:
    ground = Polygon(((0, 0), (1, 0), (1, 1), (0, 1)), game.colour_of(side))
    return Drawing(1, 1, (ground, Text((0.5, 0.5), "?", 0.6, game.nations[side.nations[0]].ink, bold=True)))

"""The victory conditions of the invasion (22.19) and of the counterstroke (22.39)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.engine.play import Play
from assistant.engine.position import Position, remembered
from assistant.games.dmz.armies import AMERICAN, NORTH, SOUTH, is_commando, is_invasion
from assistant.games.dmz.places import NORTH_KOREA, NORTHERN_AIR_DEFENSE, SEOUL
from assistant.games.dmz.rulings import COMMANDOS_TAKE_NOTHING, DRAWS_SHIFT
from assistant.hexes import Hex
from assistant.rules.modern_battles.objectives import Objective, take
from assistant.rules.modern_battles.scoring import WINS, Verdict, counted, exited, level_words, lost
from assistant.units import ELIMINATED, Unit
from protocol.prompts import Mark
from protocol.views import Entry, SideScore

LEVELS = ("Marginal", "Substantive", "Decisive")
CHORWON = Objective("Chorwon", ("3608",), SOUTH)
CITIES = (Objective("Uijongbu", ("0823",), SOUTH), CHORWON)
US_LOSSES, NORTHERN_EXITS = 7, 4
BREAKOUTS = (1, 7, 14)
"""The southern exits for each level of the counterstroke."""


class Standing(NamedTuple):
    level: int
    """Above 0 for the North."""
    reasons: list[str]


def capture(play: Play, unit: Unit, path: Sequence[Hex]) -> None:
    if not is_invasion(play.now):
        return
    in_seoul = unit.side == NORTH and not (play.now.board.place(SEOUL) or frozenset()).isdisjoint(path)
    if is_commando(unit) and (in_seoul or any(city.hexes[0] in path for city in CITIES)):
        play.cite(play.now.citing(COMMANDOS_TAKE_NOTHING))
    if _counts(play.now, unit):
        take(play, unit, path, CITIES, "22.19")
    if _counts(play.now, unit) and in_seoul:
        play.push(Verdict(f"{_words(play.now, len(LEVELS), WINS)}: it has entered Seoul.", "22.19"))


def capture_occupied(play: Play) -> None:
    """For units that were put there by hand."""
    for label in sorted({*(play.now.board.place(SEOUL) or ()), *(city.hexes[0] for city in CITIES)}):
        for unit in play.now.stacks.get(label, ())[:1]:
            if _counts(play.now, unit):
                capture(play, unit, [label])


def verdict(position: Position, verb: str) -> str | None:
    standing = _invasion(position) if is_invasion(position) else _counterstroke(position)
    return standing and f"{_words(position, standing.level, verb)}: {'; '.join(standing.reasons)}."


def side_scores(position: Position) -> Iterator[SideScore]:
    """There are no points to count, only conditions to meet."""
    for side in position.all_sides:
        yield SideScore(side, position.side_name(side), None, tuple(_entries(position, side)))


def _words(position: Position, level: int, verb: str) -> str:
    return level_words(level, [position.side_name(NORTH), position.side_name(SOUTH)], LEVELS, verb)


def _counts(position: Position, unit: Unit) -> bool:
    return not is_commando(unit) or not position.is_on(COMMANDOS_TAKE_NOTHING)


@remembered
def _raiders(position: Position, place: str) -> tuple[Hex, ...] | None:
    """Where southern units stand in a part of the North."""
    labels = position.board.place(place)
    return (
        None if labels is None else tuple(unit.location for unit in position.friends(SOUTH) if unit.location in labels)
    )


def _exits(position: Position, side: str) -> int:
    return sum(_counts(position, unit) for unit in exited(position, side, "south" if side == NORTH else "north"))


def _losses(position: Position, side: str) -> int:
    return sum(unit.side == side for unit in position.units_in(ELIMINATED))


def _invasion(position: Position) -> Standing | None:
    base = _invasion_base(position)
    if base is None or not (base.level or position.is_on(DRAWS_SHIFT)):
        return base
    americans, through = len(lost(position, [AMERICAN])), _exits(position, NORTH)
    modifiers = [
        (americans >= US_LOSSES, f"a level to the North for {americans} US units destroyed"),
        (through >= NORTHERN_EXITS, f"a level to the North for {through} units off the southeast edge"),
        (-bool(_exits(position, SOUTH)), "a level to the South for leaving by the northwest edge"),
    ]
    level = base.level + sum(shift for shift, _ in modifiers)
    return Standing(level, [*base.reasons, *(text for shift, text in modifiers if shift)])


def _invasion_base(position: Position) -> Standing | None:
    taken = [city.name for city in CITIES if city.holder(position) == NORTH]
    manned = [city.name for city in CITIES if city.occupier(position) == SOUTH]
    if len(taken) == len(CITIES):
        return Standing(2, ["the North holds both cities"])
    over_the_line, over_the_dmz = _raiders(position, NORTHERN_AIR_DEFENSE), _raiders(position, NORTH_KOREA)
    if not taken and not manned:
        return Standing(0, ["neither side meets a condition"])
    if over_the_line is None or over_the_dmz is None:
        return None
    if len(manned) == len(CITIES) and len(over_the_dmz) >= 6:
        return Standing(-3, [f"the South occupies both cities, with {len(over_the_dmz)} units beyond the DMZ"])
    beyond = f"{counted(len(over_the_line), 'southern unit')} beyond the air defense line"
    if manned and over_the_line:
        level = -2 if len(manned) == len(CITIES) and len(over_the_line) >= 3 else -1
        return Standing(level, [f"the South occupies {' and '.join(manned)}, with {beyond}"])
    if taken and not over_the_line:
        return Standing(1, [f"the North holds {taken[0]}, with {beyond}"])
    return Standing(0, ["neither side meets a condition"])


def _counterstroke(position: Position) -> Standing | None:
    exits, over_the_dmz = _exits(position, SOUTH), _raiders(position, NORTH_KOREA)
    reasons = [f"{counted(exits, 'southern unit')} off the northwest edge"]
    if exits:
        return Standing(-sum(exits >= wanted for wanted in BREAKOUTS), reasons)
    if over_the_dmz is None:
        return None
    reasons.append(f"{len(over_the_dmz)} beyond the DMZ")
    if over_the_dmz:
        return Standing(1, reasons)
    north, south = _losses(position, NORTH), _losses(position, SOUTH)
    return Standing(2 + (north < south), [*reasons, f"the North has lost {north} units and the South {south}"])


def _entries(position: Position, side: str) -> Iterator[Entry]:
    invasion = is_invasion(position)
    case = "22.19" if invasion else "22.39"
    for city in CITIES if invasion else ():
        if (city.holder(position) if side == NORTH else city.occupier(position)) == side:
            yield Entry(f"{'Holds' if side == NORTH else 'Occupies'} {city.name}", "", case, "good", (city.mark,))
    if side == NORTH and invasion:
        yield Entry(f"US units destroyed, of the {US_LOSSES} for a level", str(len(lost(position, [AMERICAN]))), case)
        yield Entry(
            f"Units off the southeast edge, of the {NORTHERN_EXITS} for a level", str(_exits(position, side)), case
        )
    if side == SOUTH:
        yield Entry("Units off the northwest edge", str(_exits(position, side)), case)
        places = {NORTH_KOREA: "the DMZ"} | ({NORTHERN_AIR_DEFENSE: "the air defense line"} if invasion else {})
        for place, name in places.items():
            labels = _raiders(position, place)
            yield Entry(
                f"Units beyond {name}",
                "?" if labels is None else str(len(labels)),
                case,
                marks=(Mark("hexes", labels or ()),),
            )
    if not invasion:
        yield Entry("Units lost", str(_losses(position, side)), case)

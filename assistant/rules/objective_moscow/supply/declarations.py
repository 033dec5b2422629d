"""The players' word on supply, which stands in for tracing until they withdraw it."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.engine.forms import Filling, Picked
from assistant.engine.play import Play
from assistant.engine.position import Position
from assistant.engine.rules import DECLARED
from assistant.rules.objective_moscow.supply import badges
from assistant.rules.objective_moscow.supply.exemptions import IN, OUT, SIDE_DECLARED, STANDING, TRACED
from assistant.rules.objective_moscow.supply.status import tally
from assistant.rules.objective_moscow.supply.words import public_name
from assistant.units import Unit
from protocol.prompts import Action, Form, Note, Option
from protocol.views import Entry

VERB = "correct-supply"
UNIT, STACK, SIDE = "unit", "stack", "side"
_WORDS = {IN: "in supply", OUT: "out of supply", TRACED: "traced again"}


def declaration_form(position: Position, draft: Action) -> Form:
    filling = Filling(position, draft, VERB, "Declare supply")
    scope = filling.choose("for", "For", {SIDE: "A whole side", STACK: "A stack", UNIT: "A unit"}, SIDE)
    if scope == UNIT:
        filling.units(UNIT, "Unit", [unit for stack in position.stacks.values() for unit in stack])
    elif scope == STACK:
        filling.hexes("hex", "Hex", map(Option, sorted(position.stacks)), anywhere=False)
    else:
        filling.choose("whose", "Side", {side: position.side_name(side) for side in position.all_sides})
    filling.choose("supply", "Supply", {word: text.capitalize() for word, text in _WORDS.items()}, IN)
    return filling.form("Declare", hints=[Note("6.0", "It stands until you have the supply traced again.")])


def declare(play: Play, picks: Picked) -> None:
    before, word = play.now, picks.one("supply")
    if side := picks.one("whose"):
        units, who = [unit for unit in before.state.units.values() if unit.side == side], _every_unit(before, side)
        play.erase(SIDE_DECLARED + side)
        if word != TRACED:
            play.note(SIDE_DECLARED + side, word)
    elif label := picks.one("hex"):
        units, who = before.stacks[label], f"Every unit now in {label}"
    else:
        units = [before.unit(picks.one(UNIT))]
        who = f"In {units[0].location}, {public_name(before, units[0])}"
    play.put(*(new for unit in units if (new := _declared(play.now, unit, "" if side else word)) != unit))
    badges.mark_changes(play, before)
    badges.mark(play, [play.now.unit(unit.id) for unit in units])
    play.log(f"{who} is {_WORDS[word]}, the players say.", "6.0")


def standing(position: Position) -> Iterator[Entry]:
    for side in position.all_sides:
        if (word := position.word(SIDE_DECLARED + side)) in _WORDS:
            yield Entry(_every_unit(position, side), f"Declared {_WORDS[word]}", "6.0")
    marked: dict[tuple[str, str], list[Unit]] = {}
    for unit in position.state.units.values():
        for word in (IN, OUT) if unit.marks else ():
            if STANDING[word] in unit.marks and unit.on_map:
                marked.setdefault((unit.side, word), []).append(unit)
    for (_, word), units in marked.items():
        yield Entry(tally(position, units), f"Declared {_WORDS[word]}", "6.0")


def _declared(position: Position, unit: Unit, word: str) -> Unit:
    marks = unit.marks.difference(STANDING.values(), [DECLARED])
    needs_a_mark = word and (word != TRACED or position.word(SIDE_DECLARED + unit.side))
    return replace(unit, marks=marks | {STANDING[word]} if needs_a_mark else marks)


def _every_unit(position: Position, side: str) -> str:
    return f"Every {position.side_name(side)} unit that has to trace"

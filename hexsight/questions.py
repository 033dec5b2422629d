"""Rules questions about a position file. Asking changes nothing."""

import argparse
import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from assistant.engine.position import Position
from assistant.engine.rules import UNSUPPLIED, Attack
from assistant.errors import BadInput, Illegal, reading
from assistant.files.positions import read_position
from assistant.files.section import slug
from assistant.rules.common.differential import strength_words
from assistant.search import MOVEMENT_POINT, points_text
from assistant.units import Unit, ids_of
from hexsight.arguments import Parser, Within
from protocol.prompts import Note, Working

MOST_CASES_CITED = 4
SUPPLY_WORDS = {
    (True, True): "in supply",
    (True, False): "out of supply for combat",
    (False, True): "out of supply for movement",
    (False, False): "out of supply",
}
"""By whether a unit is supplied for movement, and for combat."""


@dataclass(frozen=True)
class Answer:
    facts: dict[str, Any]
    """As `--json` prints it."""
    lines: list[str]
    """The same for a person."""


def ask(position: str | PathLike[str], question: str) -> dict[str, Any]:
    """Answer a question as `hexsight ask POSITION QUESTION --json` does.

    Raises `BadInput`, `Illegal` (with `breaches`) or `MissingFacts` (with `needs`).
    """
    parser = Parser(prog="ask")
    describe_questions(parser)
    try:
        words = shlex.split(question)
    except ValueError as error:
        raise BadInput(f"{question!r}: {error}") from error
    return answer(Path(position), parser.parse_args(words)).facts


def describe_questions(parser: argparse.ArgumentParser) -> None:
    questions = parser.add_subparsers(dest="question", required=True, metavar="QUESTION")

    def question(name: str, answerer: object, summary: str) -> argparse.ArgumentParser:
        added = questions.add_parser(name, help=summary, description=summary)
        added.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print the answer as JSON")
        added.set_defaults(answerer=answerer)
        return added

    question("moves", _moves, "where a unit may end its move").add_argument("unit")
    question("zone", _zone, "a unit's zone of control").add_argument("unit")
    retreat = question("retreat", _retreat, "where a unit may end a retreat")
    retreat.add_argument("unit")
    retreat.add_argument("--hexes", type=Within(1, 9), required=True, help="how far it retreats")
    question("supply", _supply, "who is in supply")
    attack = question("attack", _attack, "an attack's column and result")
    attack.add_argument("--by", default="", metavar="A,B", help="the attackers, and the guns that barrage")
    attack.add_argument("--on", required=True, metavar="D,E", help="the defenders")
    attack.add_argument("--fpf", default="", metavar="F,G", help="guns that give final protective fire")
    attack.add_argument("--air", type=Within(0, 999), default=0, help="the attacker's Ground Support Points")
    attack.add_argument("--air-fpf", type=Within(0, 999), default=0, help="the defender's Ground Support Points")
    attack.add_argument("--table", default="", help="the combat results table")
    attack.add_argument("--die", type=Within(1, 6), help="the roll")


def answer(file: Path, options: argparse.Namespace) -> Answer:
    position = read_position(file).position
    with reading(file):
        answered: Answer = options.answerer(position, options)
    return answered


def _moves(position: Position, options: argparse.Namespace) -> Answer:
    position = _phasing(position, _unit(position, options.unit).side, position.rules.is_supplied_to_move)
    moves = dict(sorted(position.rules.moves(position, _unit(position, options.unit)).items()))
    points = {
        label: cost // MOVEMENT_POINT if cost % MOVEMENT_POINT == 0 else cost / MOVEMENT_POINT
        for label, cost in moves.items()
    }
    lines = [f"{label}  {points_text(cost)} MP" for label, cost in moves.items()]
    return Answer({"moves": points}, lines or ["It cannot move."])


def _zone(position: Position, options: argparse.Namespace) -> Answer:
    hexes = sorted(position.rules.zone(position, _unit(position, options.unit)))
    return Answer({"hexes": hexes}, [" ".join(hexes) or "It has no zone of control."])


def _retreat(position: Position, options: argparse.Namespace) -> Answer:
    found = position.rules.retreats(position, _unit(position, options.unit), options.hexes)
    lines = [f"It may end in {' '.join(found.ends)}." if found.ends else "It has no retreat, and is eliminated."]
    lines += ["It has to displace a friend."] * found.displaces
    return Answer({"ends": list(found.ends), "displaces": found.displaces}, lines)


def _supply(position: Position, options: argparse.Namespace) -> Answer:
    units = [unit for unit in position.state.units.values() if unit.on_map]
    supplied = [unit.id for unit in units if position.rules.is_supplied(position, unit)]
    traced = {unit.id: line for unit in units if (line := position.rules.supply_line(position, unit))}
    moving = [unit.id for unit in units if position.rules.is_supplied_to_move(position, unit)]
    lines = [
        f"{unit.id}: {SUPPLY_WORDS[unit.id in moving, unit.id in supplied]}"
        + (f"; it {traced[unit.id].text}" if unit.id in traced else "")
        for unit in units
    ]
    paths = {name: {"open": line.open, "path": list(line.path), "cut_at": line.cut_at} for name, line in traced.items()}
    return Answer({"movement": moving, "combat": supplied, "lines": paths}, lines)


def _attack(position: Position, options: argparse.Namespace) -> Answer:
    by, on, fpf = (_units(position, names) for names in (options.by, options.on, options.fpf))
    if not on or not (by or options.air):
        raise BadInput("an attack needs a defender in --on, and attackers in --by or points in --air")
    side = by[0].side if by else next(side for side in position.all_sides if side != on[0].side)
    position = _phasing(position, side, position.rules.is_supplied)
    attack = Attack(ids_of(by), ids_of(on), options.air, slug(options.table), ids_of(fpf), options.air_fpf)
    try:
        judged = position.rules.judge(position, attack, options.die)
    except Illegal as refusal:
        cited = list(dict.fromkeys(breach.case for breach in refusal.breaches))[:MOST_CASES_CITED]
        raise Illegal(breach for breach in refusal.breaches if breach.case in cited) from refusal
    shown = judged.working
    facts = {"attack": shown.attack, "defense": shown.defense, "table": judged.table, "column": shown.heading}
    facts |= {"result": judged.result} if options.die else {}
    notes = {"reasons": _notes(shown.reasons), "warnings": _notes(judged.warnings)}
    return Answer({**facts, **notes}, working_lines(shown) + [f"Warning: {warning}" for warning in judged.warnings])


def working_lines(working: Working) -> list[str]:
    lines = [f"{reason.case:>6}  {reason.text}" for reason in working.reasons]
    lines.append(": ".join(filter(None, (strength_words(working), f"{working.table} table, column {working.heading}"))))
    return lines + [f"Die {working.die}. {working.result}"] * bool(working.die)


def _phasing(position: Position, side: str, is_supplied: Callable[[Position, Unit], bool]) -> Position:
    """The start of a phase of that side's: supply has just been checked, and nothing has moved or fired."""
    rules, units = position.rules, {}
    for unit in position.state.units.values():
        supply = set() if is_supplied(position, unit) else {UNSUPPLIED}
        units[unit.id] = replace(unit, marks=unit.marks.difference(rules.phase_marks) | supply)
    return replace(position, state=replace(position.state, phasing=side, units=units))


def _unit(position: Position, name: str) -> Unit:
    units = position.state.units
    alike = [name] if name in units else [other for other in units if other.casefold() == name.casefold()]
    unit = position.unit(alike[0] if len(alike) == 1 else name)
    if not unit.on_map:
        raise BadInput(f"unit {name!r} is not on the map")
    return unit


def _units(position: Position, names: str) -> list[Unit]:
    return list(dict.fromkeys(_unit(position, name.strip()) for name in names.split(",") if name.strip()))


def _notes(notes: Iterable[Note]) -> list[dict[str, str]]:
    return [{"case": note.case, "text": note.text} for note in notes]

"""Moves seen on the table, checked against the rules. Nothing here changes a game until a player accepts it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random

from assistant.engine.corrections import putting
from assistant.engine.play import Outcome
from assistant.engine.position import Position
from assistant.engine.transition import perform
from assistant.errors import Illegal, Impossible
from assistant.hexes import Hex
from assistant.units import ELIMINATED, EXITED, NEVER, Location
from protocol.prompts import Note


@dataclass(frozen=True)
class Expected:
    """What the game knows of a counter, for the camera to use as its prior."""

    unit: str
    name: str
    face: str
    untried_face: str
    location: Location
    on_map: bool
    destinations: Mapping[Hex, int]


@dataclass(frozen=True)
class SeenMove:
    unit: str
    start: Location
    end: Hex
    sure: bool = True


@dataclass(frozen=True)
class Doubt:
    hexes: tuple[Hex, ...]
    text: str


@dataclass(frozen=True)
class CheckedMove:
    move: SeenMove
    path: tuple[Hex, ...]
    """The way that it is assumed to have gone."""
    flags: tuple[Note, ...]
    """Why it needs more than a nod. With none, it is legal and the camera is sure."""


def expected(position: Position) -> list[Expected]:
    step = position.step
    return [
        Expected(
            unit.id,
            position.name(unit),
            unit.face.key,
            unit.face.untried.key,
            unit.location,
            unit.on_map,
            dict(step.destinations(position, unit)) if step else {},
        )
        for unit in position.state.units.values()
        if unit.location not in (ELIMINATED, EXITED, NEVER)
    ]


def carry_out(
    position: Position, side: str, moves: Iterable[SeenMove], dice: Random, flagged_too: bool
) -> tuple[Outcome, list[CheckedMove]]:
    """Make the moves that still apply, as one transition. It stops where the game wants something else first."""
    outcome, checked = Outcome(position), []
    for move in _making_way_first([move for move in moves if position.unit(move.unit).location == move.start]):
        if type(outcome.position.step) is not type(position.step):
            break
        made, flags = _try(outcome.position, side, move, dice)
        path = next((line.path for line in made.lines if line.path), ()) if made else ()
        checked.append(CheckedMove(move, path or (move.end,), flags))
        if made and (flagged_too or not flags):
            outcome = outcome.then(made)
    return outcome, checked


def _try(position: Position, side: str, move: SeenMove, dice: Random) -> tuple[Outcome | None, tuple[Note, ...]]:
    unit = position.unit(move.unit)
    flags: tuple[Note, ...] = () if move.sure else (Note("", "The camera is not sure of this counter."),)
    action = position.step.carrying(position, unit, move.end) if position.step else None
    if action is None:
        action = putting(unit, move.end)
        flags += (Note("", "It has no move to make at this step, so this would be a correction."),)
    try:
        return perform(position, side, action, dice), flags
    except Impossible as refusal:
        return None, flags + refusal.breaches
    except Illegal as refusal:
        return perform(position, side, replace(action, overrides=refusal.breaches), dice), flags + refusal.breaches


def _making_way_first(moves: list[SeenMove]) -> list[SeenMove]:
    """A photo shows where moves ended, not their order. A unit leaves a hex before another enters it, if it can."""
    ordered = []
    while moves:
        starts = {move.start for move in moves}
        ordered.append(next((move for move in moves if move.end not in starts), moves[0]))
        moves = [move for move in moves if move is not ordered[-1]]
    return ordered

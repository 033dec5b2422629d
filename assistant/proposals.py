"""What the camera saw on the table, checked against the rules. Nothing here is saved; the host decides that."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from assistant.engine.corrections import correct, putting
from assistant.engine.play import Outcome, Play
from assistant.engine.position import Position
from assistant.engine.state import SET_UP_PHASE
from assistant.engine.transition import perform
from assistant.errors import Illegal, Impossible
from assistant.hexes import Hex
from assistant.units import SET_UP, Factors, Location, Strength
from protocol.prompts import Action, Note

UNSURE = Note("", "The camera is not sure of this counter.")
BENEATH = Note("", "It is out of sight, and is taken to have gone with the top of its stack.")
AMONG_ITS_LIKE = Note("", "The top of that stack looks as it did, so this is only the nearest place for it.")
HQ_BOX = "correct-hq-box"


@dataclass(frozen=True)
class SeenMove:
    unit: str
    start: Location
    end: Hex
    sure: bool = True
    factors: Factors | None = None
    """In a correction, what an untried unit has been turned over to. It need not have moved as well."""
    guess: Note | None = None
    """Why no picture could show this move, if it is only the likeliest."""

    def is_open(self, position: Position) -> bool:
        """Whether the game still has the unit as it was when this move began."""
        unit = position.unit(self.unit)
        return unit.location == self.start and (self.factors is None or unit.is_untried)


@dataclass(frozen=True)
class Changes:
    """How the table differs from the game."""

    moves: tuple[SeenMove, ...] = ()
    backs: dict[str, Strength] = field(default_factory=dict)
    """Of untried units that have been turned over."""
    gone: tuple[str, ...] = ()


@dataclass(frozen=True)
class CheckedMove:
    move: SeenMove
    path: tuple[Hex, ...]
    """The way that it is assumed to have gone."""
    flags: tuple[Note, ...]
    """Why it needs more than a nod. With none, it is legal and the camera is sure."""
    interrupts: bool = False
    """Whether it sets off a roll or a choice, which must not wait for the end of the phase."""


@dataclass(frozen=True)
class Remark:
    """Something on the table that the players should look at."""

    hexes: tuple[Hex, ...]
    text: str
    about: tuple[str, ...] = ()
    """The units that it names."""


@dataclass(frozen=True)
class Doubt:
    """A question about one hex, and any others whose counters look the same."""

    hex: Hex
    text: str
    answers: dict[str, str]
    """Labels by value. A face's key says what is there; a box says where the missing `unit` has gone."""
    unit: str = ""
    picture: bytes = b""
    alike: tuple[Hex, ...] = ()
    others: dict[str, str] = field(default_factory=dict)
    """Less likely answers."""
    about: tuple[str, ...] = ()
    """The units that it tells of. An answer about a missing `unit` holds for them all."""

    def is_open(self, position: Position) -> bool:
        """Nobody need say where a unit has gone once the game has moved it too."""
        return not self.unit or position.unit(self.unit).location == self.hex


@dataclass(frozen=True)
class Proposal:
    changes: Changes
    checked: tuple[CheckedMove, ...]
    remarks: tuple[Remark, ...]
    doubts: tuple[Doubt, ...]
    counters: int
    picture: bytes
    live: bool
    """Whether it comes from a camera that is still watching, and not from a photo."""
    corrects: bool = False
    """Whether its moves are corrections, which no rule has checked."""
    learned: tuple[str, ...] = ()
    """The looks of counters that its newest picture has taught."""

    def is_open(self, position: Position) -> bool:
        """Whether the game has yet to take in any of it."""
        return (
            any(move.is_open(position) for move in self.changes.moves)
            or any(doubt.is_open(position) for doubt in self.doubts)
            or any(position.unit(name).is_untried for name in self.changes.backs)
        )


def answer_from(position: Position, changes: Changes, dice: Random) -> tuple[str, Action, Outcome] | None:
    """The side and the action with which the table answers the open prompt, if it does so legally."""
    step = position.step
    if step is None or not step.follows_the_table:
        return None
    moves = [move for move in changes.moves if move.sure and move.is_open(position)]
    for side in step.sides(position):
        meant = [step.turning_over(position, side, changes.backs), step.removing(position, changes.gone)]
        meant += [step.carrying(position, position.unit(move.unit), move.end) for move in moves]
        for action in filter(None, meant):
            with suppress(Illegal):
                return side, action, perform(position, side, action, dice)
    return None


def carry_out(
    position: Position, side: str, moves: Iterable[SeenMove], dice: Random, flagged_too: bool
) -> tuple[Outcome, list[CheckedMove]]:
    """Make the moves that still apply, as one transition. It stops where the game wants something else first."""
    outcome, checked = Outcome(position), []
    for move in _making_way_first([move for move in moves if move.is_open(position) and not _is_early(position, move)]):
        if type(outcome.position.step) is not type(position.step):
            break
        made, flags = _try(outcome.position, side, move, dice)
        path = next((line.path for line in made.lines if line.path), ()) if made else ()
        interrupts = made is not None and type(made.position.step) is not type(position.step)
        checked.append(CheckedMove(move, path or (move.end,), flags, interrupts))
        if made and (flagged_too or not flags):
            outcome = outcome.then(made)
    return outcome, checked


def put_right(
    position: Position, side: str, moves: Iterable[SeenMove], dice: Random
) -> tuple[Outcome, list[CheckedMove]]:
    """Make the game as the table is. No step runs until all are in place, or it would judge half a position."""
    moves = [move for move in moves if move.is_open(position)]
    if not moves:
        return Outcome(position), []
    play, (*earlier, last) = Play(position, side, dice), map(_correction, moves)
    for action in earlier:
        correct(play, action)
    checked = [CheckedMove(move, _straight(position, move), () if move.sure else (UNSURE,)) for move in moves]
    return play.outcome.then(perform(play.now, side, last, dice)), checked


def put_away(position: Position, side: str, doubt: Doubt, box: str, dice: Random) -> tuple[Action, Outcome]:
    """Missing units go to a box, or to their headquarters'. They may even be hidden from this side."""
    units, outcome = doubt.about or (doubt.unit,), Outcome(position)
    into_hq = Action(HQ_BOX, {"units": units, "where": ("box",)})
    actions = [into_hq] if box == HQ_BOX else [putting(unit, box) for unit in units]
    for action in actions:
        outcome = outcome.then(perform(outcome.position, side, action, dice))
    return actions[0], outcome


def _is_early(position: Position, move: SeenMove) -> bool:
    """One photo may show both sides' set-ups, and the second waits for its turn."""
    if move.start != SET_UP or position.state.phase != SET_UP_PHASE or not position.step:
        return False
    return position.step.carrying(position, position.unit(move.unit), move.end) is None


def _correction(move: SeenMove) -> Action:
    action = putting(move.unit, move.end)
    return replace(action, picks=action.picks | {"factors": (str(move.factors),)}) if move.factors else action


def _straight(position: Position, move: SeenMove) -> tuple[Hex, ...]:
    return tuple(label for label in dict.fromkeys((move.start, move.end)) if label in position.board)


def _try(position: Position, side: str, move: SeenMove, dice: Random) -> tuple[Outcome | None, tuple[Note, ...]]:
    unit = position.unit(move.unit)
    flags: tuple[Note, ...] = () if move.sure else (move.guess or UNSURE,)
    action = position.step.carrying(position, unit, move.end) if position.step else None
    if action is None:
        action = putting(unit.id, move.end)
        belongs = f"in {unit.location}" if unit.on_map else "off the map"
        flags += (Note("", f"The game has it {belongs}, with no move to make now. Put it back, or correct the game."),)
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

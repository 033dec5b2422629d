"""A photo that has been read, waiting for a player to accept its moves or put it aside."""

from dataclasses import dataclass
from random import Random

from assistant.engine.position import Position, remembered
from assistant.proposals import CheckedMove, Doubt, SeenMove, carry_out
from protocol.codec import content_hash
from protocol.prompts import Form, Mark, Note, Prompt

ACCEPT, ACCEPT_ALL, DISCARD = "accept-photo", "accept-whole-photo", "discard-photo"


@dataclass(frozen=True)
class Reading:
    moves: tuple[SeenMove, ...]
    doubts: tuple[Doubt, ...]
    annotated: bytes
    counters: int

    @property
    def picture(self) -> str:
        return content_hash(self.annotated)


@remembered
def rehearsed(position: Position, side: str, moves: tuple[SeenMove, ...]) -> list[CheckedMove]:
    # No die of a rehearsal is ever shown or kept.
    return carry_out(position, side, moves, Random(0), flagged_too=True)[1]


def notice(position: Position, reading: Reading, side: str, may_accept: bool) -> Prompt:
    checked = rehearsed(position, side, reading.moves)
    notes = [note for move in checked for note in _notes(position, move)]
    notes += [Note("", doubt.text) for doubt in reading.doubts]
    marks = [
        Mark("arrow" if len(move.path) > 1 else "hexes", move.path, "bad" if move.flags else "good") for move in checked
    ]
    marks += [Mark("hexes", doubt.hexes, "warn", "?") for doubt in reading.doubts]
    title = f"The photo shows {_moves(len(checked))}" if checked else "The photo shows no move"
    text = f"Counters seen: {reading.counters}."
    forms = (*(_accepting(checked) if may_accept else ()), Form(DISCARD, "Discard" if checked else "Close"))
    return Prompt(title, text, forms, tuple(notes), tuple(marks), picture=reading.picture)


def _accepting(checked: list[CheckedMove]) -> list[Form]:
    plain = sum(not move.flags for move in checked)
    if plain == len(checked):
        return [Form(ACCEPT, "Accept")] * bool(checked)
    return [*[Form(ACCEPT, f"Accept the unflagged ({plain})")] * bool(plain), Form(ACCEPT_ALL, "Accept all anyway")]


def _notes(position: Position, checked: CheckedMove) -> list[Note]:
    unit = position.unit(checked.move.unit)
    text = f"{position.name(unit)}: {unit.location if unit.on_map else 'enters'} to {checked.move.end}"
    return [Note(flag.case, f"{text}. Flagged: {flag.text}") for flag in checked.flags] or [Note("", text)]


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"

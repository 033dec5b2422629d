"""What can be taken back or made again, who must agree, and the entries that do it. Nothing here writes."""

from dataclasses import replace
from functools import reduce

from assistant.engine.partners import side_of
from assistant.engine.position import Position
from assistant.engine.questions import ANSWERING
from assistant.engine.state import Line, State
from assistant.files.journal import Entry, Journal, Posting
from protocol.patches import Patch, patched

REDONE = "Redone, as before:"


def undoable(journal: Journal) -> list[tuple[Entry, Patch]]:
    """The newest action. An answer goes together with the action that was waiting for it."""
    taken = []
    for entry, inverse in journal.standing():
        if entry.action is None:
            break
        taken.append((entry, inverse))
        if entry.action.verb not in ANSWERING:
            return taken
    return []


def yet_to_agree(position: Position, entries: list[Entry], willing: set[str]) -> set[str]:
    actor = {entry.seat if entry.seat in position.seats else entry.side for entry in entries[-1:]}
    others = set(position.all_sides if any(entry.tells for entry in entries) else ()) - {*map(side_of, actor)}
    return (actor - willing) | (others - {*map(side_of, willing)})


def undone(taken: list[tuple[Entry, Patch]], state: State, revision: int, side: str) -> tuple[Entry, State]:
    state = reduce(patched, (inverse for _, inverse in taken), state)
    line = Line(f"Undone: {summary([entry for entry, _ in taken])}", turn=state.turn)
    return Entry(revision, side, None, (line,), undoes=tuple(entry.revision for entry, _ in taken)), state


def redoable(journal: Journal, newest: int) -> Entry | None:
    """The newest undo that still stands, if nothing but undoing and redoing has happened since."""
    made_again = set()
    for revision in range(newest, 0, -1):
        entry, _ = journal.entry(revision)
        if entry.undoes and revision not in made_again:
            return None if journal.entry(entry.undoes[0])[0].is_letter else entry
        if not entry.undoes and not entry.redoes:
            break
        made_again.add(entry.redoes)
    return None


def redone(journal: Journal, undo: Entry, state: State, revision: int) -> tuple[Entry, State, Posting]:
    taken = [journal.entry(each)[0] for each in undo.undoes]
    first, tells = taken[-1], any(entry.tells for entry in taken)
    lines = [replace(line, die=None) for entry in reversed(taken) for line in entry.lines if line.text != REDONE]
    lines.insert(0, Line(REDONE, turn=state.turn, aside=True))
    entry = Entry(revision, first.side, first.action, tuple(lines), tells=tells, redoes=undo.revision, seat=first.seat)
    posted = (posting for each, posting, _ in journal.postings() if each in undo.undoes)
    again = Posting(tuple(action for posting in posted for action in posting.actions))
    return entry, patched(state, journal.entry(undo.revision)[1]), again


def summary(entries: list[Entry]) -> str:
    """A line for an action and any answers after it, given newest first. Every side may read it."""
    asked = entries[-1].action
    told = (line for entry in reversed(entries) for line in entry.lines if not line.aside)
    lines = [text for line in told if (text := line.cover if line.audience else line.text)]
    return lines[0] if lines else f"{asked.verb.replace('-', ' ') if asked else ''}."

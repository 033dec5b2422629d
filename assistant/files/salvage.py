"""Making a new saved game from what is whole of a damaged one, which is only read.

Snapshots, inverse patches and indexes all follow from the entries and their patches, so damage to those loses nothing.
"""

import json
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from assistant.engine.rules import rules_for
from assistant.engine.state import State
from assistant.errors import BadInput, reading
from assistant.facts import Fact
from assistant.files.catalog import find_saved
from assistant.files.database import UNREADABLE, check_format, connect
from assistant.files.entries import Entry, Posting, as_fact, read_patch, read_posting
from assistant.files.journal import Journal
from assistant.files.writing import replace_file
from protocol.codec import content_hash, loads
from protocol.patches import patched

ABOUT = ("game", "scenario", "map", "name")


@dataclass(frozen=True)
class Whole:
    """An action of which every part could be read."""

    entry: Entry
    action_id: str | None
    state: State
    posting: Posting | None


def salvage(file: Path) -> str:
    """Says what was saved and where. The same damage leads to the same file, which is never written twice."""
    try:
        with tempfile.TemporaryDirectory() as folder, closing(connect(file, "mode=ro&immutable=1")) as damaged:
            last, has_all_facts = _rebuild(damaged, draft := Path(folder, "draft"))
            saved = file.with_name(f"{file.stem}-recovered-{content_hash(file.read_bytes())[:4]}{file.suffix}")
            with reading(saved):
                if not saved.exists():
                    replace_file(saved, draft.read_bytes())
    except (BadInput, OSError) as error:
        return f"It is left as it is, and could not be recovered: {error}"
    except UNREADABLE:
        return "It is left as it is; no action could be recovered from it"
    end = f"action {last.entry.revision}, in " + (f"turn {last.state.turn}" if last.state.turn else "the set-up")
    lost = "" if has_all_facts else ". Some of its map and charts are lost, and come from your copy or are asked again"
    return f"It is left as it is. Open {saved.name}, which has the game up to {end}{lost}"


def _rebuild(damaged: sqlite3.Connection, draft: Path) -> tuple[Whole, bool]:
    damaged.execute("PRAGMA writable_schema = ON")  # or SQLite reads nothing of a file that has been cut short
    check_format(damaged)
    about = _about(damaged)
    game, scenario = find_saved(about["game"], about["scenario"])
    rules_for(game, scenario)  # its kinds of step must be known
    facts, has_all_facts = _facts(damaged)
    if not has_all_facts:
        if about["map"] != "copy":
            raise BadInput("its map is damaged")
        facts = {**scenario.facts, **facts}
    actions = _whole_actions(damaged)
    if (last := next(actions, None)) is None:
        raise ValueError("its opening is damaged")
    with closing(Journal.create(draft, about, facts, last.entry, last.state)) as journal:
        journal.hurry()
        for action in actions:
            journal.append(action.entry, action.action_id, last.state, action.state, {}, posting=action.posting)
            last = action
    return last, has_all_facts


def _about(damaged: sqlite3.Connection) -> dict[str, str]:
    """These are its first rows. Those after them only spare reading the copy again."""
    rows = damaged.execute("SELECT key, value FROM about NOT INDEXED WHERE rowid <= ?", [len(ABOUT)])
    return {key: value for key, value in rows if key in ABOUT}


def _facts(damaged: sqlite3.Connection) -> tuple[dict[str, Fact], bool]:
    facts = {}
    try:
        for key, value, source in damaged.execute("SELECT * FROM facts"):
            facts[key] = Fact(as_fact(json.loads(value)), source)
    except UNREADABLE:
        return facts, False
    return facts, True


def _whole_actions(damaged: sqlite3.Connection) -> Iterator[Whole]:
    """Each is looked up by itself, since a scan reads ahead into the damage."""
    state, query = State(), "SELECT action_id, entry, patch FROM entries WHERE revision = ?"
    is_by_mail = bool(damaged.execute("SELECT 1 FROM sqlite_master WHERE name = 'postings'").fetchall())
    with suppress(*UNREADABLE):
        for revision in count():
            ((action_id, text, patch),) = damaged.execute(query, [revision])
            entry, state = loads(text, Entry), patched(state, read_patch(patch))
            if entry.revision != revision:
                return
            yield Whole(entry, action_id, state, _posting(damaged, revision) if is_by_mail else None)


def _posting(damaged: sqlite3.Connection, revision: int) -> Posting | None:
    rows = damaged.execute("SELECT posting FROM postings WHERE revision = ?", [revision]).fetchall()
    return read_posting(rows[0][0]) if rows else None

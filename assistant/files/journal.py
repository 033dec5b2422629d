"""The saved game: one SQLite file, whose record is only ever added to.

Each entry holds the patch that its action made and the patch that takes it back, so opening a game or undoing a move
never runs a rule. A snapshot for each player-turn keeps opening quick.
"""

import json
import math
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Self

from assistant.engine.state import State
from assistant.errors import BadInput, reading
from assistant.facts import Fact, Facts
from assistant.files.database import FORMAT, POSTINGS, Database
from assistant.files.entries import (
    Entry,
    Posting,
    as_fact,
    compact,
    packed,
    read_patch,
    read_posting,
    recent_entry,
    unpacked,
)
from protocol.codec import dumps, loads
from protocol.patches import Patch, difference, patched

__all__ = ["Entry", "Journal", "Posting"]


class Journal(Database):
    @classmethod
    def create(cls, file: Path, about: Mapping[str, str], facts: Facts, first: Entry, state: State) -> Self:
        with reading(file):
            if file.exists():
                raise BadInput("the file exists already, and a new game never overwrites one")
            file.touch(exist_ok=False)
        try:
            cls._lay_out(file, about)
            with closing(cls(file)) as journal:  # Windows cannot delete a file that is open
                journal.append(first, None, State(), state, facts)
        except BadInput:
            file.unlink()
            raise
        return cls(file)

    def about(self, key: str) -> str:
        with self._reading():
            return str(dict(self._db.execute("SELECT key, value FROM about"))[key])

    def name(self) -> str:
        """What the players called the game, if they did."""
        with self._reading():
            return str(dict(self._db.execute("SELECT key, value FROM about")).get("name", ""))

    def facts(self) -> dict[str, Fact]:
        with self._reading():
            rows = [(key, json.loads(value), source) for key, value, source in self._db.execute("SELECT * FROM facts")]
        return {key: Fact(as_fact(value), source) for key, value, source in rows}

    def state(self, up_to: float = math.inf) -> State:
        """After a revision, or the newest. The game's rules must have been imported, so that its steps are known."""
        with self._reading():
            query = "SELECT revision, state FROM snapshots WHERE revision <= ? ORDER BY revision DESC LIMIT 1"
            revision, text = self._db.execute(query, [up_to]).fetchone()
            state: State = loads(unpacked(text), State)
            query = "SELECT patch FROM entries WHERE revision > ? AND revision <= ? ORDER BY revision"
            for (patch,) in self._db.execute(query, [revision, up_to]):
                state = patched(state, read_patch(patch))
        return state

    def newest(self, count: int, up_to: float = math.inf) -> list[tuple[Entry, bool]]:
        """The last entries, newest first, each with whether it had been undone by then."""
        query = """
            SELECT entry, by <= ?1 FROM entries LEFT JOIN undone USING (revision)
            WHERE revision <= ?1 ORDER BY revision DESC LIMIT ?2
        """
        with self._reading():
            return [(recent_entry(text), bool(undone)) for text, undone in self._remembered(query, up_to, count)]

    def history(self) -> list[tuple[Entry, bool, State]]:
        """Every entry, oldest first, with whether it has been undone and the state that it led to."""
        query = "SELECT entry, by, patch FROM entries LEFT JOIN undone USING (revision) ORDER BY revision"
        found, state = [], State()
        with self._reading():
            for text, by, patch in self._db.execute(query).fetchall():  # at once: reading holds up a host's writes
                state = patched(state, read_patch(patch))
                found.append((loads(text, Entry), by is not None, state))
        return found

    def standing(self) -> Iterator[tuple[Entry, Patch]]:
        """The entries whose changes are in force, newest first, each with the patch that takes it back."""
        query = """
            SELECT revision, entry, inverse FROM entries
            WHERE revision < ? AND (inverse != '{}' OR json_extract(entry, '$.is_letter'))
            AND revision NOT IN (SELECT revision FROM undone)
            ORDER BY revision DESC LIMIT 1
        """
        below = math.inf
        while True:
            with self._reading():
                if not (rows := self._remembered(query, below)):
                    return
                below, text, inverse = rows[0]
                entry, patch = loads(text, Entry), read_patch(inverse)
            if not entry.undoes:
                yield entry, patch

    def entry(self, revision: int) -> tuple[Entry, Patch]:
        """With the patch that takes it back."""
        with self._reading():
            ((text, inverse),) = self._remembered("SELECT entry, inverse FROM entries WHERE revision = ?", revision)
            return loads(text, Entry), read_patch(inverse)

    def with_dice(self) -> list[Entry]:
        """Those that logged a die, oldest first."""
        query = """
            SELECT entry FROM entries
            WHERE EXISTS (SELECT 1 FROM json_each(entry, '$.lines') WHERE json_extract(value, '$.die'))
            ORDER BY revision
        """
        with self._reading():
            return [loads(text, Entry) for (text,) in self._db.execute(query)]

    def postings(self) -> list[tuple[int, Posting, bool]]:
        """Oldest first, each with its revision and whether that has been undone."""
        query = "SELECT revision, posting, by FROM postings LEFT JOIN undone USING (revision) ORDER BY revision"
        with self._reading():
            if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'postings'").fetchall():
                return []
            return [(revision, read_posting(text), by is not None) for revision, text, by in self._db.execute(query)]

    def check_newest(self, count: int) -> None:
        """That no entry is missing, and that those which a view or an undo reads first can be read."""
        with self._reading():
            ((entries, last),) = self._db.execute("SELECT count(*), max(revision) FROM entries")
            if entries != last + 1:
                raise ValueError("some of its actions are missing")
            query = "SELECT revision, entry, inverse FROM entries ORDER BY revision DESC LIMIT ?"
            for revision, text, inverse in self._db.execute(query, [count]).fetchall():
                read_patch(inverse)
                if recent_entry(text).revision != revision:
                    raise ValueError(f"action {revision} is out of its place")

    def has_action(self, action_id: str) -> bool:
        with self._reading():
            return bool(self._db.execute("SELECT 1 FROM entries WHERE action_id = ?", [action_id]).fetchall())

    def in_copy(self, identity: str) -> frozenset[str]:
        """The keys of the facts that this owner's copy held when the game last looked."""
        with self._reading():
            rows = self._db.execute("SELECT value FROM about WHERE key = ?", [f"copy/{identity}"]).fetchall()
            return frozenset(json.loads(rows[0][0]) if rows else ())

    def copy_read_at(self, identity: str) -> int | None:
        """The copy's `changed_at`, if the game has all the facts that it held then."""
        with self._reading():
            rows = self._db.execute("SELECT value FROM about WHERE key = ?", [f"read/{identity}"]).fetchall()
            return int(rows[0][0]) if rows and rows[0][0] else None

    def note_in_copy(self, identity: str, keys: Collection[str], read_at: int | None = None) -> None:
        with self._writing() as db:
            db.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", [f"copy/{identity}", compact(sorted(keys))])
            db.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", [f"read/{identity}", str(read_at or "")])

    def append(
        self,
        entry: Entry,
        action_id: str | None,
        before: State,
        after: State,
        facts: Facts,
        forgotten: Collection[str] = (),
        posting: Posting | None = None,
    ) -> None:
        """All of it is on disk when this returns, or none of it."""
        patches = [packed(compact(difference(*pair))) for pair in ((before, after), (after, before))]
        rows = [(key, compact(fact.value), fact.source) for key, fact in facts.items()]
        with self._writing() as db:
            if db.execute("SELECT coalesce(max(revision), -1) FROM entries").fetchone()[0] != entry.revision - 1:
                raise BadInput("another host has added to this game, or its file was replaced; open it again")
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", [entry.revision, action_id, dumps(entry), *patches]
            )
            db.execute(f"PRAGMA user_version = {FORMAT}")
            db.executemany(
                "INSERT INTO undone VALUES (?, ?)", [(revision, entry.revision) for revision in entry.undoes]
            )
            db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)
            db.executemany("DELETE FROM facts WHERE key = ?", [(key,) for key in forgotten])
            if posting:
                db.execute(POSTINGS)
                db.execute("INSERT INTO postings VALUES (?, ?)", [entry.revision, packed(dumps(posting))])
            if (before.turn, before.phasing) != (after.turn, after.phasing):
                db.execute("INSERT INTO snapshots VALUES (?, ?)", [entry.revision, packed(dumps(after))])

"""The saved game: one SQLite file, whose record is only ever added to.

Each entry holds the patch that its action made and the patch that takes it back, so opening a game or undoing a move
never runs a rule. A snapshot for each player-turn keeps opening quick.
"""

import json
import math
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from assistant.engine.state import STEP_KINDS, Line, State, Step
from assistant.errors import BadInput, reading
from assistant.facts import Fact, Facts
from protocol.codec import Malformed, converter, decode, dumps, encode, loads
from protocol.patches import Patch, difference, patched
from protocol.prompts import Action

APPLICATION_ID = 0x48455853  # "HEXS"
FORMAT = 1
LONGEST_PLAIN = 200

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE about (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE entries (
    revision INTEGER PRIMARY KEY, action_id TEXT UNIQUE, entry TEXT NOT NULL, patch TEXT NOT NULL, inverse TEXT NOT NULL
);
CREATE TABLE undone (revision INTEGER PRIMARY KEY, by INTEGER NOT NULL);
CREATE TABLE snapshots (revision INTEGER PRIMARY KEY, state TEXT NOT NULL);
"""
POSTINGS = "CREATE TABLE IF NOT EXISTS postings (revision INTEGER PRIMARY KEY, posting TEXT NOT NULL)"
"""Only a game by mail has this table."""

converter.register_unstructure_hook_func(lambda shape: shape is Step, lambda step: {"kind": step.kind, **encode(step)})
converter.register_structure_hook_func(
    lambda shape: shape is Step, lambda data, _: decode(data, STEP_KINDS[data["kind"]])
)


@dataclass(frozen=True)
class Entry:
    revision: int
    side: str
    action: Action | None
    """None for the opening, an undo and a letter."""
    lines: tuple[Line, ...]
    rolls: tuple[int, ...] = ()
    tells: bool = False
    undoes: tuple[int, ...] = ()
    redoes: int = 0
    """The undo that it takes back."""
    seat: str = ""
    """Which of the side's seats it came from, where that is known."""
    is_letter: bool = False
    """No undo goes back past a letter, which the other player has too."""


@dataclass(frozen=True)
class Posting:
    """What a game by mail keeps beside an entry: its actions and the facts that came with them, or a whole letter."""

    actions: tuple[tuple[str, Action], ...] = ()
    facts: dict[str, Any] = field(default_factory=dict)
    letter: str = ""
    is_own: bool = False


class Journal:
    def __init__(self, file: Path) -> None:
        self.file = file
        with reading(file):
            if file.is_dir():
                raise BadInput("is a folder, not a saved game")
            if not file.stat().st_size:
                raise BadInput("the file is empty, not a saved game")
        with self._using():
            # Not `as_uri`, which makes of a Windows network drive a host name that SQLite refuses.
            self._db = sqlite3.connect(f"file:{quote(bytes(file.resolve()), safe='')}?mode=rw", uri=True)
        try:
            self._check()
        except BadInput:
            self.close()
            raise

    @classmethod
    def create(cls, file: Path, about: Mapping[str, str], facts: Facts, first: Entry, state: State) -> Self:
        with reading(file):
            if file.exists():
                raise BadInput("the file exists already, and a new game never overwrites one")
            file.touch(exist_ok=False)
        try:
            with closing(sqlite3.connect(file)) as database, database:
                database.executescript(SCHEMA)
                database.executemany("INSERT INTO about VALUES (?, ?)", about.items())
            with closing(cls(file)) as journal:  # Windows cannot delete a file that is open
                journal.append(first, None, State(), state, facts)
        except (BadInput, sqlite3.Error) as error:
            file.unlink()
            raise BadInput(f"{file}: could not be written: {error}") from error
        return cls(file)

    def close(self) -> None:
        self._db.close()

    def about(self, key: str) -> str:
        with self._using():
            return str(dict(self._db.execute("SELECT key, value FROM about"))[key])

    def name(self) -> str:
        """What the players called the game, if they did."""
        with self._using():
            return str(dict(self._db.execute("SELECT key, value FROM about")).get("name", ""))

    def facts(self) -> dict[str, Fact]:
        with self._using():
            rows = [(key, json.loads(value), source) for key, value, source in self._db.execute("SELECT * FROM facts")]
        return {key: Fact(_as_fact(value), source) for key, value, source in rows}

    def state(self, up_to: float = math.inf) -> State:
        """After a revision, or the newest. The game's rules must have been imported, so that its steps are known."""
        with self._using():
            query = "SELECT revision, state FROM snapshots WHERE revision <= ? ORDER BY revision DESC LIMIT 1"
            revision, text = self._db.execute(query, [up_to]).fetchone()
            state: State = loads(_unpacked(text), State)
            query = "SELECT patch FROM entries WHERE revision > ? AND revision <= ? ORDER BY revision"
            for (patch,) in self._db.execute(query, [revision, up_to]):
                state = patched(state, json.loads(_unpacked(patch)))
        return state

    def newest(self, count: int, up_to: float = math.inf) -> list[tuple[Entry, bool]]:
        """The last entries, newest first, each with whether it had been undone by then."""
        query = """
            SELECT entry, by <= ?1 FROM entries LEFT JOIN undone USING (revision)
            WHERE revision <= ?1 ORDER BY revision DESC LIMIT ?2
        """
        with self._using():
            return [(_recent_entry(text), bool(undone)) for text, undone in self._db.execute(query, [up_to, count])]

    def history(self) -> list[tuple[Entry, bool, State]]:
        """Every entry, oldest first, with whether it has been undone and the state that it led to."""
        query = "SELECT entry, by, patch FROM entries LEFT JOIN undone USING (revision) ORDER BY revision"
        found, state = [], State()
        with self._using():
            for text, by, patch in self._db.execute(query).fetchall():  # at once: reading holds up a host's writes
                state = patched(state, json.loads(_unpacked(patch)))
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
            with self._using():
                if not (rows := self._db.execute(query, [below]).fetchall()):
                    return
                below, text, inverse = rows[0]
                entry, patch = loads(text, Entry), json.loads(_unpacked(inverse))
            if not entry.undoes:
                yield entry, patch

    def entry(self, revision: int) -> tuple[Entry, Patch]:
        """With the patch that takes it back."""
        with self._using():
            ((text, inverse),) = self._db.execute("SELECT entry, inverse FROM entries WHERE revision = ?", [revision])
            return loads(text, Entry), json.loads(_unpacked(inverse))

    def with_dice(self) -> list[Entry]:
        """Those that logged a die, oldest first."""
        query = """
            SELECT entry FROM entries
            WHERE EXISTS (SELECT 1 FROM json_each(entry, '$.lines') WHERE json_extract(value, '$.die'))
            ORDER BY revision
        """
        with self._using():
            return [loads(text, Entry) for (text,) in self._db.execute(query)]

    def postings(self) -> list[tuple[int, Posting, bool]]:
        """Oldest first, each with its revision and whether that has been undone."""
        query = "SELECT revision, posting, by FROM postings LEFT JOIN undone USING (revision) ORDER BY revision"
        with self._using():
            if not self._db.execute("SELECT 1 FROM sqlite_master WHERE name = 'postings'").fetchall():
                return []
            return [(revision, _posting(text), by is not None) for revision, text, by in self._db.execute(query)]

    def has_action(self, action_id: str) -> bool:
        with self._using():
            return bool(self._db.execute("SELECT 1 FROM entries WHERE action_id = ?", [action_id]).fetchall())

    def in_copy(self, identity: str) -> frozenset[str]:
        """The keys of the facts that this owner's copy held when the game last looked."""
        with self._using():
            rows = self._db.execute("SELECT value FROM about WHERE key = ?", [f"copy/{identity}"]).fetchall()
            return frozenset(json.loads(rows[0][0]) if rows else ())

    def copy_read_at(self, identity: str) -> int | None:
        """The copy's `changed_at`, if the game has all the facts that it held then."""
        with self._using():
            rows = self._db.execute("SELECT value FROM about WHERE key = ?", [f"read/{identity}"]).fetchall()
            return int(rows[0][0]) if rows and rows[0][0] else None

    def note_in_copy(self, identity: str, keys: Collection[str], read_at: int | None = None) -> None:
        with self._using("could not be saved"), self._db as db:
            db.execute("INSERT OR REPLACE INTO about VALUES (?, ?)", [f"copy/{identity}", _compact(sorted(keys))])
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
        patches = [_packed(_compact(difference(*pair))) for pair in ((before, after), (after, before))]
        rows = [(key, _compact(fact.value), fact.source) for key, fact in facts.items()]
        with self._using("could not be saved"), self._db as db:
            db.execute(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?)", [entry.revision, action_id, dumps(entry), *patches]
            )
            db.executemany(
                "INSERT INTO undone VALUES (?, ?)", [(revision, entry.revision) for revision in entry.undoes]
            )
            db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", rows)
            db.executemany("DELETE FROM facts WHERE key = ?", [(key,) for key in forgotten])
            if posting:
                db.execute(POSTINGS)
                db.execute("INSERT INTO postings VALUES (?, ?)", [entry.revision, _packed(dumps(posting))])
            if (before.turn, before.phasing) != (after.turn, after.phasing):
                db.execute("INSERT INTO snapshots VALUES (?, ?)", [entry.revision, _packed(dumps(after))])

    def _check(self) -> None:
        with self._using():
            application, version = (self._value(f"PRAGMA {name}") for name in ("application_id", "user_version"))
            if application != APPLICATION_ID:
                raise BadInput("not a Hexsight saved game")
            if version > FORMAT:
                raise BadInput(f"format {version} comes from a newer Hexsight; this one reads format {FORMAT}")
            if self._value("PRAGMA quick_check") != "ok":
                raise BadInput("the saved game is damaged")
            self._db.execute("PRAGMA fullfsync = ON")  # without it, macOS calls a write done while the drive holds it

    def _value(self, query: str) -> Any:
        return self._db.execute(query).fetchall()[0][0]

    @contextmanager
    def _using(self, trouble: str = "not a saved game, or a damaged one") -> Iterator[None]:
        with reading(self.file):
            try:
                yield
            except sqlite3.IntegrityError as error:
                raise BadInput("another host has added to this game; stop one of them") from error
            except (sqlite3.Error, zlib.error, Malformed, ValueError, KeyError, TypeError) as error:
                raise BadInput(f"{trouble}: {error}") from error


@lru_cache(maxsize=512)
def _recent_entry(text: str) -> Entry:
    """Every seat's view reads the end of the log again after each action."""
    entry: Entry = loads(text, Entry)
    return entry


@lru_cache(maxsize=8192)
def _posting(stored: str | bytes) -> Posting:
    """Each letter reads them all again."""
    posting: Posting = loads(_unpacked(stored), Posting)
    return replace(posting, facts={key: _as_fact(value) for key, value in posting.facts.items()})


def _as_fact(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _packed(text: str) -> str | bytes:
    """A campaign's snapshots, and the patches that clear a phase's marks, shrink to a twentieth."""
    return zlib.compress(text.encode()) if len(text) > LONGEST_PLAIN else text


def _unpacked(stored: str | bytes) -> str | bytes:
    return zlib.decompress(stored) if isinstance(stored, bytes) else stored


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))

"""The SQLite file under a saved game: its tables, opening it, and plain words for what goes wrong with it."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from assistant.errors import BadInput, reading
from assistant.files.entries import UnknownStep

APPLICATION_ID = 0x48455853  # "HEXS"
FORMAT = 2
"""Format 1 compressed nothing. Its rows are read as they are, and the next action makes the file one of format 2."""
REMEMBERED_QUERIES = 1024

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

UNREADABLE = (sqlite3.Error, zlib.error, ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""All that reading a damaged row can raise."""
CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY_DBMOVED": "the file has been moved, replaced or deleted",
    "SQLITE_READONLY_DIRECTORY": "its folder is read-only",
    "SQLITE_READONLY": "the file is read-only",
    "SQLITE_CANTOPEN": "it or its folder is read-only, closed to this user, or out of room",
    "SQLITE_BUSY": "another program is using the file",
    "SQLITE_IOERR": "the disk has failed, or is full",
}
"""By how the name of SQLite's error begins. None of these says anything against the file's contents."""


class Damaged(BadInput):
    """A saved game of which some part cannot be read."""


class Database:
    def __init__(self, file: Path) -> None:
        self.file, self._was_read_only = file, not os.access(file, os.W_OK)
        self._remembered = lru_cache(REMEMBERED_QUERIES)(self._rows)
        """For what views read. On a full disk SQLite may be unable even to read, until it can finish a rollback."""
        with reading(file):
            if file.is_dir():
                raise BadInput("is a folder, not a saved game")
            if not file.stat().st_size:
                raise BadInput("the file is empty, not a saved game")
        with self._reading():
            self._db = connect(file, "mode=rw")
        try:
            self._check()
        except BadInput:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def hurry(self) -> None:
        """Stop waiting for the disk, for a file that nobody would miss after a power cut."""
        self._db.execute("PRAGMA synchronous = OFF")

    @staticmethod
    def _lay_out(file: Path, about: Mapping[str, str]) -> None:
        try:
            with closing(sqlite3.connect(file)) as database, database:
                database.executescript(f"BEGIN; {SCHEMA}")
                database.executemany("INSERT INTO about VALUES (?, ?)", about.items())
        except (sqlite3.Error, UnicodeError) as error:
            raise BadInput(f"{file}: could not be written: {_cause(error) or error}") from error

    def _check(self) -> None:
        with self._reading():
            check_format(self._db)
            if _value(self._db, "PRAGMA quick_check") != "ok":
                raise ValueError("some of its pages cannot be read")
            _wait_for_the_disk(self._db)

    def _rows(self, query: str, *values: float) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with reading(self.file):
                yield
        except UNREADABLE as error:
            if cause := _cause(error):
                raise BadInput(f"{self.file}: could not be read: {cause}") from error
            if isinstance(error.__cause__, ExceptionGroup) and error.__cause__.subgroup(UnknownStep):
                raise BadInput(f"{self.file}: it has a kind of step from a newer Hexsight; upgrade") from error
            raise Damaged(f"{self.file}: not a saved game, or a damaged one: {error}") from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        if self._was_read_only and os.access(self.file, os.W_OK):
            self._open_again()
        with reading(self.file):
            try:
                with self._db:
                    yield self._db
            except sqlite3.IntegrityError as error:
                raise BadInput("another host has added to this game; stop one of them") from error
            except UNREADABLE as error:
                raise BadInput(f"could not be saved: {_cause(error) or error}") from error
        self._remembered.cache_clear()

    def _open_again(self) -> None:
        """SQLite never asks twice whether it may write to a file that was read-only when it was opened."""
        with suppress(sqlite3.Error):
            stale, self._db = self._db, connect(self.file, "mode=rw")
            stale.close()
            self._was_read_only = False
            _wait_for_the_disk(self._db)


def connect(file: Path, options: str) -> sqlite3.Connection:
    # Not `as_uri`, which makes of a Windows network drive a host name that SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(file.resolve()), safe='')}?{options}", uri=True)


def check_format(database: sqlite3.Connection) -> None:
    if _value(database, "PRAGMA application_id") != APPLICATION_ID:
        raise BadInput("not a Hexsight saved game")
    if (version := _value(database, "PRAGMA user_version")) > FORMAT:
        raise BadInput(f"format {version} comes from a newer Hexsight; this one reads format {FORMAT}")


def _wait_for_the_disk(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA synchronous = EXTRA")  # with less, a power cut can bring back the rollback journal
    database.execute("PRAGMA fullfsync = ON")  # without it, macOS calls a write done while the drive holds it


def _value(database: sqlite3.Connection, query: str) -> Any:
    return database.execute(query).fetchall()[0][0]


def _cause(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    return next((words for start, words in CAUSES.items() if name.startswith(start)), "")

"""The SQLite file in which tables outlive the server.

A table's rules are written once, as a save that has only its set-up. Each step is then appended,
and is on the disk before anybody hears of it.
"""

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from attrs import evolve
from filelock import FileLock, Timeout

from cardwright.session.saves.format import (
    Encoder,
    Save,
    Step,
    Unusable,
    decode,
    step_data,
    step_from,
)
from cardwright.text import printable

FILE_NAME = "tables.sqlite"
SCHEMA_VERSION = 1
_SCHEMA = """
CREATE TABLE host (token TEXT NOT NULL);
CREATE TABLE tables (id TEXT PRIMARY KEY, opened REAL NOT NULL, facts TEXT NOT NULL);
CREATE TABLE starts (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, save BLOB NOT NULL);
CREATE TABLE steps (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, step TEXT NOT NULL,
    PRIMARY KEY (table_id, number)) WITHOUT ROWID;
CREATE TABLE notes (
    id INTEGER PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    author TEXT NOT NULL, text TEXT NOT NULL, step INTEGER NOT NULL, turn INTEGER NOT NULL,
    digest TEXT NOT NULL);
CREATE INDEX notes_by_table ON notes (table_id);
"""

Facts = dict[str, Any]


class StoreError(Exception):
    """The file cannot be used. `cause` is for players, and the whole text is for the host."""

    def __init__(self, path: Path, cause: str, advice: str = "") -> None:
        super().__init__(f"{printable(str(path))}: error: {cause}{advice}")
        self.cause = cause


class Note(NamedTuple):
    author: str
    text: str
    step: int
    turn: int
    #: Of the position that it was left at. After an undo, that step may be another.
    digest: str


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Store:
    """Any thread may use it. No second server can open it meanwhile."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / FILE_NAME, Lock()
        with ExitStack() as held, self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "tables.lock", timeout=1, thread_local=False))
            # It holds every hand and every link, so it is for its owner's eyes alone.
            os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            held.callback(self._db.close)
            self._prepare()
            self.host_token: str = self._db.execute("SELECT token FROM host").fetchone()[0]
            self._held = held.pop_all()

    def close(self) -> None:
        with self._lock:
            self._held.close()

    def _prepare(self) -> None:
        version = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > SCHEMA_VERSION:
            raise StoreError(self.path, "a newer Cardwright wrote this database", ": upgrade")
        is_foreign = not version and self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if is_foreign or self._db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self._db.execute(f"PRAGMA {setting}")
        if not version:
            with self._db:
                self._db.executescript(f"BEGIN; {_SCHEMA} PRAGMA user_version = {SCHEMA_VERSION};")
                self._db.execute("INSERT INTO host VALUES (?)", (new_token(),))

    def write_table(self, table: str, facts: Facts, save: Save) -> None:
        """A new table, or the whole of one whose rules have changed."""
        start = Encoder().encode(evolve(save, steps=save.steps[:1]))
        with self._transaction() as db:
            db.execute(
                "INSERT INTO tables VALUES (?, ?, ?) "
                "ON CONFLICT (id) DO UPDATE SET facts = excluded.facts",
                (table, time.time(), json.dumps(facts)),
            )
            db.execute("INSERT OR REPLACE INTO starts VALUES (?, ?)", (table, start))
            self._write_steps(table, 1, save.steps[1:])

    def update(self, table: str, facts: Facts, first: int, steps: Sequence[Step]) -> None:
        """These steps take the place of all from the `first` on. It happens whole or not at all."""
        with self._transaction() as db:
            db.execute("UPDATE tables SET facts = ? WHERE id = ?", (json.dumps(facts), table))
            self._write_steps(table, first, steps)

    def _write_steps(self, table: str, first: int, steps: Sequence[Step]) -> None:
        self._db.execute("DELETE FROM steps WHERE table_id = ? AND number >= ?", (table, first))
        rows = [(table, n, json.dumps(step_data(step))) for n, step in enumerate(steps, first)]
        self._db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)

    def remove(self, table: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table,))

    def table_ids(self) -> set[str]:
        with self._transaction() as db:
            return {row[0] for row in db.execute("SELECT id FROM tables")}

    def tables(self) -> list[tuple[str, float, Facts, int]]:
        """Newest first, each with when it was opened and how many notes it has."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT id, opened, facts, (SELECT count(*) FROM notes WHERE table_id = tables.id) "
                "FROM tables ORDER BY opened DESC"
            )
            return [(table, opened, json.loads(facts), n) for table, opened, facts, n in rows]

    def read(self, table: str) -> tuple[Facts, Save]:
        with self._transaction() as db:
            facts, start = db.execute(
                "SELECT facts, save FROM tables JOIN starts ON id = table_id WHERE id = ?", (table,)
            ).fetchone()
            rows = db.execute(
                "SELECT number, step FROM steps WHERE table_id = ? ORDER BY number", (table,)
            ).fetchall()
        with self._explained():
            save = decode(start)
            steps = [step_from(json.loads(step), number) for number, step in rows]
            return json.loads(facts), evolve(save, steps=(*save.steps, *steps))

    def add_note(self, table: str, note: Note) -> None:
        with self._transaction() as db:
            db.execute("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?)", (table, *note))

    def notes(self, table: str) -> list[Note]:
        with self._transaction() as db:
            rows = db.execute(
                "SELECT author, text, step, turn, digest FROM notes WHERE table_id = ? ORDER BY id",
                (table,),
            )
            return [Note(*row) for row in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._db:
            yield self._db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Timeout:
            advice = ": use that one, or give this one another folder with --data"
            raise StoreError(self.path, "another server is using this database", advice) from None
        except OSError as error:
            cause = f"the database cannot be opened: {str(error.strerror).lower()}"
            raise StoreError(self.path, cause, "; name another folder with --data") from None
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
                raise StoreError(self.path, "the disk is full", ": make room on it") from None
            advice = "; see that the disk has room, and may be written to"
            raise StoreError(self.path, f"the database cannot be used ({error})", advice) from None
        except (sqlite3.DatabaseError, Unusable, ValueError, TypeError):
            advice = ". It is left as it is: move it away, or name another folder with --data"
            raise StoreError(self.path, "the database is damaged", advice) from None

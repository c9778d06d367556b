"""The catalogue: which papers a folder holds, what each file was made from, and who cites whom.

It lets a run find its work without holding the corpus in memory. Only the process that holds the lock writes it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from certnano.errors import OutputError
from certnano.folder.layout import Stage
from certnano.folder.matching import Work, lookup_names, match_strength
from certnano.model.paper import Reference

SCHEMA = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A file's content as read with given options, and the papers in it.
CREATE TABLE IF NOT EXISTS sources (source TEXT PRIMARY KEY, refusal TEXT);
CREATE TABLE IF NOT EXISTS copies (
    source TEXT, position INTEGER, rank INTEGER, sentences INTEGER, digest TEXT, header BLOB,
    PRIMARY KEY (source, position));

-- The best copy of each paper, and the names under which references find it.
CREATE TABLE IF NOT EXISTS works (work TEXT PRIMARY KEY, source TEXT, position INTEGER, identity BLOB);
CREATE TABLE IF NOT EXISTS names (name TEXT, work TEXT, PRIMARY KEY (name, work)) WITHOUT ROWID;

-- What a stage wrote for a work. `content` and `signing` digest its inputs, and are NULL while it is being written.
CREATE TABLE IF NOT EXISTS products (
    stage TEXT, work TEXT, content TEXT, signing TEXT, outcome BLOB, PRIMARY KEY (stage, work));

CREATE TABLE IF NOT EXISTS refs (work TEXT, key TEXT, reference BLOB, PRIMARY KEY (work, key));
CREATE TABLE IF NOT EXISTS ref_names (work TEXT, key TEXT, name TEXT, PRIMARY KEY (work, key, name)) WITHOUT ROWID;
"""


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the catalogue. What was not committed is dropped on leaving."""
    try:
        connection = sqlite3.connect(path, timeout=60)
        try:
            yield connection
        finally:
            connection.close()
    except sqlite3.Error as error:
        raise OutputError(f"cannot use {path}: {error}") from None


def get_state(connection: sqlite3.Connection, name: str) -> str | None:
    row = connection.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def set_state(connection: sqlite3.Connection, name: str, value: str) -> None:
    connection.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (name, value))


def finished_works(connection: sqlite3.Connection, stage: Stage) -> list[str]:
    query = "SELECT work FROM products WHERE stage = ? AND signing IS NOT NULL ORDER BY work"
    return [work for (work,) in connection.execute(query, (stage,))]


def works_named(connection: sqlite3.Connection, named: Work | Reference) -> dict[str, Work]:
    """The papers that share a lookup name with ``named``, by IRI."""
    names = lookup_names(named)
    rows = connection.execute(
        "SELECT DISTINCT work, identity FROM names JOIN works USING (work) "
        f"WHERE name IN ({', '.join('?' * len(names))}) ORDER BY work",
        names,
    )
    return {work: msgspec.json.decode(identity, type=Work) for work, identity in rows}


def resolve(connection: sqlite3.Connection, reference: Reference) -> str | None:
    """The paper of the corpus that a reference names, unless two fit equally well."""
    matches = {iri: match_strength(reference, work) for iri, work in works_named(connection, reference).items()}
    best = max(matches.values(), default=0)
    winners = [iri for iri, strength in matches.items() if strength == best]
    return winners[0] if best and len(winners) == 1 else None

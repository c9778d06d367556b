"""Bring one stage's files up to date: redo what changed, and remove what no longer belongs.

A product is marked unfinished in the catalogue before its files are touched and finished only after they are whole,
so a run that is killed at any point leaves nothing that the next one would wrongly trust.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from certnano.errors import IdentityError, MissingExtraError, ModelError, OutputError, ServiceError
from certnano.folder import catalogue
from certnano.folder.layout import Stage
from certnano.folder.summary import FileNote
from certnano.pipeline.executors import Pool
from certnano.pipeline.outcomes import Outcome, Result
from certnano.pipeline.plan import Plan
from certnano.pipeline.progress import Progress

K = TypeVar("K")
T = TypeVar("T")

# These would fail every paper alike.
_FATAL = (IdentityError, MissingExtraError, ModelError, OutputError, ServiceError)


@dataclass(frozen=True, slots=True)
class Product:
    content: str | None = None
    """Digest of what the analysis file was made from."""
    signing: str | None = None
    """Digest of what else the TriG file was made from."""
    outcome: Outcome | None = None


@dataclass(slots=True, kw_only=True)
class Run:
    """The state of the process that coordinates a run."""

    plan: Plan
    db: sqlite3.Connection
    pool: Pool
    progress: Progress
    skipped: list[FileNote] = field(default_factory=list)
    tasks: Counter[str] = field(default_factory=Counter)
    """How many were run, by activity."""
    cpu: dict[str, float] = field(default_factory=dict)

    def map(
        self, activity: str, total: int, tasks: Iterable[tuple[K, Callable[[], T]]]
    ) -> Iterator[tuple[K, T | Exception]]:
        if total:
            self.progress.start(activity, total)
        for label, reply in self.pool.map(tasks):
            if isinstance(reply, _FATAL):
                raise reply
            self.tasks[activity] += 1
            self.progress.advance()
            yield label, reply

    def add_cpu(self, cpu: dict[str, float]) -> None:
        for step, seconds in cpu.items():
            self.cpu[step] = self.cpu.get(step, 0.0) + seconds

    def skip(self, name: str, reason: str) -> None:
        self.skipped.append(FileNote(file=name, reason=reason))
        self.progress.note(f"Skipped {name}: {reason}")

    def product(self, stage: Stage, work: str) -> Product:
        query = "SELECT content, signing, outcome FROM products WHERE stage = ? AND work = ?"
        content, signing, outcome = self.db.execute(query, (stage, work)).fetchone() or (None, None, None)
        return Product(content, signing, outcome and msgspec.json.decode(outcome, type=Outcome))

    def outcomes(self, stage: Stage) -> Iterator[tuple[str, Outcome]]:
        query = "SELECT work, outcome FROM products WHERE stage = ? AND signing IS NOT NULL ORDER BY work"
        return ((work, msgspec.json.decode(data, type=Outcome)) for work, data in self.db.execute(query, (stage,)))

    def is_current(self, stage: Stage, work: str, content: str, signing: str) -> bool:
        product = self.product(stage, work)
        if (product.content, product.signing) != (content, signing) or product.outcome is None:
            return False
        return product.outcome.sizes == self.plan.layout.sizes(stage, work)

    def begin(self, stage: Stage, works: Iterable[str], *, keep_analysis: bool = False) -> None:
        """Mark products as unfinished."""
        self.db.executemany(
            "INSERT INTO products (stage, work) VALUES (?, ?) "
            "ON CONFLICT DO UPDATE SET signing = NULL, content = CASE WHEN ? THEN content END",
            ((stage, work, keep_analysis) for work in works),
        )
        if self.db.execute("SELECT 1 FROM products WHERE signing IS NULL").fetchone():
            catalogue.set_state(self.db, "complete", "no")
        self.db.commit()

    def finish(self, stage: Stage, work: str, content: str, signing: str, result: Result) -> None:
        row = stage, work, content, signing, msgspec.json.encode(result.outcome)
        self.db.execute("INSERT OR REPLACE INTO products VALUES (?, ?, ?, ?, ?)", row)
        self.db.commit()
        self.add_cpu(result.cpu)

    def remove(self, stage: Stage, works: list[str]) -> None:
        """Delete the files that the catalogue says were written for these works, and nothing else."""
        self.begin(stage, works)
        for work in works:
            for path in (self.plan.layout.trig(stage, work), self.plan.layout.analysis(stage, work)):
                path.unlink(missing_ok=True)
                with suppress(OSError):
                    path.parent.rmdir()
            self.db.execute("DELETE FROM products WHERE stage = ? AND work = ?", (stage, work))
        self.db.commit()

    def remove_others(self, stage: Stage, wanted: str) -> int:
        """Remove the products of works that the query ``wanted`` does not select. Returns how many."""
        query = f"SELECT work FROM products WHERE stage = ? AND work NOT IN ({wanted})"
        stale = [work for (work,) in self.db.execute(query, (stage,))]
        self.remove(stage, stale)
        return len(stale)

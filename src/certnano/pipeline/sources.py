"""Read the files that are new, and choose the best copy of each paper."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from certnano.errors import InputError, UnreadableError
from certnano.folder import catalogue
from certnano.folder.matching import Work, listed_names, same_paper
from certnano.folder.summary import FileNote
from certnano.identifiers import work_iri
from certnano.model.paper import Identifiers
from certnano.pipeline import tasks
from certnano.pipeline.outcomes import Header
from certnano.pipeline.plan import digest
from certnano.pipeline.products import Run
from certnano.readers import fingerprint


class Sources:
    """The files of a run. A source is a file's name and content as read with given options."""

    def __init__(self, run: Run, files: Sequence[Path], reading: str) -> None:
        self._run = run
        self._paths: dict[str, Path] = {}
        self.duplicates: list[FileNote] = []
        for path in files:
            try:
                source = digest(reading, _shown(path.name), fingerprint(path))
            except UnreadableError as error:
                run.skip(_shown(path), str(error))
                continue
            if self._paths.setdefault(source, path) is not path:
                self._note_duplicate(_shown(path), source)

    def name(self, source: str) -> str:
        return _shown(self._paths[source])

    def spool(self, source: str) -> Path:
        return self._run.plan.layout.scratch / f"{source}.spool"

    def read_new(self) -> None:
        db = self._run.db
        known = dict(db.execute("SELECT source, refusal FROM sources"))
        for source, refusal in known.items():
            if source not in self._paths:
                self._forget(source)
            elif refusal:
                self._run.skip(self.name(source), refusal)
        self._read([source for source in self._paths if source not in known])

    def ensure_spooled(self, sources: Iterable[str]) -> None:
        """Read again those files that were read by an earlier run, and hold a paper that must be mined now."""
        self._read([source for source in sorted(set(sources)) if not self.spool(source).exists()])

    def choose_copies(self) -> None:
        """Fill the catalogue's works. The choice depends on the files' contents, never on their order."""
        db = self._run.db
        if not db.execute("SELECT 1 FROM copies").fetchone():
            raise InputError("none of the files could be read as a paper")
        db.execute("DELETE FROM works")
        db.execute("DELETE FROM names")
        query = "SELECT source, position, header FROM copies ORDER BY rank, sentences DESC, digest, source, position"
        for source, position, data in db.execute(query):
            header = msgspec.json.decode(data, type=Header)
            named = catalogue.works_named(db, header.identity)
            twin = next((iri for iri, work in named.items() if same_paper(header.identity, work)), header.work)
            chosen = db.execute("SELECT source, position, identity FROM works WHERE work = ?", (twin,)).fetchone()
            if chosen:
                self._note_duplicate(self.name(source), chosen[0])
                self._add_identifiers(twin, chosen[0], chosen[1], chosen[2], header.identity.ids)
            else:
                self._register(header.work, source, position, header.identity)

    def _read(self, sources: list[str]) -> None:
        run = self._run
        reads = (
            (source, partial(tasks.read_source, run.plan, self._paths[source].absolute(), self.spool(source)))
            for source in sources
        )
        for source, reply in run.map("Reading", len(sources), reads):
            self._forget(source)
            if isinstance(reply, Exception) or not reply.headers:
                reason = str(reply) if isinstance(reply, Exception) else "it holds no paper"
                run.skip(self.name(source), reason)
                # A crash or a timeout may not happen again; a refusal will.
                if isinstance(reply, UnreadableError):
                    run.db.execute("INSERT INTO sources VALUES (?, ?)", (source, reason))
            else:
                run.db.execute("INSERT INTO sources VALUES (?, NULL)", (source,))
                run.db.executemany(
                    "INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?)",
                    (
                        (source, position, header.rank, header.sentences, header.digest, msgspec.json.encode(header))
                        for position, header in enumerate(reply.headers)
                    ),
                )
                run.add_cpu(reply.cpu)
            run.db.commit()

    def _forget(self, source: str) -> None:
        for table in ("sources", "copies"):
            self._run.db.execute(f"DELETE FROM {table} WHERE source = ?", (source,))

    def _register(self, work: str, source: str, position: int, identity: Work) -> None:
        db = self._run.db
        db.execute("INSERT INTO works VALUES (?, ?, ?, ?)", (work, source, position, msgspec.json.encode(identity)))
        db.executemany("INSERT INTO names VALUES (?, ?)", ((name, work) for name in listed_names(identity)))

    def _add_identifiers(self, work: str, source: str, position: int, data: bytes, more: Identifiers) -> None:
        """A worse copy may know an identifier that the best one lacks, as a PubMed record does beside a PDF."""
        db, identity = self._run.db, msgspec.json.decode(data, type=Work)
        own = identity.ids
        ids = Identifiers(
            doi=own.doi or more.doi,
            pmid=own.pmid or more.pmid,
            pmcid=own.pmcid or more.pmcid,
            arxiv=own.arxiv or more.arxiv,
        )
        renamed = work_iri(ids, None, None) or work
        if ids == own or (renamed != work and db.execute("SELECT 1 FROM works WHERE work = ?", (renamed,)).fetchone()):
            return
        db.execute("DELETE FROM works WHERE work = ?", (work,))
        db.executemany("DELETE FROM names WHERE name = ? AND work = ?", ((n, work) for n in listed_names(identity)))
        self._register(renamed, source, position, replace(identity, ids=ids))

    def _note_duplicate(self, name: str, better: str) -> None:
        note = FileNote(file=name, reason=f"holds the same paper as {self.name(better)}, which was mined instead")
        if note not in self.duplicates[-1:]:
            self.duplicates.append(note)


def _shown(path: Path | str) -> str:
    """File names need not be valid text."""
    return os.fsencode(path).decode(errors="replace")

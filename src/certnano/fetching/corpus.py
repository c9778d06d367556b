"""Fills a corpus folder with the papers named, a query's hits, and their neighbours in the citation graph."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial

from certnano.errors import ServiceError
from certnano.fetching import arxiv
from certnano.fetching.arxiv import Arxiv
from certnano.fetching.europepmc import EuropePmc, Record, Relation
from certnano.fetching.folder import DownloadFolder
from certnano.fetching.outcome import NotOfferedError, Outcome, Status
from certnano.fetching.wanted import Scheme, Wanted
from certnano.webclient import UnavailableError

_OWN_PMID = re.compile(rb"<article-id[^>]{0,60}pub-id-type=.pmid.[^>]{0,60}>\s*(\d{1,9})")
_VIA = {"citations": "cites", "references": "cited by"}


class CorpusFetcher:
    """Papers already in the folder count towards the limit, so the same command fetches the same set."""

    def __init__(self, folder: DownloadFolder, europe_pmc: EuropePmc, preprints: Arxiv, limit: int) -> None:
        self._folder, self._europe_pmc, self._arxiv, self._limit = folder, europe_pmc, preprints, limit
        self._files: set[str] = set()
        self._seen: set[str] = set()
        self._frontier: list[Record] = []
        self._down = False
        self.stopped_at_limit = False

    def fetch(
        self, named: Iterable[Wanted], query: str | None = None, *, depth: int = 0, relations: Sequence[Relation] = ()
    ) -> Iterator[Outcome]:
        """Every named paper is fetched, whatever the limit. Nearer neighbours come before farther ones."""
        for wanted in dict.fromkeys(named):
            yield from self._attempt(str(wanted), "named", partial(self._named, wanted))
        if query:
            yield from self._drain([("query", self._europe_pmc.search(query))], complete=False)
        for _ in range(depth):
            frontier, self._frontier = self._frontier, []
            for relation in relations:
                lists = [(f"{_VIA[relation]} {r.name}", self._europe_pmc.related(r, relation)) for r in frontier]
                yield from self._drain(lists, complete=True)

    def _attempt(self, id: str, via: str, get: Callable[[], tuple[Status, str] | None]) -> Iterator[Outcome]:
        """``get`` gives None for a paper that this run has met before."""
        try:
            result = get()
        except ServiceError as error:
            self._down = self._down or (isinstance(error, UnavailableError) and not id.startswith("arXiv:"))
            status = Status.UNAVAILABLE if isinstance(error, NotOfferedError) else Status.FAILED
            yield Outcome(id=id, status=status, via=via, note=str(error))
            return
        if result:
            self._files.add(result[1])
            yield Outcome(id=id, status=result[0], file=result[1], via=via)

    def _drain(self, lists: Iterable[tuple[str, Iterator[Record]]], *, complete: bool) -> Iterator[Outcome]:
        """Take a row from each list in turn, so that one much-cited paper does not use up the limit."""
        pending = deque(lists)
        while pending and not self._down:
            if len(self._files) >= self._limit:
                self.stopped_at_limit = True
                return
            via, rows = pending.popleft()
            try:
                row = next(rows, None)
            except ServiceError as error:
                self._down = isinstance(error, UnavailableError)
                yield Outcome(id="(the list)", status=Status.FAILED, via=via, note=str(error))
                continue
            if row:
                pending.append((via, rows))
                yield from self._attempt(row.name, via, partial(self._listed, row, complete=complete))

    def _named(self, wanted: Wanted) -> tuple[Status, str] | None:
        if wanted.scheme is Scheme.ARXIV:
            return self._preprint(wanted.value)
        if wanted.scheme is Scheme.PMCID:
            record = Record(source="PMC", id=wanted.value, pmcid=wanted.value)
        else:
            record = self._resolved(str(wanted), partial(self._europe_pmc.look_up, wanted))
        if not self._is_new(record):
            return None
        try:
            return self._article(record)
        finally:  # The papers that cite a closed one are wanted all the same: the user may have its PDF.
            self._follow(record)

    def _listed(self, row: Record, *, complete: bool) -> tuple[Status, str] | None:
        if not self._is_new(row):
            return None
        record = row
        if complete and not row.pmcid and not row.closed:
            if row.id:
                record = self._resolved(f"{row.source}:{row.id}", partial(self._europe_pmc.complete, row))
            elif row.doi:
                record = self._resolved(row.doi, partial(self._europe_pmc.look_up, Wanted(Scheme.DOI, row.doi)))
            else:
                raise NotOfferedError("Europe PMC has not matched this entry to a paper")
            if not self._is_new(record, known=row):
                return None
        result = self._article(record)
        self._follow(record)
        return result

    def _is_new(self, record: Record, known: Record | None = None) -> bool:
        names = _names(record) - (_names(known) if known else set())
        new = self._seen.isdisjoint(names)
        self._seen |= names
        return new

    def _follow(self, record: Record) -> None:
        """Citations are indexed under the PMID, which a paper fetched by its PMCID gives in its own text."""
        if record.source == "PMC" and self._folder.holds(name := f"{record.pmcid}.xml"):
            with (self._folder.path / name).open("rb") as file:
                if pmid := _OWN_PMID.search(file.read(20_000)):
                    record = replace(record, source="MED", id=pmid[1].decode())
                    self._seen |= _names(record)
        if record.id:
            self._frontier.append(record)

    def _resolved(self, question: str, ask: Callable[[], Record | None]) -> Record:
        answer = self._folder.recall(question)
        if answer is None:
            record = ask()
            answer = asdict(record) | {"isOpenAccess": "N" if record.closed else "Y"} if record else {}
            self._folder.remember(question, answer)
        if not answer:
            raise NotOfferedError("Europe PMC does not know it")
        return Record.from_row(answer)

    def _article(self, record: Record) -> tuple[Status, str]:
        name = f"{record.pmcid}.xml"
        if record.pmcid and self._folder.holds(name):
            return Status.PRESENT, name
        if record.closed or not record.pmcid:
            raise NotOfferedError("it is not in Europe PMC's open-access subset")
        self._folder.write(name, self._europe_pmc.full_text(record.pmcid))
        return Status.FETCHED, name

    def _preprint(self, id: str) -> tuple[Status, str]:
        stem = arxiv.file_stem(id)
        if name := next((stem + suffix for suffix in arxiv.SUFFIXES if self._folder.holds(stem + suffix)), None):
            return Status.PRESENT, name
        # A private source would otherwise stop every rerun at the same place.
        if refused := self._folder.recall(stem):
            raise NotOfferedError(str(refused.get("cause")))
        try:
            data, suffix = self._arxiv.submission(id)
        except NotOfferedError as error:
            self._folder.remember(stem, {"cause": str(error)})
            raise
        self._folder.write(stem + suffix, data)
        return Status.FETCHED, stem + suffix


def _names(record: Record) -> set[str]:
    return {name for name in (record.id and f"{record.source}:{record.id}", record.pmcid) if name} or {record.name}

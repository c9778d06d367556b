"""A table in which a person overrules a category or a link."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from certnano.drift.quotes import quote_of
from certnano.errors import InputError
from certnano.identifiers import claim_iri, doi_iri, normalise_doi
from certnano.model.assertion import Assertion, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Link, Quote, Verdict
from certnano.model.mined import MinedPaper
from certnano.userfiles import Row, read_table

_SCORES = {Category.A: 1.0, Category.B: 0.5, Category.C: 0.0}


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """One row. ``text`` and ``cited_text`` are folded, and ``paper`` and ``cited`` are IRIs."""

    line: int
    paper: str
    text: str
    person: str
    category: Category | None = None
    cited: str | None = None
    verdict: Verdict | None = None
    cited_text: str = ""

    @property
    def aligns(self) -> bool:
        return self.verdict not in (None, Verdict.UNALIGNED)


class Corrections:
    """Applying them keeps no state, so it can happen in any process. Where rows overlap, the later one wins."""

    def __init__(self, rows: Iterable[Correction] = (), *, name: str = "corrections") -> None:
        self._rows = tuple(rows)
        self._name = name
        self._about: dict[str, list[Correction]] = defaultdict(list)
        for row in self._rows:
            for work in {row.paper, row.cited or row.paper}:
                self._about[work].append(row)

    @classmethod
    def load(cls, path: Path) -> Self:
        rows = []
        for row in read_table(path, required=("paper", "text", "person")):
            try:
                rows.append(_parse(row))
            except InputError as error:
                raise InputError(f"{path}, line {row.line}: {error}") from None
        return cls(rows, name=str(path))

    def digest(self, work: str) -> str:
        """Changes exactly when the rows that name this paper do; empty when there are none."""
        rows = [replace(row, line=0) for row in self._about.get(work, ())]
        return hashlib.sha256(repr(rows).encode()).hexdigest() if rows else ""

    def apply_to_paper(self, mined: MinedPaper) -> MinedPaper:
        """Set the corrected categories. An assertion that a person has classified or aligned counts as a claim."""
        changed: dict[Assertion, Assertion] = {}
        for row in self._about.get(mined.work, ()):
            own = row.paper == mined.work
            if not (row.aligns or (own and row.category)):
                continue
            for assertion in _quoted(mined, row.text if own else row.cited_text):
                current = changed.get(assertion, assertion)
                certainty = _certainty(row.category, row.person) if own and row.category else current.certainty
                changed[assertion] = replace(current, role=Role.CLAIM, certainty=certainty)
        if not changed:
            return mined
        return replace(mined, assertions=tuple(changed.get(assertion, assertion) for assertion in mined.assertions))

    def apply_to_links(self, cited: MinedPaper, links: Iterable[Link]) -> list[Link]:
        """Set the corrected verdicts on the links to one paper. Both papers have been through ``apply_to_paper``."""
        links = list(links)
        for row in self._about.get(cited.work, ()):
            if row.cited != cited.work:
                continue
            named = [quote_of(cited, assertion) for assertion in _quoted(cited, row.cited_text)]
            if row.cited_text and not named:
                continue
            for index in _matching(row, links):
                links[index] = _overrule(links[index], row, named or _claims_among(links[index], cited))
        return links

    def unmatched(self, papers: Iterable[MinedPaper], links: Iterable[Link]) -> list[str]:
        """A message for each row that had no effect, given all papers and links of a run."""
        if not self._rows:
            return []
        named = {mined.work: mined for mined in papers if mined.work in self._about}
        between = defaultdict(list)
        for link in links:
            if link.citing.work in named and link.cited_work in named:
                between[link.citing.work, link.cited_work].append(link)
        return [
            f"{self._name}, line {row.line} matches nothing: {problem}"
            for row in self._rows
            if (problem := _problem(row, named, between[row.paper, row.cited or ""]))
        ]


def _parse(row: Row) -> Correction:
    cells = defaultdict(str, row.cells)
    for name in ("paper", "text", "person"):
        if not cells[name]:
            raise InputError(f"the {name} cell is empty")
    category, verdict = cells["category"].upper(), cells["verdict"].lower()
    if category and category not in list(Category):
        raise InputError(f"the category is {cells['category']!r}; use A, B or C")
    if verdict and verdict not in list(Verdict):
        raise InputError(f"the verdict is {cells['verdict']!r}; use one of {', '.join(Verdict)}")
    if not category and not verdict:
        raise InputError("it corrects nothing; give a category, or a cited paper and a verdict")
    if bool(verdict) != bool(cells["cited"]) or (cells["cited_text"] and not verdict):
        raise InputError("to correct a link, give both the cited paper and the verdict")
    if not _fold(cells["text"]):
        raise InputError("the text cell holds no words")
    return Correction(
        line=row.line,
        paper=_work(cells["paper"]),
        text=_fold(cells["text"]),
        person=cells["person"],
        category=Category(category) if category else None,
        cited=_work(cells["cited"]) if verdict else None,
        verdict=Verdict(verdict) if verdict else None,
        cited_text=_fold(cells["cited_text"]),
    )


def _work(name: str) -> str:
    doi = normalise_doi(name)
    return doi_iri(doi) if doi else name


def _fold(text: str) -> str:
    """Letters and digits alone, since spacing, quotes and dashes change when text is copied."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _select(words: str, spans: Sequence[tuple[str, int, int]]) -> list[int]:
    """The spans that ``words`` overlap, provided that they single out one sentence."""
    sentences = {sentence: _fold(sentence) for sentence, _, _ in spans}
    holding = {folded for folded in sentences.values() if words and words in folded}
    if words in holding:
        holding = {words}
    if len(holding) != 1:
        return []
    folded = holding.pop()
    first = folded.index(words)
    return [
        index
        for index, (sentence, start, end) in enumerate(spans)
        if sentences[sentence] == folded
        and len(_fold(sentence[:start])) < first + len(words)
        and first < len(_fold(sentence[:end]))
    ]


def _quoted(mined: MinedPaper, words: str) -> list[Assertion]:
    if not words:
        return []
    spans = [(mined.paper.sentences[item.sentence].text, item.start, item.end) for item in mined.assertions]
    return [mined.assertions[index] for index in _select(words, spans)]


def _matching(row: Correction, links: Sequence[Link]) -> list[int]:
    own = [index for index, link in enumerate(links) if link.citing.work == row.paper]
    quotes = [links[index].citing for index in own]
    return [own[index] for index in _select(row.text, [(quote.sentence, quote.start, quote.end) for quote in quotes])]


def _certainty(category: Category, person: str) -> Certainty:
    a, b, c = (float(category is other) for other in Category)
    return Certainty(category=category, score=_SCORES[category], probabilities=(a, b, c), corrected_by=person)


def _claims_among(link: Link, cited: MinedPaper) -> list[Quote]:
    claims = {claim_iri(cited.work, item.text) for item in cited.assertions if item.role is Role.CLAIM}
    quotes = [link.cited, *(candidate.quote for candidate in link.candidates)]
    return [quote for quote in quotes if quote and quote.claim in claims]


def _overrule(link: Link, row: Correction, statements: Sequence[Quote]) -> Link:
    if row.verdict is None or (row.aligns and not statements):
        return link
    return replace(
        link,
        cited=statements[0] if row.aligns else None,
        verdict=row.verdict,
        reason="" if row.aligns else "a person ruled that it restates no claim of the cited paper",
        confidence=float(row.aligns),
        strength=float(row.verdict in (Verdict.ESCALATED, Verdict.SOFTENED)),
        corrected_by=row.person,
    )


def _problem(row: Correction, papers: dict[str, MinedPaper], links: Sequence[Link]) -> str | None:
    for work, words, column in ((row.paper, row.text, "text"), (row.cited, row.cited_text, "cited_text")):
        if work is None:
            continue
        if work not in papers:
            return f"the corpus has no paper {work}"
        if words and not _quoted(papers[work], words):
            count = sum(words in _fold(sentence.text) for sentence in papers[work].paper.sentences)
            if count > 1:
                return f"its {column} is in {count} sentences of {work}; quote more of the one that you mean"
            return f"its {column} is in no assertion of {work}; copy it from the export"
    if row.verdict is None:
        return None
    matched = _matching(row, links)
    if not matched:
        return f"that text does not cite {row.cited}"
    if not any(links[index].corrected_by for index in matched):
        return "no candidate is a claim; quote the cited statement in a cited_text column"
    return None

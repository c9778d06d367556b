"""Check one manuscript's citations against a mined corpus, which is only read."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from certnano.drift import Linker, build_chains
from certnano.folder import OutputFolder
from certnano.folder.layout import Stage
from certnano.folder.matching import Work, same_paper
from certnano.folder.records import DriftRecord
from certnano.model.drift import Chain, Link, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.paper import Paper, Reference
from certnano.report.contents import Contents
from certnano.report.outline import outline_of, read_outline
from certnano.report.passages import clip
from certnano.report.profiles import label
from certnano.report.rendering import write_page

_SHORTEST_TELLING_SENTENCE = 40
_CELLS: dict[str, Callable[[Link], object]] = {
    "citing_doi": lambda link: link.citing.doi,
    "cited_doi": lambda link: link.cited_doi,
    "citing_text": lambda link: link.citing.text,
    "cited_text": lambda link: link.cited and link.cited.text,
    "citing_category": lambda link: link.citing.certainty.category,
    "cited_category": lambda link: link.cited and link.cited.certainty.category,
    "verdict": lambda link: link.verdict,
    "reason": lambda link: link.reason,
    "confidence": lambda link: link.confidence,
    "strength": lambda link: link.strength,
    "erosion": lambda link: link.erosion,
    "self_citation": lambda link: link.self_citation,
    "citing_section": lambda link: link.citing.section,
    "cited_work": lambda link: link.cited_work,
}
COLUMNS = tuple(_CELLS)


class Gap(StrEnum):
    """Why a reference could not be checked."""

    ABSENT = "not in the corpus"
    UNIDENTIFIED = "no identifier or title could be read from it"
    OWN_COPY = "it is a version of this manuscript"
    UNCITED = "in the corpus, but no citation of it was found in the text"
    UNALIGNED = "in the corpus, but no citation of it was matched to a statement"


@dataclass(frozen=True, slots=True, kw_only=True)
class Unchecked:
    position: int
    """In the reference list, from 1."""
    description: str
    sentences: int
    """How many sentences cite it."""
    gap: Gap

    @property
    def brief(self) -> str:
        return clip(self.description, 110)


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    manuscript: MinedPaper
    links: tuple[Link, ...]
    """The surest escalations first."""
    chains: tuple[Chain, ...]
    """Those in which the manuscript and some other citing paper both have a step."""
    unchecked: tuple[Unchecked, ...]
    other_model: bool
    """Whether a cited paper's certainty came from another model than the manuscript's."""

    @property
    def references(self) -> int:
        return len(self.manuscript.paper.references)

    @property
    def checked(self) -> int:
        """References with at least one aligned citation."""
        return self.references - len(self.unchecked)

    def rows(self) -> Iterator[dict[str, object]]:
        """A flat row for each link."""
        return ({name: cell(link) for name, cell in _CELLS.items()} for link in self.links)


def review_manuscript(manuscript: MinedPaper, corpus: OutputFolder) -> Review:
    """Link the manuscript to the papers that it cites, but never to a version of itself."""
    paper = manuscript.paper

    @cache
    def is_own(work: str) -> bool:
        return work == manuscript.work or _is_version(paper, corpus.paper(work).paper)

    found = {reference.key: work for reference in paper.references if (work := corpus.resolve(reference))}
    works = {key: work for key, work in found.items() if not is_own(work)}
    linker = Linker()
    links: list[Link] = []
    models = {manuscript.certainty_model}
    for cited in map(corpus.paper, sorted(set(works.values()))):
        links += linker.link(cited, [(manuscript, works)])
        models.add(cited.certainty_model)
    links.sort(key=lambda link: (list(Verdict).index(link.verdict), -link.strength, -link.confidence))

    aligned = {link.cited_work for link in links if link.cited}
    citing = Counter(key for each in paper.sentences for key in {k for marker in each.citations for k in marker.keys})

    def gap(reference: Reference) -> Gap:
        if reference.key not in found:
            return Gap.ABSENT if reference.title or any(astuple(reference.ids)) else Gap.UNIDENTIFIED
        if reference.key not in works:
            return Gap.OWN_COPY
        return Gap.UNALIGNED if citing[reference.key] else Gap.UNCITED

    unchecked = tuple(
        Unchecked(position=position, description=_describe(each), sentences=citing[each.key], gap=gap(each))
        for position, each in enumerate(paper.references, start=1)
        if works.get(each.key) not in aligned or not citing[each.key]
    )
    chains = _chains(manuscript, links, corpus, is_own)
    return Review(
        manuscript=manuscript, links=tuple(links), chains=chains, unchecked=unchecked, other_model=len(models) > 1
    )


def write_review(review: Review, corpus: OutputFolder, path: Path) -> None:
    contents = Contents(focus=review.manuscript.work)
    contents.add_links(review.links)
    contents.add_chains(review.chains)
    contents.add_papers([outline_of(review.manuscript)])
    drawn = {point.quote.work for timeline in contents.timelines.ranked() for point in timeline.points}
    for work in (drawn | {link.cited_work for link in review.links}) - {review.manuscript.work}:
        contents.labels[work] = label(read_outline(corpus, work))
    write_page("review.html", path, contents, review=review, corpus_papers=corpus.summary.papers)


def _is_version(manuscript: Paper, other: Paper) -> bool:
    """Whether the two are one paper by name or, as a retitled draft is, by most of the shorter one's sentences."""
    if same_paper(*(Work(ids=p.ids, title=p.title, year=p.year, authors=p.authors) for p in (manuscript, other))):
        return True
    mine, theirs = _wordings(manuscript), _wordings(other)
    shared = len(mine & theirs)
    return shared >= 3 and 2 * shared > min(len(mine), len(theirs))


def _wordings(paper: Paper) -> set[str]:
    """Letters alone, because citation numbers, spacing and hyphens change between versions."""
    letters = ("".join(filter(str.isalpha, sentence.text.casefold())) for sentence in paper.sentences)
    return {wording for wording in letters if len(wording) >= _SHORTEST_TELLING_SENTENCE}


def _describe(reference: Reference) -> str:
    parts = [reference.text] if reference.text else [*reference.authors[:1], reference.year, reference.title]
    text = clip(". ".join(str(part) for part in parts if part), 400)
    doi = reference.ids.doi
    return (
        f"{text} {doi}".strip()
        if doi and doi not in text.lower()
        else text or f"Nothing was found under the key {reference.key}"
    )


def _chains(
    manuscript: MinedPaper, links: Sequence[Link], corpus: OutputFolder, is_own: Callable[[str], bool]
) -> tuple[Chain, ...]:
    """The corpus's chains as they would be with the manuscript in it, in place of any other version."""
    cited = {link.cited.claim for link in links if link.cited}
    origins = {link.cited_work for link in links if link.cited}
    restating = set()
    for chain in corpus.chains():
        steps = {step.quote.claim for step in chain.steps}
        if steps & cited:
            origins.add(chain.origin.work)
            restating |= steps

    # A much-cited paper has too many citers to open them all, so only the likely versions are compared.
    paper = manuscript.paper
    named_alike = {
        manuscript.work,
        corpus.resolve(Reference(key="", ids=paper.ids, title=paper.title, year=paper.year)),
    }
    sentences = {sentence.text for sentence in paper.sentences}
    cited_in_corpus = set(corpus.works(Stage.DRIFT))

    def links_to(work: str) -> list[Link]:
        stored = corpus.layout.load(Stage.DRIFT, work, DriftRecord).links if work in cited_in_corpus else []
        likely = {
            each.citing.work for each in stored if each.citing.work in named_alike or each.citing.sentence in sentences
        }
        own = set(filter(is_own, likely))
        return [each for each in stored if each.citing.work not in own] + [
            each for each in links if each.cited_work == work
        ]

    return tuple(
        chain
        for origin in sorted(origins - {manuscript.work})
        for chain in build_chains(origin, links_to, restating)
        if {manuscript.work} < {step.quote.work for step in chain.steps}
    )

"""The little of a paper that the page shows, so that the paper itself need not be kept."""

from collections import Counter
from dataclasses import dataclass

from certnano.model.assertion import Role
from certnano.model.certainty import Category
from certnano.model.paper import SectionKind
from certnano.report.outline import Outline
from certnano.report.passages import clip

_MAX_TITLE = 300
_MAX_EXAMPLE = 280


@dataclass(frozen=True, slots=True, kw_only=True)
class Label:
    """How a paper is named on the page."""

    title: str
    byline: str
    """First author and year."""
    identifier: str
    """The DOI, else another identifier, else the file's name."""
    url: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Criterion:
    name: str
    similarity: float
    sentences: int
    examples: tuple[str, ...]
    model_labelled: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    work: str
    claims: Counter[Category]
    sections: dict[SectionKind, Counter[Category]]
    criteria: tuple[Criterion, ...]


def label(mined: Outline) -> Label:
    paper, ids = mined.paper, mined.paper.ids
    author = clip(paper.authors[0].partition(",")[0], 60) if paper.authors else ""
    identifier = ids.doi or (ids.pmid and f"PMID {ids.pmid}") or (ids.arxiv and f"arXiv:{ids.arxiv}") or ids.pmcid
    return Label(
        title=clip(paper.title or paper.origin.name, _MAX_TITLE),
        byline=", ".join(filter(None, [author + " et al." * (len(paper.authors) > 1), str(paper.year or "")])),
        identifier=identifier or paper.origin.name,
        url=mined.work if identifier and mined.work.startswith("https://") else None,
    )


def profile(mined: Outline, *, examples: int) -> Profile:
    """Count the paper's claims, and keep so many example sentences for each criterion of rigour."""
    paper = mined.paper
    sections: dict[SectionKind, Counter[Category]] = {kind: Counter() for kind in SectionKind}
    for assertion in mined.assertions:
        if assertion.role is Role.CLAIM and assertion.certainty.judged:
            kind = paper.sections[paper.sentences[assertion.sentence].section].kind
            sections[kind][assertion.certainty.category] += 1
    return Profile(
        work=mined.work,
        claims=sum(sections.values(), Counter()),
        sections={kind: counts for kind, counts in sections.items() if counts},
        criteria=tuple(
            Criterion(
                name=found.name,
                similarity=found.similarity,
                sentences=len(found.sentences),
                examples=tuple(clip(paper.sentences[index].text, _MAX_EXAMPLE) for index in found.sentences[:examples]),
                model_labelled=found.model_labelled,
            )
            for found in mined.rigour.criteria
        ),
    )

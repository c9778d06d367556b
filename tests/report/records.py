"""Small records to put on a page."""

import re

from certnano.folder.summary import FileNote, Summary
from certnano.identifiers import claim_iri, doi_iri
from certnano.model.assertion import Assertion, Cue, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Candidate, Chain, Link, Quote, Step, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.paper import Identifiers, Origin, Paper, Section, SectionKind, Sentence
from certnano.model.rigour import CriterionEvidence, RigourProfile
from certnano.model.stamp import Stamp
from certnano.report.contents import Contents
from certnano.report.outline import outline_of
from certnano.report.rendering import write_page

HEDGED = "ZELK4 may slow growth."
FIRM = "ZELK4 slows growth [1]."


def doi(number):
    return f"10.5555/test.{number}"


def work(number):
    return doi_iri(doi(number))


def certainty(category):
    score = {"A": 0.9, "B": 0.5, "C": 0.1}[category]
    return Certainty(category=Category(category), score=score, probabilities=(score, 0.0, 1 - score))


def quote(number, text=FIRM, category="A", section="introduction"):
    return Quote(
        claim=claim_iri(work(number), text),
        work=work(number),
        doi=doi(number),
        year=2000 + number,
        section=section,
        sentence=text,
        start=0,
        end=len(text),
        certainty=certainty(category),
        cues=tuple(Cue(text="may", start=cue.start(), end=cue.end()) for cue in re.finditer("may", text)),
    )


def link(citing=1, cited=0, verdict=Verdict.ESCALATED, text=FIRM, source=HEDGED, section="introduction", **fields):
    statement = quote(cited, source, "C")
    return Link(
        citing=quote(citing, text, section=section),
        cited_work=work(cited),
        cited_doi=doi(cited),
        cited=None if verdict is Verdict.UNALIGNED else statement,
        verdict=verdict,
        candidates=(Candidate(quote=statement, similarity=0.8, close=verdict is not Verdict.UNALIGNED),),
        **fields,
    )


def step(number, restates, category="C", depth=1, verdict=Verdict.PRESERVED):
    return Step(
        quote=quote(number, category=category),
        restates=restates.claim,
        depth=depth,
        verdict=verdict,
        evidence_added=False,
    )


def chain():
    """C in 2000, B in 2001, A in 2002."""
    origin = quote(0, HEDGED, "C")
    first = step(1, origin, "B", verdict=Verdict.ESCALATED)
    return Chain(origin=origin, steps=(first, step(2, first.quote, "A", 2, Verdict.ESCALATED)), inflection=1)


def paper(number, title=None, text=HEDGED, author="Example Laboratory"):
    stamp = Stamp(name="test", sha256="0" * 64)
    return MinedPaper(
        work=work(number),
        paper=Paper(
            origin=Origin(name=f"{number}.md", format="text", sha256="0" * 64),
            ids=Identifiers(doi=doi(number)),
            title=title or f"Paper {number}",
            year=2000 + number,
            authors=(author,),
            sections=(Section(title="Results", kind=SectionKind.RESULTS, text=text),),
            sentences=(Sentence(text=text, section=0, start=0),),
        ),
        assertions=tuple(
            Assertion(text=text, sentence=0, start=0, end=len(text), role=role, certainty=certainty("C"))
            for role in (Role.CLAIM, Role.PROCEDURE)
        ),
        rigour=RigourProfile(
            criteria=(
                CriterionEvidence(name="Limitations", similarity=0.25, sentences=(0,), model_labelled=True),
                CriterionEvidence(name="Baselines", similarity=0.1),
            )
        ),
        certainty_model=stamp,
        encoder=stamp,
    )


def write(path, *, papers=None, links=(), chains=(), skipped=()):
    contents = Contents()
    contents.add_links(links)
    contents.add_chains(chains)
    contents.add_papers(map(outline_of, map(paper, range(3)) if papers is None else papers))
    notes = tuple(FileNote(file=file, reason=reason) for file, reason in skipped)
    summary = Summary(certnano="0", references=40, references_resolved=10, skipped=notes)
    write_page("report.html", path, contents, summary=summary)
    return path

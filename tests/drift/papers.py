"""Small fictional papers, and records built by hand."""

from functools import cache

from certnano.assertions import AssertionFinder
from certnano.certainty import CertaintyModel
from certnano.drift import Linker
from certnano.identifiers import claim_iri, doi_iri
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Link, Quote, Verdict
from certnano.model.mined import MinedPaper
from certnano.model.paper import Identifiers, Origin, Paper, Section, SectionKind, Sentence
from certnano.model.rigour import RigourProfile
from certnano.model.stamp import Stamp
from certnano.readers import loose_sentence

TITLE = "A survey of kinases in the lantern fish"
HEDGED = "We speculate that ZELK4 might promote the migration of pigment cells along the lateral line."
FIRM = "Loss of TORVA2 shortens the dorsal fin in adult fish."
SOURCE = (
    "Lantern fish glow in deep water.",
    FIRM,
    "Larvae were anaesthetised in tricaine and mounted in agarose for confocal imaging.",
    "The retina contains three kinds of photoreceptor.",
    HEDGED,
    "Salinity has no effect on the hatching of eggs.",
)
OVERSTATED = "ZELK4 promotes pigment cell migration along the lateral line [1]."
SCORES = {"A": 0.9, "B": 0.5, "C": 0.1}


@cache
def finder():
    return AssertionFinder(CertaintyModel.load())


@cache
def linker():
    return Linker(finder())


def work(name):
    return doi_iri(f"10.5555/{name}")


def mined(name, *texts, year=2020, title=None, heading="Discussion", kind=SectionKind.DISCUSSION, authors=()):
    """A paper of one section, analysed by the shipped models. Its reference keys are its markers' numbers."""
    sentences, start = [], 0
    for text in texts:
        sentences.append(Sentence(text=text, section=0, start=start, citations=loose_sentence(text).citations))
        start += len(text) + 1
    paper = Paper(
        origin=Origin(name=name, format="text", sha256=""),
        ids=Identifiers(doi=f"10.5555/{name}"),
        title=title,
        year=year,
        authors=authors,
        sections=(Section(title=heading, kind=kind, text=" ".join(texts)),),
        sentences=tuple(sentences),
    )
    stamp = Stamp(name="", sha256="")
    return MinedPaper(
        work=work(name),
        paper=paper,
        assertions=finder().find(paper),
        rigour=RigourProfile(),
        certainty_model=stamp,
        encoder=stamp,
    )


def links(*citing, cited=None, **options):
    """The links from a paper of these sentences, whose reference 1 is the cited paper."""
    cited = cited or mined("source", *SOURCE, title=TITLE)
    return linker().link(cited, [(mined("citer", *citing, **options), {"1": cited.work})])


def certainty(category, score=None, **options):
    score = SCORES[category] if score is None else score
    options.setdefault("probabilities", tuple(0.8 if name == category else 0.1 for name in "ABC"))
    return Certainty(category=Category(category), score=score, **options)


def quote(name, year, category, text="claim", score=None):
    return Quote(
        claim=claim_iri(work(name), text),
        work=work(name),
        doi=f"10.5555/{name}",
        year=year,
        section="discussion",
        sentence=text,
        start=0,
        end=len(text),
        certainty=certainty(category, score),
    )


def link(citing, cited, verdict=Verdict.PRESERVED, **options):
    return Link(citing=citing, cited_work=cited.work, cited_doi=cited.doi, cited=cited, verdict=verdict, **options)

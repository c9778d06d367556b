"""A small corpus, built by hand, that uses every part of every kind of nanopublication."""

from functools import cache

from certnano.identifiers import claim_iri, normalise_ids, paper_iri
from certnano.model.assertion import Aspect, AspectLabel, Assertion, Cue, Role
from certnano.model.certainty import Category, Certainty
from certnano.model.drift import Candidate, Chain, Link, Quote, Step, Verdict
from certnano.model.grounding import Mention, Triple
from certnano.model.mined import MinedPaper
from certnano.model.paper import Origin, Paper, Reference, Section, SectionKind, Sentence
from certnano.model.rigour import CriterionEvidence, RigourProfile, SetSimilarity
from certnano.model.stamp import Stamp
from certnano.nanopubs.drafts.assertion import assertion_drafts, statements
from certnano.nanopubs.drafts.chain import mint_chain
from certnano.nanopubs.drafts.drift import drift_draft
from certnano.nanopubs.drafts.index import mint_index
from certnano.nanopubs.drafts.paper import paper_draft
from certnano.nanopubs.identity import generate_key, identity_of
from certnano.nanopubs.minting import Minter
from certnano.nanopubs.parsing import parse_nanopubs

DATE = "2024-02-29T12:00:00Z"
STAMP = Stamp(name="sample", sha256="ab" * 32)
GENE, TARGET = "https://example.org/gene", "https://example.org/target"
INHIBITS = Triple(subject=GENE, predicate="http://purl.obolibrary.org/obo/RO_0002212", object=TARGET)


@cache
def identity():
    return identity_of(generate_key(), "https://orcid.org/0000-0002-1825-0097")


def new_minter():
    return Minter(identity(), date=DATE)


def mined_paper(doi, text, category=Category.B, licence="https://creativecommons.org/licenses/by/4.0/"):
    sentence = f"So, {text} here."
    paper = Paper(
        origin=Origin(name="paper.xml", format="jats", sha256="cd" * 32),
        ids=normalise_ids(doi=doi, pmid="1", pmcid="PMC1", arxiv="2401.00001"),
        title=text,
        year=2020,
        licence=licence,
        sections=(Section(title=text, kind=SectionKind.RESULTS, text=sentence),),
        sentences=(Sentence(text=sentence, section=0, start=0),),
        references=(Reference(key="1", ids=normalise_ids(doi=doi + ".cited")),),
    )
    assertion = Assertion(
        text=text,
        sentence=0,
        start=4,
        end=4 + len(text),
        role=Role.CLAIM,
        certainty=Certainty(category=category, score=0.5, probabilities=(0.2, 0.6, 0.2), corrected_by="A reader"),
        cues=(Cue(text=text[:3], start=4, end=7), Cue(text="here", start=5 + len(text), end=9 + len(text))),
        aspects=(AspectLabel(aspect=Aspect.NUMBER, certain=True), AspectLabel(aspect=Aspect.EXTENT, certain=False)),
        cites=("1",),
        mentions=(Mention(start=4, end=5, iri=GENE, label="gene"), Mention(start=5, end=6, iri=TARGET, label="target")),
        triples=(INHIBITS,),
        denied=(Triple(subject=TARGET, predicate=INHIBITS.predicate, object=GENE),),
    )
    rigour = RigourProfile(
        criteria=(CriterionEvidence(name="Odd <name>", similarity=-0.0001, sentences=(0,)),),
        sets=(SetSimilarity(name="REF", similarity=0.25),),
    )
    return MinedPaper(
        work=paper_iri(paper), paper=paper, assertions=(assertion,), rigour=rigour, certainty_model=STAMP, encoder=STAMP
    )


def quote(mined):
    (assertion,) = mined.assertions
    return Quote(
        claim=claim_iri(mined.work, assertion.text),
        work=mined.work,
        doi=mined.paper.ids.doi,
        year=2020,
        section="results",
        sentence=mined.paper.sentences[0].text,
        start=assertion.start,
        end=assertion.end,
        certainty=assertion.certainty,
    )


def mint_corpus(text="X may inhibit Y", doi="10.5555/sample", steps=1):
    minter = new_minter()
    papers = mined_paper(doi, text), mined_paper(doi + ".citing", text, Category.A, licence="All rights reserved")
    uris, indexes = [], []
    for mined in papers:
        uris += [minter.mint(draft) for _, draft in assertion_drafts(mined, statements(mined, keep_all=False))]
        members = [uris[-1], minter.mint(paper_draft(mined))]
        indexes.append(mint_index(text, minter.mint, elements=members, work=mined.work, example=True))
    cited, citing = map(quote, papers)
    link = Link(
        citing=citing,
        cited_work=cited.work,
        cited_doi=cited.doi,
        cited=cited,
        verdict=Verdict.ESCALATED,
        candidates=(Candidate(quote=cited, similarity=1.0, close=True),),
        corrected_by="A reader",
    )
    drift = minter.mint(drift_draft(link, citing_nanopub=uris[1], cited_nanopub=uris[0], method=STAMP))
    step = Step(quote=citing, restates=cited.claim, depth=1, verdict=link.verdict, evidence_added=False)
    chain = mint_chain(Chain(origin=cited, steps=(step,) * steps, inflection=0), lambda _: drift, minter.mint)
    mint_index("All", minter.mint, elements=[drift, chain], subindexes=indexes, example=True)
    return minter


@cache
def sample_nanopubs():
    return parse_nanopubs(mint_corpus().trig())

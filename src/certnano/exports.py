"""A mined folder as rows, for tables and data frames."""

from collections.abc import Callable, Iterator
from dataclasses import astuple

from certnano.folder import OutputFolder
from certnano.identifiers import claim_iri
from certnano.model.assertion import Assertion
from certnano.model.certainty import Category
from certnano.model.drift import Quote
from certnano.model.mined import MinedPaper
from certnano.nanopubs.drafts.assertion import statements
from certnano.nanopubs.drafts.paper import QUOTES_PER_CRITERION

Row = dict[str, object]


def assertion_rows(folder: OutputFolder) -> Iterator[Row]:
    for mined, assertion, nanopub in _published(folder):
        paper = mined.paper
        sentence = paper.sentences[assertion.sentence]
        section = paper.sections[sentence.section]
        dois = {reference.key: reference.ids.doi for reference in paper.references} if assertion.cites else {}
        yield {
            "nanopub": nanopub,
            "doi": paper.ids.doi,
            "year": paper.year,
            "text": assertion.text,
            "section": section.title,
            "kind": str(section.kind),
            "category": str(assertion.certainty.category),
            "score": assertion.certainty.score,
            "cues": [cue.text for cue in assertion.cues],
            "polarity": str(assertion.polarity),
            "role": str(assertion.role),
            "basis": str(assertion.basis),
            "source": str(assertion.source),
            "aspects": {str(label.aspect): "certain" if label.certain else "uncertain" for label in assertion.aspects},
            "criteria": [found.name for found in mined.rigour.criteria if assertion.sentence in found.sentences],
            "cites": list(assertion.cites),
            "cited_dois": [doi for key in assertion.cites if (doi := dois.get(key))],
            "entities": list(dict.fromkeys(mention.iri for mention in assertion.mentions)),
            "triples": [list(astuple(triple)) for triple in assertion.triples],
            "denied": [list(astuple(triple)) for triple in assertion.denied],
            "corrected_by": assertion.certainty.corrected_by,
            "sentence": sentence.text,
            "start": assertion.start,
            "end": assertion.end,
            "work": mined.work,
            "claim": claim_iri(mined.work, assertion.text),
        }


def triple_rows(folder: OutputFolder) -> Iterator[Row]:
    for mined, assertion, nanopub in _published(folder):
        names = {mention.iri: mention.label for mention in assertion.mentions}
        for affirmed, triples in ((True, assertion.triples), (False, assertion.denied)):
            for triple in triples:
                yield {
                    "subject": triple.subject,
                    "predicate": triple.predicate,
                    "object": triple.object,
                    "subject_name": names.get(triple.subject),
                    "object_name": names.get(triple.object),
                    "affirmed": affirmed,
                    "category": str(assertion.certainty.category),
                    "score": assertion.certainty.score,
                    "doi": mined.paper.ids.doi,
                    "year": mined.paper.year,
                    "text": assertion.text,
                    "nanopub": nanopub,
                }


def drift_rows(folder: OutputFolder) -> Iterator[Row]:
    for record in folder.drift_records():
        for link in record.links:
            yield {
                "citing_doi": link.citing.doi,
                "cited_doi": link.cited_doi,
                "verdict": str(link.verdict),
                **_side("citing", link.citing),
                **_side("cited", link.cited),
                "confidence": link.confidence,
                "strength": link.strength,
                "reason": link.reason or None,
                "erosion": link.erosion,
                "own_data": link.support.own_data,
                "co_cited": link.support.co_cited,
                "co_cited_in_corpus": link.support.co_cited_in_corpus,
                "self_citation": link.self_citation,
                "opposite_polarity": link.opposite_polarity,
                "corrected_by": link.corrected_by,
                "citing_work": link.citing.work,
                "cited_work": link.cited_work,
                "nanopub": record.nanopubs.get(link.citing.claim) if link.cited else None,
            }


def chain_rows(folder: OutputFolder) -> Iterator[Row]:
    for record in folder.chain_records():
        for chain in record.chains:
            quotes = [chain.origin, *(step.quote for step in chain.steps)]
            places = {quote.claim: place for place, quote in enumerate(quotes)}
            yield {
                "dois": [quote.doi for quote in quotes],
                "categories": [str(quote.certainty.category) for quote in quotes],
                "years": [quote.year for quote in quotes],
                "texts": [quote.text for quote in quotes],
                "restates": [None, *(places[step.restates] for step in chain.steps)],
                "verdicts": [None, *(str(step.verdict) for step in chain.steps)],
                "evidence_added": [None, *(step.evidence_added for step in chain.steps)],
                "inflection": None if chain.inflection is None else chain.inflection + 1,
                "origin_text": chain.origin.text,
                "works": [quote.work for quote in quotes],
                "nanopub": record.nanopubs[chain.origin.claim],
            }


def paper_rows(folder: OutputFolder) -> Iterator[Row]:
    for record in map(folder.paper_record, folder.works()):
        mined, paper = record.mined, record.mined.paper
        categories = [a.certainty.category for c, a in statements(mined, keep_all=True).items() if c in record.nanopubs]
        yield {
            "doi": paper.ids.doi,
            "pmid": paper.ids.pmid,
            "pmcid": paper.ids.pmcid,
            "arxiv": paper.ids.arxiv,
            "title": paper.title,
            "year": paper.year,
            "licence": paper.licence,
            "file": paper.origin.name,
            "format": paper.origin.format,
            "sentences": len(paper.sentences),
            "references": len(paper.references),
            "assertions": len(categories),
            **{str(category): categories.count(category) for category in Category},
            "set_similarity": {group.name: group.similarity for group in mined.rigour.sets},
            "work": mined.work,
            "nanopub": record.paper_nanopub,
        }


def rigour_rows(folder: OutputFolder) -> Iterator[Row]:
    for mined in folder.papers():
        for found in mined.rigour.criteria:
            yield {
                "doi": mined.paper.ids.doi,
                "criterion": found.name,
                "status": "detected" if found.sentences else "not detected",
                "sentences": len(found.sentences),
                "quotes": [mined.paper.sentences[index].text for index in found.sentences[:QUOTES_PER_CRITERION]],
                "similarity": found.similarity,
                "method": str(found.method),
                "model_labelled": found.model_labelled,
                "work": mined.work,
            }


TABLES: dict[str, Callable[[OutputFolder], Iterator[Row]]] = {
    "assertions": assertion_rows,
    "triples": triple_rows,
    "drift": drift_rows,
    "chains": chain_rows,
    "papers": paper_rows,
    "rigour": rigour_rows,
}


def _published(folder: OutputFolder) -> Iterator[tuple[MinedPaper, Assertion, str]]:
    for record in map(folder.paper_record, folder.works()):
        for claim, assertion in statements(record.mined, keep_all=True).items():
            if claim in record.nanopubs:
                yield record.mined, assertion, record.nanopubs[claim]


def _side(side: str, quote: Quote | None) -> Row:
    fields = {
        "text": quote and quote.text,
        "category": quote and str(quote.certainty.category),
        "score": quote and quote.certainty.score,
        "year": quote and quote.year,
        "section": quote and quote.section,
        "sentence": quote and quote.sentence,
    }
    return {f"{side}_{name}": value for name, value in fields.items()}

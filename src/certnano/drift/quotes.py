"""Assertions as they are shown outside their paper."""

from certnano.identifiers import claim_iri
from certnano.model.assertion import Assertion
from certnano.model.drift import Quote
from certnano.model.mined import MinedPaper


def quote_of(mined: MinedPaper, assertion: Assertion) -> Quote:
    paper = mined.paper
    sentence = paper.sentences[assertion.sentence]
    return Quote(
        claim=claim_iri(mined.work, assertion.text),
        work=mined.work,
        doi=paper.ids.doi,
        year=paper.year,
        section=paper.sections[sentence.section].kind.value,
        sentence=sentence.text,
        start=assertion.start,
        end=assertion.end,
        certainty=assertion.certainty,
        cues=assertion.cues,
    )

"""Assertions as they are shown outside their paper."""

from certnano.identifiers import claim_iri
from certnano.model.assertion import Assertion
from certnano.model.drift import Quote
from certnano.model.mined import MinedPaper


def quote_of(mined: MinedPaper, assertion: Assertion) -> Quote:
    sentence = mined.paper.sentences[assertion.sentence]
    return quote_in(mined, assertion, sentence.text, mined.paper.sections[sentence.section].kind.value)


def quote_in(mined: MinedPaper, assertion: Assertion, sentence: str, section: str) -> Quote:
    """Also serves for a title or heading, which is not among the paper's sentences."""
    return Quote(
        claim=claim_iri(mined.work, assertion.text),
        work=mined.work,
        doi=mined.paper.ids.doi,
        year=mined.paper.year,
        section=section,
        sentence=sentence,
        start=assertion.start,
        end=assertion.end,
        certainty=assertion.certainty,
        cues=assertion.cues,
    )

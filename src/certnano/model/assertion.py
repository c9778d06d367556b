"""The parts of a sentence that each say one thing with one certainty."""

from dataclasses import dataclass
from enum import StrEnum

from certnano.model.certainty import Certainty
from certnano.model.grounding import Mention, Triple


class Role(StrEnum):
    CLAIM = "claim"
    PROCEDURE = "procedure"
    AIM = "aim"
    QUESTION = "question"
    SIGNPOST = "signpost"
    OTHER = "other"


class Polarity(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"


class Basis(StrEnum):
    """What a statement rests on. The values are ORCA's names."""

    DATA = "Data"
    REASONING = "Reasoning"
    UNIDENTIFIED = "Unidentified"


class Source(StrEnum):
    """Whom a statement is credited to. The values are ORCA's names."""

    AUTHOR_EXPLICITLY = "AuthorExplicitly"
    AUTHOR_IMPLICITLY = "AuthorImplicitly"
    NAMED_EXTERNAL = "NamedExternalSource"
    NAMELESS_EXTERNAL = "NamelessExternalSource"
    NONE = "NoSource"


class Aspect(StrEnum):
    """Pei and Jurgens' six aspects of certainty."""

    NUMBER = "number"
    EXTENT = "extent"
    PROBABILITY = "probability"
    CONDITION = "condition"
    SUGGESTION = "suggestion"
    FRAMING = "framing"


@dataclass(frozen=True, slots=True, kw_only=True)
class AspectLabel:
    """An aspect that a statement has, and whether it is put certainly."""

    aspect: Aspect
    certain: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Cue:
    """Words that signal certainty or doubt, with their span in the sentence."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Assertion:
    text: str
    """Exactly ``sentence.text[start:end]``, citation markers included."""
    sentence: int
    """Index into ``Paper.sentences``."""
    start: int
    end: int
    role: Role
    certainty: Certainty
    cues: tuple[Cue, ...] = ()
    polarity: Polarity = Polarity.POSITIVE
    basis: Basis = Basis.UNIDENTIFIED
    source: Source = Source.NONE
    aspects: tuple[AspectLabel, ...] = ()
    cites: tuple[str, ...] = ()
    """Keys of the references whose markers belong to this part of the sentence."""
    mentions: tuple[Mention, ...] = ()
    triples: tuple[Triple, ...] = ()
    """Only relations that the assertion affirms, however tentatively."""
    denied: tuple[Triple, ...] = ()
    """Relations that the assertion says do not hold."""

"""scispaCy: a pipeline's entities, its abbreviation detector and a linker. Only ``Recogniser.load`` imports it."""

import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from certnano.errors import InputError, ModelError, require_extra
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.vocabulary.files import model_and_linker
from certnano.grounding.vocabulary.terms import Term, kind_of
from certnano.model.paper import Sentence

MIN_SIMILARITY = 0.9
MIN_LEAD = 0.02
"""By how much the linker's best concept must beat its second."""
_DETECTOR = "abbreviation_detector"
_BARE_IDENTIFIERS = {"UMLS": re.compile(r"C\d{7}"), "MESH": re.compile(r"[CD](\d{6}|\d{9})")}
_MAX_CHARACTERS = 5000


@dataclass(frozen=True, slots=True)
class Recognition:
    """What a pipeline found in one paper."""

    abbreviations: Sequence[tuple[str, str]] = ()
    texts: frozenset[str] = frozenset()
    linked: Mapping[int, Sequence[Entity]] = field(default_factory=dict)

    def completed(self, sentence: int, entities: list[Entity]) -> list[Entity]:
        """Add the linker's entities where the user's vocabularies found none."""
        added = [
            linked
            for linked in self.linked.get(sentence, ())
            if not any(linked.start < entity.end and entity.start < linked.end for entity in entities)
        ]
        return sorted(entities + added, key=lambda entity: entity.start) if added else entities


class Recogniser:
    def __init__(self, nlp: Any, linker: Any = None) -> None:
        self._nlp = nlp
        self._linker = linker

    @classmethod
    def load(cls, specification: str) -> "Recogniser":
        """Load ``MODEL`` or ``MODEL+LINKER``, where the model is an installed spaCy pipeline or its folder."""
        require_extra("bio", "scispacy", purpose="--ner")
        import scispacy.abbreviation  # noqa: F401 (registers the detector)
        import spacy
        from scispacy.candidate_generation import DEFAULT_PATHS
        from scispacy.linking import EntityLinker

        model, linker_name = model_and_linker(specification)
        if linker_name and linker_name not in DEFAULT_PATHS:
            raise InputError(f"scispaCy has no linker named {linker_name!r}; it has {', '.join(DEFAULT_PATHS)}")
        try:
            nlp = spacy.load(model)
        except (OSError, ValueError, ImportError) as error:
            raise ModelError(
                f"cannot load the spaCy pipeline {model!r}: install it, or give its folder ({str(error).strip()})"
            ) from None
        if not nlp.has_pipe(_DETECTOR):
            nlp.add_pipe(_DETECTOR)
        try:
            return cls(nlp, EntityLinker(linker_name=linker_name) if linker_name else None)
        except (OSError, ValueError) as error:
            raise ModelError(f"cannot download or load scispaCy's {linker_name} linker: {error}") from None

    def recognise(self, sentences: Sequence[Sentence]) -> Recognition:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"\[W036\]")  # The detector warns of every text without abbreviations.
            docs = list(self._nlp.pipe(sentence.text[:_MAX_CHARACTERS] for sentence in sentences))
        abbreviations = [(short.text, str(short._.long_form)) for doc in docs for short in doc._.abbreviations]
        long_forms = dict(reversed(abbreviations))
        texts = sorted({span.text for doc in docs for span in doc.ents})
        terms = dict(zip(texts, self._link([long_forms.get(text, text) for text in texts]), strict=True))
        linked = {
            index: [
                Entity(span.start_char, span.end_char, term)
                for span in doc.ents
                if (term := terms[span.text]) and _stands_alone(sentences[index], span.start_char, span.end_char)
            ]
            for index, doc in enumerate(docs)
        }
        return Recognition(abbreviations, frozenset(texts), linked)

    def _link(self, texts: list[str]) -> list[Term | None]:
        if not self._linker or not texts:
            return [None] * len(texts)
        return [self._best(candidates) for candidates in self._linker.candidate_generator(texts, self._linker.k)]

    def _best(self, candidates: Sequence[Any]) -> Term | None:
        scores = sorted(((round(max(one.similarities), 3), one.concept_id) for one in candidates), reverse=True)
        if not scores or scores[0][0] < MIN_SIMILARITY or (len(scores) > 1 and scores[0][0] - scores[1][0] < MIN_LEAD):
            return None
        from certnano.grounding.vocabulary.iris import known_iri

        concept = scores[0][1]
        prefix = next((f"{prefix}:" for prefix, shape in _BARE_IDENTIFIERS.items() if shape.fullmatch(concept)), "")
        iri, label = known_iri(prefix + concept), self._linker.kb.cui_to_entity[concept].canonical_name
        return Term(iri, label, kind_of(iri, label)) if iri else None


def _stands_alone(sentence: Sentence, start: int, end: int) -> bool:
    """Not in a citation marker, and not cut out of a longer name, as scispaCy's tokenizer cuts miR-17-5p."""
    cut = re.match(r"[-–]\d", sentence.text[end : end + 2])
    return not cut and not any(start < citation.end and citation.start < end for citation in sentence.citations)

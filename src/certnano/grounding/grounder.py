"""The grounding stage."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from certnano.grounding.mentions.finder import EntityFinder
from certnano.grounding.mentions.matcher import Matcher
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.ner import Recogniser, Recognition
from certnano.grounding.relations.extract import find_statements
from certnano.grounding.relations.statements import Statement
from certnano.grounding.vocabulary.files import vocabulary_digest, vocabulary_files
from certnano.grounding.vocabulary.lexicon import Lexicon
from certnano.model.assertion import Assertion, Polarity, Role
from certnano.model.grounding import Mention, Triple
from certnano.model.paper import Paper, Sentence
from certnano.model.stamp import Stamp


class Grounder:
    def __init__(self, lexicon: Lexicon, stamp: Stamp, recogniser: Recogniser | None = None) -> None:
        self.stamp = stamp
        self._matcher = Matcher(lexicon)
        self._recogniser = recogniser

    def entities(self, sentences: Sequence[Sentence]) -> list[list[Entity]]:
        """The entities of each sentence of one paper, in reading order."""
        seen = self._recogniser.recognise(sentences) if self._recogniser else Recognition()
        finder = EntityFinder(self._matcher, sentences, abbreviations=seen.abbreviations, recognised=seen.texts)
        return [seen.completed(index, finder.entities(index)) for index in range(len(sentences))]

    def ground(self, paper: Paper, assertions: Sequence[Assertion]) -> tuple[Assertion, ...]:
        """Give every assertion its mentions, and every claim the relations that it affirms or denies."""
        entities = self.entities(paper.sentences)
        claimed = {assertion.sentence for assertion in assertions if assertion.role is Role.CLAIM}
        stated = {index: find_statements(paper.sentences[index], entities[index]) for index in claimed}
        return tuple(
            _grounded(assertion, entities[assertion.sentence], stated.get(assertion.sentence, []))
            for assertion in assertions
        )


def load_grounder(vocabularies: Sequence[Path], *, ner: str | None = None) -> Grounder:
    """Compile the vocabularies, or load them from the cache. A broken one raises InputError with its name and cause."""
    lexicon = Lexicon.from_files(vocabularies)
    names = [file.name for file in vocabulary_files(vocabularies)] + ([Path(ner).name] if ner else [])
    stamp = Stamp(name=", ".join(names) or "no vocabulary", sha256=vocabulary_digest(vocabularies, ner))
    return Grounder(lexicon, stamp, Recogniser.load(ner) if ner else None)


def _grounded(assertion: Assertion, entities: Sequence[Entity], statements: Sequence[Statement]) -> Assertion:
    own = [
        statement
        for statement in statements
        if assertion.role is Role.CLAIM
        and assertion.start <= statement.position < assertion.end
        and (statement.denied or assertion.polarity is Polarity.POSITIVE)
    ]
    affirmed = _triples(statement for statement in own if not statement.denied)
    denied = _triples(statement for statement in own if statement.denied)
    named = {entity for entity in entities if assertion.start <= entity.start and entity.end <= assertion.end}
    named.update(entity for statement in own for entity in (statement.subject, statement.object))
    if not named:
        return assertion
    return replace(
        assertion,
        mentions=tuple(
            Mention(start=entity.start, end=entity.end, iri=entity.term.iri, label=entity.term.label)
            for entity in sorted(named, key=lambda entity: entity.start)
        ),
        # What holds in one condition and not in another is neither.
        triples=tuple(triple for triple in affirmed if triple not in denied),
        denied=tuple(triple for triple in denied if triple not in affirmed),
    )


def _triples(statements: Iterable[Statement]) -> list[Triple]:
    return list(
        dict.fromkeys(
            Triple(subject=statement.subject.term.iri, predicate=statement.predicate, object=statement.object.term.iri)
            for statement in statements
        )
    )

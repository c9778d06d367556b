"""From a predicate and two phrases to the statements that make sense for their kinds of entity."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from certnano.grounding import predicates as p
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.relations import words as w
from certnano.grounding.relations.phrases import Phrase
from certnano.grounding.spelling import name_key
from certnano.grounding.vocabulary.terms import Kind, Term


@dataclass(frozen=True, slots=True)
class Statement:
    subject: Entity
    predicate: str
    object: Entity
    position: int
    """Where in the sentence the word that states it begins."""
    denied: bool = False


@dataclass(frozen=True, slots=True)
class _Slot:
    kinds: frozenset[Kind]
    aspects: frozenset[str] = frozenset()


_MOLECULES = frozenset((Kind.GENE, Kind.MICRORNA, Kind.CHEMICAL, Kind.OTHER))
_PLACES = frozenset((Kind.COMPONENT, Kind.ANATOMY, Kind.OTHER))
_METHODS = frozenset((Kind.COMPUTING, Kind.OTHER))
_ACTORS = _Slot(_MOLECULES | {Kind.PROCESS, Kind.FUNCTION}, w.GAINS)
_REGULATION = _ACTORS, _Slot(_ACTORS.kinds | {Kind.DISEASE}, w.MEASURES | w.CHANGES)
_PARTNER = _Slot(_MOLECULES | {Kind.COMPONENT}, frozenset(("mrna", "mrnas", "promoter")))
_CORRELATE = _Slot(_ACTORS.kinds | {Kind.DISEASE}, w.MEASURES | w.GAINS | w.VARIANTS)
_RISES = frozenset(("activation", "induction", "upregulation", "expression", "production"))
_SLOTS = {
    p.ACTIVATES: _REGULATION,
    p.INHIBITS: _REGULATION,
    p.REGULATES: _REGULATION,
    p.BINDS: (_PARTNER, _PARTNER),
    p.PHOSPHORYLATES: (_Slot(frozenset((Kind.GENE, Kind.OTHER))), _Slot(_MOLECULES)),
    p.CAUSES: (
        _Slot(_CORRELATE.kinds, w.GAINS),
        _Slot(frozenset((Kind.DISEASE, Kind.PROCESS, Kind.OTHER))),
    ),
    p.ASSOCIATED_WITH: (_CORRELATE, _CORRELATE),
    p.LOCATED_IN: (_Slot(_MOLECULES), _Slot(_PLACES)),
    p.EXPRESSED_IN: (_Slot(_MOLECULES - {Kind.CHEMICAL}, frozenset(("mrna",))), _Slot(_PLACES - {Kind.COMPONENT})),
    p.HAS_FUNCTION: (_Slot(_MOLECULES), _Slot(frozenset((Kind.ROLE, Kind.FUNCTION, Kind.OTHER)))),
    p.INVOLVED_IN: (_Slot(_MOLECULES | {Kind.COMPONENT}, w.GAINS & w.MEASURES), _Slot(frozenset((Kind.PROCESS,)))),
    p.OUTPERFORMS: (_Slot(_METHODS), _Slot(_METHODS)),
    p.IMPROVES: (_Slot(_METHODS), _Slot(_METHODS, w.SCORES)),
    p.EVALUATED_ON: (_Slot(_METHODS), _Slot(_METHODS)),
}


def could_be_related(entities: Iterable[Entity]) -> bool:
    """A quick test that spares most sentences the grammar."""
    terms = {entity.term for entity in entities if _is_specific(entity.term)}
    return len(terms) > 1 and any(term.kind not in (Kind.ANATOMY, Kind.COMPONENT) for term in terms)


def statements(
    subjects: Phrase | None, predicate: str, objects: Phrase | None, position: int, *, denied: bool = False
) -> Iterator[Statement]:
    if not subjects or not objects or denied + subjects.negated + objects.negated > 1:
        return
    denied = denied or subjects.negated or objects.negated
    for subject, object in _pairs(subjects, objects):
        chosen = _refined(predicate, subject.term.kind, object.term.kind, subjects.aspects, objects.aspects)
        # What is "not required for" a process may yet be involved, and what spares one change may make another.
        too_wide = denied and (
            predicate == p.INVOLVED_IN or objects.aspects & w.CHANGES or subjects.aspects & w.VARIANTS
        )
        if not chosen or too_wide or subject.term == object.term:
            continue
        first, second = _SLOTS[chosen]
        if _fits(subject, subjects, first) and _fits(object, objects, second):
            yield Statement(subject, chosen, object, position, denied)


def _pairs(subjects: Phrase, objects: Phrase) -> Iterable[tuple[Entity, Entity]]:
    counts = len(subjects.names), len(objects.names)
    if not (subjects.respective and objects.respective) or 1 in counts:
        return product(subjects.entities, objects.entities)
    paired = zip(subjects.names, objects.names, strict=True) if counts[0] == counts[1] else ()
    return [(one.entity, other.entity) for one, other in paired if one.entity and other.entity]


def _refined(
    predicate: str, subject: Kind, object: Kind, of_subject: frozenset[str], of_object: frozenset[str]
) -> str | None:
    """What the predicate comes to between these kinds of thing, with these aspects."""
    if of_object & w.CHANGES:
        return p.REGULATES if subject is Kind.GENE and predicate in (p.ACTIVATES, p.INHIBITS, p.REGULATES) else None
    if predicate == p.ACTIVATES and object is Kind.DISEASE:
        return p.CAUSES
    if predicate in (p.CAUSES, p.INVOLVED_IN) and of_object & _RISES:
        return p.ACTIVATES if predicate == p.CAUSES else p.REGULATES
    if predicate == p.CAUSES and of_subject & w.VARIANTS:
        return p.ASSOCIATED_WITH  # It is the mutation, not the gene, that causes the disease.
    if predicate == p.ASSOCIATED_WITH and subject is object is Kind.GENE and not of_subject | of_object:
        return None  # Of two proteins, this may mean binding or correlation.
    return predicate


def _fits(entity: Entity, phrase: Phrase, slot: _Slot) -> bool:
    return entity.term.kind in slot.kinds and phrase.aspects <= slot.aspects and _is_specific(entity.term)


def _is_specific(term: Term) -> bool:
    return term.kind is not Kind.SEQUENCE and name_key(term.label) not in w.TOO_GENERAL

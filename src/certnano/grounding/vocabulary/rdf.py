"""OWL, RDFS and SKOS, as RDF/XML, Turtle or N-Triples. ``owl:imports`` is ignored, so nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from certnano.errors import InputError
from certnano.grounding.vocabulary.iris import checked_iri
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term, kind_of

_OWL = "http://www.w3.org/2002/07/owl#"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_RELATED = _OBO + "hasRelatedSynonym"
_RANKS = {
    _SKOS + "prefLabel": Rank.PREFERRED,
    "http://www.w3.org/2000/01/rdf-schema#label": Rank.PREFERRED,
    _SKOS + "altLabel": Rank.SYNONYM,
    _OBO + "hasExactSynonym": Rank.SYNONYM,
    "http://purl.obolibrary.org/obo/IAO_0000118": Rank.SYNONYM,
    _OBO + "hasNarrowSynonym": Rank.LOOSE,
    _RELATED: Rank.LOOSE,
}
_ORDER = list(_RANKS)
_CSO_PREFERRED = "http://cso.kmi.open.ac.uk/schema/cso#preferentialEquivalent"
_NOT_A_TERM = re.compile(r"http://www\.w3\.org/.*#(\w*Property|Ontology|ConceptScheme|Datatype|DeprecatedClass)")
_XML = re.compile(r"\s*<(\?xml|!|(\w+:)?RDF\b)")
_ENTITY = re.compile(r"<!ENTITY([^>]*)>")
_MAX_ENTITY_TEXT = 20_000


def read_rdf(text: str) -> Iterator[Name]:
    labels: dict[str, list[tuple[str, str]]] = defaultdict(list)
    namespaces: dict[str, str] = {}
    preferred: dict[str, str] = {}
    unwanted: set[str] = set()
    for subject, predicate, value in _statements(text):
        if predicate in _RANKS:
            labels[subject].append((predicate, value))
        elif predicate == _OBO + "hasOBONamespace":
            namespaces[subject] = value
        elif predicate == _CSO_PREFERRED and value != subject:
            preferred[subject] = value
        elif (predicate == _TYPE and _NOT_A_TERM.fullmatch(value)) or (
            predicate == _OWL + "deprecated" and value in ("true", "1")
        ):
            unwanted.add(subject)
    for subject, names in labels.items():
        if subject in unwanted:
            continue
        iri = preferred[subject] if preferred.get(subject) in labels else subject
        label = min(labels[iri], key=lambda name: (_ORDER.index(name[0]), name[1]))[1]
        term = Term(checked_iri(iri), label, kind_of(iri, label, namespaces.get(iri, "")))
        for predicate, name in names:
            if predicate != _RELATED or term.kind is Kind.CHEMICAL:
                yield Name(name, _RANKS[predicate], term)


def _statements(text: str) -> Iterator[tuple[str, str, str]]:
    """The statements about named things, leaving out text in languages other than English."""
    syntax = _syntax(text)
    try:
        for quad in parse(text.lstrip() if syntax == RdfFormat.RDF_XML else text, syntax, lenient=True):
            subject, value = quad.subject, quad.object
            if isinstance(subject, NamedNode) and (
                (isinstance(value, Literal) and (value.language or "en").lower().partition("-")[0] == "en")
                or (isinstance(value, NamedNode) and quad.predicate.value not in _RANKS)
            ):
                yield subject.value, quad.predicate.value, value.value
    except SyntaxError as error:
        raise InputError(f"it is not valid {syntax.name}: {error.msg[:300]}") from None


def _syntax(text: str) -> RdfFormat:
    if re.search(r"^\s*(Prefix\(|Prefix: |<Ontology\b)", text[:4000], re.MULTILINE):
        raise InputError("it is in OWL's XML, functional or Manchester syntax; save it as RDF/XML or Turtle")
    if not _XML.match(text):
        return RdfFormat.TURTLE
    entities = _ENTITY.findall(text)
    if any(entity.count("&") > 1 for entity in entities) or sum(map(len, entities)) > _MAX_ENTITY_TEXT:
        raise InputError("its XML entities are too long or too deeply nested to expand safely")
    if not re.search(r"(</[\w:]*RDF\s*>|-->)\s*$", text[-2000:]):
        raise InputError("it does not end with </rdf:RDF>, so it is cut off or is not RDF/XML")
    return RdfFormat.RDF_XML

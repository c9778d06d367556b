"""Sign the vocabulary, and the Nanodash templates that follow from the shapes.

Run it after changing ``ontologies/certnano.ttl`` or ``shapes/``. Each run uses a new key and throws it away, so
every URI changes, and with them those of all nanopublications that are mined afterwards.
"""

import re

import pyoxigraph

from certnano.locations import rdf_folder
from certnano.nanopubs.drafts.common import LICENCE, describe
from certnano.nanopubs.identity import generate_key, identity_of
from certnano.nanopubs.minting import Minter
from certnano.nanopubs.nanopub import ASSERTION, THIS, Draft, local
from certnano.nanopubs.shapes import NodeShape, PropertyShape, shipped_shapes
from certnano.nanopubs.terms import CN, DCT, NP, NPX, NT, PROV, RDF, RDFS, XSD, Literal, Term, Triple, from_oxigraph

# Nominal, and safely in the past: registries refuse what is dated after their own clock.
DATE = "2025-01-01T00:00:00Z"
SHAPE = "https://w3id.org/certnano/shapes#"
CONTENT = {"assertion": "Statement", "paper": "Paper", "drift": "CitationLink", "chain": "Chain", "index": "Index"}
# Nanodash writes these itself.
BUILT_IN = {
    *(NP.hasProvenance, NP.hasPublicationInfo, DCT.created, NPX.supersedes),
    *(NT.wasCreatedFromTemplate, NT.wasCreatedFromProvenanceTemplate, NT.wasCreatedFromPubinfoTemplate),
}


class Template:
    def __init__(self, kind: str, label: str) -> None:
        self.label = label
        self.triples = describe(ASSERTION, (RDF.type, kind), (RDFS.label, Literal(label)))
        self._statements = 0

    def slot(self, name: str, label: str, *kinds: str) -> str:
        slot = local(name)
        self.triples += describe(slot, *((RDF.type, kind) for kind in kinds), (RDFS.label, Literal(label)))
        return slot

    def statement(self, parent: str, triple: Triple | None, *, optional: bool = False, repeat: bool = False) -> str:
        """With no triple, a group of statements."""
        self._statements += 1
        node = local(f"st{self._statements:02}")
        self.triples.append((parent, NT.hasStatement, node))
        self.triples += describe(
            node,
            (RDF.type, None if triple else NT.GroupedStatement),
            (RDF.type, NT.OptionalStatement if optional else None),
            (RDF.type, NT.RepeatableStatement if repeat else None),
            *zip((RDF.subject, RDF.predicate, RDF.object), triple or (), strict=False),
        )
        return node

    def add_shape(self, subject: str, shape: NodeShape, *, group: str | None = None, skip: bool = False) -> None:
        """A node that is optional or repeated becomes a group, inside which every statement stands once."""
        for rule in shape.properties:
            if skip and rule.path in BUILT_IN:
                continue
            inner = rule.node or rule.qualified
            once = bool(rule.has_value or rule.qualified or group)
            optional, repeat = not (once or rule.min_count), not once and rule.max_count != 1
            triple = subject, rule.path, rule.has_value or self._value(shape, rule)
            if inner and (optional or repeat):
                parent = self.statement(ASSERTION, None, optional=optional, repeat=repeat)
                self.statement(parent, triple)
                self.add_shape(str(triple[2]), inner, group=parent)
            else:
                self.statement(group or ASSERTION, triple, optional=optional, repeat=repeat)
                if inner:
                    self.add_shape(str(triple[2]), inner, group=group)

    def _value(self, shape: NodeShape, rule: PropertyShape) -> Term:
        name = re.sub(r"\W+", "_", f"{shape.name} {rule.name} {self._statements}")
        if rule.path == DCT.creator:
            return NT.CREATOR
        if rule.choices:
            slot = self.slot(name, rule.name, NT.RestrictedChoicePlaceholder)
            self.triples += [(slot, NT.possibleValue, choice) for choice in rule.choices]
        elif rule.datatype:
            plain = rule.datatype == XSD.string
            slot = self.slot(name, rule.name, NT.LongLiteralPlaceholder if plain else NT.LiteralPlaceholder)
            self.triples += describe(slot, (NT.hasDatatype, None if plain else rule.datatype))
        else:
            slot = self.slot(name, rule.name, NT.ExternalUriPlaceholder if rule.iri else NT.LocalResource)
        return slot


def assertion_template(kind: str) -> Template:
    template = Template(NT.AssertionTemplate, f"certnano {kind}")
    shape = shipped_shapes()[SHAPE + CONTENT[kind]]
    introduced = [NT.IntroducedResource] if kind != "paper" else []
    subject = NT.NANOPUB if kind == "index" else template.slot(kind, shape.name, NT.ExternalUriPlaceholder, *introduced)
    template.add_shape(subject, shape)
    if kind == "assertion":
        s, p, o = (template.slot(name, name, NT.ExternalUriPlaceholder) for name in ("subject", "relation", "object"))
        template.statement(ASSERTION, (s, p, o), optional=True, repeat=True)
    template.triples.append((ASSERTION, NT.hasTargetNanopubType, CN[f"{kind.title()}Nanopub"]))
    return template


def provenance_template(kind: str) -> Template:
    template = Template(NT.ProvenanceTemplate, f"certnano {kind} provenance")
    template.add_shape(NT.ASSERTION, shipped_shapes()[f"{SHAPE}{kind.title()}Provenance"])
    return template


def pubinfo_template() -> Template:
    template = Template(NT.PubinfoTemplate, "certnano publication info")
    template.add_shape(NT.NANOPUB, shipped_shapes()[SHAPE + "Nanopub"], skip=True)
    kind = template.slot("type", "type", NT.ExternalUriPlaceholder)
    template.statement(ASSERTION, (NT.NANOPUB, RDF.type, kind), repeat=True)
    for name, predicate in (("described", NPX.describes), ("indexed", DCT.subject)):
        paper = template.slot(name, f"{name} paper", NT.ExternalUriPlaceholder)
        template.statement(ASSERTION, (NT.NANOPUB, predicate, paper), optional=True)
    return template


def templates() -> dict[str, Template]:
    named = {"pubinfo": pubinfo_template()}
    for kind in CONTENT:
        named |= {kind: assertion_template(kind), f"{kind}-provenance": provenance_template(kind)}
    return named


def vocabulary() -> list[Triple]:
    quads = pyoxigraph.parse(path=rdf_folder("ontologies") / "certnano.ttl", format=pyoxigraph.RdfFormat.TURTLE)
    return [(str(from_oxigraph(q.subject)), q.predicate.value, from_oxigraph(q.object)) for q in quads]


def main() -> None:
    identity = identity_of(generate_key())

    def signed(triples: list[Triple], label: str, kind: str) -> bytes:
        minter = Minter(identity, date=DATE)
        info = describe(THIS, (RDFS.label, Literal(label)), (DCT.license, LICENCE), (NPX.hasNanopubType, kind))
        minter.mint(Draft(assertion=triples, provenance=[(ASSERTION, PROV.wasAttributedTo, CN.certnano)], pubinfo=info))
        return minter.trig()

    ontology = signed(vocabulary(), "The certnano vocabulary", "http://www.w3.org/2002/07/owl#Ontology")
    (rdf_folder("ontologies") / "certnano.trig").write_bytes(ontology)
    for name, template in templates().items():
        trig = signed(template.triples, f"Template: {template.label}", str(template.triples[0][2]))
        (rdf_folder("templates") / f"{name}.trig").write_bytes(trig)


if __name__ == "__main__":
    main()

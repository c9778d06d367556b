"""Parts that several kinds of nanopublication share."""

from collections.abc import Iterable
from urllib.parse import quote

from certnano._version import __version__
from certnano.model.certainty import Category
from certnano.model.stamp import Stamp
from certnano.nanopubs.definitions import template_uri, vocabulary_uri
from certnano.nanopubs.nanopub import ASSERTION, THIS, local
from certnano.nanopubs.terms import CN, DCT, FOAF, NPX, NT, ORCA_X, PROV, RDF, RDFS, Literal, Term, Triple

LICENCE = "https://creativecommons.org/licenses/by/4.0/"
_TEST_DOI = "https://doi.org/10.5555/"
_LABEL_LENGTH = 100


def describe(subject: str, *pairs: tuple[str, Term | None]) -> list[Triple]:
    """A triple for each predicate that has a value."""
    return [(subject, predicate, value) for predicate, value in pairs if value is not None]


def text(value: str | None) -> Literal | None:
    return Literal(value) if value else None


def category_iri(category: Category) -> str:
    return ORCA_X[f"Category{category}"]


def criterion_iri(name: str) -> str:
    return "https://w3id.org/certnano/criterion/" + quote(name, safe="")


def are_examples(works: Iterable[str]) -> bool:
    """10.5555 is the DOI prefix for tests and examples. The ACM's old proceedings, all digits, use it too."""
    return any(work.startswith(_TEST_DOI) and not work[len(_TEST_DOI) :].replace(".", "").isdigit() for work in works)


def pubinfo(kind: str, label: str, *, example: bool) -> list[Triple]:
    """``kind`` is assertion, paper, drift, chain or index."""
    kind_iri = CN[f"{kind.title()}Nanopub"]
    short = label if len(label) <= _LABEL_LENGTH else label[: _LABEL_LENGTH - 1].rstrip() + "…"
    return describe(
        THIS,
        (RDF.type, kind_iri),
        (NPX.hasNanopubType, kind_iri),
        (RDF.type, NPX.ExampleNanopub if example else None),
        (NPX.hasNanopubType, NPX.ExampleNanopub if example else None),
        (RDFS.label, Literal(short)),
        (DCT.license, LICENCE),
        (DCT.conformsTo, vocabulary_uri()),
        (PROV.wasAttributedTo, CN.certnano),
        (CN.softwareVersion, Literal(__version__)),
        (NT.wasCreatedFromTemplate, template_uri(kind)),
        (NT.wasCreatedFromProvenanceTemplate, template_uri(f"{kind}-provenance")),
        (NT.wasCreatedFromPubinfoTemplate, template_uri("pubinfo")),
    )


def made_by(stamp: Stamp) -> list[Triple]:
    model = local("model")
    return [
        (ASSERTION, CN.model, model),
        *describe(model, (RDFS.label, Literal(stamp.name)), (CN.sha256, Literal(stamp.sha256))),
    ]


def corrected_by(name: str | None) -> list[Triple]:
    if not name:
        return []
    person = local("person")
    return [(ASSERTION, CN.correctedBy, person), *describe(person, (RDF.type, PROV.Person), (FOAF.name, Literal(name)))]

"""RDF terms in their lightest form: an IRI is a string, and a literal keeps its exact lexical form."""

from functools import lru_cache
from typing import NamedTuple

import pyoxigraph


class Namespace:
    """``DCT.title`` and ``DCT["title"]`` are IRIs."""

    def __init__(self, base: str) -> None:
        self._base = base

    def __getitem__(self, name: str) -> str:
        return self._base + name

    def __getattr__(self, name: str) -> str:
        if name.startswith("_"):
            raise AttributeError(name)
        setattr(self, name, iri := self[name])
        return iri


PREFIXES = {
    "cito": "http://purl.org/spar/cito/",
    "cn": "https://w3id.org/certnano#",
    "dct": "http://purl.org/dc/terms/",
    "fabio": "http://purl.org/spar/fabio/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "np": "http://www.nanopub.org/nschema#",
    "npa": "http://purl.org/nanopub/admin/",
    "npx": "http://purl.org/nanopub/x/",
    "nt": "https://w3id.org/np/o/ntemplate/",
    "oa": "http://www.w3.org/ns/oa#",
    "obo": "http://purl.obolibrary.org/obo/",
    "orca": "http://vocab.deri.ie/orca#",
    "orca-x": "http://w3id.org/orca-x#",
    "prism": "http://prismstandard.org/namespaces/basic/2.0/",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "sio": "http://semanticscience.org/resource/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
CITO = Namespace(PREFIXES["cito"])
CN = Namespace(PREFIXES["cn"])
DCT = Namespace(PREFIXES["dct"])
FABIO = Namespace(PREFIXES["fabio"])
FOAF = Namespace(PREFIXES["foaf"])
NP = Namespace(PREFIXES["np"])
NPA = Namespace(PREFIXES["npa"])
NPX = Namespace(PREFIXES["npx"])
NT = Namespace(PREFIXES["nt"])
OA = Namespace(PREFIXES["oa"])
ORCA = Namespace(PREFIXES["orca"])
ORCA_X = Namespace(PREFIXES["orca-x"])
PRISM = Namespace(PREFIXES["prism"])
PROV = Namespace(PREFIXES["prov"])
RDF = Namespace(PREFIXES["rdf"])
RDFS = Namespace(PREFIXES["rdfs"])
SH = Namespace("http://www.w3.org/ns/shacl#")
XSD = Namespace(PREFIXES["xsd"])


class Literal(NamedTuple):
    text: str
    datatype: str = XSD.string
    language: str = ""


Term = str | Literal
Triple = tuple[str, str, Term]


def decimal(value: float) -> Literal:
    return Literal(f"{round(value, 3) + 0.0:.3f}", XSD.decimal)  # Adding 0.0 turns -0.0 into 0.0.


def integer(value: int) -> Literal:
    return Literal(str(value), XSD.integer)


def boolean(value: bool) -> Literal:
    return Literal("true" if value else "false", XSD.boolean)


@lru_cache(maxsize=4096)
def is_iri(text: str) -> bool:
    try:
        pyoxigraph.NamedNode(text)
    except ValueError:
        return False
    return True


def from_oxigraph(term: object) -> Term:
    """Blank nodes become ``_:name``, which is no valid IRI."""
    if isinstance(term, pyoxigraph.NamedNode):
        return term.value
    if isinstance(term, pyoxigraph.Literal):
        return Literal(term.value, term.datatype.value, term.language or "")
    return str(term)

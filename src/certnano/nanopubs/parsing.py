"""Read nanopublications, keeping every literal exactly as it is written."""

import codecs
from collections.abc import Iterator
from pathlib import Path

import pyoxigraph
from lxml import etree
from pyoxigraph import RdfFormat

from certnano.errors import InvalidNanopubError
from certnano.nanopubs.nanopub import Graph, Nanopub
from certnano.nanopubs.terms import NP, RDF, XSD, Literal, Term, Triple, from_oxigraph
from certnano.userfiles import read_bytes

FORMATS = {".trig": RdfFormat.TRIG, ".nq": RdfFormat.N_QUADS, ".jsonld": RdfFormat.JSON_LD}

_TRIX = "{http://www.w3.org/2004/03/trix/trix-1/}"
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read_nanopubs(path: Path) -> list[Nanopub]:
    """The format follows from the suffix, TriG being the default."""
    return parse_nanopubs(read_bytes(path), path.suffix.lower())


def parse_nanopubs(data: bytes, suffix: str = ".trig") -> list[Nanopub]:
    """Every graph must belong to a nanopublication, and there must be at least one."""
    graphs: dict[str, list[Triple]] = {}
    try:
        for name, triple in _trix_quads(data) if suffix in (".xml", ".trix") else _quads(data, suffix):
            graphs.setdefault(name, []).append(triple)
    except (SyntaxError, ValueError) as error:
        raise InvalidNanopubError(f"it cannot be parsed: {error}") from None
    if "" in graphs:
        raise InvalidNanopubError("it has triples outside any named graph")
    nanopubs = [
        _assemble(subject, Graph(name, triples), graphs)
        for name, triples in graphs.items()
        for subject in dict.fromkeys(s for s, p, o in triples if p == RDF.type and o == NP.Nanopublication)
        if any(s == subject and p in (NP.hasAssertion, NP.hasProvenance, NP.hasPublicationInfo) for s, p, _ in triples)
    ]
    if not nanopubs:
        raise InvalidNanopubError("it holds no nanopublication")
    if stray := graphs.keys() - {graph.name for nanopub in nanopubs for graph in nanopub.graphs}:
        raise InvalidNanopubError(f"the graph <{min(stray)}> belongs to no nanopublication")
    return nanopubs


def _assemble(uri: str, head: Graph, graphs: dict[str, list[Triple]]) -> Nanopub:
    def part(name: str) -> Graph:
        named = set(head.objects(uri, NP[name]))
        graph = named.pop() if len(named) == 1 else None
        if not isinstance(graph, str):
            raise InvalidNanopubError(f"the head of <{uri}> must have exactly one np:{name}")
        return Graph(graph, graphs.get(graph, []))

    return Nanopub(
        uri=uri,
        head=head,
        assertion=part("hasAssertion"),
        provenance=part("hasProvenance"),
        pubinfo=part("hasPublicationInfo"),
    )


def _quads(data: bytes, suffix: str) -> Iterator[tuple[str, Triple]]:
    for quad in pyoxigraph.parse(data.removeprefix(codecs.BOM_UTF8), FORMATS.get(suffix, RdfFormat.TRIG)):
        graph = quad.graph_name
        name = "" if isinstance(graph, pyoxigraph.DefaultGraph) else str(from_oxigraph(graph))
        yield name, (str(from_oxigraph(quad.subject)), quad.predicate.value, from_oxigraph(quad.object))


def _trix_quads(data: bytes) -> Iterator[tuple[str, Triple]]:
    def term(element: etree._Element) -> Term:
        text, language = element.text or "", element.get(_LANGUAGE, "")
        if element.tag in (_TRIX + "uri", _TRIX + "id"):
            return text.strip()
        return Literal(text, RDF.langString if language else element.get("datatype", XSD.string), language)

    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))
    for graph in root.iter(_TRIX + "graph"):
        name = (graph.findtext(_TRIX + "uri") or "").strip()
        for subject, predicate, value in graph.iter(_TRIX + "triple"):
            yield name, (str(term(subject)), str(term(predicate)), term(value))

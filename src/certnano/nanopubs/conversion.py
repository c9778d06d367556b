"""One nanopublication in other forms, with every literal spelt as it was signed."""

import json
from typing import TYPE_CHECKING

import pyoxigraph

from certnano.errors import InputError
from certnano.nanopubs.nanopub import Nanopub
from certnano.nanopubs.terms import XSD, Term
from certnano.nanopubs.trig import to_trig

if TYPE_CHECKING:
    import nanopub as library


def serialise(nanopub: Nanopub, format: str = "trig") -> str:
    """``format`` is trig, nquads or jsonld."""
    writers = {"trig": to_trig, "nquads": _to_nquads, "jsonld": _to_jsonld}
    if format not in writers:
        raise InputError(f"the format must be one of {', '.join(writers)}, not {format!r}")
    return writers[format](nanopub)


def to_library(nanopub: Nanopub) -> "library.Nanopub":
    """The ``nanopub`` library's object, with the same quads. Do not let rdflib write it out: it respells values."""
    import nanopub as library
    import rdflib

    def node(term: Term) -> rdflib.URIRef | rdflib.Literal:
        if isinstance(term, str):
            return rdflib.URIRef(term)
        datatype = None if term.language or term.datatype == XSD.string else term.datatype
        return rdflib.Literal(term.text, lang=term.language or None, datatype=datatype, normalize=False)

    quads = rdflib.Dataset(default_union=True)
    for graph in nanopub.graphs:
        named = quads.graph(rdflib.URIRef(graph.name))
        for subject, predicate, term in graph.triples:
            named.add((node(subject), node(predicate), node(term)))
    # By default the library adds times of its own to what it is given.
    unchanged = library.NanopubConf(add_prov_generated_time=False, add_pubinfo_generated_time=False)
    return library.Nanopub(rdf=quads, conf=unchanged)


def _to_nquads(nanopub: Nanopub) -> str:
    def node(term: Term) -> pyoxigraph.NamedNode | pyoxigraph.Literal:
        if isinstance(term, str):
            return pyoxigraph.NamedNode(term)
        if term.language:
            return pyoxigraph.Literal(term.text, language=term.language)
        return pyoxigraph.Literal(term.text, datatype=pyoxigraph.NamedNode(term.datatype))

    return "".join(
        " ".join(str(node(term)) for term in (*triple, graph.name)) + " .\n"
        for graph in nanopub.graphs
        for triple in graph.triples
    )


def _to_jsonld(nanopub: Nanopub) -> str:
    """The expanded form: it needs no context, and every value is a string."""

    def value(term: Term) -> dict[str, str]:
        if isinstance(term, str):
            return {"@id": term}
        if term.language:
            return {"@value": term.text, "@language": term.language}
        return {"@value": term.text} if term.datatype == XSD.string else {"@value": term.text, "@type": term.datatype}

    graphs = []
    for graph in nanopub.graphs:
        nodes: dict[str, dict[str, list[dict[str, str]]]] = {}
        for subject, predicate, term in graph.triples:
            nodes.setdefault(subject, {}).setdefault(predicate, []).append(value(term))
        graphs.append({"@id": graph.name, "@graph": [{"@id": subject, **about} for subject, about in nodes.items()]})
    return json.dumps(graphs, ensure_ascii=False, indent=2) + "\n"

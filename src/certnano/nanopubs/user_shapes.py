"""A user's own SHACL shapes, which may use all of SHACL Core and so go to pySHACL."""

from collections.abc import Sequence
from pathlib import Path

import pyshacl
import rdflib
from pyshacl.errors import ReportableRuntimeError
from rdflib.namespace import SH

from certnano.errors import InputError
from certnano.nanopubs.nanopub import Nanopub
from certnano.nanopubs.terms import XSD, Term, Triple
from certnano.userfiles import read_text


class UserShapes:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._shapes = rdflib.Graph()
        for path in paths:
            try:
                self._shapes.parse(data=read_text(path), format="turtle")
            except (SyntaxError, AssertionError, IndexError) as error:
                raise InputError(f"{path} is not valid Turtle: {' '.join(str(error).split())[:200]}") from None

    def problems(self, nanopub: Nanopub) -> list[str]:
        try:
            _, report, _ = pyshacl.validate(rdflib_graph(list(nanopub.triples())), shacl_graph=self._shapes)
        except ReportableRuntimeError as error:
            raise InputError(f"the shapes cannot be used: {error.message}") from None
        if not isinstance(report, rdflib.Graph):
            raise InputError(f"the shapes cannot be used: {report}")
        results = report.objects(None, SH.result)
        return sorted(f"SHACL: {report.value(result, SH.resultMessage) or 'a shape is violated'}" for result in results)


def rdflib_graph(triples: Sequence[Triple]) -> rdflib.Graph:
    graph = rdflib.Graph()
    for subject, predicate, value in triples:
        graph.add((_node(subject), _node(predicate), _node(value)))
    return graph


def _node(term: Term) -> rdflib.term.Identifier:
    if isinstance(term, str):
        return rdflib.BNode(term[2:]) if term.startswith("_:") else rdflib.URIRef(term)
    datatype = None if term.language or term.datatype == XSD.string else term.datatype
    return rdflib.Literal(term.text, lang=term.language or None, datatype=datatype, normalize=False)

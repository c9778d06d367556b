"""The SHACL shapes in ``shapes/``, read into records.

Only the part of SHACL Core that they use is understood. Anything else is refused, so no constraint is ever skipped.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

import pyoxigraph

from certnano.locations import rdf_folder
from certnano.nanopubs.terms import RDF, RDFS, SH, Literal, Term, from_oxigraph

_NOTES = {RDF.type, RDFS.comment, SH.name}
_NODE_TERMS = _NOTES | {SH.targetClass, SH.property}
_PROPERTY_TERMS = _NOTES | {
    SH[name]
    for name in (
        *("path", "minCount", "maxCount", "datatype", "nodeKind", "in", "hasValue", "pattern"),
        *("minInclusive", "maxInclusive", "node", "qualifiedValueShape", "qualifiedMinCount"),
    )
}

_Description = dict[str, list[Term]]


@dataclass(frozen=True, slots=True, kw_only=True)
class PropertyShape:
    name: str
    path: str
    min_count: int
    max_count: int | None
    datatype: str | None
    iri: bool
    choices: tuple[Term, ...] | None
    has_value: Term | None
    pattern: re.Pattern[str] | None
    minimum: Decimal | None
    maximum: Decimal | None
    node: "NodeShape | None"
    qualified: "NodeShape | None"
    """At least ``qualified_count`` of the values must have this shape."""
    qualified_count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class NodeShape:
    iri: str
    name: str
    target_classes: tuple[str, ...]
    properties: tuple[PropertyShape, ...]


def shape_files() -> list[Path]:
    return sorted(rdf_folder("shapes").glob("*.ttl"))


@cache
def shipped_shapes() -> dict[str, NodeShape]:
    return parse_shapes([path.read_bytes() for path in shape_files()])


def parse_shapes(documents: list[bytes]) -> dict[str, NodeShape]:
    graph: dict[Term, _Description] = {}
    for document in documents:
        for quad in pyoxigraph.parse(document, pyoxigraph.RdfFormat.TURTLE, rename_blank_nodes=True):
            description = graph.setdefault(from_oxigraph(quad.subject), {})
            description.setdefault(quad.predicate.value, []).append(from_oxigraph(quad.object))
    nodes = [str(node) for node, about in graph.items() if SH.NodeShape in about.get(RDF.type, ())]
    return {node: _node_shape(graph, node) for node in nodes}


def _node_shape(graph: dict[Term, _Description], node: Term) -> NodeShape:
    about = _understood(graph[node], _NODE_TERMS)
    return NodeShape(
        iri=str(node),
        name=_text(about, SH.name) or "",
        target_classes=tuple(map(str, about.get(SH.targetClass, ()))),
        properties=tuple(_property_shape(graph, shape) for shape in about.get(SH.property, ())),
    )


def _property_shape(graph: dict[Term, _Description], shape: Term) -> PropertyShape:
    about = _understood(graph[shape], _PROPERTY_TERMS)
    path, kind = _text(about, SH.path), _text(about, SH.nodeKind)
    if not path or path.startswith("_:") or kind not in (None, SH.IRI) or any(len(v) > 1 for v in about.values()):
        raise NotImplementedError(f"unsupported property shape: {about}")

    def number(predicate: str) -> Decimal | None:
        return None if (text := _text(about, predicate)) is None else Decimal(text)

    def nested(predicate: str) -> NodeShape | None:
        return _node_shape(graph, about[predicate][0]) if predicate in about else None

    most, pattern = number(SH.maxCount), _text(about, SH.pattern)
    return PropertyShape(
        name=_text(about, SH.name) or path,
        path=path,
        min_count=int(number(SH.minCount) or 0),
        max_count=None if most is None else int(most),
        datatype=_text(about, SH.datatype),
        iri=kind is not None,
        choices=_members(graph, about[SH["in"]][0]) if SH["in"] in about else None,
        has_value=about.get(SH.hasValue, [None])[0],
        pattern=re.compile(pattern) if pattern else None,
        minimum=number(SH.minInclusive),
        maximum=number(SH.maxInclusive),
        node=nested(SH.node),
        qualified=nested(SH.qualifiedValueShape),
        qualified_count=int(number(SH.qualifiedMinCount) or 0),
    )


def _understood(about: _Description, known: set[str]) -> _Description:
    if unknown := about.keys() - known:
        raise NotImplementedError(f"unsupported SHACL terms: {', '.join(sorted(unknown))}")
    return about


def _text(about: _Description, predicate: str) -> str | None:
    value = about.get(predicate, [None])[0]
    return value.text if isinstance(value, Literal) else value


def _members(graph: dict[Term, _Description], cell: Term) -> tuple[Term, ...]:
    return () if cell == RDF.nil else (graph[cell][RDF.first][0], *_members(graph, graph[cell][RDF.rest][0]))

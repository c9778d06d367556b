"""Validate triples against the shapes, many times faster than a general engine. The tests hold it to pySHACL."""

from collections.abc import Iterable
from decimal import Decimal

from certnano.nanopubs.datatypes import well_typed
from certnano.nanopubs.shapes import NodeShape, PropertyShape, shipped_shapes
from certnano.nanopubs.terms import RDF, RDFS, XSD, Literal, Term, Triple

_Index = dict[Term, dict[str, dict[Term, None]]]
_NUMBERS = {XSD.decimal, XSD.integer, XSD.nonNegativeInteger}


def shape_problems(triples: Iterable[Triple]) -> list[str]:
    """The violations in the union of a nanopublication's graphs, in words."""
    index: _Index = {}
    instances: dict[Term, list[str]] = {}
    parents = []
    for subject, predicate, term in triples:
        index.setdefault(subject, {}).setdefault(predicate, {})[term] = None
        if predicate == RDF.type:
            instances.setdefault(term, []).append(subject)
        elif predicate == RDFS.subClassOf:
            parents.append((subject, term))
    problems: list[str] = []
    for shape in shipped_shapes().values():
        if shape.target_classes:
            classes = _with_subclasses(shape.target_classes, parents)
            for focus in dict.fromkeys(node for kind in classes for node in instances.get(kind, ())):
                problems += _node_problems(focus, shape, index)
    return list(dict.fromkeys(problems))


def _with_subclasses(roots: tuple[str, ...], parents: list[tuple[str, Term]]) -> list[str]:
    classes = list(roots)
    for known in classes:
        classes.extend(child for child, parent in parents if parent == known and child not in classes)
    return classes


def _node_problems(focus: Term, shape: NodeShape, index: _Index) -> list[str]:
    about = index.get(focus, {})
    problems = []
    for rule in shape.properties:
        values = about.get(rule.path, ())
        faults = []
        if len(values) < rule.min_count:
            faults.append("is missing")
        if rule.max_count is not None and len(values) > rule.max_count:
            faults.append(f"has {len(values)} values")
        if rule.has_value and rule.has_value not in values:
            faults.append(f"must be <{rule.has_value}>")
        if rule.qualified:
            conforming = sum(not _node_problems(value, rule.qualified, index) for value in values)
            if conforming < rule.qualified_count:
                faults.append("is missing or incomplete")
        for value in values:
            if fault := _value_fault(value, rule):
                faults.append(f"{fault}: {_lexical(value)[:80]!r}")
            if rule.node:
                problems += _node_problems(value, rule.node, index)
        if faults:
            problems += [f"SHACL, {shape.name}: {rule.name} (<{rule.path}>) {fault}" for fault in faults]
    return problems


def _value_fault(value: Term, rule: PropertyShape) -> str | None:
    is_literal = isinstance(value, Literal)
    if rule.iri and (is_literal or value[:2] == "_:"):
        return "is not an IRI"
    if rule.datatype and not (isinstance(value, Literal) and value.datatype == rule.datatype and well_typed(value)):
        return f"is not a valid <{rule.datatype}>"
    if rule.choices is not None and value not in rule.choices:
        return "is not one of the allowed values"
    if rule.pattern and not rule.pattern.search(_lexical(value)):
        return "has the wrong form"
    if rule.minimum is not None or rule.maximum is not None:
        if not (isinstance(value, Literal) and value.datatype in _NUMBERS and well_typed(value)):
            return "is not a number"
        number = Decimal(value.text)
        if (rule.minimum is not None and number < rule.minimum) or (rule.maximum is not None and number > rule.maximum):
            return "is out of range"
    return None


def _lexical(value: Term) -> str:
    return value if isinstance(value, str) else value.text

"""The canonical text that trusty URIs hash and that signatures cover."""

import base64
import hashlib
from collections.abc import Iterable

from certnano.nanopubs.nanopub import Graph
from certnano.nanopubs.terms import Triple


def canonical_text(graphs: Iterable[Graph]) -> bytes:
    """Of graphs in whose IRIs a space already stands for the nanopublication's own code."""
    lines = []
    for graph in sorted(graphs, key=lambda graph: _java_order(graph.name)):
        for subject, predicate, term in sorted(set(graph.triples), key=_triple_order):
            if isinstance(term, str):
                written = term
            else:
                label = f"@{term.language.lower()}" if term.language else f"^{term.datatype}"
                written = label + " " + term.text.replace("\\", "\\\\").replace("\n", "\\n")
            lines.append(f"{graph.name}\n{subject}\n{predicate}\n{written}\n")
    return "".join(lines).encode()


def trusty_code(canonical: bytes) -> str:
    return "RA" + base64.urlsafe_b64encode(hashlib.sha256(canonical).digest()).decode().rstrip("=")


def substitute(graph: Graph, old: str, new: str) -> Graph:
    """Replace text in every IRI, and never in a literal."""
    return Graph(
        graph.name.replace(old, new),
        [
            (s.replace(old, new), p.replace(old, new), o.replace(old, new) if isinstance(o, str) else o)
            for s, p, o in graph.triples
        ],
    )


def _java_order(text: str) -> str:
    """The reference implementation compares UTF-16 code units, so astral characters sort as their surrogates."""
    if text.isascii():
        return text
    return "".join(
        c if c < "\U00010000" else chr(0xD7C0 + (ord(c) >> 10)) + chr(0xDC00 + (ord(c) & 0x3FF)) for c in text
    )


def _triple_order(triple: Triple) -> tuple[str | bool, ...]:
    subject, predicate, term = triple
    if isinstance(term, str):
        return _java_order(subject), _java_order(predicate), False, _java_order(term)
    kind = term.language.lower() or term.datatype
    return _java_order(subject), _java_order(predicate), True, _java_order(term.text), not term.language, kind

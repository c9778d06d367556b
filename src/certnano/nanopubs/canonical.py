"""The canonical text that trusty URIs hash and that signatures cover."""

import base64
import hashlib
import re
from collections.abc import Callable, Sequence

from certnano.nanopubs.nanopub import Graph
from certnano.nanopubs.terms import Triple

_ASTRAL = re.compile(b"[\xf0-\xf4]")


def canonical_text(graphs: Sequence[Graph]) -> bytes:
    """Of graphs in whose IRIs a space already stands for the nanopublication's own code."""
    text = _written(graphs, _triple_order)
    # The reference implementation compares UTF-16 code units, which differs only for astral characters.
    return text if text.isascii() or not _ASTRAL.search(text) else _written(graphs, _utf16_order)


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


def _written(graphs: Sequence[Graph], order: Callable[[Triple], tuple[str, ...]]) -> bytes:
    lines = []
    for name, triples in sorted(graphs, key=lambda graph: graph.name.encode("utf-16-be")):
        for subject, predicate, term in sorted(set(triples), key=order):
            if not isinstance(term, str):
                label = f"@{term.language.lower()}" if term.language else f"^{term.datatype}"
                term = label + " " + term.text.replace("\\", "\\\\").replace("\n", "\\n")
            lines.append(f"{name}\n{subject}\n{predicate}\n{term}\n")
    return "".join(lines).encode()


def _triple_order(triple: Triple) -> tuple[str, ...]:
    """IRIs come before literals, and tagged literals before typed ones."""
    subject, predicate, term = triple
    if isinstance(term, str):
        return subject, predicate, "iri", term
    return (
        subject,
        predicate,
        "literal",
        term.text,
        "tagged" if term.language else "typed",
        term.language.lower(),
        term.datatype,
    )


def _utf16_order(triple: Triple) -> tuple[str, ...]:
    return tuple(part.encode("utf-16-be").hex() for part in _triple_order(triple))

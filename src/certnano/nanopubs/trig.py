"""Write TriG. General serialisers respell numbers and dates, which breaks signatures; here every literal is quoted."""

import re
from functools import lru_cache

from certnano.nanopubs.nanopub import Nanopub
from certnano.nanopubs.terms import PREFIXES, RDF, XSD, Term

HEADER = "".join(f"@prefix {prefix}: <{base}> .\n" for prefix, base in PREFIXES.items() if prefix != "npa")
"""Opens a file. Any number of ``body`` texts may follow."""

_PREFIX_OF = {base: prefix for prefix, base in PREFIXES.items() if prefix != "npa"}
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_SPECIAL = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029\ufeff]')
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


def to_trig(nanopub: Nanopub) -> str:
    """A document that holds one nanopublication."""
    return HEADER + body(nanopub)


def body(nanopub: Nanopub) -> str:
    uri, own = nanopub.uri, nanopub.uri + "/"

    def write(term: Term) -> str:
        if isinstance(term, str) and term.startswith(uri):
            if term == uri:
                return "this:"
            if term.startswith(own) and _NAME.fullmatch(term, len(own)):
                return "sub:" + term[len(own) :]
        return _write(term)

    parts = [f"\n@prefix this: <{nanopub.uri}> .\n@prefix sub: <{own}> .\n"]
    for graph in nanopub.graphs:
        by_subject: dict[str, list[str]] = {}
        for subject, predicate, term in dict.fromkeys(graph.triples):
            verb = "a" if predicate == RDF.type else _write(predicate)
            by_subject.setdefault(subject, []).append(f"{verb} {write(term)}")
        parts.append(f"\n{write(graph.name)} {{\n")
        parts += (f"  {write(subject)} " + " ;\n    ".join(lines) + " .\n" for subject, lines in by_subject.items())
        parts.append("}\n")
    return "".join(parts)


@lru_cache(maxsize=2048)
def _write(term: Term) -> str:
    if isinstance(term, str):
        cut = max(term.rfind("#"), term.rfind("/")) + 1
        prefix = _PREFIX_OF.get(term[:cut])
        return f"{prefix}:{term[cut:]}" if prefix and _NAME.fullmatch(term, cut) else f"<{term}>"
    quoted = '"' + _SPECIAL.sub(_escape, term.text) + '"'
    if term.language:
        return f"{quoted}@{term.language}"
    return quoted if term.datatype == XSD.string else f"{quoted}^^{_write(term.datatype)}"


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match.group()) or f"\\u{ord(match.group()):04X}"

"""The text of queries: binding parameters, and keeping local queries local."""

import re
from collections.abc import Mapping

import pyoxigraph

from certnano.errors import QueryError
from certnano.nanopubs.terms import PREFIXES, is_iri

PROLOGUE = "".join(f"PREFIX {prefix}: <{base}>\n" for prefix, base in PREFIXES.items())
MAX_CHARACTERS = 1_000_000
MAX_NESTING = 100

# Strings, IRIs, comments and escaped characters, inside which nothing is syntax.
_OPAQUE = "|".join(
    [
        *(rf"{q * 3}(?>(?:[^{q}\\]|\\.|{q}(?!{q * 2}))*){q * 3}|{q}(?>(?:[^{q}\\\n]|\\.)*){q}" for q in "'\""),
        r'<[^<>"{}|^`\x00-\x20]*+>',
        r"#[^\n\r]*",
        r"\\.",
    ]
)
_PARAMETER = re.compile(_OPAQUE + r"|\$(?P<name>\w+)", re.DOTALL)
_SERVICE = re.compile(r"service\s*(?:silent\s*)?(?:<>|[?$]\w+|[\w.-]*:[^\s{]*)\s*\{", re.IGNORECASE)


def parameter_names(query: str) -> set[str]:
    return {match["name"] for match in _PARAMETER.finditer(query) if match["name"]}


def bind(query: str, parameters: Mapping[str, str]) -> str:
    """Put each value in the place of ``$name``: as an IRI if it is written ``<...>``, else as a string."""
    names = parameter_names(query)
    if unknown := sorted(parameters.keys() - names):
        known = f"its parameters are {', '.join(sorted(names))}" if names else "it has none"
        raise QueryError(f"the query has no parameter named {', '.join(unknown)}; {known}")
    return _PARAMETER.sub(lambda m: _term(parameters[m["name"]]) if m["name"] in parameters else m.group(), query)


def refuse_federation(query: str) -> None:
    """A SERVICE clause would send what the store holds, perhaps a confidential manuscript, to another host."""
    if len(query) > MAX_CHARACTERS:
        raise QueryError(f"the query is longer than {MAX_CHARACTERS:,} characters")
    syntax = re.sub(_OPAQUE, lambda match: "<>" if match.group()[0] == "<" else " ", query, flags=re.DOTALL)
    depth = 0
    for bracket in re.findall(r"[][(){}]", syntax):
        depth += 1 if bracket in "[({" else -1
        if depth > MAX_NESTING:
            raise QueryError(f"the query nests brackets more than {MAX_NESTING} deep")
    if _SERVICE.search(syntax):
        raise QueryError("SERVICE is not allowed in a query on a folder, because it would contact another host")


def _term(value: str) -> str:
    if value.startswith("<") and value.endswith(">") and is_iri(value[1:-1]):
        return value
    # Some servers expand \u escapes before they parse, so a backslash must never be followed by a "u".
    literal = str(pyoxigraph.Literal(value.encode(errors="replace").decode()))
    return re.sub(r"\\\\([uU])", lambda match: f"\\\\\\u{ord(match[1]):04X}", literal)

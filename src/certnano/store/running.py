"""Run a SELECT or ASK query, given by name, file or text."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph

from certnano.errors import QueryError
from certnano.nanopubs.terms import PREFIXES, XSD, Literal, from_oxigraph
from certnano.store.local import open_store
from certnano.store.sparql import bind, refuse_federation
from certnano.store.stored import expand, stored_queries
from certnano.userfiles import read_text

Value = str | int | float | bool | None

_RESULTS = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples
_INTEGERS = {XSD.integer, XSD.nonNegativeInteger, XSD.int, XSD.long}


@dataclass(frozen=True, slots=True)
class Solutions:
    """Numbers and booleans are Python's own, all else is text, and an unbound variable is ``None``."""

    variables: list[str]
    rows: list[dict[str, Value]]


def is_endpoint(target: str | Path) -> bool:
    return isinstance(target, str) and target.lower().startswith(("http://", "https://"))


def query_text(query: str, parameters: Mapping[str, str], trusted: Sequence[str] = ()) -> str:
    """The SPARQL that a stored query's name, a file or query text stands for."""
    stored = stored_queries()
    if query in stored:
        return expand(stored[query], parameters, trusted)
    if query == "-" or os.path.isfile(query):
        query = read_text(Path(query))
    elif not re.search(r"[\s{]", query):
        raise QueryError(f"{query} is neither a file nor a stored query; those are {', '.join(stored)}")
    if trusted:
        raise QueryError("only stored queries can be limited to trusted keys; filter on the key's hash in your own")
    return bind(query, parameters)


def select(
    target: str | Path, query: str, parameters: Mapping[str, str] | None = None, *, trusted: Sequence[str] = ()
) -> Solutions:
    """``target`` is a mined folder or the URL of a SPARQL endpoint."""
    text = query_text(query, parameters or {}, trusted)
    if is_endpoint(target):
        from certnano.store.remote import ask_endpoint

        return _solutions(ask_endpoint(str(target), text))
    refuse_federation(text)
    try:
        pyoxigraph.Store().query(text, prefixes=PREFIXES)  # Fails before the real store is built.
    except SyntaxError as error:
        raise QueryError(f"the query is not valid SPARQL: {' '.join(str(error).split())[:300]}") from None
    return _solutions(open_store(Path(target)).query(text, prefixes=PREFIXES, use_default_graph_as_union=True))


def _solutions(results: _RESULTS) -> Solutions:
    if isinstance(results, pyoxigraph.QueryBoolean):
        return Solutions(["boolean"], [{"boolean": bool(results)}])
    try:
        if isinstance(results, pyoxigraph.QueryTriples):
            names = ["subject", "predicate", "object"]
            terms = [list(triple) for triple in results]
        else:
            names = [variable.value for variable in results.variables]
            terms = [list(solution) for solution in results]
    except (SyntaxError, RuntimeError, OSError) as error:
        raise QueryError(f"the query failed: {error}") from None
    return Solutions(names, [dict(zip(names, map(_value, row), strict=True)) for row in terms])


def _value(found: object) -> Value:
    """Stores respell literals (0.50 as 0.5), so values are given, not spellings."""
    term = None if found is None else from_oxigraph(found)
    if not isinstance(term, Literal):
        return term
    if term.datatype == XSD.boolean:
        return term.text in ("true", "1")
    if term.datatype in _INTEGERS and re.fullmatch(r"[+-]?[0-9]{1,30}", term.text):
        return int(term.text)
    if term.datatype == XSD.decimal and re.fullmatch(r"[+-]?[0-9]{1,30}(\.[0-9]+)?", term.text):
        return float(term.text)
    return term.text

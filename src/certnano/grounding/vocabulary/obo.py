"""OBO flat files. Lines such as ``import:`` are ignored, so nothing is fetched."""

import re
from collections.abc import Iterator
from typing import Any

from obonet.read import header_tag_singularity, parse_stanza, term_tag_singularity

from certnano.errors import InputError
from certnano.grounding.vocabulary.iris import obo_iri
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term, kind_of

_WANTED = ("id:", "name:", "namespace:", "is_obsolete:", "synonym:", "exact_synonym:", "idspace:", "ontology:")
_TAG = re.compile(r"[\w.-]+:")
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*([A-Z]*)\s*([^\s\[]*)')
_ESCAPE = re.compile(r"\\(.)")


def read_obo(text: str) -> Iterator[Name]:
    stanzas = _stanzas(text)
    header = parse_stanza(next(stanzas)[2], header_tag_singularity)
    idspaces = {parts[0]: parts[1] for line in header.get("idspace", ()) if len(parts := line.split()) > 1}
    for number, heading, lines in stanzas:
        if heading not in ("[Term]", "[Instance]"):
            continue
        tags = parse_stanza(lines, term_tag_singularity)
        try:
            if not tags.get("id"):
                raise InputError("it has no id")
            if tags.get("name") and tags.get("is_obsolete") != "true":
                yield from _names(obo_iri(tags["id"], idspaces, header.get("ontology", "")), tags)
        except InputError as error:
            raise InputError(f"the term at line {number}: {error}") from None


def _stanzas(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """The header and then each stanza: its line number, its heading and the lines that hold names."""
    start, heading = 1, ""
    lines: list[str] = []
    for number, raw in enumerate(text.split("\n"), start=1):
        line = raw.strip()
        if line.startswith(_WANTED):
            lines.append(line)
        elif line.startswith("[") and line.endswith("]"):
            yield start, heading, lines
            start, heading, lines = number, line, []
        elif line and not line.startswith("!") and not _TAG.match(line):
            raise InputError(f"line {number} is not OBO, which has 'tag: value' on each line: {line[:60]!r}")
    yield start, heading, lines


def _names(iri: str, tags: dict[str, Any]) -> Iterator[Name]:
    label = _ESCAPE.sub(r"\1", tags["name"])
    term = Term(iri, label, kind_of(iri, label, tags.get("namespace", "")))
    yield Name(label, Rank.PREFERRED, term)
    for tag in ("synonym", "exact_synonym"):
        for value in tags.get(tag, ()):
            synonym = _SYNONYM.match(value)
            if not synonym:
                raise InputError(f"a synonym is not in quotes: {value[:60]!r}")
            text, scope, sort = synonym.groups()
            if scope in ("EXACT", "") or sort == "PLURAL":
                yield Name(_ESCAPE.sub(r"\1", text), Rank.SYNONYM, term)
            elif scope == "NARROW" or (scope == "RELATED" and term.kind is Kind.CHEMICAL):
                yield Name(_ESCAPE.sub(r"\1", text), Rank.LOOSE, term)

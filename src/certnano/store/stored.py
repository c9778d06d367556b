"""The stored queries in ``queries/``.

A file opens with a comment that describes it. Its ``$parameters`` are optional and default to the empty string.
A line ``CURRENT ?x cn:Type`` stands for the nanopublications of that type that their own key has not withdrawn: it
binds ``?x`` and its graphs ``?x_assertion`` and ``?x_provenance``. Ending it with ``INTRODUCING ?y`` keeps those that
introduce ``?y``. All that one row joins are signed with the same key.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from certnano.errors import QueryError
from certnano.store.sparql import PROLOGUE, bind, parameter_names

_FOLDER = Path(__file__).parent / "queries"
_PARTS = "assertion", "provenance"
_CURRENT = re.compile(r"^( *)CURRENT (\?\w+) (cn:\w+)(?: INTRODUCING (\?\w+))?$", re.MULTILINE)


def stored_queries() -> dict[str, str]:
    """The source of each, by name."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("*.rq"))}


def description(source: str) -> str:
    return " ".join(line.removeprefix("# ") for line in source.splitlines() if line.startswith("# "))


def expand(source: str, parameters: Mapping[str, str], trusted: Sequence[str] = ()) -> str:
    """Plain SPARQL 1.1. ``trusted`` holds public keys or their SHA-256 hashes; none means any key."""
    keys = ", ".join(f'"{_key_hash(key)}"' for key in trusted)
    first = _CURRENT.findall(source)[0][1]

    def current(match: re.Match[str]) -> str:
        indent, nanopub, kind, introduced = match.groups()
        key = f"{nanopub}_key"
        patterns = [f"npa:hasValidSignatureForPublicKeyHash {key}"]
        patterns += [f"np:has{part.title()} {nanopub}_{part}" for part in _PARTS if f"{nanopub}_{part}" in source]
        if introduced:
            patterns.append(f"npx:introduces {introduced}")
        # A planner without statistics would join on a shared key or type, which nearly every nanopublication has.
        # Written as filters, they leave it only the selective ways in.
        if nanopub == first:
            patterns.append(f"npx:hasNanopubType {kind}")
            conditions = [f"{key} IN ({keys})"] if keys else []
        else:
            patterns.append(f"npx:hasNanopubType {nanopub}_type")
            conditions = [f"{nanopub}_type = {kind} && {key} = {first}_key"]
        lines = [
            "GRAPH npa:graph {",
            *(f"  {nanopub} {pattern} ." for pattern in patterns),
            "}",
            *(f"FILTER ({condition})" for condition in conditions),
            "FILTER NOT EXISTS { GRAPH npa:graph {",
            f"  {nanopub}_later npx:invalidates {nanopub} ; npa:hasValidSignatureForPublicKeyHash {key}_later .",
            f"  FILTER ({key}_later = {key})",
            "} }",
        ]
        return "\n".join(indent + line for line in lines)

    return PROLOGUE + bind(_CURRENT.sub(current, source), dict.fromkeys(parameter_names(source), "") | dict(parameters))


def _key_hash(key: str) -> str:
    if re.fullmatch(r"[0-9a-fA-F]{64}", key):
        return key.lower()
    if re.fullmatch(r"[A-Za-z0-9+/]{100,}={0,2}", key):
        return hashlib.sha256(key.encode()).hexdigest()
    raise QueryError("a trusted key is the text of npx:hasPublicKey, or its SHA-256 in hexadecimal")

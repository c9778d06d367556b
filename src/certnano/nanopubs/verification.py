"""Check a nanopublication's structure, hash and signature. Each check returns its problems in words."""

import base64
import warnings
from functools import lru_cache
from itertools import chain

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import dsa, padding, rsa
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.utils import CryptographyDeprecationWarning

from certnano.nanopubs.canonical import canonical_text, substitute, trusty_code
from certnano.nanopubs.datatypes import well_typed
from certnano.nanopubs.nanopub import Graph, Nanopub, artifact_code
from certnano.nanopubs.terms import NPX, Literal, Term, is_iri

MAX_TRIPLES = 1200
MAX_CHARACTERS = 1_000_000

_SIGNATURE_PARTS = NPX.hasSignature, NPX.hasSignatureTarget


def verify(nanopub: Nanopub) -> list[str]:
    """A nanopublication that claims no hash or no signature is not faulted for lacking one.

    Ill-typed literals bar only what is not yet hashed: older tools let some through, and those stay valid.
    """
    problems = structure_problems(nanopub) + ([] if artifact_code(nanopub.uri) else literal_problems(nanopub))
    return problems or _hash_problems(nanopub) + _signature_problems(nanopub)


def is_signed(nanopub: Nanopub) -> bool:
    return any(predicate in _SIGNATURE_PARTS for _, predicate, _ in nanopub.pubinfo.triples)


def structure_problems(nanopub: Nanopub) -> list[str]:
    problems = []
    if len({nanopub.uri, *(graph.name for graph in nanopub.graphs)}) != 5:
        problems.append("its URI and the names of its four graphs are not all different")
    for graph in nanopub.graphs:
        if not graph.triples:
            problems.append(f"the graph <{graph.name}> is empty")
        if not graph.name.startswith(nanopub.uri):
            problems.append(f"the graph name <{graph.name}> does not start with the nanopublication's URI")
    if not _mentions(nanopub.provenance, nanopub.assertion.name):
        problems.append("its provenance does not mention the assertion graph")
    if not _mentions(nanopub.pubinfo, nanopub.uri):
        problems.append("its publication info does not mention the nanopublication")
    trusty = artifact_code(nanopub.uri) is not None
    terms = set(chain.from_iterable(nanopub.triples()))
    invalid = sorted(term for term in terms if isinstance(term, str) and not is_iri(term))
    return problems + [f"{iri[:200]!r} is not a valid IRI" for iri in invalid if trusty or not iri.startswith("_:")]


def literal_problems(nanopub: Nanopub) -> list[str]:
    return [
        f"{term.text[:80]!r} is not a valid <{term.datatype}>"
        for _, _, term in nanopub.triples()
        if isinstance(term, Literal) and not well_typed(term)
    ]


def size_problems(nanopub: Nanopub) -> list[str]:
    """Registries refuse what is larger."""
    triples = sum(len(graph.triples) for graph in nanopub.graphs)
    characters = sum(
        len(graph.name) + len(s) + len(p) + len(o if isinstance(o, str) else o.text)
        for graph in nanopub.graphs
        for s, p, o in graph.triples
    )
    sizes = (triples, MAX_TRIPLES, "triples"), (characters, MAX_CHARACTERS, "characters")
    return [f"it has {size:,} {unit}, and registries take {limit:,}" for size, limit, unit in sizes if size > limit]


def computed_code(nanopub: Nanopub) -> str:
    """The code that the content hashes to, whatever the URI claims."""
    return trusty_code(canonical_text(_without_code(nanopub)))


def _mentions(graph: Graph, iri: str) -> bool:
    return any(iri in (subject, term) for subject, _, term in graph.triples)


def _without_code(nanopub: Nanopub) -> list[Graph]:
    code = artifact_code(nanopub.uri)
    return [substitute(graph, code, " ") if code else graph for graph in nanopub.graphs]


def _hash_problems(nanopub: Nanopub) -> list[str]:
    claimed = artifact_code(nanopub.uri)
    return ["its content does not match the hash in its URI"] if claimed and claimed != computed_code(nanopub) else []


def _signature_problems(nanopub: Nanopub) -> list[str]:
    elements = {subject for subject, predicate, _ in nanopub.pubinfo.triples if predicate in _SIGNATURE_PARTS}
    if not elements:
        return []
    if len(elements) > 1:
        return ["it has more than one signature"]
    element = elements.pop()

    def sole(predicate: str) -> Term | None:
        values = set(nanopub.pubinfo.objects(element, predicate))
        return values.pop() if len(values) == 1 else None

    key, signature, algorithm = sole(NPX.hasPublicKey), sole(NPX.hasSignature), sole(NPX.hasAlgorithm)
    if not (isinstance(key, Literal) and isinstance(signature, Literal) and isinstance(algorithm, Literal)):
        return ["its signature needs exactly one algorithm, public key and value"]
    if sole(NPX.hasSignatureTarget) != nanopub.uri:
        return ["its signature is for another nanopublication"]
    *content, pubinfo = _without_code(nanopub)
    unsigned = Graph(pubinfo.name, [triple for triple in pubinfo.triples if triple[1] != NPX.hasSignature])
    with warnings.catch_warnings(action="ignore", category=CryptographyDeprecationWarning):  # Old ones use DSA.
        holds = _holds(key.text, signature.text, algorithm.text.upper(), canonical_text([*content, unsigned]))
    return [] if holds else ["its signature does not match its content and public key"]


def _holds(public_key: str, signature: str, algorithm: str, text: bytes) -> bool:
    try:
        key = _load(public_key)
        if algorithm == "RSA" and isinstance(key, rsa.RSAPublicKey):
            key.verify(base64.b64decode(signature), text, padding.PKCS1v15(), hashes.SHA256())
        elif algorithm == "DSA" and isinstance(key, dsa.DSAPublicKey):
            key.verify(base64.b64decode(signature), text, hashes.SHA256())
        else:
            return False
    except (InvalidSignature, UnsupportedAlgorithm, ValueError):
        return False
    return True


@lru_cache(maxsize=64)
def _load(public_key: str) -> PublicKeyTypes:
    return serialization.load_der_public_key(base64.b64decode(public_key))

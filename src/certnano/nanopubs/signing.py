"""Turn a draft into a signed nanopublication with a trusty URI."""

import base64
from functools import lru_cache

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from certnano.nanopubs.canonical import canonical_text, substitute, trusty_code
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.nanopub import ASSERTION, BASE, THIS, Draft, Graph, Nanopub, local
from certnano.nanopubs.terms import DCT, NP, NPX, RDF, XSD, Literal

_SIGNATURE = local("sig")
_HEAD = Graph(
    local("Head"),
    [
        (THIS, RDF.type, NP.Nanopublication),
        (THIS, NP.hasAssertion, ASSERTION),
        (THIS, NP.hasProvenance, local("provenance")),
        (THIS, NP.hasPublicationInfo, local("pubinfo")),
    ],
)


def sign(draft: Draft, identity: Identity, created: str) -> Nanopub:
    """``created`` is an ``xsd:dateTime``. The same draft, key and date always give the same URI."""
    content = _HEAD, Graph(ASSERTION, draft.assertion), Graph(local("provenance"), draft.provenance)
    pubinfo = Graph(
        local("pubinfo"),
        [
            *draft.pubinfo,
            (THIS, DCT.creator, identity.agent),
            (THIS, DCT.created, Literal(created, XSD.dateTime)),
            (_SIGNATURE, NPX.hasAlgorithm, Literal("RSA")),
            (_SIGNATURE, NPX.hasPublicKey, Literal(identity.public_key)),
            (_SIGNATURE, NPX.hasSignatureTarget, THIS),
            (_SIGNATURE, NPX.signedBy, identity.agent),
        ],
    )
    # The publication info sorts last, so the text of the other three graphs serves both signature and hash.
    start = canonical_text(content)
    signature = _key(identity.private_key).sign(start + canonical_text([pubinfo]), padding.PKCS1v15(), hashes.SHA256())
    pubinfo.triples.append((_SIGNATURE, NPX.hasSignature, Literal(base64.b64encode(signature).decode())))
    uri = BASE + trusty_code(start + canonical_text([pubinfo]))
    head, assertion, provenance, pubinfo = (substitute(graph, THIS, uri) for graph in (*content, pubinfo))
    return Nanopub(uri=uri, head=head, assertion=assertion, provenance=provenance, pubinfo=pubinfo)


@lru_cache(maxsize=4)
def _key(der: bytes) -> rsa.RSAPrivateKey:
    key = serialization.load_der_private_key(der, password=None)
    assert isinstance(key, rsa.RSAPrivateKey)
    return key

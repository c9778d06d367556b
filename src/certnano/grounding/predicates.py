"""The properties that triples use."""

from collections.abc import Mapping

_RO = "http://purl.obolibrary.org/obo/RO_"
_SIO = "http://semanticscience.org/resource/SIO_"
_OWN = "https://w3id.org/certnano#"

ACTIVATES = _RO + "0002213"
INHIBITS = _RO + "0002212"
REGULATES = _RO + "0002211"
BINDS = _RO + "0002436"
PHOSPHORYLATES = _RO + "0002447"
CAUSES = _RO + "0003303"
ASSOCIATED_WITH = _SIO + "001403"
LOCATED_IN = _RO + "0001025"
EXPRESSED_IN = _RO + "0002206"
HAS_FUNCTION = _SIO + "000225"
INVOLVED_IN = _RO + "0002331"
OUTPERFORMS = _OWN + "outperforms"
IMPROVES = _OWN + "improves"
EVALUATED_ON = _OWN + "evaluatedOn"

RELATIONS: Mapping[str, str] = {
    ACTIVATES: "positively regulates",
    INHIBITS: "negatively regulates",
    REGULATES: "regulates",
    BINDS: "molecularly interacts with",
    PHOSPHORYLATES: "phosphorylates",
    CAUSES: "causes condition",
    ASSOCIATED_WITH: "is associated with",
    LOCATED_IN: "located in",
    EXPRESSED_IN: "expressed in",
    HAS_FUNCTION: "has function",
    INVOLVED_IN: "involved in",
    OUTPERFORMS: "outperforms",
    IMPROVES: "improves",
    EVALUATED_ON: "evaluated on",
}
"""Each property's IRI, with the label that its own ontology gives it."""

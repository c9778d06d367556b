"""What every vocabulary format is read into."""

import re
from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Kind(StrEnum):
    """What sort of thing a term is. It decides how far a short name is trusted and which relations make sense."""

    GENE = "gene"
    """Also proteins, their families and complexes."""
    MICRORNA = "microrna"
    CHEMICAL = "chemical"
    SEQUENCE = "sequence"
    PROCESS = "process"
    FUNCTION = "function"
    ROLE = "role"
    COMPONENT = "component"
    ANATOMY = "anatomy"
    DISEASE = "disease"
    COMPUTING = "computing"
    OTHER = "other"


WITH_ADJECTIVES = frozenset((Kind.ANATOMY, Kind.COMPONENT, Kind.SEQUENCE))
"""Kinds that an adjective can name, as "neuronal" does."""


class Rank(IntEnum):
    """How well a name stands for its term. The lowest wins."""

    PREFERRED = 0
    SYNONYM = 1
    LOOSE = 2


@dataclass(frozen=True, slots=True)
class Term:
    iri: str
    label: str
    kind: Kind
    description: str = ""
    """The full name of a term whose label is a symbol."""


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    rank: Rank
    term: Term


_KIND_OF_IRI = {
    Kind.GENE: r"/(hgnc|fplx|ncbigene|uniprot)/|/obo/PR_",
    Kind.MICRORNA: r"/mirbase[./]",
    Kind.CHEMICAL: r"/obo/(CHEBI|DRON)_",
    Kind.SEQUENCE: r"/obo/SO_",
    Kind.ANATOMY: r"/obo/(CL|UBERON|BTO|PO|FMA|MA|ZFA|FBbt|WBbt)_",
    Kind.DISEASE: r"/obo/(DOID|MONDO|HP|MP)_",
    Kind.COMPUTING: r"//cso\.kmi\.open\.ac\.uk/|//w3id\.org/aio/",
}
_SOURCE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KIND_OF_IRI.items()))
_GO_BRANCHES = {
    "biological_process": Kind.PROCESS,
    "molecular_function": Kind.FUNCTION,
    "cellular_component": Kind.COMPONENT,
}
_GO_FUNCTION = re.compile(r"\b(activity|binding)(,.*)?$")
_GO_PROCESS = re.compile(
    r"(?<!mitochondr)(?<!\bvir)(?<!reg)(?<!junct)(?<!project)ion\b|(sis|ing|[^lag]ment|phagy|ence|ance|ism)\b"
    r"|\b(process|response|pathway|cascade|transport|import|export|death|cycle|growth|assembly|repair|behavior|entry"
    r"|memory|immunity|taxis|decay|cleavage|checkpoint|release|uptake|arrest|phase|sleep|rhythm)\b"
)
_GO_STRUCTURE = re.compile(r"\b(complex|ring|compartment|filament|site|body|granule|vesicle|membrane)$")
_ROLE = re.compile(
    r"\b((onco|anti)gene|suppressor( gene)?|(inhibit|activat|regulat|repress|modulat|sens|mediat|effect)or"
    r"|(ant)?agonist|(bio)?marker|blocker|inducer|chaperone|transcription factor|antioxidant|agent|drug|hormone"
    r"|cytokine|neurotransmitter|carcinogen|antibiotic|toxin|role)$",
    re.IGNORECASE,
)


def kind_of(iri: str, label: str, namespace: str = "") -> Kind:
    """Tell a term's kind from the vocabulary that it belongs to and, failing that, from its label."""
    if "/obo/GO_" in iri:
        return _GO_BRANCHES.get(namespace) or _go_branch(label)
    source = _SOURCE.search(iri)
    kind = Kind(source.lastgroup) if source and source.lastgroup else Kind.OTHER
    return Kind.ROLE if kind in (Kind.OTHER, Kind.CHEMICAL, Kind.SEQUENCE) and _ROLE.search(label) else kind


def _go_branch(label: str) -> Kind:
    if _GO_FUNCTION.search(label):
        return Kind.FUNCTION
    return Kind.PROCESS if _GO_PROCESS.search(label) and not _GO_STRUCTURE.search(label) else Kind.COMPONENT

"""miRBase's names as papers write them, and its FASTA files."""

import re
from collections.abc import Iterator

from certnano.errors import InputError
from certnano.grounding.vocabulary.iris import known_iri
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term

ACCESSION = re.compile(r"MI(MAT)?\d{7}")
# A name without a species is taken to be human: every other species would make all of them ambiguous.
_SPECIES = {"hsa": ("",), "mmu": ("mouse ", "murine "), "rno": ("rat ",)}


def microrna_names(accession: str, name: str) -> Iterator[Name]:
    prefix = "mirbase.mature" if accession.startswith("MIMAT") else "mirbase"
    iri = known_iri(f"{prefix}:{accession}")
    assert iri
    term = Term(iri, name, Kind.MICRORNA)
    yield Name(name, Rank.PREFERRED, term)
    species, _, bare = name.partition("-")
    stems = {re.sub("^mi[rR]", stem, bare) for stem in (r"\g<0>", "miRNA", "microRNA")}
    for word in _SPECIES.get(species, ()):
        yield from (Name(word + stem, Rank.SYNONYM, term) for stem in sorted(stems))


def read_fasta(text: str) -> Iterator[Name]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line.startswith(">"):
            fields = line[1:].split()
            if len(fields) < 2 or not ACCESSION.fullmatch(fields[1]):
                raise InputError(f"line {number} is not a miRBase header, such as '>hsa-mir-21 MI0000077'")
            yield from microrna_names(fields[1], fields[0])

"""The vocabularies that ``certnano fetch --vocabularies`` downloads from their makers."""

from collections.abc import Mapping
from dataclasses import dataclass

_OBO = "https://purl.obolibrary.org/obo/"


@dataclass(frozen=True, slots=True)
class StarterFile:
    file_name: str
    url: str
    licence: str


STARTER_SETS: Mapping[str, tuple[StarterFile, ...]] = {
    "biomedical": (
        StarterFile(
            "hgnc_complete_set.txt",
            "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt",
            "CC0 1.0",
        ),
        StarterFile("mirbase-hairpin.fa", "https://www.mirbase.org/download/hairpin.fa", "public domain"),
        StarterFile("mirbase-mature.fa", "https://www.mirbase.org/download/mature.fa", "public domain"),
        StarterFile(
            "famplex.obo", "https://raw.githubusercontent.com/sorgerlab/famplex/master/export/famplex.obo", "CC0 1.0"
        ),
        StarterFile("go-basic.obo", _OBO + "go/go-basic.obo", "CC BY 4.0"),
        StarterFile("chebi_lite.obo", _OBO + "chebi/chebi_lite.obo", "CC BY 4.0"),
        StarterFile("doid.obo", _OBO + "doid.obo", "CC0 1.0"),
        StarterFile("cl-basic.obo", _OBO + "cl/cl-basic.obo", "CC BY 4.0"),
        StarterFile("uberon-basic.obo", _OBO + "uberon/basic.obo", "CC BY 3.0"),
    ),
    "cs": (
        StarterFile("CSO.3.5.nt.zip", "https://cso.kmi.open.ac.uk/download/version-3.5/CSO.3.5.nt.zip", "CC BY 4.0"),
        StarterFile(
            "aio.owl",
            "https://raw.githubusercontent.com/berkeleybop/artificial-intelligence-ontology/main/aio.owl",
            "CC BY 4.0",
        ),
    ),
}

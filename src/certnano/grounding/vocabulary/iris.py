"""The canonical IRI of an identifier."""

from collections.abc import Mapping
from urllib.parse import quote

import curies
import pyoxigraph

from certnano.errors import InputError

OBO = "http://purl.obolibrary.org/obo/"
_ONTOLOGIES = (
    "BTO CHEBI CL CLO DOID DRON ECO ENVO FBbt FMA FOODON GO HP MA MI MOD MONDO MP NCBITaxon NCIT OBI PATO PO PR SO "
    "STATO SYMP UBERON VO WBbt ZFA"
)
_DATABASES = {
    "HGNC": "http://identifiers.org/hgnc/",
    "FPLX": "http://identifiers.org/fplx/",
    "MIRBASE": "http://identifiers.org/mirbase/",
    "MIRBASE.MATURE": "http://identifiers.org/mirbase.mature/",
    "NCBIGENE": "http://identifiers.org/ncbigene/",
    "UMLS": "http://identifiers.org/umls/",
    "UNIPROT": "http://purl.uniprot.org/uniprot/",
    "MESH": "http://id.nlm.nih.gov/mesh/",
    "EFO": "http://www.ebi.ac.uk/efo/EFO_",
    "AIO": "https://w3id.org/aio/",
}
_KNOWN = curies.Converter.from_prefix_map(
    {**{prefix.upper(): f"{OBO}{prefix}_" for prefix in _ONTOLOGIES.split()}, **_DATABASES}
)


def checked_iri(iri: str) -> str:
    try:
        return pyoxigraph.NamedNode(iri).value
    except ValueError as error:
        raise InputError(f"{iri[:200]!r} is not a valid IRI ({error})") from None


def known_iri(identifier: str) -> str | None:
    """Expand a full IRI, or a compact one whose prefix is known in any case."""
    if identifier.startswith(("http://", "https://", "urn:")):
        return checked_iri(identifier)
    prefix, _, local = identifier.partition(":")
    return _KNOWN.expand(f"{prefix.upper()}:{quote(local)}") if local else None


def obo_iri(identifier: str, idspaces: Mapping[str, str], ontology: str) -> str:
    """Expand an identifier as the OBO format prescribes, unless it is a database's, which has no OBO address."""
    prefix, colon, local = identifier.partition(":")
    if prefix in idspaces:
        return checked_iri(idspaces[prefix] + quote(local))
    unlisted = f"{quote(prefix)}_{quote(local)}" if colon else f"{quote(ontology)}#{quote(identifier)}"
    return known_iri(identifier) or OBO + unlisted

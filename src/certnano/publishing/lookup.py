"""Find one nanopublication as it was signed. A store would respell its numbers and dates."""

from pathlib import Path

from certnano.errors import InputError, InvalidNanopubError
from certnano.folder import OutputFolder
from certnano.nanopubs.definitions import definition_files
from certnano.nanopubs.nanopub import BASE, Nanopub, artifact_code
from certnano.nanopubs.parsing import parse_nanopubs
from certnano.nanopubs.verification import verify
from certnano.publishing.archive import Archive
from certnano.publishing.inventory import read_mined


def find_nanopub(folder: Path, name: str) -> Nanopub:
    """A mined, published or shipped nanopublication, by its URI or its code."""
    code = artifact_code(name.strip())
    if code is None:
        raise InputError(f"{name!r} is not a nanopublication's URI or code, which is RA and 43 more characters")
    nanopub = _find(OutputFolder.open(Path(folder)), BASE + code)
    if nanopub is None:
        raise InputError(f"{folder} holds no nanopublication {code}")
    if problems := verify(nanopub):
        raise InvalidNanopubError(f"{code} is damaged: {problems[0]}")
    return nanopub


def _find(folder: OutputFolder, uri: str) -> Nanopub | None:
    for file in (*definition_files(), *folder.trig_files()):
        if uri.encode() in file.read_bytes():
            for nanopub in read_mined(file):
                if nanopub.uri == uri:
                    return nanopub
    with Archive(folder.layout.archive) as archive:
        return parse_nanopubs(archive.text(uri))[0] if uri in archive.entries else None

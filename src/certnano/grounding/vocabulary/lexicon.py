"""The compiled names of all vocabularies. Each file becomes one trie, cached under the hash of its content."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from marisa_trie import BytesTrie

from certnano.atomic import replacing
from certnano.grounding.spelling import name_key
from certnano.grounding.vocabulary.files import file_digest, vocabulary_files
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term
from certnano.locations import cache_folder

MAX_NAME = 200
"""Longer names, such as structural formulas, do not occur in prose."""
_CHECKSUM_BYTES = 32
_BLANK = re.compile(r"[\s\x00-\x1f\x7f]+")


class Lexicon:
    """Maps the key of a spelling to names, and a tab followed by an IRI to a term."""

    def __init__(self, tries: Sequence[BytesTrie]) -> None:
        self._tries = tries
        self.positions = tuple(range(len(tries)))

    @classmethod
    def from_files(cls, vocabularies: Sequence[Path]) -> "Lexicon":
        return cls([_cached(file) for file in vocabulary_files(vocabularies)])

    def holding(self, prefix: str, among: tuple[int, ...]) -> tuple[int, ...]:
        """The positions of the vocabularies in which some key begins like this."""
        return tuple([position for position in among if next(self._tries[position].iterkeys(prefix), None)])

    def has(self, key: str, among: tuple[int, ...]) -> bool:
        return any(key in self._tries[position] for position in among)

    def names(self, key: str) -> list[tuple[int, Name]]:
        """The names with this key, each with the position of its vocabulary."""
        found = []
        for position, trie in enumerate(self._tries):
            for record in sorted(set(trie.get(key, ()))):
                rank, text, iri = record.decode().split("\t")
                found.append((position, Name(text, Rank(int(rank)), self._term(iri))))
        return found

    def _term(self, iri: str) -> Term:
        record = next(records[0] for trie in self._tries if (records := trie.get("\t" + iri)))
        kind, label, description = record.decode().split("\t")
        return Term(iri, label, Kind(kind), description)


def _records(names: Iterable[Name]) -> Iterator[tuple[str, bytes]]:
    seen = set()
    for name in names:
        term = name.term
        if term.iri not in seen:
            seen.add(term.iri)
            yield "\t" + term.iri, _record(term.kind, term.label, term.description)
        if len(name.text) <= MAX_NAME and any(map(str.isalpha, name.text)):
            yield name_key(name.text), _record(str(name.rank), name.text, term.iri)


def _record(*fields: str) -> bytes:
    return "\t".join(_BLANK.sub(" ", field).strip() for field in fields).encode()


def _cached(file: Path) -> BytesTrie:
    path = cache_folder() / "vocabularies" / f"{file_digest(file)}.trie"
    stored = path.read_bytes() if path.is_file() else b""
    checksum, compiled = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(compiled).digest() != checksum:
        from certnano.grounding.vocabulary.formats import read_names

        compiled = BytesTrie(_records(read_names(file))).tobytes()
        with replacing(path) as cache:
            cache.write(hashlib.sha256(compiled).digest() + compiled)
    return BytesTrie().frombytes(compiled)

"""The fields of a ``MinedPaper`` that a page needs. Decoding these alone is several times faster than the whole."""

from msgspec import Struct, convert

from certnano.folder import OutputFolder
from certnano.folder.layout import Stage
from certnano.model.assertion import Role
from certnano.model.certainty import Category
from certnano.model.mined import MinedPaper
from certnano.model.paper import Identifiers, Origin, SectionKind
from certnano.model.rigour import RigourProfile
from certnano.model.stamp import Stamp


class _Certainty(Struct):
    category: Category
    judged: bool


class _Assertion(Struct):
    sentence: int
    role: Role
    certainty: _Certainty


class _Section(Struct):
    kind: SectionKind


class _Sentence(Struct):
    text: str
    section: int


class _Paper(Struct):
    origin: Origin
    ids: Identifiers
    title: str | None
    year: int | None
    authors: list[str]
    sections: list[_Section]
    sentences: list[_Sentence]


class Outline(Struct):
    work: str
    paper: _Paper
    assertions: list[_Assertion]
    rigour: RigourProfile
    certainty_model: Stamp
    encoder: Stamp


class _Record(Struct):
    mined: Outline


def outline_of(mined: MinedPaper) -> Outline:
    return convert(mined, Outline, from_attributes=True)


def read_outline(folder: OutputFolder, work: str) -> Outline:
    return folder.layout.load(Stage.PAPERS, work, _Record).mined

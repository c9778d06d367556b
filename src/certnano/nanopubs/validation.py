"""Validate files of nanopublications, ours or anyone's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from certnano.errors import InputError, InvalidNanopubError
from certnano.nanopubs.nanopub import Nanopub, artifact_code
from certnano.nanopubs.parsing import read_nanopubs
from certnano.nanopubs.shacl import shape_problems
from certnano.nanopubs.terms import CN, RDF
from certnano.nanopubs.verification import is_signed, verify

_OURS = CN[""]


@dataclass(frozen=True, slots=True, kw_only=True)
class Validation:
    """The result for one nanopublication, or for a file that holds none that can be read."""

    file: Path
    nanopub: str | None
    signed: bool
    problems: tuple[str, ...]

    @property
    def valid(self) -> bool:
        return not self.problems


def validate_paths(paths: Iterable[Path], *, shapes: Sequence[Path] = ()) -> Iterator[Validation]:
    """A folder stands for the ``.trig`` and ``.nq`` files in it. ``shapes`` are the user's, checked beside ours."""
    files = [file for path in paths for file in _files(path)]
    own_shapes = None
    if shapes:
        from certnano.nanopubs.user_shapes import UserShapes

        own_shapes = UserShapes(shapes)
    for file in files:
        try:
            nanopubs = read_nanopubs(file)
        except (InvalidNanopubError, InputError) as error:
            yield Validation(file=file, nanopub=None, signed=False, problems=(str(error),))
            continue
        for nanopub in nanopubs:
            problems = verify(nanopub) + shape_problems(nanopub.triples()) + _unsigned_problems(nanopub)
            problems += own_shapes.problems(nanopub) if own_shapes else []
            yield Validation(file=file, nanopub=nanopub.uri, signed=is_signed(nanopub), problems=tuple(problems))


def _unsigned_problems(nanopub: Nanopub) -> list[str]:
    ours = any(isinstance(kind, str) and kind.startswith(_OURS) for kind in nanopub.info(RDF.type))
    sealed = is_signed(nanopub) and artifact_code(nanopub.uri)
    return ["a certnano nanopublication must be signed and have a trusty URI"] if ours and not sealed else []


def _files(path: Path) -> list[Path]:
    if not path.exists() and str(path) != "-":
        raise InputError(f"{path} does not exist")
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".trig", ".nq") and file.is_file())
    if not files:
        raise InputError(f"{path} holds no .trig or .nq files")
    return files

"""The errors that users see. A message says what failed and what to do next; the code is stable and searchable."""

from importlib.util import find_spec
from typing import ClassVar


class CertnanoError(ValueError):
    """Base of every error that certnano raises on purpose."""

    code: ClassVar[str] = "E000"


class InputError(CertnanoError):
    """A file, folder or value that the user gave cannot be used."""

    code = "E100"


class UnreadableError(InputError):
    """A file is not a paper that certnano can read. The message is the cause; callers add the file's name."""

    code = "E101"


class ModelError(CertnanoError):
    """A model cannot be found, downloaded or loaded."""

    code = "E200"


class MissingExtraError(CertnanoError):
    """A feature needs an optional dependency."""

    code = "E201"


class OutputError(CertnanoError):
    """The output folder cannot be read or written."""

    code = "E300"


class InvalidNanopubError(CertnanoError):
    """A nanopublication is malformed, or fails its hash, signature or shapes."""

    code = "E400"


class IdentityError(CertnanoError):
    """The nanopub profile or its key cannot be used."""

    code = "E401"


class QueryError(CertnanoError):
    """A SPARQL query cannot be found, parsed or run."""

    code = "E500"


class ServiceError(CertnanoError):
    """An outside service refused, failed or cannot be reached."""

    code = "E600"


def require_extra(extra: str, *modules: str, purpose: str) -> None:
    """Fail with the install command unless every module of an optional extra is installed."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise MissingExtraError(
            f"{purpose} needs {', '.join(missing)}. In certnano's checkout, run: pip install '.[{extra}]'"
        )

"""Sign, validate and serialise the nanopublications of one file."""

import hashlib
import os
from collections.abc import Mapping
from datetime import UTC, datetime

import msgspec

from certnano.errors import InputError, InvalidNanopubError
from certnano.nanopubs import trig
from certnano.nanopubs.identity import Identity
from certnano.nanopubs.nanopub import Draft
from certnano.nanopubs.shacl import shape_problems
from certnano.nanopubs.signing import sign
from certnano.nanopubs.verification import literal_problems, size_problems, structure_problems


def timestamp(moment: datetime | None = None) -> str:
    """Now, by default."""
    return (moment or datetime.now(UTC)).replace(microsecond=0, tzinfo=None).isoformat() + "Z"


def fixed_date() -> str | None:
    """The date that ``SOURCE_DATE_EPOCH`` asks for."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH", "").strip()
    try:
        return timestamp(datetime.fromtimestamp(int(epoch), UTC)) if epoch else None
    except (ValueError, OverflowError, OSError):
        raise InputError(f"SOURCE_DATE_EPOCH must be a whole number of seconds since 1970, not {epoch!r}") from None


class Minter:
    """A draft that was minted before, as ``earlier`` records, keeps its date and so its URI."""

    def __init__(
        self, identity: Identity, *, date: str | None = None, earlier: Mapping[str, str] | None = None
    ) -> None:
        self._identity = identity
        self._date = date or timestamp()
        self._earlier = {} if date or not earlier else earlier
        self._bodies: dict[str, str] = {}
        self.dates: dict[str, str] = {}

    def mint(self, draft: Draft) -> str:
        """Returns the URI. Nothing invalid is kept."""
        content = msgspec.msgpack.encode((draft, self._identity.agent, self._identity.public_key))
        digest = hashlib.sha256(content).hexdigest()[:16]
        date = self._earlier.get(digest, self._date)
        nanopub = sign(draft, self._identity, date)
        problems = structure_problems(nanopub) + literal_problems(nanopub) + size_problems(nanopub)
        if problems := problems + shape_problems(nanopub.triples()):
            raise InvalidNanopubError(f"a nanopublication failed validation: {problems[0]}")
        self.dates[digest] = date
        self._bodies[nanopub.uri] = trig.body(nanopub)
        return nanopub.uri

    @property
    def uris(self) -> list[str]:
        return list(self._bodies)

    def trig(self) -> bytes:
        return "".join((trig.HEADER, *self._bodies.values())).encode()

"""What tasks tell the process that coordinates them. Papers themselves travel through files."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from certnano.folder.matching import Work
from certnano.model.paper import Reference

CpuSeconds = dict[str, float]


@contextmanager
def timed(cpu: CpuSeconds, step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    cpu[step] = cpu.get(step, 0.0) + time.process_time() - start


@dataclass(frozen=True, slots=True, kw_only=True)
class Header:
    """One paper of a file, and where it waits in that file's spool."""

    work: str
    identity: Work
    rank: int
    sentences: int
    digest: str
    offset: int
    length: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    headers: tuple[Header, ...]
    cpu: CpuSeconds


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """What a stage wrote for one work. The catalogue keeps it."""

    sizes: tuple[int, int]
    """Of the TriG and analysis files, to notice when one is lost. A file that was not needed has 0."""
    members: tuple[str, ...]
    """The nanopublications that the run's index lists."""
    counts: dict[str, int]
    restating: tuple[tuple[str, str], ...] = ()
    """Drift: the work and claim on the citing side of each aligned link."""
    depends: tuple[str, ...] = ()
    """Chains: the works whose links were followed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    outcome: Outcome
    references: tuple[Reference, ...] = ()
    cpu: CpuSeconds = field(default_factory=dict)

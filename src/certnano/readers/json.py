"""JSON and JSON Lines, a record at a time, and access to fields that may be missing, null or of another type."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from certnano.errors import UnreadableError
from certnano.readers import limits
from certnano.readers.streams import too_large, whole
from certnano.userfiles import decode

Record = dict[str, Any]


def records(stream: Iterable[bytes]) -> Iterator[Record]:
    """One object, an array of them, or one on each line. Only the last form is streamed."""
    lines = enumerate(_lines(stream), start=1)
    start, first = next((numbered for numbered in lines if numbered[1].strip()), (1, b""))
    if first.lstrip()[:1] + first.rstrip()[-1:] in (b"{}", b"[]"):
        for number, line in chain([(start, first)], lines):
            if line.strip():
                yield from _objects_in(line, number)
    else:
        yield from _objects_in(whole(chain([first], (line for _, line in lines)), limits.MAX_DOCUMENT_BYTES), start)


def parse(text: str, first_line: int = 1) -> Any:
    if text.count("{") + text.count("[") > limits.MAX_NODES:
        raise UnreadableError(f"it has more than the limit of {limits.MAX_NODES:,} objects and arrays")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise UnreadableError(f"the JSON is cut off at line {line}; download it again") from None
        raise UnreadableError(f"it is not valid JSON: {error.msg} at line {line}, column {error.colno}") from None
    except ValueError:
        raise UnreadableError("it is not valid JSON: it holds a number that is too long") from None


def as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(item for item in value if isinstance(item, str))
    if isinstance(value, float) and value.is_integer():  # Data frames write 2019 as 2019.0.
        return str(int(value))
    return str(value) if isinstance(value, str | int) and not isinstance(value, bool) else ""


def as_record(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def as_records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _objects_in(data: bytes, first_line: int) -> Iterator[Record]:
    value = parse(decode(data), first_line)
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, dict):
            raise UnreadableError("it is JSON, but not S2ORC, CORD-19 or BioC: it holds no objects")
        yield item


def _lines(stream: Iterable[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    for piece in stream:
        *ended, rest = piece.split(b"\n")
        for line in ended:
            yield bytes(pending) + line + b"\n"
            pending.clear()
        pending += rest
        if len(pending) > limits.MAX_DOCUMENT_BYTES:
            raise too_large(limits.MAX_DOCUMENT_BYTES)
    yield bytes(pending)

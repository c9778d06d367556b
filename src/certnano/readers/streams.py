"""A file's bytes, decompressed a piece at a time and within the limits."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedIOBase, RawIOBase
from itertools import chain
from pathlib import Path
from typing import Any

from certnano.errors import UnreadableError
from certnano.readers import limits

PIECE = 2**18


def pieces(path: Path) -> Iterator[bytes]:
    """Compression is told by a file's first bytes, because browsers unpack downloads and leave the name."""
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        magic = file.peek(6)
        stream: BufferedIOBase = file
        if magic.startswith(b"\x1f\x8b"):
            stream = stack.enter_context(gzip.GzipFile(fileobj=file))
        elif magic.startswith(b"BZh") and magic[4:6] == b"1A":
            stream = stack.enter_context(bz2.BZ2File(file))
        elif magic.startswith(b"\xfd7zXZ\0"):
            stream = stack.enter_context(lzma.LZMAFile(file))
        packed, total = path.stat().st_size, 0
        try:
            while piece := stream.read(PIECE):
                total += len(piece)
                check_unpacked(total, packed)
                yield piece
        except EOFError:
            raise UnreadableError("the compressed file is cut off; download it again") from None
        except (OSError, zlib.error, lzma.LZMAError) as error:
            raise UnreadableError(f"it is damaged ({error})") from None


def check_unpacked(size: int, packed: int) -> None:
    if size > max(limits.RATIO_GRACE_BYTES, packed * limits.MAX_COMPRESSION_RATIO):
        raise UnreadableError(f"it unpacks to more than {limits.MAX_COMPRESSION_RATIO} times its size")
    if size > limits.MAX_COLLECTION_BYTES:
        raise too_large(limits.MAX_COLLECTION_BYTES)


def whole(stream: Iterable[bytes], limit: int) -> bytes:
    data = bytearray()
    for piece in stream:
        data += piece
        if len(data) > limit:
            raise too_large(limit)
    return bytes(data)


def without_bom(head: bytes, rest: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """A stream that opens with a byte-order mark, as UTF-8. Any other is left for its own declaration to explain."""
    if not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return head.removeprefix(codecs.BOM_UTF8), rest
    recoded = (text.encode() for text in codecs.iterdecode(chain([head], rest), "utf-16"))
    return next(recoded, b""), recoded


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(f"it is larger than the limit of {limit >> 20:,} MB")


class PieceFile(RawIOBase):
    """Pieces as a file, so that a tar is read under the same limits as any compressed file."""

    def __init__(self, source: Iterator[bytes]) -> None:
        self._source = source
        self._pending = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._pending = self._pending or memoryview(next(self._source, b""))
        size = min(len(buffer), len(self._pending))
        buffer[:size] = self._pending[:size]
        self._pending = self._pending[size:]
        return size

"""arXiv's stored submissions."""

import re
import zlib

from certnano.errors import ServiceError
from certnano.fetching.outcome import NotOfferedError
from certnano.readers.limits import MAX_FILE_BYTES
from certnano.webclient import PoliteClient

DEFAULT_URL = "https://export.arxiv.org"
INTERVAL_SECONDS = 3.0
SUFFIXES = (".tar.gz", ".tex.gz", ".pdf.gz", ".tar", ".tex", ".pdf")

_TEX = re.compile(rb"\\(?:document(?:class|style)|begin\s*\{document\})")


class Arxiv:
    def __init__(self, client: PoliteClient, url: str) -> None:
        self._client, self._url = client, url

    def submission(self, id: str) -> tuple[bytes, str]:
        """The submission and the suffix that suits it."""
        reply = self._client.get(f"{self._url}/src/{id}", limit=MAX_FILE_BYTES)
        if reply.status == 403:
            self._client.stop("not asked for, because arXiv treats requests after an HTTP 403 as an attack")
            raise NotOfferedError("arXiv answered HTTP 403: the source is private, or this machine is blocked")
        if reply.status == 404:
            raise NotOfferedError("arXiv has no source: the id is unknown, or the paper is withdrawn")
        if reply.status != 200:
            raise ServiceError(f"arXiv answered HTTP {reply.status}")
        return reply.body, _suffix(reply.body)


def file_stem(id: str) -> str:
    """The LaTeX reader takes the id from this name, since the source does not hold it."""
    return f"arXiv-{id.replace('/', '')}"


def _suffix(body: bytes) -> str:
    """Headers do not tell the format, and the body may have been unpacked on its way."""
    packed = body.startswith(b"\x1f\x8b")
    try:
        head = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16).decompress(body, 2**18) if packed else body[: 2**18]
    except zlib.error:
        raise ServiceError("arXiv's reply is damaged") from None
    if head.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif head[257:262] == b"ustar":
        suffix = ".tar"
    elif _TEX.search(head):
        suffix = ".tex"
    elif packed:
        raise NotOfferedError("the submission is neither LaTeX nor PDF")
    else:
        raise ServiceError("arXiv's reply is not a paper")
    return suffix + ".gz" * packed

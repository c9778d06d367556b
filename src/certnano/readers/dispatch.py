"""Tells a file's format from its content, and hands it to its reader."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from certnano.errors import InputError, UnreadableError
from certnano.model.paper import Origin, Paper
from certnano.readers import limits
from certnano.readers.files import fingerprint, inner_suffix
from certnano.readers.streams import PIECE, pieces, too_large, whole, without_bom

FORMAT_RANK = ("jats", "latex", "tei", "s2orc", "bioc", "pdf", "text", "pubmed")
"""The values of ``Origin.format``, best source first."""

_HTML = re.compile(
    rb"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*){0,5}<(?:!doctype html|html|head|body)\b", re.I | re.S
)
_HTML_TITLE = re.compile(rb"<title[^>]{0,100}>([^<]{1,200})<", re.IGNORECASE)
_XML = re.compile(rb"\s*<(?:\?xml|!DOCTYPE|(?:\w+:)?(?:article|TEI|PubmedArticleSet|pmc-articleset|collection)\b)")
_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"')
_TEX = re.compile(rb"^[ \t]*\\document(?:class|style)\b", re.MULTILINE)
_XML_SUFFIXES = (".xml", ".nxml", ".tei", ".jats", ".bioc")
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown", "")
_OFFICE_SUFFIXES = (".doc", ".docx", ".odt", ".rtf", ".pages", ".epub")


def read_papers(path: Path, *, grobid: str | None = None) -> Iterator[Paper]:
    """The papers in a file or LaTeX folder. With ``grobid``, the URL of a GROBID server, PDFs are sent there.

    A collection is streamed: where it is damaged, the papers before the damage come out, then ``UnreadableError``.
    """
    try:
        yield from _with_text(_read(path, grobid))
    except UnreadableError:
        raise
    except InputError as error:
        raise UnreadableError(str(error)) from None
    except UnicodeDecodeError:
        raise UnreadableError("its UTF-16 text is cut off or damaged") from None
    except RecursionError:
        raise UnreadableError("it is nested too deeply") from None
    except OSError as error:
        raise UnreadableError(f"it cannot be opened: {error.strerror}") from None


def _with_text(papers: Iterator[Paper]) -> Iterator[Paper]:
    """A record without text is kept in a collection, where it is one of many, and refused when it stands alone."""
    first = next(papers, None)
    if first is None:
        raise UnreadableError("it holds no papers")
    if not first.sentences:
        second = next(papers, None)
        if second is None:
            raise UnreadableError("it has no abstract and no body text")
        papers = chain([second], papers)
    yield first
    yield from papers


def _read(path: Path, grobid: str | None) -> Iterator[Paper]:
    def origin(format: str) -> Origin:
        name = path.resolve().name if path.name in ("", "..") else path.name
        return Origin(name=name.encode(errors="replace").decode(), format=format, sha256=fingerprint(path))

    if path.is_dir():
        next(path.iterdir(), None)
        yield _latex(path, origin("latex"))
        return
    if path.exists() and not path.is_file():
        raise UnreadableError("it is not a regular file")
    if path.stat().st_size > limits.MAX_COLLECTION_BYTES:
        raise too_large(limits.MAX_COLLECTION_BYTES)
    suffix = inner_suffix(path.name)
    rest = pieces(path)
    head, rest = without_bom(next(rest, b""), rest)
    if not head.strip():
        raise UnreadableError("it is empty")
    if suffix in _OFFICE_SUFFIXES:
        raise UnreadableError(f"{suffix} files are not read; save it as PDF or plain text")
    if head.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head[:1024]):
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise too_large(limits.MAX_FILE_BYTES)
        yield from _pdf(whole(chain([head], rest), limits.MAX_FILE_BYTES), origin("pdf"), grobid)
    elif head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        yield from _archive(path, origin("latex"), zipped=head.startswith(b"PK\x03\x04"))
    elif _HTML.match(head):
        title = _HTML_TITLE.search(head)
        named = f' ("{" ".join(title.group(1).decode(errors="replace").split())}")' if title else ""
        raise UnreadableError(f"it is an HTML page{named}, not a paper in a format that is read; get its XML or PDF")
    elif _XML.match(head) or (suffix in _XML_SUFFIXES and head.lstrip().startswith(b"<")):
        yield from _xml(head, rest, origin(""))
    elif _JSON.match(head) or suffix in _JSON_SUFFIXES:
        yield from _json(chain([head], rest), origin(""))
    elif suffix in (".tex", ".ltx") or (suffix not in _TEXT_SUFFIXES[:-1] and _TEX.search(head)):
        yield _latex(path, origin("latex"))
    elif suffix in _TEXT_SUFFIXES or suffix[1:].isdigit():
        from certnano.readers.text import read_text

        data = whole(chain([head], rest), limits.MAX_DOCUMENT_BYTES)
        yield read_text(data, origin("text"), markdown=suffix in (".md", ".markdown"))
    elif suffix in (*_XML_SUFFIXES, ".pdf"):
        start = " ".join(head[:60].decode(errors="replace").split())
        raise UnreadableError(f"it is not {'a PDF' if suffix == '.pdf' else 'XML'}: it starts with {start!r}")
    else:
        raise UnreadableError(f"{suffix} is not a format that is read; if it is plain text, name it .txt")


def _xml(head: bytes, rest: Iterator[bytes], origin: Origin) -> Iterator[Paper]:
    from certnano.readers.bioc import read_bioc_xml
    from certnano.readers.jats import read_jats
    from certnano.readers.pubmed import read_pubmed
    from certnano.readers.tei import read_tei
    from certnano.readers.xml import Element, records

    readers: dict[str, tuple[str, Callable[[Element, Origin], Paper]]] = {
        "article": ("jats", read_jats),
        "book-part-wrapper": ("jats", read_jats),
        "TEI": ("tei", read_tei),
        "document": ("bioc", read_bioc_xml),
    }
    for record in records(head, rest):
        format, reader = readers.get(record.tag, ("pubmed", read_pubmed))
        yield reader(record, replace(origin, format=format))


def _json(stream: Iterator[bytes], origin: Origin) -> Iterator[Paper]:
    from certnano.readers.bioc import is_bioc, read_bioc_json
    from certnano.readers.json import records
    from certnano.readers.s2orc import is_s2orc, read_s2orc

    for record in records(stream):
        if is_bioc(record):
            yield from read_bioc_json(record, replace(origin, format="bioc"))
        elif is_s2orc(record):
            yield read_s2orc(record, replace(origin, format="s2orc"))
        else:
            keys = ", ".join(list(record)[:6])[:200] or "none"
            raise UnreadableError(f"it is JSON, but not S2ORC, CORD-19 or BioC: its keys are {keys}")


def _archive(path: Path, origin: Origin, *, zipped: bool) -> Iterator[Paper]:
    from certnano.readers.archives import articles_in

    name = None
    for name, data in articles_in(path, zipped=zipped):
        try:
            parts = (data[start : start + PIECE] for start in range(0, len(data), PIECE))
            yield from _xml(*without_bom(next(parts), parts), origin)
        except UnreadableError as error:
            raise UnreadableError(f"in {name[:200]!r}: {error}") from None
    if name is None:
        yield _latex(path, origin)


def _pdf(data: bytes, origin: Origin, grobid: str | None) -> Iterator[Paper]:
    if grobid:
        from certnano.readers.grobid import to_tei

        yield from _xml(to_tei(data, grobid), iter(()), origin)
    else:
        from certnano.readers.pdf import read_pdf

        yield read_pdf(data, origin)


def _latex(path: Path, origin: Origin) -> Paper:
    from certnano.readers.latex import read_latex

    return read_latex(path, origin)

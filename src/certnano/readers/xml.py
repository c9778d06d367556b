"""XML without its DTD, a record at a time. Nothing outside the file is ever opened."""

import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from typing import Any, TypeAlias, cast

from lxml import etree

from certnano.errors import UnreadableError
from certnano.readers import limits
from certnano.readers.paragraph import tidy
from certnano.readers.streams import too_large

Element: TypeAlias = etree._Element

_RECORDS = ("article", "book-part-wrapper", "TEI", "PubmedArticle", "PubmedBookArticle", "document")
_BARE_RECORDS = ("MedlineCitation", "BookDocument")
"""Records of their own only where no ``PubmedArticle`` or ``PubmedBookArticle`` holds them."""
_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][A-Za-z0-9]{1,31});")
_UNFINISHED_ENTITY = re.compile(rb"&[A-Za-z0-9]{0,32}\Z")
_EXTERNAL_ENTITY = re.compile(rb"""<!ENTITY\s+[^\s%]+\s+(?:SYSTEM|PUBLIC)(?:\s+(?:"[^"]*"|'[^']*')){1,2}\s*>""")
_UTF16_DECLARATION = re.compile(rb"""\A(<\?xml[^>]{0,40}encoding=["'])utf-16(?:[lb]e)?""", re.IGNORECASE)
_ROOT = re.compile(rb"(<(?:article|pmc-articleset|PubmedArticleSet))(?:\s[^<>]{0,5000})?>")
_NAMESPACES = {b"mml": b"http://www.w3.org/1998/Math/MathML", b"xlink": b"http://www.w3.org/1999/xlink"}
_ISO_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_CHARACTERS = {name.removesuffix(";"): value for name, value in html5.items()}
for _offset, _name in enumerate(_ISO_GREEK.split()):
    _CHARACTERS[f"{_name}gr"] = chr(ord("α") + _offset)
    _CHARACTERS[f"{_name.upper()}gr"] = chr(ord("α") + _offset).upper()


class _NothingOutside(etree.Resolver):
    """With ``collect_ids`` off, libxml2 asks for the DTD whatever ``load_dtd`` says. It gets an empty one."""

    def resolve(self, *request: Any, **_: Any) -> Any:
        *_address, context = request
        return self.resolve_string("", context, base_url=None)


def records(head: bytes, rest: Iterable[bytes]) -> Iterator[Element]:
    """Each element that holds one paper, with its own namespace removed. It is freed when the next is asked for."""
    if _EXTERNAL_ENTITY.search(head):
        raise UnreadableError("it declares an external entity, which would read another file")
    parser = etree.XMLPullParser(events=("end",), tag=[f"{{*}}{name}" for name in _RECORDS + _BARE_RECORDS], **_OPTIONS)
    parser.resolvers.add(_NothingOutside())
    size = nodes = count = 0
    closing = False
    try:
        for piece in _with_numeric_entities(_standalone(head), rest):
            size, nodes = size + len(piece), nodes + piece.count(b"<")
            if size > limits.MAX_DOCUMENT_BYTES:
                raise too_large(limits.MAX_DOCUMENT_BYTES)
            if nodes > limits.MAX_NODES:
                raise UnreadableError(f"it has more than the limit of {limits.MAX_NODES:,} tags")
            parser.feed(piece)
            for _, element in parser.read_events():
                if isinstance(element, Element) and _is_record(element):
                    size, nodes, count = 0, 0, count + 1
                    yield _without_namespace(element)
                    _free(element)
        closing = True
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise UnreadableError(_cause(error, closing)) from None
    if not count:
        raise UnreadableError(_not_a_paper(root))


def text_of(element: Element | None) -> str:
    """All the text inside an element, with single spaces."""
    if element is None:
        return ""
    return tidy(raw_text(element))


def raw_text(element: Element) -> str:
    return "".join(cast(Iterator[str], element.itertext())) if len(element) else element.text or ""


def blank(element: Element) -> None:
    """Empty an element that has been read, keeping the text that follows it."""
    tail = element.tail
    element.clear()
    element.tail = tail


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def link_of(element: Element) -> str:
    return element.get("{http://www.w3.org/1999/xlink}href") or element.get("href") or ""


def _standalone(head: bytes) -> bytes:
    """The start of a file, saying what it now is (UTF-8, if it was UTF-16) and what NLM leaves to its DTD to say."""
    head = _UTF16_DECLARATION.sub(rb"\1utf-8", head.lstrip())
    if root := _ROOT.search(head):
        missing = [b' xmlns:%s="%s"' % item for item in _NAMESPACES.items() if b"xmlns:" + item[0] not in root.group()]
        head = head[: root.end(1)] + b"".join(missing) + head[root.end(1) :]
    return head


def _with_numeric_entities(head: bytes, rest: Iterable[bytes]) -> Iterator[bytes]:
    """Spell ``&ndash;`` and the like as numbers, since the DTD that defines them is not at hand."""
    pending = head
    for piece in rest:
        unfinished = _UNFINISHED_ENTITY.search(pending, max(len(pending) - 40, 0))
        cut = unfinished.start() if unfinished else len(pending)
        yield _ENTITY.sub(_numeric, pending[:cut])
        pending = pending[cut:] + piece
    yield _ENTITY.sub(_numeric, pending)


def _numeric(entity: re.Match[bytes]) -> bytes:
    characters = _CHARACTERS.get(entity.group(1).decode())
    return b"".join(b"&#%d;" % ord(character) for character in characters) if characters else entity.group()


def _is_record(element: Element) -> bool:
    if any(local_name(ancestor) in _RECORDS for ancestor in element.iterancestors()):
        return False
    return local_name(element) != "document" or element.find("{*}passage") is not None


def _without_namespace(record: Element) -> Element:
    if namespace := str(record.tag).rpartition("}")[0]:
        for element in list(record.iter(f"{namespace}}}*")):
            element.tag = local_name(element)
    return record


def _free(element: Element) -> None:
    element.clear()
    parent = element.getparent()
    while parent is not None and element.getprevious() is not None:
        del parent[0]


def _cause(error: etree.XMLSyntaxError, at_end: bool) -> str:
    message = str(error.msg)
    if "amplification" in message or "loop" in message:
        return "its entities expand without bound"
    if "depth" in message:
        return f"it nests elements deeper than the limit of {limits.MAX_NESTING}"
    if "too long" in message or "huge" in message.lower():
        return f"it has a run of text longer than the limit of {limits.MAX_PAPER_CHARACTERS:,} characters"
    if at_end and not re.search("[Ee]ntity|[Nn]amespace", message):
        return f"the XML is cut off at line {error.lineno}; download it again"
    return f"it is not well-formed XML: {tidy(message)}"


def _not_a_paper(root: Element) -> str:
    if notice := next(filter(None, map(text_of, root.iter("{*}error", "{*}ERROR", "{*}Error", "{*}errMsg"))), None):
        return f"it is a server's error message, not a paper: {notice[:200]}"
    return f"it holds no JATS, TEI, PubMed or BioC record; its root element is <{local_name(root)[:50]}>"

"""The sections, paragraphs, lists, boxes, captions and tables of a JATS article, each read once."""

import re
from collections.abc import Callable

from certnano.model.paper import SectionKind
from certnano.readers.builder import PaperBuilder
from certnano.readers.formulas import formula_text
from certnano.readers.jats.bibliography import Bibliography, printed
from certnano.readers.paragraph import Paragraph, ParagraphWriter
from certnano.readers.sections import section_kind
from certnano.readers.values import word_set
from certnano.readers.xml import Element, blank, local_name, raw_text

_SECTIONS = frozenset({"sec", "app", "ack", "notes", "boxed-text", "glossary"})
_BLOCKS = word_set("""
    p title list list-item def-list def-item disp-quote statement speech verse-group caption table-wrap-foot attrib
    fn-group question answer preformat
""")
_FIGURES = frozenset({"fig", "fig-group", "supplementary-material", "media", "graphic", "chem-struct-wrap"})
_TABLES = frozenset({"table-wrap", "table-wrap-group"})
_FORMULAS = frozenset({"inline-formula", "disp-formula", "math", "tex-math"})
_UNREAD = word_set("""
    label object-id ref-list permissions alt-text long-desc sec-meta kwd-group inline-graphic index-term code
    contrib-group sig-block
""")
_DOI_LINE = re.compile(r"\s*(?:DOI:)?\s*(?:https?://(?:dx\.)?doi\.org/)?10\.\d+/\S+\s*")


class BodyReader:
    def __init__(self, builder: PaperBuilder, bibliography: Bibliography) -> None:
        self.found_citations = False
        self._builder = builder
        self._bibliography = bibliography
        self._level = 0
        self._writer = ParagraphWriter()
        self._aside: list[Paragraph] | None = None
        """Where paragraphs go while a caption, table, note or title is being read."""
        self._in_row = False

    def section(self, element: Element, kind: SectionKind | None, default_title: str = "") -> None:
        heading = element.find("title")
        heading = element.find("caption/title") if heading is None else heading
        title = self.line(heading) or default_title
        if kind is None and self._level == 0 and section_kind(title) is None:
            kind = _declared_kind(element)
        self._level += 1
        self._builder.heading(title, self._level, kind)
        if heading is not None and not any(map(self._bibliography.cited_by, heading.iter("xref"))):
            blank(heading)
        self._children(element)
        self._end_paragraph()
        self._level -= 1
        self._builder.resume(self._level)

    def running_text(self, element: Element) -> None:
        self._builder.resume(0)
        self._children(element)
        self._end_paragraph()

    def line(self, element: Element | None) -> str:
        """A title or label, without its footnote marks."""
        if element is None:
            return ""
        for note in element.findall("fn") + element.findall("xref[@ref-type='fn']"):
            blank(note)
        return " ".join(paragraph.text for paragraph in self._collect(lambda: self._children(element)))

    def _children(self, element: Element) -> None:
        self._writer.add(element.text)
        for child in element:
            self._element(child)
            self._writer.add(child.tail)

    def _element(self, element: Element) -> None:
        tag = local_name(element)
        if tag == "xref" and (keys := self._bibliography.cited_by(element)):
            self.found_citations = True
            self._writer.cite(raw_text(element) or self._implied_marker(element, keys[0]), keys)
        elif tag == "sup" and not any(map(self._bibliography.cited_by, element.iter("xref"))):
            self._writer.superscript(raw_text(element))
        elif tag in _UNREAD:
            return
        elif tag in _SECTIONS and self._aside is None:
            self._end_paragraph()
            self.section(element, SectionKind.BACK if tag in ("ack", "glossary") else None)
        elif tag in _BLOCKS or tag in _SECTIONS or (tag == "fn" and self._aside is not None):
            self._end_paragraph()
            self._children(element)
            self._end_paragraph()
        elif tag in _FIGURES or tag in _TABLES or tag == "fn":
            self._float(element, tag)
        elif tag in _FORMULAS:
            gap = " " if tag == "disp-formula" else ""
            self._writer.add(f"{gap}{formula_text(element)}{gap}")
        elif tag == "tr":
            self._row(element)
        elif tag == "alternatives":
            forms = [form for form in element if raw_text(form).strip()]
            for form in sorted(forms, key=lambda form: form.tag == "tex-math")[:1]:
                self._element(form)
        elif tag in ("element-citation", "mixed-citation", "related-object", "product"):
            self._writer.add(f" {printed(element)}")
        else:
            self._writer.add(" " if tag in ("break", "hr", "def") else "")
            self._children(element)

    def _implied_marker(self, xref: Element, key: str) -> str:
        """Some publishers leave an ``xref`` empty, for the typesetter to fill."""
        parent = xref.getparent()
        label = self._bibliography.label(key)
        return label if parent is not None and parent.tag == "sup" else f"[{label}]"

    def _float(self, element: Element, tag: str) -> None:
        """A figure, table or footnote may stand in the middle of a sentence, which goes on after it."""
        kind = SectionKind.TABLE if tag in _TABLES else SectionKind.BACK if tag == "fn" else SectionKind.CAPTION
        label = self.line(element.find("label"))
        caption = element.find("caption")
        if tag in _TABLES and caption is not None:
            self._builder.aside(SectionKind.CAPTION, label, self._collect(lambda: self._children(caption)))
            blank(caption)
        self._builder.aside(kind, label, self._collect(lambda: self._children(element)))

    def _row(self, row: Element) -> None:
        self._end_paragraph()
        outer, self._in_row = self._in_row, True
        for place, cell in enumerate(cell for cell in row if len(cell) or (cell.text or "").strip()):
            self._writer.add(" | " if place else "")
            self._children(cell)
        self._in_row = outer
        self._end_paragraph()

    def _collect(self, read: Callable[[], None]) -> list[Paragraph]:
        outer = self._writer, self._aside, self._in_row
        paragraphs: list[Paragraph] = []
        self._writer, self._aside, self._in_row = ParagraphWriter(), paragraphs, False
        read()
        self._end_paragraph()
        self._writer, self._aside, self._in_row = outer
        return paragraphs

    def _end_paragraph(self) -> None:
        if self._in_row:
            self._writer.add(" ")
            return
        paragraph = self._writer.take()
        if not paragraph.text or paragraph.text.isspace() or _DOI_LINE.fullmatch(paragraph.text[:300]):
            return
        if self._aside is None:
            self._builder.paragraph(paragraph)
        else:
            self._aside.append(paragraph)


def _declared_kind(section: Element) -> SectionKind | None:
    declared = section.get("sec-type", "").lower()
    if declared == "intro":
        return SectionKind.INTRODUCTION
    if declared in ("coi-statement", "ack", "conflict", "datasets"):
        return SectionKind.BACK
    return section_kind(declared.replace("|", " and ").replace("-", " "))

"""Writes small PDFs. Every font is Courier, so that a line's width is known without font metrics."""

import re
import textwrap
import zlib

from certnano.model.paper import Origin
from certnano.readers.pdf import worker
from certnano.readers.pdf.document import MAX_CHARACTERS, MAX_PAGES, to_document
from certnano.readers.pdf.reader import read_document

ORIGIN = Origin(name="paper.pdf", format="pdf", sha256="0" * 64)
FONTS = {"regular": "Courier", "bold": "Courier-Bold", "italic": "Courier-Oblique"}
ADVANCE = 0.6
LEFT, RIGHT = 50, 310
"""Where the two columns start. Each holds 44 characters of 9 points."""

FILLER = (
    "The cells that we grew in the warm room were counted on each day of the week, and the counts were written "
    "down by the same person. This was done so that the error is the same for all of the samples."
)


class Page:
    """Positions are in points from the top left corner. ``{12}`` in a text is raised, and ``ﬁ`` is a ligature."""

    def __init__(self):
        self.operations = []

    def line(self, x, y, text, size=9, font="regular", matrix="1 0 0 1", grey=0):
        for place, part in enumerate(re.split("[{}]", text)):
            own, rise = (0.65 * size, 0.35 * size) if place % 2 else (size, 0)
            encoded = part.replace("ﬁ", "\x7f").encode("cp1252").hex()
            if part:
                self.operations.append(
                    f"BT {grey} g /{font} {own} Tf {matrix} {x} {792 - y + rise} Tm <{encoded}> Tj ET"
                )
            x += len(part) * own * ADVANCE
        return y + 1.25 * size

    def lines(self, x, y, lines, size=9, font="regular"):
        for line in lines:
            y = self.line(x + (len(line) - len(line.lstrip())) * size * ADVANCE, y, line.lstrip(), size, font)
        return y

    def paragraph(self, x, y, text, size=9, font="regular", width=44, indent="", hanging=""):
        lines = textwrap.wrap(text, width, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False)
        return self.lines(x, y, lines, size, font)

    def heading(self, x, y, text, size=11):
        return self.line(x, y + 12, text, size, "bold") + 3


def title_page(title="Warm rooms slow the growth of yeast"):
    """A page with a title, authors and the heading "Introduction"; and where the text goes on."""
    page = Page()
    page.line(LEFT, 90, title, 16, "bold")
    page.line(LEFT, 115, "Ana Lee{1}, Bo van Dijk{2} and Chi Okafor{1}", 10)
    y = page.heading(LEFT, 130, "Abstract")
    y = page.paragraph(LEFT, y, FILLER.replace("warm", "cold"), width=92)
    return page, page.heading(LEFT, y + 10, "Introduction")


def pdf(pages, info="", trailer="", figure=None):
    """``figure`` is a page and the box that it is cropped to. Pages can draw it with ``/figure Do``."""
    streams = [
        page if isinstance(page, bytes) else zlib.compress("\n".join(page.operations).encode()) for page in pages
    ]
    encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [127 /fi] >>"
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{base} /Encoding {encoding} >>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 612 792] >>".encode(),
        f"<< /Font << {fonts} >> /XObject << /figure {5 + 2 * len(pages)} 0 R >> >>".encode(),
        f"<< {info} >>".encode(),
    ]
    for stream in streams:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R /Resources 3 0 R {contents} >>".encode())
        objects.append(b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(stream), stream))
    if figure:
        drawing = "\n".join(figure[0].operations)
        entries = f"/Subtype /Form /BBox [{figure[1]}] /Resources 3 0 R /Length {len(drawing)}"
        objects.append(f"<< {entries} >>\nstream\n{drawing}\nendstream".encode())
    data, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, start=1):
        offsets.append(len(data))
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    table = "".join(f"{offset:010} 00000 n \n" for offset in offsets)
    count = len(objects) + 1
    ending = (
        f"xref\n0 {count}\n0000000000 65535 f \n{table}"
        f"trailer\n<< /Size {count} /Root 1 0 R /Info 4 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    )
    return bytes(data) + ending.encode()


def read_here(data):
    """As ``read_pdf``, but with PDFium in this process, which is quicker."""
    return read_document(to_document(worker.extract(data, MAX_PAGES, MAX_CHARACTERS)), data, ORIGIN)


def read(*pages, **options):
    return read_here(pdf(pages, **options))


def texts(paper, *kinds):
    return [
        sentence.text for sentence in paper.sentences if not kinds or paper.sections[sentence.section].kind in kinds
    ]


def cites(paper):
    """Each marker as printed, with the titles of the references that it names."""
    titles = {reference.key: reference.title for reference in paper.references}
    return {
        sentence.text[citation.start : citation.end]: [titles[key] for key in citation.keys]
        for sentence in paper.sentences
        for citation in sentence.citations
    }


def long_paper(pages, *, one_paragraph=False):
    """Two full columns a page, of about 5,000 characters, with running heads."""
    sentence = "Sample {} was kept in the warm room, and the cells that it held were counted as before [{}]."
    first, _ = title_page()
    made = [first]
    for number in range(1, pages - 1):
        made.append(page := Page())
        page.line(LEFT, 35, f"Lee et al. Yeast Letters (2021) 4:{number}", 7, "italic")
        for x in (LEFT, RIGHT):
            y = 60
            for part in range(1 if one_paragraph else 5):
                count = 26 if one_paragraph else 5
                text = " ".join(sentence.format(chr(65 + (number + part + n) % 26), n % 3 + 1) for n in range(count))
                y = page.paragraph(x, y, text + " And" * one_paragraph, indent="" if one_paragraph else "  ")
    made.append(page := Page())
    numbered_references(page, page.heading(LEFT, 60, "References"))
    return pdf(made)


TITLES = ("Heat slows yeast growth", "Counting cells by hand", "A guide to warm rooms")


def numbered_references(page, y, label="[{}]", x=LEFT):
    for number, title in enumerate(TITLES, start=1):
        entry = f"{label.format(number)} Berg A, Wu B. {title}. J Yeast. 201{number};4:1-9. doi:10.1234/yeast.{number}"
        y = page.paragraph(x, y, entry, 8, width=50, hanging="    ")
    return y

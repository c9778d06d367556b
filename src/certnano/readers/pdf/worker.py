"""Everything that touches PDFium, run as a script: a PDF on standard input, its positioned text on standard output.

PDFium is not thread-safe, and a crafted file can make it use any amount of memory or time. In a process of its own
it can be capped. This file imports nothing of certnano's, so that it starts quickly.
"""

import ctypes
import marshal
import math
import re
import sys
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

_Rectangle = tuple[float, float, float, float]
_Style = tuple[float, str, int, bool]
"""The size as printed, the font's name, the quarter turns of the baseline (4 if slanted), and whether it is white."""

_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_CONTROL = re.compile("[\x02\r\n]")
_WORD = re.compile("[^ \u2028]+")
_METADATA_KEYS = ("Title", "Author", "Subject", "doi")
_ERRORS = {
    pdfium.FPDF_ERR_PASSWORD: "the PDF is encrypted; save a copy without the password",
    pdfium.FPDF_ERR_SECURITY: "the PDF is encrypted with a scheme that cannot be opened; save a copy without it",
}


def _unchecked(function: Any, result: Any) -> Callable[..., Any]:
    """The same C function without argument conversion, which costs more than the call and runs once a character."""
    direct = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    direct.restype = result
    direct.argtypes = None
    return direct  # type: ignore[no-any-return]


_unicode_at = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_origin_at = _unchecked(pdfium.FPDFText_GetCharOrigin, ctypes.c_int)
_box_at = _unchecked(pdfium.FPDFText_GetLooseCharBox, ctypes.c_int)


def extract(data: bytes, max_pages: int, max_characters: int) -> dict[str, Any]:
    """The document's metadata and pages, or the cause of its refusal under ``error``."""
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        return {"error": _ERRORS.get(getattr(error, "err_code", None), "the PDF is damaged or cut off")}
    with document:
        if len(document) > max_pages:
            return {"error": f"the PDF has {len(document):,} pages; the limit is {max_pages:,}"}
        pages = []
        characters = 0
        for number in range(len(document)):
            try:
                page = document[number]
                text = page.get_textpage()
            except pypdfium2.PdfiumError:
                return {"error": f"page {number + 1} of the PDF is damaged"}
            characters += text.count_chars()
            if characters > max_characters:
                return {"error": f"the PDF holds more than {max_characters:,} characters, which is the limit"}
            pages.append({"box": page.get_bbox(), "runs": list(_runs(text.raw, set(_cropped_away(page))))})
            page.close()
        return {"pages": pages, "metadata": {key: _metadata(document, key) for key in _METADATA_KEYS}}


def _metadata(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))[:2000]
    except UnicodeError:
        return ""


def _runs(page: Any, hidden: set[int]) -> Iterator[tuple[str, float, float, float, bool, _Style]]:
    """Each stretch of one text object between spaces: its text, ends, baseline, whether a space precedes, and style."""
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    x_out, y_out, box_out = ctypes.byref(x), ctypes.byref(y), ctypes.byref(box)
    text = _characters(page)
    for start, end, style in _stretches(page, text, hidden):
        turn = style[2]
        _origin_at(page, start, x_out, y_out)
        _box_at(page, end - 1, box_out)
        if turn == 0:
            left, right, baseline = x.value, box.right, -y.value
        elif turn == 1:
            left, right, baseline = y.value, box.top, x.value
        elif turn == 2:
            left, right, baseline = -x.value, -box.left, y.value
        else:
            left, right, baseline = -y.value, -box.bottom, -x.value
        if math.isfinite(left + right + baseline + style[0]):
            yield text[start:end], left, max(left, right), baseline, text[start - 1] == " ", style


def _characters(page: Any) -> str:
    """One character for each of the page's indexes. PDFium's own line breaks become U+2028."""
    codes = list(map(_unicode_at, repeat(page), range(pdfium.FPDFText_CountChars(page))))
    if codes and max(codes) > sys.maxunicode:
        codes = [min(code, sys.maxunicode) for code in codes]

    def decode_control(match: re.Match[str]) -> str:
        # A font without a Unicode map may use these codes for ligatures and symbols.
        if match.group() == "\x02":
            return "-" if pdfium.FPDFText_IsHyphen(page, match.start()) == 1 else "\x02"
        return "\u2028" if pdfium.FPDFText_IsGenerated(page, match.start()) == 1 else match.group()

    return _SPACE.sub(" ", _CONTROL.sub(decode_control, "".join(map(chr, codes))))


def _stretches(page: Any, text: str, hidden: set[int]) -> Iterator[tuple[int, int, _Style]]:
    """The words, cut where the text object changes. An object's characters are contiguous."""
    current, style = None, (0.0, "", 0, False)
    for word in _WORD.finditer(text):
        start, end = word.span()
        last = _object_at(page, end - 1)
        index = start
        while current != last:
            if (owner := _object_at(page, index)) != current:
                if index > start and current not in hidden:
                    yield start, index, style
                start, current, style = index, owner, _style(page, index)
            index += 1
        if current not in hidden:
            yield start, end, style


def _style(page: Any, index: int) -> _Style:
    matrix, name = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(page, index, matrix)
    pdfium.FPDFText_GetFontInfo(page, index, name, len(name), None)
    size = pdfium.FPDFText_GetFontSize(page, index)
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2) + (2 if size < 0 else 0)
    upright = math.isfinite(turns) and abs(turns - round(turns)) < 0.05
    colour = [ctypes.c_uint() for _ in "RGBA"]
    white = pdfium.FPDFText_GetFillColor(page, index, *colour) and min(part.value for part in colour[:3]) > 250
    turn = round(turns) % 4 if upright else 4
    return round(abs(size) * scale, 2), name.value.decode("latin-1"), turn, bool(white)


def _cropped_away(page: pypdfium2.PdfPage) -> Iterator[int]:
    """The text objects outside their frame. A figure that was cropped from a page still holds all that page's text."""
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        if pdfium.FPDFPageObj_GetType(part := pdfium.FPDFPage_GetObject(page, index)) == pdfium.FPDF_PAGEOBJ_FORM:
            yield from _outside(part, pypdfium2.PdfMatrix(), [])


def _outside(part: Any, to_page: pypdfium2.PdfMatrix, frames: list[_Rectangle]) -> Iterator[int]:
    kind = pdfium.FPDFPageObj_GetType(part)
    if kind == pdfium.FPDF_PAGEOBJ_FORM:
        frames = frames + [to_page.on_rect(*clip) for clip in _clips(part)]
        pdfium.FPDFPageObj_GetMatrix(part, matrix := pdfium.FS_MATRIX())
        within = pypdfium2.PdfMatrix.from_raw(matrix).multiply(to_page)
        for index in range(pdfium.FPDFFormObj_CountObjects(part)):
            yield from _outside(pdfium.FPDFFormObj_GetObject(part, index), within, frames)
    elif kind == pdfium.FPDF_PAGEOBJ_TEXT:
        edges = [ctypes.c_float() for _ in range(4)]
        pdfium.FPDFPageObj_GetBounds(part, *edges)
        x, y = to_page.on_point((edges[0].value + edges[2].value) / 2, (edges[1].value + edges[3].value) / 2)
        frames = frames + [to_page.on_rect(*clip) for clip in _clips(part)]
        if not all(left <= x <= right and bottom <= y <= top for left, bottom, right, top in frames):
            yield ctypes.addressof(part.contents)


def _clips(part: Any) -> Iterator[_Rectangle]:
    """The rectangles among the paths that clip an object."""
    clip = pdfium.FPDFPageObj_GetClipPath(part)
    x, y = ctypes.c_float(), ctypes.c_float()
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        if (count := pdfium.FPDFClipPath_CountPathSegments(clip, path)) in (4, 5):
            corners = []
            for index in range(count):
                pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
                corners.append((x.value, y.value))
            xs, ys = zip(*corners, strict=True)
            yield min(xs), min(ys), max(xs), max(ys)


def _main(max_pages: int, max_characters: int, max_memory: int, max_seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        for kind, wanted in (
            (resource.RLIMIT_DATA, max_memory),
            (resource.RLIMIT_CPU, max_seconds),
            (resource.RLIMIT_CORE, 0),
        ):
            soft, hard = resource.getrlimit(kind)
            if soft == resource.RLIM_INFINITY or soft > wanted:
                resource.setrlimit(kind, (wanted, hard))
    sys.stdout.buffer.write(marshal.dumps(extract(sys.stdin.buffer.read(), max_pages, max_characters)))


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))

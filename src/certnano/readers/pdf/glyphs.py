"""What fonts are, and what their characters mean where the PDF does not say."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

# A subset's tag is ``ABCDEF+``, or in Springer's files six letters before the name. ``+20`` is a Unicode block.
_SUBSET = re.compile(r"^[A-Z]{6}\+|^[A-Z][a-z]{5}(?=Adv)|\+[0-9a-f]{2}$")
_BOLD = re.compile(r"(?i:bold|black|heavy|demi|semib|-medi|-bd|-md|-sb)|\.BI?$|[a-z-]BI?$|^(?:CM|SF|EC)(?:SS)?B|TBI?$")
_ITALIC = re.compile(r"(?i:ital|obli)|It$|[a-z.BT-]I$|^(?:CM|SF|EC)(?:TI|SL|BXTI|BI)")
_MATHEMATICAL = re.compile(r"^(?:CM(?:MI|B?SY|EX)|MS[AB]M|MT2?(?:MI|SY|EX)|r?[tp]x(?:mi|sy|ex))|(?i:math|symb)|^AdvP4C")

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
# Where TeX's OT1 and T1 encodings keep ligatures, quotes and dashes.
_TEX_TEXT = dict(
    zip(
        "\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f\x10\x11\x15\x16",
        [*["ff", "fi", "fl", "ffi", "ffl"] * 2, *"“”–—"],
        strict=True,
    )
)
# Word draws Greek in the Symbol font, whose codes arrive in the private-use area.
_SYMBOL = {
    chr(0xF000 + ord(code)): meaning
    for code, meaning in zip(
        "abcdefghiklmnpqrstuwxyzDFGLPQSW£³´°±®¢·»<>=+-()",
        "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩ≤≥×°±→′•≈<>=+−()",
        strict=True,
    )
}
# The symbol fonts of the typesetting system behind many journals claim to hold ordinary letters.
_MISLABELLED = (
    (re.compile(r"AdvP4C4E74|TeX_CM_Maths_Symbols|AdvMacMthSy"), {"¼": "=", "þ": "+", "ð": "(", "Þ": ")", "½": "["}),
    (re.compile(r"AdvP4C4E74"), {"0": "′"}),
    (re.compile(r"AdvP4C4E51|TeX_CM_Maths_Italic"), {":": ".", ";": ",", "=": "/"}),
    (re.compile(r"AdvTir_symb"), {"9": "×", "\\": "<", "[": ">", "B": "≤", "C": "≥", "?": "+", "*": "∼"}),
    (re.compile(r"AdvPSMP1[03]"), {"a": "α", "b": "β", "c": "γ", "d": "δ", "j": "κ", "k": "λ", "l": "μ", "D": "Δ"}),
    (re.compile(r"AdvPS44A44B"), {"e": "–", "d": "—"}),
    (re.compile(r"AdvPS3F4C13|AdvP7DED"), {"a": "α", "b": "β", "g": "γ", "d": "δ", "k": "κ", "m": "μ", "D": "Δ"}),
)
RAISE, LOWER = "\ue000", "\ue001"
"""Enclose raised text. Private-use characters are replaced in the PDF's own text, so these cannot occur in it."""
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
_INVISIBLE = re.compile("[\t\u200b-\u200f\u2029\u2060\ufeff]")
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffe\uffff]")
_DEGREE = re.compile(f"(?:(?<=\\d)|(?<=\\d ))(?:[˚◦∘º{UNKNOWN}]|{RAISE}[o0◦∘{UNKNOWN}]{LOWER}) ?(?=[CF]\\b)")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ˘¸˝¯˙", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u0327\u030b\u0304\u0307", strict=True))
ACCENTS = dict.fromkeys(_ACCENTS, "aeiouıAEIOU") | {"˜": "anoANO", "ˇ": "cerszCRSZ", "¸": "csCS", "˘": "agAG"}
"""Each with the letters that usually take it."""
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([^\\W\\d_])")


@dataclass(frozen=True, slots=True, eq=False)
class Font:
    name: str
    bold: bool
    italic: bool
    mathematical: bool
    meanings: dict[int, str]


@lru_cache(maxsize=4096)
def font_named(embedded_name: str) -> Font:
    name = _SUBSET.sub("", embedded_name)
    mathematical = bool(_MATHEMATICAL.search(name))
    meanings = {**_LIGATURES, **_SYMBOL, "\xad": "-", "\u2010": "-", "\u2011": "-"}
    if not mathematical and not name.startswith("Adv"):
        meanings |= _TEX_TEXT
    for pattern, own in _MISLABELLED:
        if pattern.search(name):
            meanings |= own
    return Font(name, bool(_BOLD.search(name)), bool(_ITALIC.search(name)), mathematical, str.maketrans(meanings))


def repair(text: str, font: Font) -> str:
    """Spell out ligatures and decode symbols. A glyph of unknown meaning may be a minus, so it shows."""
    text = text.lstrip("\xad").translate(font.meanings)
    if text.isascii() and text.isprintable():
        return text
    # A character beyond the basic plane arrives as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(_MEANINGLESS.sub(UNKNOWN, _INVISIBLE.sub("", text)).split())


def compose(text: str) -> str:
    """Put on its letter an accent that was drawn before it, as TeX does, and mend makeshift degree signs."""
    if text.isascii():
        return text
    text = _DEGREE.sub("°", text)
    return unicodedata.normalize("NFC", _ACCENTED.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], text))

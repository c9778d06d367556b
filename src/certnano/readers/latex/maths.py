"""Mathematics as a short line of text, or as the placeholder that every reader uses."""

import re

from certnano.readers.formulas import PLACEHOLDER, shortened
from certnano.readers.latex.commands import ACCENTS, DISCARDED_ARGUMENTS, accented, symbol
from certnano.readers.latex.tokens import Cursor, Node, flatten, is_command

_STYLE = re.compile(
    r"\\(?:math[a-z]+|text(?:rm|bf|it|sc|tt|sf|normal|style)?|operatorname|bm|boldsymbol|[mh]box|emph|ensuremath|xspace"
    r"|rm|bf|it|tt|sc|cal|left|right|[bB]igg?[lr]?|displaystyle|scriptstyle|limits|vec|overline|underline|num"
    r"|small|tiny|scriptsize|footnotesize|relax|protect|nonumber|notag)"
)
_FRACTIONS = ("\\frac", "\\dfrac", "\\tfrac", "\\nicefrac", "\\sfrac")
_UNRAISED = {"∘": "°", "′": "′", "*": "*", "†": "†"}
_LONGEST = 200
"""Nodes. A longer formula will not fit in a line."""


def inline_formula(nodes: list[Node]) -> str:
    if len(nodes) > _LONGEST:
        return PLACEHOLDER
    text = _linear(nodes)
    return shortened(text) if text.strip() else ""


def displayed_formula(nodes: list[Node]) -> str:
    """The placeholder, with the punctuation that the formula ends in."""
    cursor, last = Cursor(nodes), ""
    for node in cursor:
        if node in ("\\label", "\\end", "\\tag"):
            cursor.argument()
        elif not is_command(node):
            last = "".join(flatten([node])).strip() or last
    return PLACEHOLDER + (last[-1] if last.endswith((".", ",", ";")) else "")


def _linear(nodes: list[Node]) -> str:
    cursor = Cursor(nodes)
    return "".join(_linear(node) if isinstance(node, list) else _token(node, cursor) for node in cursor)


def _token(token: str, cursor: Cursor) -> str:
    if token in ("^", "_"):
        script = _linear(cursor.argument()).strip()
        return _UNRAISED.get(script) or token + _bracketed(script)
    if token in _FRACTIONS:
        return "/".join(_bracketed(_linear(cursor.argument())) for _ in range(2))
    if token == "\\sqrt":
        return "√" + _bracketed(_linear(cursor.argument()))
    if token in ACCENTS:
        return accented(token, _linear(cursor.argument()))
    if token in DISCARDED_ARGUMENTS or token == "\\label":
        for _ in range(DISCARDED_ARGUMENTS.get(token, 1)):
            cursor.argument()
        return ""
    if not is_command(token):
        return " " if token == "~" else token.replace("$", "")
    if _STYLE.fullmatch(token):
        return ""
    # An unknown command keeps its backslash, which makes the whole formula a placeholder.
    text = symbol(token)
    return token if text is None else text + " " * (text.isascii() and text.isalpha())


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if len(text) < 2 or text.lstrip("-−").replace(".", "").isalnum() else f"({text})"

"""Formulas as short readable text, so that the sentence around one stays whole."""

import re

from certnano.readers.paragraph import tidy
from certnano.readers.xml import Element, local_name, raw_text

PLACEHOLDER = "[formula]"
_LONGEST = 40
_JOINERS = {"msup": "^", "msub": "_", "mfrac": "/"}
_TEX_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)


def formula_text(formula: Element) -> str:
    """A short formula in a line, such as ``R^2=0.9``; else a placeholder, with any punctuation that ends it."""
    math = next(formula.iter("{*}math"), None)
    tex = next(formula.iter("tex-math"), None)
    if math is not None:
        text = _linear(math)
    elif tex is not None:
        source = raw_text(tex)[:5000]
        body = _TEX_BODY.search(source)
        text = (body.group(1) if body else source).strip("$ \n\t")
    else:
        text = (formula.text or "") + "".join(_unlabelled(child) + (child.tail or "") for child in formula)
    return shortened(text)


def shortened(text: str) -> str:
    text = tidy(text)
    if text and len(text) <= _LONGEST and "\\" not in text and not re.search(r"[.!?] ", text):
        return text
    return PLACEHOLDER + (text[-1] if text.endswith((".", ",", ";")) else "")


def _unlabelled(element: Element) -> str:
    marks = {"sup": "^", "sub": "_"}
    return "" if element.tag == "label" else marks.get(element.tag, "") + raw_text(element)


def _linear(element: Element) -> str:
    tag = local_name(element)
    if tag.startswith("annotation"):
        return ""
    if not len(element):
        return " " if tag == "mspace" else (element.text or "").strip("\n\t")
    parts = [_linear(child) for child in element]
    if tag in _JOINERS or tag == "msubsup":
        parts = [part if len(part) < 2 or part.replace(".", "").isalnum() else f"({part})" for part in parts]
        return _JOINERS[tag].join(parts) if tag in _JOINERS else "^".join(["_".join(parts[:2]), *parts[2:]])
    if tag == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    return f"√({''.join(parts)})" if tag == "msqrt" else "".join(parts)

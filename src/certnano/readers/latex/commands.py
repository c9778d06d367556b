"""What LaTeX's commands and environments do to the text, as tables."""

import re
import unicodedata
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db

from certnano.readers.values import word_set


def _names(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


DISCARDED_ARGUMENTS = {
    name: count
    for count, names in {
        1: """vspace hspace includegraphics includepdf color cellcolor rowcolor arrayrulecolor textcolor colorbox href
            hyperlink hypertarget scalebox rotatebox raisebox parbox foreignlanguage selectlanguage phantom hphantom
            vphantom cline cmidrule index todo marginpar sout st deleted thanks Thanks affiliation affil institute
            institution address email inst orcid orcidID keywords ccsdesc authornote titlenote authorrunning
            titlerunning icmltitlerunning icmlkeywords printAffiliationsAndNotice pagestyle thispagestyle pagenumbering
            captionsetup setlist hypersetup lstset tikzset graphicspath hyphenation enlargethispage linespread
            stepcounter refstepcounter newcounter newlength Description urlstyle bibinfo
            bibfield lstinputlisting verbatiminput ding noalign setstretch markright ead cortext fntext tnotetext
            corref fnref IEEEmembership IEEEauthorrefmark IEEEauthorblockA BibitemShut""",
        2: """setlength addtolength setcounter addtocounter resizebox fcolorbox multicolumn multirow rule fontsize
            colorlet markboth icmlaffiliation icmlcorrespondingauthor icmlsetsymbol newcolumntype numberwithin""",
        3: "definecolor addcontentsline specialrule rowcolors",
    }.items()
    for name in _names(names)
}
"""How many leading arguments of a command are not text. Any further one is."""

SECTION_LEVELS = {
    name: level for level, name in enumerate(_names("chapter section subsection subsubsection paragraph subparagraph"))
}
REFERENCES = _names("ref eqref pageref subref vref autoref Autoref cref Cref")
FOOTNOTES = _names("footnote footnotetext blfootnote tablefootnote")
CITATION = re.compile(
    r"\\(?:[cC]ite(?:p|t|alp|alt|author|year|yearpar|num|n|A|N|NP|poss)?|newcite|shortcite|namecite|onlinecite"
    r"|(?:[pP]aren|[tT]ext|[aA]uto|[sS]mart|super|foot|full)?cites?)"
)

FLOATS = {
    **dict.fromkeys(("figure", "wrapfigure", "sidewaysfigure", "teaserfigure", "SCfigure"), "Figure"),
    **dict.fromkeys(("table", "wraptable", "sidewaystable", "longtable"), "Table"),
    "algorithm": "Algorithm",
    "listing": "Listing",
}
TABULARS = {"tabular": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2, "tabu": 1, "tblr": 1, "NiceTabular": 1}
"""Each with its number of arguments."""
EQUATIONS = word_set("equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray")
UNREAD = word_set("tikzpicture picture pgfpicture forest dependency algorithmic keyword keywords IEEEkeywords")
BACK_MATTER = word_set("ack acks acknowledgments acknowledgements acknowledgment acknowledgement")
THEOREMS = word_set("theorem lemma proposition corollary definition assumption remark example")
ENVIRONMENT_ARGUMENTS = {"minipage": 1, "subfigure": 1, "subtable": 1, "multicols": 1, "adjustbox": 1, "spacing": 1}
ENVIRONMENT_ARGUMENTS |= {"CJK": 2, "list": 2, "adjustwidth": 2, "wrapfigure": 2, "wraptable": 2, "longtable": 1}

_ACCENTS = dict(
    zip(
        "'`^\"~=.uvHcdbkr",
        "\u0301\u0300\u0302\u0308\u0303\u0304\u0307\u0306\u030c\u030b\u0327\u0323\u0331\u0328\u030a",
        strict=True,
    )
)
ACCENTS = {f"\\{name}": mark for name, mark in _ACCENTS.items()}
ACCENTS |= {"\\hat": "\u0302", "\\widehat": "\u0302", "\\tilde": "\u0303", "\\bar": "\u0304", "\\dot": "\u0307"}
_SYMBOLS = {
    **dict.fromkeys(_names(", ; : > quad qquad enspace space newline linebreak hfill and newblock nobreakspace"), " "),
    **dict.fromkeys(("\\ ", "\\\n", "\\\t"), " "),
    **dict.fromkeys(_names("- / ! @ today maketitle"), ""),
    **dict.fromkeys(_names("ldots dots textellipsis"), "…"),
    **{name: name[1:] for name in _names("LaTeX TeX BibTeX log ln exp min max sin cos tanh det arg Pr { } % & # $ _")},
    **dict(zip(_names("textbackslash textasciicircum textasciitilde slash | S to"), "\\^~/‖§→", strict=True)),
    **dict(zip(_names("textless textgreater bibrangedash percent celsius"), [*"<>–%", "°C"], strict=True)),
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
_LIGATURE = re.compile("|".join(_LIGATURES))


@cache
def _symbols() -> dict[str, str]:
    known = {
        f"\\{macro.macroname}": macro.simplify_repl
        for macro in get_default_latex_context_db().iter_macro_specs()
        if isinstance(macro.simplify_repl, str) and "%" not in macro.simplify_repl
    }
    return known | _SYMBOLS


def symbol(command: str) -> str | None:
    """The text of a command that stands for a character or word, such as ``\\alpha``."""
    return _symbols().get(command)


def accented(command: str, text: str) -> str:
    letter = text[:1].replace("ı", "i").replace("ȷ", "j")
    if not letter:
        return command[1] if command in ("\\~", "\\^") else ""
    return unicodedata.normalize("NFC", letter + ACCENTS[command]) + text[1:]


def with_ligatures(text: str) -> str:
    return _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)

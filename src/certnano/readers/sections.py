"""What kind of section a heading announces."""

import re

from certnano.model.paper import SectionKind

_NUMBERING = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2})*)[.):|]?|([IVX]{1,5})[.)]|[A-H]((?:\.\d{1,2})+)\.?)\s+(?:\|\s*)?")
_REFERENCES = re.compile(
    r"(?:(?:list of |supplement\w+ |cited )?references?(?: list| cited| and notes)?|bibliography"
    r"|(?:literature|works) cited|cited literature|notes and references)"
)
_PATTERNS = {
    SectionKind.BACK: r"""
        acknowledge?ments?\b | funding(?:$|\ (?:info|state|sour|and|supp|detail)) | role\ of\ the\ fund
        | (?:financial|grant)\ (?:support|disclosure) | (?:declarations?|disclosures?)\b | disclaimer
        | (?:credit\ )?author\S*\ (?:contrib|information|detail|note|discl)
        | contributions?\ of\ (?:the\ )?authors | contributors?(?:\ information)?$
        | (?:\w+\ )?(?:competing|conflicts?\ of|conflicting)\ (?:\w+\ )?interests?
        | availability\ of\ (?:\w+\ )?(?:data|code) | accession\ (?:numbers|codes)
        | (?:data|code|software)(?:\ and\ \w+)?\ (?:availability|accessibility|sharing)
        | (?:electronic\ )?(?:supplementa\w+|supporting|additional|associated)
          \ (?:materials?|information|data|files?|data\ files?)$
        | consent\ (?:for|to)\ p | ethics\ (?:approval\ and|declar) | publisher\S*\ note | pre-publication\ history
        | (?:list\ of\ )?abbreviations | (?:foot|end)?notes$ | glossary$ | key\ ?words
        | open\ access$ | copyright$ | orcid | peer\ review$ | reporting\ summary | online\ content$""",
    SectionKind.ABSTRACT: r"abstract$ | (?:author|executive|graphical|lay)\ (?:summary|abstract)$ | highlights$",
    SectionKind.RELATED_WORK: r"""
        .*\b(?:related|previous|prior)\ (?:works?|research|literature|studies)\b
        | literature\ (?:review|survey) | review\ of\ (?:the\ )?literature | state\ of\ the\ art$""",
    SectionKind.INTRODUCTION: r"(?:general\ )?introduction\b | (?:background|motivation)(?:$|\ and\ ) | main$",
    SectionKind.RESULTS: r"""
        (?:\w+\ (?:and\ )?)?(?:results?|findings)(?:$|\ and\ |\ ?/|:) | experiments$
        | experiments\ and\ (?!methods|setup) | (?:experimental\ |empirical\ )?evaluations?$ | analysis$
        | ablations?\b | error\ analysis | case\ (?:reports?|presentation|description)""",
    SectionKind.DISCUSSION: r"(?:\w+\ (?:and\ )?)?(?:discussions?|limitations)\b | threats\ to\ validity",
    SectionKind.CONCLUSION: r"""
        (?:\w+\ (?:and\ )?)?(?:conclusions?|concluding|outlook)\b | summary(?:$|\ and\ )
        | future\ (?:work|directions?|perspectives?) | final\ remarks | perspectives?$""",
    SectionKind.METHODS: r"""
        (?:\S+\ ){0,3}(?:methods?|methodology)(?:$|\ and\ |\ summary|\ details) | materials?$ | star\W?methods
        | experimental(?:$|\ (?:procedures?|section|design|set-?\ ?ups?|settings?|details|part|protocol))
        | (?:our\ |proposed\ |the\ )?(?:approach|models?|model\ architecture)$ | implementation(?:\ details)?$
        | study\ design | statistic(?:s|al\ analys[ie]s)$ | data\ ?sets?$ | training(?:\ details)?$""",
    SectionKind.CAPTION: r"(?:figure\ )?(?:legends|captions)$ | figures(?:\ and\ tables)?$",
}
_KINDS = {kind: re.compile(pattern, re.VERBOSE) for kind, pattern in _PATTERNS.items()}


def section_kind(title: str) -> SectionKind | None:
    """The kind that a heading names, or None for one such as "Cell culture" that names only its topic."""
    words = _words(title)
    if _REFERENCES.fullmatch(words):
        return SectionKind.BACK
    return next((kind for kind, pattern in _KINDS.items() if pattern.match(words)), None)


def is_reference_heading(title: str) -> bool:
    return _REFERENCES.fullmatch(_words(title)) is not None


def is_appendix(title: str) -> bool:
    return title[:8].lower().startswith(("appendi", "annex"))


def numbered_level(title: str) -> int | None:
    """How deep a heading's own number puts it: 2 for "3.1 Data"."""
    match = _NUMBERING.match(title)
    return None if match is None else (match.group(1) or match.group(3) or "").count(".") + 1


def _words(title: str) -> str:
    title = " ".join(title[:200].split())
    numbering = _NUMBERING.match(title)
    return title[numbering.end() if numbering else 0 :].lower().replace("&", "and").strip(" .:*_■")

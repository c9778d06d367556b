"""Creative Commons licences, from a URL or from the words of a licence statement."""

import re

_URL = re.compile(r"creativecommons\.org/((?:licen[cs]es|publicdomain)/[a-z-]+(?:/\d\.\d)?(?:/(?:igo|[a-z]{2})\b)?)")
_NAME = re.compile(
    r"\b(?:creative commons? attribution|cc[- ]by)"
    r"((?:[-–, ]{0,3}(?:non?[- ]?commercial|no[- ]?deriv\w*|share[- ]?alike|nc\b|nd\b|sa\b)){0,3})"
    r"(?:[-( ]{1,2}(?:licen[cs]e,? )?(?:version |v)?([1-4]\.[05]))?"
)
_TERMS = {"nc": re.compile(r"commercial|nc\b"), "nd": re.compile(r"deriv|nd\b"), "sa": re.compile(r"alike|sa\b")}


def find_licence(text: str) -> str | None:
    """The URL of the first licence in ``text``; its short name, such as CC BY, where the version is not stated."""
    text = " ".join(text.lower().split())
    url, name = _URL.search(text), _NAME.search(text)
    # BMC puts a paper under CC BY in words, then links to the waiver that covers only its data.
    if url and not (name and name.start() < url.start() and url.group(1).startswith("publicdomain")):
        return f"https://creativecommons.org/{url.group(1).replace('licences', 'licenses')}/"
    if name:
        terms = "-".join(["by", *(term for term, pattern in _TERMS.items() if pattern.search(name.group(1)))])
        version = name.group(2)
        return f"https://creativecommons.org/licenses/{terms}/{version}/" if version else f"CC {terms.upper()}"
    return "https://creativecommons.org/publicdomain/zero/1.0/" if re.search(r"\bcc[- ]?0\b", text) else None


def stated_licence(text: str | None) -> str | None:
    """What ``Paper.licence`` holds for a field that is known to state a licence."""
    text = " ".join((text or "").split())
    return find_licence(text) or text[:300] or None

"""Printed reference lists: cut into entries, and each entry into identifiers, authors, year and title."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Reference
from certnano.readers.paragraph import tidy

_LONGEST_ENTRY = 4000
_DOI_AFTER_BREAK = r"(?<=[./_-]) (?!https?:|www\.|doi|arxiv|\d+\.?(?: |$))(?=[a-z\d]\S*\d)\S+"
_DOI = re.compile(rf"(?:https?://(?:dx\.)?doi\.org/)?\b10\.\d{{1,9}}(?:/|%2[Ff]) ?\S+(?:{_DOI_AFTER_BREAK})?")
_PMID = re.compile(r"(?:PMID|PubMed(?: ID)?):? ?(\d{1,9})\b|(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/(\d{1,9})\b", re.I)
_PMCID = re.compile(r"\bPMC\d{4,9}\b")
_ARXIV = re.compile(r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:., ]{1,2})|\babs/) ?(\d{4}\. ?\d{4,5}|[a-z.-]{2,20}/\d{7})", re.I)
_LINK = re.compile(r"(?:https?://|www\.|\bdoi: ?|\barxiv: ?|\babs/|\b10\.\d{4,9}/|\bPMID:? ?)\S+", re.I)
_YEAR = re.compile(r"(?<![\w–/-])(?<!\d[:.])((?:1[89]|20)\d\d)[a-z]?(?![\w–/]|-\d{3}|\.\d)")
_DATE = re.compile(
    r"[ ,.:;]*[(\[]?((?:1[89]|20)\d\d)[a-z]?(?:,? [A-Z][a-z]+\.?(?: \d\d?)?)?(?:[)\]][.,:]?|[.,:]| (?=[A-Z])) ?"
)

_UPPER = "A-ZÀ-ÖØ-ÞĀ-Ž"
_PARTICLE = r"(?:[Vv][ao]n|[Dd][aeiou]s?|[Dd]e[lnr]|[Dd]ella|[Ll][ae]|[Tt]e[nr]|[AaEe]l|bin|y|St\.)"
_WORD = rf"(?:d['’]|[ae]l-)?[{_UPPER}](?:[^\W\d_]|[-‐'’´¨`ˇ˜\u0300-\u036f]){{1,30}}+"
_SURNAME = rf"(?:{_PARTICLE} ){{0,2}}{_WORD}(?: (?:{_PARTICLE} ){{0,2}}{_WORD}){{0,2}}?"
_DOTTED = rf"[{_UPPER}]\.(?: ?[-‐]?[{_UPPER}]\.|[-‐][a-z]\.){{0,3}}"
_BARE = rf"[{_UPPER}](?:[-‐]?[{_UPPER}]|\.?[-‐][a-z]| [{_UPPER}](?=[ ,.])){{0,3}}\b"
_JUNIOR = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b\.?)?"
_ENDS = r"(?=[,.;:]| and | & | et al| ?\(| \d{4}|$)"
_NAME_STYLES = [
    re.compile(rf"(?P<surname>{_SURNAME}),? (?P<given>{_DOTTED}(?:[{_UPPER}]\b)?){_JUNIOR}"),
    re.compile(rf"(?P<surname>{_SURNAME}),? (?P<given>{_BARE}){_JUNIOR}(?:{_ENDS}|(?= [A-Z][a-z]))"),
    re.compile(rf"(?P<given>{_DOTTED}) ?(?P<surname>{_SURNAME}){_JUNIOR}{_ENDS}"),
    re.compile(
        rf"(?P<given>(?:{_DOTTED} )?{_WORD}(?: (?:{_DOTTED}|[{_UPPER}]\b|{_WORD})){{0,3}}?|{_DOTTED}) "
        rf"(?P<surname>(?:{_PARTICLE} ){{0,2}}{_WORD}){_JUNIOR}{_ENDS}"
    ),
]
_INVERTED = re.compile(rf"(?P<surname>{_SURNAME}), (?P<given>{_WORD}(?: (?:{_DOTTED}|{_WORD}))?)(?:{_ENDS}|(?<=\.))")
_BETWEEN_NAMES = re.compile(r"\.?(?:[,;]? (?:and|&) |[,;] ?(?:(?:…|\. ?\. ?\.) ?(?:& )?)?)")
_AFTER_NAMES = re.compile(
    r"(?:[,;.]? ?(?:et\.? al\b|and others))?(?:[.,]? \(?(?:[Ee]ds?|editors?)\b\.?\)?)?[.,:;]{0,2} ?"
)
_UNREAD_NAMES = re.compile(
    r"[^.:()“\"]{1,3000}?(?:(?=\.? \(?(?:1[89]|20)\d\d[a-z]?[.)]\.? \S)"
    r"|(?:Consortium|Group|Network|Collaborat\w+|Investigators|Team|Committee|Project|, \S+ [A-Z]{1,3})(?=\. ))"
)
_GROUP = re.compile(r"([^.()\d]{2,120}?)(?:\. | (?=\(\d{4}))")
_QUOTED = re.compile(r"(?:[“\"]|``|‘‘)(.{4,400}?)[,.]?(?:[”\"]|''|’’)|[‘'](.{4,400}?)[,.]?[’'](?=[,. ]|$)")
_TITLE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bvs)(?<!\bsp)(?<!\bspp)(?<!\bcv)(?<!\bpv)(?<!\bvar)(?<!\bal)(?<!\bSt)"
    r"\.(?= |$)(?! [a-z]{2,}\b(?!:))"
    r"|(?<=\b[A-Z])\.(?= [A-Z]|$)|(?<=[?!])(?= [A-Z]|$)|, (?:in:? [A-Z]|(?:19|20)\d\d\.?$)| \(\d{4}\)"
)
_LOCATION = re.compile(r"\d+ ?[,:(] ?\(?[A-Za-z]?\d+")
_NUMBERED = re.compile(r"(?:\[\^?(\d{1,4})\]:?|\((\d{1,4})\)|(\d{1,4})(?:[.)](?!\d)|(?= ?[^\W\d_]))) ?")
_LABELLED = re.compile(r"\[\^?([^\[\]\s,;]{1,40})\]:? ")
_INLINE_NUMBER = re.compile(r"(?<=[.\d]) (?=\[\d{1,4}\] \S)")
_BULLET = re.compile(r"[-*+•] ")


def parse_reference(text: str, key: str) -> Reference:
    """Whatever can be told from one entry, in any of the common styles. What cannot is left empty."""
    text = tidy(text)
    entry = text[:_LONGEST_ENTRY]
    authors, position = _authors(entry)
    date = _DATE.match(entry, position)
    rest = _LINK.sub("", entry[date.end() if date else position :])
    title, rest = _title(rest) if authors else (None, rest)
    years = _YEAR.findall(rest) or _YEAR.findall(_LINK.sub("", entry))
    bracketed = [year for year in years if f"({year})" in rest]
    year = date.group(1) if date else next(iter(bracketed or years), None)
    return Reference(
        key=key, ids=find_ids(entry), title=title, year=int(year) if year else None, authors=tuple(authors), text=text
    )


def completed(reference: Reference, *, structured: bool = False) -> Reference:
    """A reference from a tagged format, with what its tags leave out taken from its text.

    A ``structured`` entry has a tag for all that it holds, so only identifiers are looked for.
    """
    found = find_ids(reference.text[:_LONGEST_ENTRY])
    ids = normalise_ids(
        doi=reference.ids.doi or found.doi,
        pmid=reference.ids.pmid or found.pmid,
        pmcid=reference.ids.pmcid or found.pmcid,
        arxiv=reference.ids.arxiv or found.arxiv,
    )
    if structured or (reference.title and reference.year and reference.authors):
        return replace(reference, ids=ids)
    parsed = parse_reference(reference.text, reference.key)
    return replace(
        reference,
        ids=ids,
        title=reference.title or parsed.title,
        year=reference.year or parsed.year,
        authors=reference.authors or parsed.authors,
    )


def describe(authors: Sequence[str], year: int | None, *details: str | None) -> str:
    """An entry's text, for formats that keep only its fields."""
    return tidy(". ".join(filter(None, ("; ".join(authors), str(year or ""), *details))))


def find_ids(text: str) -> Identifiers:
    lower = text.lower()
    doi = _DOI.search(text) if "10." in text else None
    pmid = _PMID.search(text) if "pmid" in lower or "pubmed" in lower else None
    pmcid = _PMCID.search(text) if "PMC" in text else None
    arxiv = _ARXIV.search(text) if "arxiv" in lower or "abs/" in lower else None
    return normalise_ids(
        doi=doi.group().replace(" ", "") if doi else None,
        pmid=(pmid.group(1) or pmid.group(2)) if pmid else None,
        pmcid=pmcid.group() if pmcid else None,
        arxiv=arxiv.group(1).replace(" ", "") if arxiv else None,
    )


def parse_reference_list(lines: Iterable[str]) -> tuple[Reference, ...]:
    """The entries of a list, from its lines as printed. An entry's key is its number or label, else ref1, ref2…"""
    tidied = [part for line in lines for part in _INLINE_NUMBER.split(tidy(line))]
    bare = [line[2:] if _BULLET.match(line) else line for line in tidied]
    entries = _numbered(bare) or _labelled(bare)
    entries = entries or [(f"ref{place}", entry) for place, entry in enumerate(_unnumbered(tidied), start=1)]
    return tuple(parse_reference(unwrap(entry), key) for key, entry in entries)


def unwrap(lines: Sequence[str]) -> str:
    """Join wrapped lines. A word that was broken at its own hyphen closes up again, and keeps the hyphen."""
    return "".join(line if re.search(r"\w[-–/]$", line[-2:]) else f"{line} " for line in lines if line).strip()


def _numbered(lines: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Cut at numbers that count upwards, so that a wrapped line which starts with a volume does not cut."""
    entries: list[tuple[str, list[str]]] = []
    last, form = 0, None
    for skipped, line in enumerate(filter(None, lines)):
        match = _NUMBERED.match(line)
        number = int(match.group(match.lastindex or 0)) if match else 0
        shape = re.sub(r"\d+| ", "", match.group()) if match else None
        expected = shape == form and (last < number <= last + 3 or "[" in (shape or ""))
        if match and (expected if entries else number < 1000 and (skipped == 0 or number == 1)):
            entries.append((str(number), [line[match.end() :]]))
            last, form = number, shape
        elif match and entries and shape == form == "." and number == last == 1:
            entries.append((str(len(entries) + 1), [line[match.end() :]]))  # Markdown numbers such a list itself.
        elif entries:
            entries[-1][1].append(line)
        elif skipped > 2:
            break
    return entries


def _labelled(lines: Sequence[str]) -> list[tuple[str, list[str]]]:
    entries: list[tuple[str, list[str]]] = []
    for line in filter(None, lines):
        if match := _LABELLED.match(line):
            entries.append((match.group(1), [line[match.end() :]]))
        elif entries:
            entries[-1][1].append(line)
        else:
            break
    return entries


def _unnumbered(lines: Sequence[str]) -> list[list[str]]:
    """Cut at bullets or blank lines; failing those, where a line opens with authors and the entry before has a year."""
    filled = [number for number, line in enumerate(lines) if line]
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    bulleted = bool(lines) and _BULLET.match(lines[0]) is not None
    spaced = lines.count("") * 12 >= len(filled)
    entries: list[list[str]] = []
    previous, dated = "", False
    for line in lines:
        if line:
            if bulleted:
                opens = _BULLET.match(line) is not None
            else:
                opens = not previous or (not spaced and dated and _opens_entry(previous, line))
            if opens:
                entries.append([])
                dated = False
            entries[-1].append(line[2:] if bulleted and opens else line)
            dated = dated or _YEAR.search(line) is not None
        previous = line
    return entries


def _opens_entry(previous: str, line: str) -> bool:
    if previous.endswith((",", " and", "&", " In", ":")):
        return False
    authors, position = _authors(line[:_LONGEST_ENTRY])
    if not authors:
        return False
    dated = _DATE.match(line, position) is not None
    return dated or ("," in authors[0] and (len(authors) > 1 or len(authors[0].partition(", ")[2]) < 5))


def _authors(entry: str) -> tuple[list[str], int]:
    """The authors that an entry opens with, and where they end. Each style is tried; the one that reads most wins."""
    readings = [_names(entry, style, style) for style in _NAME_STYLES]
    readings += [_names(entry, first, _NAME_STYLES[3]) for first in (_NAME_STYLES[0], _INVERTED)]
    readings.append(_names(entry, _INVERTED, _INVERTED))
    names, position = max(readings, key=lambda reading: len(reading[0]))
    if not names and (group := _GROUP.match(entry)):
        names, position = [group.group(1).replace(",", "")], group.end(1)
    elif entry.startswith((", ", "; ", " and "), position) and (unread := _UNREAD_NAMES.match(entry, position)):
        # A consortium, or a name in no known form. A title that follows a comma has lower-case words.
        words = unread.group().split()
        position = unread.end() if sum(map(str.islower, words)) * 4 <= len(words) else position
    after = _AFTER_NAMES.match(entry, position)
    return names, after.end() if after and names else position


def _names(entry: str, first: re.Pattern[str], later: re.Pattern[str]) -> tuple[list[str], int]:
    names: list[str] = []
    end, last = 0, False
    match = first.match(entry)
    while match:
        given = match["given"]
        names.append(f"{match['surname']}, {given.removesuffix('.') if given.count('.') == 1 else given}")
        end = match.end()
        between = None if last else _BETWEEN_NAMES.match(entry, end)
        last = between is not None and between.group().endswith(("and ", "& "))
        match = later.match(entry, between.end()) if between else None
    return names, end


def _title(text: str) -> tuple[str | None, str]:
    """The title that ``text`` opens with, and what follows it."""
    if quoted := _QUOTED.match(text):
        closed = text[quoted.end() : quoted.end() + 1] in ",." or quoted.group()[-2] in ",.?"
        if closed:
            return quoted.group(1) or quoted.group(2), text[quoted.end() :]
    end = _TITLE_END.search(text)
    if end and not end.group() and (more := _TITLE_END.search(text, end.end() + 1)):
        # After a question mark comes either the journal or the rest of the title.
        words = text[end.end() : more.start()].split()
        if sum(word.islower() and len(word) > 3 for word in words) > 1 and not _LOCATION.search(" ".join(words)):
            end = more
    title, rest = (text[: end.start()], text[end.start() :]) if end else (text, "")
    title = title.strip(" ,;:")
    # Chemistry and physics journals print no titles: what follows the authors is "Nature 401, 23" or "Phys. Rev.".
    if len(title) < 8 or (len(title.split()) < 6 and _LOCATION.search(title)) or (" " not in title and len(title) < 12):
        return None, text
    return title, rest

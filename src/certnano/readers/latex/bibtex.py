"""Entries of BibTeX databases and of biblatex's ``.bbl`` files, as fields of LaTeX source."""

import re
from collections.abc import Collection, Iterator

Fields = dict[str, str]

_ENTRY = re.compile(r"@(\w{1,30})\s{0,20}[{(]\s{0,200}([^\s,=]{1,300})\s{0,20}([,=])")
_FIELD = re.compile(r"[\s,]*+(?>(?:%[^\n]*+\s*+)*)([\w:.-]{1,60})\s*+=\s*+")
_BARE_VALUE = re.compile(r"[^\s,#})]*")
_JOIN = re.compile(r"\s*+#\s*+")
_DELIMITER = re.compile(r'\\.|[{}"]', re.DOTALL)
_LONGEST_ENTRY = 200_000
_BIBLATEX_FIELD = re.compile(r"\\field\{(\w+)\}(?=\{)|\\verb\{(doi|eprint|url)\}((?:\s*+\\verb \S+)+)")
_BIBLATEX_NAME = re.compile(r"\b(family|given|prefix)=(?=\{)|\\name\{(\w+)\}")


def database_entries(source: str, keys: Collection[str]) -> dict[str, Fields]:
    """Only the entries under ``keys`` are parsed, or all of them for ``*``. BibTeX ignores the case of keys."""
    wanted = {key.lower(): key for key in keys}
    strings: Fields = {}
    entries: dict[str, Fields] = {}
    heads = _ENTRY.finditer(source)
    head = next(heads, None)
    while head:
        following = next(heads, None)
        end = min(following.start() if following else len(source), head.end() + _LONGEST_ENTRY)
        if head[1].lower() == "string":
            strings |= _fields(source[head.start(2) : end], strings)
        elif head[3] == "," and (head[2].lower() in wanted or "*" in wanted):
            entries.setdefault(wanted.get(head[2].lower(), head[2]), _fields(source[head.end() : end], strings))
        head = following
    return entries


def _fields(text: str, strings: Fields) -> Fields:
    fields: Fields = {}
    position = 0
    while field := _FIELD.match(text, position):
        value, position = "", field.end()
        while len(value) < _LONGEST_ENTRY:
            if text[position : position + 1] in ("{", '"'):
                part, position = _delimited(text, position)
            else:
                bare = _BARE_VALUE.match(text, position)
                name = bare[0] if bare else ""
                part, position = strings.get(name.lower(), name), position + len(name)
            value += part
            if not (join := _JOIN.match(text, position)):
                break
            position = join.end()
        fields[field[1].lower()] = value
    return fields


def _delimited(text: str, start: int) -> tuple[str, int]:
    """What lies between the brace or quote at ``start`` and its partner, and where that ends."""
    closer = "}" if text[start] == "{" else '"'
    depth = 0
    for mark in _DELIMITER.finditer(text, start + 1):
        if mark[0] == closer and depth == 0:
            return text[start + 1 : mark.start()], mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return text[start + 1 :], len(text)


def biblatex_entries(source: str) -> dict[str, Fields]:
    entries = {}
    for entry in source.split("\\entry{")[1:]:
        key, _, body = entry[:_LONGEST_ENTRY].partition("}")
        fields = {"author": " and ".join(_biblatex_authors(body))}
        for field in _BIBLATEX_FIELD.finditer(body):
            if field[1]:
                fields[field[1]] = _delimited(body[field.end() : field.end() + 2000], 0)[0]
            else:
                fields[field[2]] = "".join(field[3].replace("\\verb", "").split())
        entries[key] = fields
    return entries


def _biblatex_authors(body: str) -> Iterator[str]:
    names: list[Fields] = []
    role = ""
    for part in _BIBLATEX_NAME.finditer(body):
        if part[2]:
            role = part[2]
        elif role == "author":
            if part[1] == "family" or not names:
                names.append({})
            value = _delimited(body[part.end() : part.end() + 300], 0)[0]
            names[-1][part[1]] = re.sub(r"\\bibnamedelim\w ?", " ", value)
    return (f"{name.get('prefix', '')} {name.get('family', '')}, {name.get('given', '')}" for name in names)

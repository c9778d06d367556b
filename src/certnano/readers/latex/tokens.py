"""LaTeX source as tokens, and tokens as a tree of groups.

A token is a string: a command with its backslash, one special character, or a run of ordinary text.
"""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from certnano.errors import UnreadableError

Node: TypeAlias = str | list["Node"]
"""A token, or the contents of a pair of braces."""

MAX_NESTING = 100
PAR = "\\par"
_UNREAD = r"[vV]erbatim\*?|lstlisting|minted|comment|filecontents\*?|CCSXML|alltt"
_TOKEN = re.compile(
    rf"""(?P<text>[^\\{{}}$&\#^_~%\[\]\n]+)
    | (?P<blank>(?:\n|%[^\n]*+\n?)(?>(?:[ \t]*+(?:\n|%[^\n]*+\n?))*)[ \t]*+)
    | (?P<unread>\\begin\{{(?P<environment>{_UNREAD})\}}.*?(?:\\end\{{(?P=environment)\}}|\Z))
    | \\(?:verb\*?|lstinline)(?P<mark>[^a-zA-Z\s{{\[*])(?P<verb>[^\n]{{0,500}}?)(?P=mark)
    | (?P<linker>\\(?:url|href|doi|path|nolinkurl))\s{{0,20}}\{{(?!\#\d)(?P<link>[^{{}}\\]{{0,2000}}+)\}}
    | (?P<word>\\[a-zA-Z@]+)(?:[ \t]*+(?:\n[ \t]*+(?![\n%]))?)
    | \\. | \#\#?[1-9]? | .""",
    re.VERBOSE | re.DOTALL,
)
_EMPTY_LINE = re.compile(r"\n[ \t]*\n")
_SPECIAL = re.compile(r"([\\{}$&#^_~%])")
_ESCAPED = {"\\": "\\textbackslash", "^": "\\textasciicircum", "~": "\\textasciitilde"}
_UNESCAPED = {f"\\{mark}": mark for mark in "$&#_%"} | {escape: mark for mark, escape in _ESCAPED.items()}


def tokenize(source: str) -> Iterator[str]:
    """Without comments and listings. Verbatim text and links come with their special characters escaped."""
    for match in _TOKEN.finditer(source):
        match match.lastgroup:
            case "text" | None:
                yield match[0]
            case "word":
                yield match["word"]
            case "blank":
                if _EMPTY_LINE.search(match[0]):
                    yield PAR
                elif match[0][0] == "\n":
                    yield " "
            case "verb":
                yield from _literal(match["verb"])
            case "link":
                yield from (match["linker"], "{", *_literal("".join(match["link"].split())), "}")


def _literal(text: str) -> Iterator[str]:
    for place, part in enumerate(_SPECIAL.split(text)):
        if part:
            yield _ESCAPED.get(part, "\\" + part) if place % 2 else part


def nest(tokens: Iterable[str]) -> list[Node]:
    """A stray closing brace is ignored, and an open group ends with the text."""
    groups: list[list[Node]] = [[]]
    for token in tokens:
        if token == "{":
            if len(groups) > MAX_NESTING:
                raise too_deep()
            groups.append([])
            groups[-2].append(groups[-1])
        elif token != "}":
            groups[-1].append(token)
        elif len(groups) > 1:
            groups.pop()
    return groups[0]


def too_deep() -> UnreadableError:
    return UnreadableError(f"its braces or environments are nested deeper than the limit of {MAX_NESTING}")


def flatten(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        yield from (node,) if isinstance(node, str) else flatten(node)


def name_in(nodes: Iterable[Node]) -> str:
    """A key, label or file name as it was typed."""
    return "".join(_UNESCAPED.get(token, token) for token in flatten(nodes)).strip()


def is_command(node: Node | None) -> bool:
    return isinstance(node, str) and node[0] == "\\"


class Cursor:
    """Reads nodes from left to right, and the arguments of commands as TeX would."""

    _LONGEST_OPTION = 300

    def __init__(self, nodes: Iterable[Node]) -> None:
        self._ahead = list(nodes)[::-1]

    def __iter__(self) -> Iterator[Node]:
        while self._ahead:
            yield self._ahead.pop()

    def peek(self) -> Node | None:
        return self._ahead[-1] if self._ahead else None

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Pass over what matches at the start of the next token."""
        ahead = self.peek()
        match = pattern.match(ahead) if isinstance(ahead, str) else None
        if match and self._ahead.pop() != match[0]:
            self._ahead.append(match.string[match.end() :])
        return match is not None

    def star(self) -> bool:
        return self.skip(_STAR)

    def argument(self) -> list[Node]:
        while self.skip(_SPACES):
            pass
        node = self._ahead.pop() if self._ahead and self.peek() != PAR else []
        if isinstance(node, list):
            return node
        if len(node) > 1 and not is_command(node):
            self._ahead.append(node[1:])
            return [node[0]]
        return [node]

    def option(self) -> list[Node] | None:
        """The argument in square brackets, if one follows."""
        start = len(self._ahead) - 1 - (self.peek() == " ")
        if start < 0 or self._ahead[start] != "[":
            return None
        for end in range(start - 1, max(start - self._LONGEST_OPTION, -1), -1):
            if self._ahead[end] == "]":
                option = self._ahead[end + 1 : start][::-1]
                del self._ahead[end:]
                return option
        return None

    def group_follows(self) -> bool:
        return isinstance(self.peek(), list)

    def until(self, *stops: str) -> list[Node]:
        """The nodes before the next of ``stops``, which is passed over."""
        taken = []
        for node in self:
            if node in stops:
                break
            taken.append(node)
        return taken

    def environment(self, name: str) -> list[Node]:
        """The nodes before the ``\\end`` that closes the environment just begun."""
        taken: list[Node] = []
        depth = 1
        for node in self:
            if node in ("\\begin", "\\end") and self.peek() == [name]:
                depth += 1 if node == "\\begin" else -1
                if depth > MAX_NESTING:
                    raise too_deep()
                if not depth:
                    self.argument()
                    break
            taken.append(node)
        return taken


_STAR = re.compile(r"\*")
_SPACES = re.compile(r"\s+")

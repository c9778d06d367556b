"""The tokens that are still to be expanded, with a bound on how many there can ever be."""

from collections.abc import Iterable

from certnano.errors import UnreadableError
from certnano.readers.latex.tokens import tokenize

MAX_TEX_CHARACTERS = 16_000_000
MAX_TOKENS = 2_000_000
END_OF_FILE = "\\end of file"
_FREE_EXPANSION = 200_000
_EXPANSION_RATIO = 30
"""Beyond the free amount, macros may yield this many characters for each character of source."""


class TokenStream:
    def __init__(self) -> None:
        self._ahead: list[str] = []
        self._read = self._count = 0
        self._credit = _FREE_EXPANSION

    def push_source(self, source: str) -> None:
        self._read += len(source)
        if self._read > MAX_TEX_CHARACTERS:
            raise UnreadableError(f"its LaTeX is longer than the limit of {MAX_TEX_CHARACTERS:,} characters")
        self._credit += min(_EXPANSION_RATIO * len(source), MAX_TEX_CHARACTERS) + len(source)
        self._ahead.append(END_OF_FILE)
        self.push(tokenize(source))

    def push(self, tokens: Iterable[str]) -> None:
        """Put tokens back to be read next. All work passes through here, so this is where it is bounded."""
        added = []
        for token in tokens:
            added.append(token)
            self._credit -= len(token)
            if self._credit < 0 or self._count + len(added) > MAX_TOKENS:
                raise UnreadableError("its macros expand without end, or past the limit on their output")
        self._count += len(added)
        self._ahead += reversed(added)

    def pop(self) -> str:
        """The next token, or an empty string after the last."""
        return self._ahead.pop() if self._ahead else ""

    def put_back(self, text: str) -> None:
        """Return the unused part of the last token."""
        if text:
            self._ahead.append(text)

    def in_file(self) -> bool:
        return self.peek() not in ("", END_OF_FILE)

    def peek(self) -> str:
        return self._ahead[-1] if self._ahead else ""

    def skip_spaces(self) -> None:
        while self.peek().isspace():
            self._ahead.pop()

    def until(self, end: str) -> list[str]:
        """The tokens before ``end`` outside braces, which is dropped. An argument ends with its file."""
        taken: list[str] = []
        depth = 0
        while self.in_file():
            token = self._ahead.pop()
            if depth == 0 and token[0] != "\\" and end in token:
                before, _, after = token.partition(end)
                self.put_back(after)
                return [*taken, before] if before else taken
            if depth == 0 and token == end:
                break
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[str]:
        self.skip_spaces()
        if self.peek() in ("", "}", END_OF_FILE):
            return []
        token = self._ahead.pop()
        if token == "{":
            return self.until("}")
        if token[0] not in "\\#" and len(token := token.lstrip()) > 1:
            self._ahead.append(token[1:])
            return [token[0]]
        return [token]

    def option(self) -> list[str] | None:
        spaced = self.peek().isspace()
        if self._ahead[-1 - spaced :][:1] != ["["]:
            return None
        del self._ahead[-1 - spaced :]
        return self.until("]")

    def skip(self, prefix: str) -> None:
        self.skip_spaces()
        if self.peek().lstrip().startswith(prefix):
            self.put_back(self._ahead.pop().lstrip().removeprefix(prefix))

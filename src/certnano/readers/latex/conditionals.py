"""``\\iffalse``, ``\\newif`` switches and their like. A test that cannot be decided is taken to hold."""

import re

from certnano.readers.latex.macros import Macros
from certnano.readers.latex.stream import TokenStream
from certnano.readers.latex.tokens import is_command, name_in

_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})\s?")


class Conditionals:
    def __init__(self, stream: TokenStream, macros: Macros) -> None:
        self._input, self._macros = stream, macros

    def is_conditional(self, token: str) -> bool:
        return (
            token.startswith("\\if")
            and token != "\\iff"
            and (token[3:] in self._macros.flags or self._input.peek() != "{")
        )

    def enter(self, name: str) -> None:
        if name in ("x", "", "cat"):
            one, other = self._meaning(), self._meaning()
            holds = one == other
        elif name == "defined":
            holds = self._macros.get(name_in(self._input.argument())) is not None
        elif name == "num":
            holds = self._comparison()
        else:
            holds = self._macros.flags.get(name, True)
        if not holds:
            self.skip_branch(stop_at_else=True)

    def _meaning(self) -> list[str]:
        token = self._input.argument()
        if token == ["\\csname"]:
            token = ["\\" + name_in(self._input.until("\\endcsname"))]
        macro = self._macros.get("".join(token))
        return macro.body if macro else [] if token and is_command(token[0]) else token

    def _comparison(self) -> bool:
        text = ""
        for _ in range(4):
            if macro := self._macros.get(self._input.peek()):
                self._input.pop()
                text += "".join(macro.body)
            elif self._input.in_file() and not is_command(self._input.peek()) and self._input.peek() not in "{}":
                text += self._input.pop()
            if match := _COMPARISON.match(text):
                self._input.put_back(text[match.end() :])
                left, right = int(match[1]), int(match[3])
                return {"<": left < right, "=": left == right, ">": left > right}[match[2]]
        return True

    def skip_branch(self, *, stop_at_else: bool) -> None:
        skipped, depth = [], 0
        while self._input.in_file():
            skipped.append(token := self._input.pop())
            if depth == 0 and (token == "\\fi" or (token == "\\else" and stop_at_else)):
                return
            declared = skipped[-2:-1] == ["\\newif"]
            depth += (self.is_conditional(token) and not declared) - (token == "\\fi")
        self._input.push(skipped)  # No \fi came, so this was not a conditional after all.

    def set(self, value: bool | None = None) -> None:
        """Without a value, it is the argument after the name."""
        name = name_in(self._input.argument())
        self._macros.flags[name] = self._input.argument() == ["true"] if value is None else value

    def choose(self) -> None:
        test, then, otherwise = self._input.argument(), self._input.argument(), self._input.argument()
        flag = name_in(token for token in test if token not in ("\\boolean", "{", "}"))
        self._input.push(then if self._macros.flags.get(flag) else otherwise)

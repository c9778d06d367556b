"""The macros, environments and acronyms that a paper defines for itself."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from certnano.readers.latex.stream import TokenStream
from certnano.readers.latex.tokens import is_command, name_in, tokenize

_INTERNAL = re.compile(r"\\(?:\w*@[\w@]+|\w+@|expandafter|csname|futurelet|catcode|loop|afterassignment)$")


@dataclass(frozen=True, slots=True)
class Macro:
    body: list[str]
    delimiters: tuple[str, ...] = ()
    """For each parameter, the token that ends it; empty for one that is a single token or group."""
    opener: str = ""
    default: list[str] | None = None
    """Of the first parameter, if that is optional."""
    primitive: bool = False
    """The body is the old meaning of a command, and is not expanded again."""


class Macros:
    """A definition that rests on TeX's internals is passed over, and its command is then like any unknown one."""

    def __init__(self, stream: TokenStream, reserved: Collection[str]) -> None:
        self._input, self._reserved = stream, reserved
        self._macros: dict[str, Macro] = {}
        self._acronyms: dict[str, list[str]] = {}
        self.flags = {"true": True, "false": False, "mmode": False}
        self.definers: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), self._def),
            **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\DeclareRobustCommand"), self._new_command),
            **dict.fromkeys(("\\NewDocumentCommand", "\\RenewDocumentCommand"), self._document_command),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._new_environment),
            **dict.fromkeys(("\\newacronym", "\\acrodef", "\\acro"), self._new_acronym),
            "\\providecommand": partial(self._new_command, replace=False),
            "\\DeclareMathOperator": self._new_command,
            "\\let": self._let,
            "\\newif": self._new_flag,
        }

    def get(self, name: str) -> Macro | None:
        return self._macros.get(name)

    def _new_flag(self) -> None:
        flag = name_in(self._input.argument()).removeprefix("\\if")
        self.flags[flag] = False
        for value in ("true", "false"):
            self._macros[f"\\{flag}{value}"] = Macro(["\\let", f"\\if{flag}", f"\\if{value}"])

    def _define(self, name: str, macro: Macro) -> None:
        if not is_command(name or None) or name in self._reserved:
            return
        loops = name in macro.body and any(token.startswith("\\if") for token in macro.body)
        if not loops and not any(map(_INTERNAL.match, macro.body)):
            self._macros[name] = macro

    def _def(self) -> None:
        name = name_in(self._input.argument())
        parameters = self._input.until("{")
        delimiters: list[str] = []
        for token in parameters:
            if token[0] == "#":
                delimiters.append("")
            elif delimiters and not delimiters[-1]:
                delimiters[-1] = token.strip()
        opener = parameters[0].strip() if parameters and parameters[0][0] != "#" else ""
        self._define(name, Macro(self._input.until("}"), tuple(delimiters), opener))

    def _signature(self) -> tuple[tuple[str, ...], list[str] | None]:
        count = name_in(self._input.option() or [])
        return ("",) * (int(count) if count in set("123456789") else 0), self._input.option()

    def _new_command(self, *, replace: bool = True) -> None:
        self._input.skip("*")
        name = name_in(self._input.argument())
        delimiters, default = self._signature()
        macro = Macro(self._input.argument(), delimiters, default=default)
        if replace or name not in self._macros:
            self._define(name, macro)

    def _document_command(self) -> None:
        name, signature, body = name_in(self._input.argument()), name_in(self._input.argument()), self._input.argument()
        if match := re.fullmatch(r"(?:o|O\{(.*?)\})?[m ]*", signature):
            optional = signature.startswith(("o", "O"))
            count = optional + signature.rpartition("}")[2].count("m")
            self._define(name, Macro(body, ("",) * count, default=[*tokenize(match[1] or "")] if optional else None))

    def _new_environment(self) -> None:
        self._input.skip("*")
        name = name_in(self._input.argument())
        delimiters, default = self._signature()
        opening, closing = self._input.argument(), self._input.argument()
        if name not in self._reserved:
            self._define(f"\\begin {name}", Macro(opening, delimiters, default=default))
            self._define(f"\\end {name}", Macro(closing))

    def _let(self) -> None:
        name = name_in(self._input.argument())
        self._input.skip("=")
        old = self._input.argument()
        if name.startswith("\\if"):
            self.flags[name[3:]] = old == ["\\iftrue"]
        elif old:
            self._define(name, self._macros.get(old[0]) or Macro(old, primitive=True))

    def _new_acronym(self) -> None:
        self._input.option()
        key = self._input.argument()
        short, second = self._input.option(), self._input.argument()
        if self._input.peek() == "{":  # glossaries gives key, short and long; acronym gives key and long.
            short = second
            self._input.argument()
        self._acronyms[name_in(key)] = short or key

    def expand_acronym(self, ending: str = "") -> None:
        self._input.skip("*")
        key = self._input.argument()
        self._input.push([*self._acronyms.get(name_in(key), key), *ending])

    def expand(self, macro: Macro) -> None:
        if macro.opener:
            self._input.skip(macro.opener)
        arguments = {}
        for number, delimiter in enumerate(macro.delimiters, start=1):
            if number == 1 and macro.default is not None:
                option = self._input.option()
                arguments["#1"] = macro.default if option is None else option
            else:
                arguments[f"#{number}"] = self._input.until(delimiter) if delimiter else self._input.argument()
        self._input.push(
            part
            for token in macro.body
            for part in arguments.get(token, [token[1:] if token.startswith("##") else token])
        )

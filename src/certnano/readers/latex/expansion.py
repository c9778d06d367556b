"""The little of TeX that a paper's words depend on: its own macros, ``\\input`` and conditionals."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial

from certnano.errors import UnreadableError
from certnano.readers.latex.sources import Sources, outside
from certnano.readers.latex.tokens import is_command, name_in, tokenize

MAX_TEX_CHARACTERS = 16_000_000
MAX_TOKENS = 3_000_000
MAX_INPUT_DEPTH = 30
_FREE_EXPANSION = 200_000
_EXPANSION_RATIO = 30
"""Beyond the free amount, macros may yield this many characters for each of source that has been passed."""

_END_OF_FILE = "\\end of file"
_INTERNAL = re.compile(r"\\(?:\w*@[\w@]+|\w+@|expandafter|csname|futurelet|catcode|loop|afterassignment)$")
_UNDECODED = re.compile("[\udc80-\udcff\0]")
_COMPARISON = re.compile(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})\s?")
# What conference styles define with TeX's internals, or in a style file that is often not kept with the source.
_PRELUDE = r"""\def\eg{e.g.\xspace}\def\Eg{E.g.\xspace}\def\ie{i.e.\xspace}\def\Ie{I.e.\xspace}\def\cf{cf.\xspace}
\def\etal{et al.\xspace}\def\etc{etc.\xspace}\def\vs{vs.\xspace}\def\wrt{w.r.t.\xspace}\def\onedot{.\xspace}"""


@dataclass(frozen=True, slots=True)
class _Macro:
    body: list[str]
    delimiters: tuple[str, ...] = ()
    """For each parameter, the token that ends it; empty for one that is a single token or group."""
    opener: str = ""
    default: list[str] | None = None
    """Of the first parameter, if that is optional."""
    primitive: bool = False
    """The body is the old meaning of a command, and is not expanded again."""


class Expander:
    def __init__(self, sources: Sources, reserved: Collection[str]) -> None:
        """``reserved`` are the commands whose meaning the reader knows, however a style redefines their look."""
        self._sources, self._reserved = sources, reserved
        self._macros: dict[str, _Macro] = {}
        self._flags = {"true": True, "false": False, "mmode": False}
        self._ahead: list[str] = []
        self._out: list[str] = []
        self._open: list[str] = []
        self._packages: set[str] = set()
        self._read = self._count = 0
        self.ended = False
        self._credit = _FREE_EXPANSION
        self._definers: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), self._def),
            **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\DeclareRobustCommand"), self._new_command),
            **dict.fromkeys(("\\NewDocumentCommand", "\\RenewDocumentCommand"), self._document_command),
            **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), self._new_environment),
            **dict.fromkeys(("\\newacronym", "\\acrodef", "\\acro"), self._new_acronym),
            "\\providecommand": partial(self._new_command, replace=False),
            "\\DeclareMathOperator": self._new_command,
            "\\let": self._let,
            "\\newif": lambda: self._new_flag(name_in(self._argument()).removeprefix("\\if")),
        }
        self._handlers: dict[str, Callable[[], None]] = {
            **self._definers,
            **dict.fromkeys(("\\input", "\\include", "\\subfile"), self._input),
            **dict.fromkeys(("\\import", "\\subimport"), self._import),
            **dict.fromkeys(("\\ifthenelse", "\\iftoggle", "\\ifbool"), self._choose),
            **dict.fromkeys(("\\gls", "\\Gls", "\\ac", "\\Ac", "\\acs", "\\acrshort"), self._acronym),
            **dict.fromkeys(("\\glspl", "\\Glspl", "\\acp"), partial(self._acronym, "s")),
            "\\toggletrue": lambda: self._flags.update({name_in(self._argument()): True}),
            "\\setboolean": lambda: self._flags.update({name_in(self._argument()): self._argument() == ["true"]}),
            "\\usepackage": self._package,
            "\\begin": partial(self._environment, "\\begin"),
            "\\end": partial(self._environment, "\\end"),
            "\\else": lambda: self._skip_branch(stop_at_else=False),
            "\\fi": lambda: None,
            "\\endinput": self._end_input,
            _END_OF_FILE: self._close_file,
        }
        self._acronyms: dict[str, list[str]] = {}
        self.expand(_PRELUDE)

    def expand_file(self, path: str) -> list[str]:
        self._open_file(path, self._sources.read(path) or "")
        return self._run()

    def expand(self, source: str) -> list[str]:
        """More source, such as a bibliography, under the definitions so far."""
        self._push_source(source)
        return self._run()

    def _run(self) -> list[str]:
        self._out = []
        while self._ahead:
            token = self._ahead.pop()
            if token[0] != "\\":
                self._out.append(token)
            elif macro := self._macros.get(token):
                self._call(macro)
            elif handler := self._handlers.get(token):
                handler()
            elif self._is_conditional(token):
                self._conditional(token[3:])
            else:
                self._out.append(token)
        return self._out

    def _push_source(self, source: str) -> None:
        self._read += len(source)
        if self._read > MAX_TEX_CHARACTERS:
            raise UnreadableError(f"its LaTeX is longer than the limit of {MAX_TEX_CHARACTERS:,} characters")
        self._credit += min(_EXPANSION_RATIO * len(source), MAX_TEX_CHARACTERS) + len(source)
        self._push(tokenize(source))

    def _push(self, tokens: Iterable[str]) -> None:
        """Put tokens back to be read next. All work passes through here, so this is where it is bounded."""
        added = []
        for token in tokens:
            added.append(token)
            self._credit -= len(token)
            if self._credit < 0 or self._count + len(added) > MAX_TOKENS:
                raise UnreadableError("its macros expand without end, or past the limit on their output")
        self._count += len(added)
        self._ahead += reversed(added)

    # Arguments.

    def _peek(self) -> str:
        return self._ahead[-1] if self._ahead else ""

    def _skip_spaces(self) -> None:
        while self._peek().isspace():
            self._ahead.pop()

    def _until(self, end: str) -> list[str]:
        """The tokens before ``end`` outside braces, which is dropped. An argument ends with its file."""
        taken, depth = [], 0
        while self._ahead and self._ahead[-1] != _END_OF_FILE:
            token = self._ahead.pop()
            if depth == 0 and token[0] != "\\" and end in token:
                before, _, after = token.partition(end)
                self._ahead += filter(None, [after])
                return [*taken, before] if before else taken
            if depth == 0 and token == end:
                break
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return taken

    def _argument(self) -> list[str]:
        self._skip_spaces()
        if self._peek() in ("", "}", _END_OF_FILE):
            return []
        token = self._ahead.pop()
        if token == "{":
            return self._until("}")
        if token[0] not in "\\#" and len(token := token.lstrip()) > 1:
            self._ahead.append(token[1:])
            return [token[0]]
        return [token]

    def _option(self) -> list[str] | None:
        spaced = self._peek().isspace()
        if self._ahead[-1 - spaced :][:1] != ["["]:
            return None
        del self._ahead[-1 - spaced :]
        return self._until("]")

    def _skip(self, prefix: str) -> None:
        self._skip_spaces()
        if self._peek().lstrip().startswith(prefix):
            self._ahead += filter(None, [self._ahead.pop().lstrip().removeprefix(prefix)])

    # Definitions.

    def _define(self, name: str, macro: _Macro) -> None:
        if not is_command(name or None) or name in self._reserved or name in self._handlers:
            return
        loops = name in macro.body and any(token.startswith("\\if") for token in macro.body)
        if not loops and not any(map(_INTERNAL.match, macro.body)):
            self._macros[name] = macro

    def _def(self) -> None:
        name = name_in(self._argument())
        parameters = self._until("{")
        delimiters: list[str] = []
        for token in parameters:
            if token[0] == "#":
                delimiters.append("")
            elif delimiters and not delimiters[-1]:
                delimiters[-1] = token.strip()
        opener = parameters[0].strip() if parameters and parameters[0][0] != "#" else ""
        self._define(name, _Macro(self._until("}"), tuple(delimiters), opener))

    def _signature(self) -> tuple[tuple[str, ...], list[str] | None]:
        count = name_in(self._option() or [])
        return ("",) * (int(count) if count in set("123456789") else 0), self._option()

    def _new_command(self, *, replace: bool = True) -> None:
        self._skip("*")
        name = name_in(self._argument())
        delimiters, default = self._signature()
        macro = _Macro(self._argument(), delimiters, default=default)
        if replace or name not in self._macros:
            self._define(name, macro)

    def _document_command(self) -> None:
        name, signature, body = name_in(self._argument()), name_in(self._argument()), self._argument()
        if match := re.fullmatch(r"(?:o|O\{(.*?)\})?[m ]*", signature):
            optional = signature.startswith(("o", "O"))
            count = optional + signature.rpartition("}")[2].count("m")
            self._define(name, _Macro(body, ("",) * count, default=[*tokenize(match[1] or "")] if optional else None))

    def _new_environment(self) -> None:
        self._skip("*")
        name = name_in(self._argument())
        delimiters, default = self._signature()
        opening, closing = self._argument(), self._argument()
        if name not in self._reserved:
            self._define(f"\\begin {name}", _Macro(opening, delimiters, default=default))
            self._define(f"\\end {name}", _Macro(closing))

    def _let(self) -> None:
        name = name_in(self._argument())
        self._skip("=")
        old = self._argument()
        if name.startswith("\\if"):
            self._flags[name[3:]] = old == ["\\iftrue"]
        elif old:
            self._define(name, self._macros.get(old[0]) or _Macro(old, primitive=True))

    def _new_flag(self, name: str) -> None:
        self._flags[name] = False
        for value in (True, False):
            self._handlers[f"\\{name}{str(value).lower()}"] = partial(self._flags.update, {name: value})

    def _new_acronym(self) -> None:
        self._option()
        key = self._argument()
        short, second = self._option(), self._argument()
        if self._peek() == "{":  # glossaries gives key, short and long; acronym gives key and long.
            short = second
            self._argument()
        self._acronyms[name_in(key)] = short or key

    def _acronym(self, ending: str = "") -> None:
        self._skip("*")
        key = self._argument()
        self._push([*self._acronyms.get(name_in(key), key), *ending])

    # Uses.

    def _call(self, macro: _Macro) -> None:
        if macro.primitive:
            self._out += macro.body
            return
        if macro.opener:
            self._skip(macro.opener)
        arguments = {}
        for number, delimiter in enumerate(macro.delimiters, start=1):
            if number == 1 and macro.default is not None:
                option = self._option()
                arguments["#1"] = macro.default if option is None else option
            else:
                arguments[f"#{number}"] = self._until(delimiter) if delimiter else self._argument()
        self._push(
            part
            for token in macro.body
            for part in arguments.get(token, [token[1:] if token.startswith("##") else token])
        )

    def _environment(self, command: str) -> None:
        name = name_in(self._argument())
        if macro := self._macros.get(f"{command} {name}"):
            self._call(macro)
        elif name:
            self._out += (command, "{", name, "}")
            if (command, name) == ("\\end", "document"):
                self.ended = True
                self._end_input()

    # Conditionals.

    def _is_conditional(self, token: str) -> bool:
        return token.startswith("\\if") and token != "\\iff" and (token[3:] in self._flags or self._peek() != "{")

    def _conditional(self, name: str) -> None:
        if name in ("x", "", "cat"):
            one, other = self._meaning(), self._meaning()
            holds = one == other
        elif name == "defined":
            holds = name_in(self._argument()) in self._macros
        elif name == "num":
            holds = self._comparison()
        else:
            holds = self._flags.get(name, True)
        if not holds:
            self._skip_branch(stop_at_else=True)

    def _meaning(self) -> list[str]:
        token = self._argument()
        if token == ["\\csname"]:
            token = ["\\" + name_in(self._until("\\endcsname"))]
        macro = self._macros.get("".join(token))
        return macro.body if macro else [] if token and is_command(token[0]) else token

    def _comparison(self) -> bool:
        text = ""
        for _ in range(4):
            if macro := self._macros.get(self._peek()):
                self._ahead.pop()
                text += "".join(macro.body)
            elif self._ahead and not is_command(self._peek()) and self._peek() not in "{}":
                text += self._ahead.pop()
            if match := _COMPARISON.match(text):
                self._ahead += filter(None, [text[match.end() :]])
                left, right = int(match[1]), int(match[3])
                return {"<": left < right, "=": left == right, ">": left > right}[match[2]]
        return True

    def _skip_branch(self, *, stop_at_else: bool) -> None:
        skipped, depth = [], 0
        while self._ahead and self._ahead[-1] != _END_OF_FILE:
            skipped.append(token := self._ahead.pop())
            if depth == 0 and (token == "\\fi" or (token == "\\else" and stop_at_else)):
                return
            declared = skipped[-2:-1] == ["\\newif"]
            depth += (self._is_conditional(token) and not declared) - (token == "\\fi")
        self._push(skipped)  # No \fi came, so this was not a conditional after all.

    def _choose(self) -> None:
        test, then, otherwise = self._argument(), self._argument(), self._argument()
        flag = name_in(token for token in test if token not in ("\\boolean", "{", "}"))
        self._push(then if self._flags.get(flag) else otherwise)

    # Files.

    def _file_name(self) -> str:
        self._skip_spaces()
        if self._peek() == "{":
            tokens = self._argument()
        else:
            tokens = []
            while self._peek() and self._peek()[0] not in "\\{} ":
                name, space, rest = self._ahead.pop().partition(" ")
                tokens.append(name)
                self._ahead += filter(None, [space + rest])
        parts = (part for token in tokens for part in getattr(self._macros.get(token), "body", [token]))
        return name_in(parts).strip('"')

    def _import(self) -> None:
        self._include(posixpath.join(self._file_name(), self._file_name()))

    def _input(self) -> None:
        self._include(self._file_name())

    def _include(self, name: str) -> None:
        """A file that is missing is passed over, because sources are often kept without their figures."""
        if (path := self._sources.path(name)) is None:
            raise outside(name)
        nested = posixpath.join(posixpath.dirname(self._open[-1]), name) if self._open and ".." not in name else path
        for candidate in (f"{path}.tex", path, f"{nested}.tex", nested):
            if (source := self._sources.read(candidate)) is not None:
                self._open_file(candidate, source)
                return

    def _open_file(self, path: str, source: str) -> None:
        if path in self._open or len(self._open) > MAX_INPUT_DEPTH:
            raise UnreadableError(f"{path} includes itself, or files are nested deeper than {MAX_INPUT_DEPTH}")
        for number, line in enumerate(source.split("\n") if _UNDECODED.search(source) else (), start=1):
            if _UNDECODED.search(re.split(r"(?<!\\)%", line, maxsplit=1)[0]):
                raise UnreadableError(f"line {number} of {path} is not in the UTF-8 encoding; save it as UTF-8")
        self._open.append(path)
        self._ahead.append(_END_OF_FILE)
        self._push_source(source)

    def _close_file(self) -> None:
        self._open.pop()
        self._out.append(" ")

    def _end_input(self) -> None:
        while self._ahead and self._ahead[-1] != _END_OF_FILE:
            self._ahead.pop()

    def _package(self) -> None:
        """Of a package that lies with the paper, only the definitions are read."""
        options, names = self._option() or [], self._argument()
        self._out += ("\\usepackage", "[", *options, "]", "{", *names, "}")
        for name in sorted(set(map(str.strip, name_in(names).split(","))) - self._packages):
            self._packages.add(name)
            self._ahead.append(_END_OF_FILE)
            self._push_source(self._sources.read(self._sources.path(f"{name}.sty")) or "")
            while (token := self._ahead.pop()) != _END_OF_FILE:
                if token == "{":
                    self._until("}")
                elif definer := self._definers.get(token):
                    definer()

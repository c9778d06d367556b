"""The little of TeX that a paper's words depend on: its own macros, ``\\input`` and conditionals."""

import posixpath
import re
from collections.abc import Callable, Collection
from functools import partial
from itertools import chain

from certnano.errors import UnreadableError
from certnano.readers.latex.conditionals import Conditionals
from certnano.readers.latex.macros import Macros
from certnano.readers.latex.sources import Sources, outside
from certnano.readers.latex.stream import END_OF_FILE, TokenStream
from certnano.readers.latex.tokens import name_in

MAX_INPUT_DEPTH = 30

_UNDECODED = re.compile("[\udc80-\udcff\0]")
# What conference styles define with TeX's internals, or in a style file that is often not kept with the source.
_PRELUDE = r"""\def\eg{e.g.\xspace}\def\Eg{E.g.\xspace}\def\ie{i.e.\xspace}\def\Ie{I.e.\xspace}\def\cf{cf.\xspace}
\def\etal{et al.\xspace}\def\etc{etc.\xspace}\def\vs{vs.\xspace}\def\wrt{w.r.t.\xspace}\def\onedot{.\xspace}"""


class Expander:
    def __init__(self, sources: Sources, reserved: Collection[str]) -> None:
        """``reserved`` are the commands whose meaning the reader knows, however a style redefines their look."""
        self._sources = sources
        self._input = TokenStream()
        self._macros = Macros(self._input, reserved)
        self._conditionals = Conditionals(self._input, self._macros)
        self._out: list[str] = []
        self._open: list[str] = []
        self._packages: set[str] = set()
        self.ended = False
        """Whether ``\\end{document}`` has been met."""
        self._handlers: dict[str, Callable[[], None]] = {
            **self._macros.definers,
            **dict.fromkeys(("\\input", "\\include", "\\subfile"), self._input_file),
            **dict.fromkeys(("\\import", "\\subimport"), self._import),
            **dict.fromkeys(("\\ifthenelse", "\\iftoggle", "\\ifbool"), self._conditionals.choose),
            **dict.fromkeys(("\\toggletrue", "\\booltrue"), partial(self._conditionals.set, True)),
            **dict.fromkeys(("\\togglefalse", "\\boolfalse"), partial(self._conditionals.set, False)),
            **dict.fromkeys(("\\gls", "\\Gls", "\\ac", "\\Ac", "\\acs", "\\acrshort"), self._macros.expand_acronym),
            **dict.fromkeys(("\\glspl", "\\Glspl", "\\acp"), partial(self._macros.expand_acronym, "s")),
            "\\setboolean": self._conditionals.set,
            "\\usepackage": self._package,
            "\\begin": partial(self._environment, "\\begin"),
            "\\end": partial(self._environment, "\\end"),
            "\\else": partial(self._conditionals.skip_branch, stop_at_else=False),
            "\\fi": lambda: None,
            "\\endinput": self._end_input,
            END_OF_FILE: self._close_file,
        }
        self.expand(_PRELUDE)

    def expand_file(self, path: str) -> list[str]:
        self._open_file(path, self._sources.read(path) or "")
        return self._run()

    def expand(self, source: str) -> list[str]:
        """More source, such as a bibliography, under the definitions so far."""
        self._input.push_source(source)
        return self._run()

    def _run(self) -> list[str]:
        self._out = []
        while token := self._input.pop():
            if token[0] != "\\":
                self._out.append(token)
            elif (macro := self._macros.get(token)) and macro.primitive:
                self._out += macro.body
            elif macro:
                self._macros.expand(macro)
            elif handler := self._handlers.get(token):
                handler()
            elif self._conditionals.is_conditional(token):
                self._conditionals.enter(token[3:])
            else:
                self._out.append(token)
        return self._out

    def _environment(self, command: str) -> None:
        name = name_in(self._input.argument())
        if macro := self._macros.get(f"{command} {name}"):
            self._macros.expand(macro)
        elif name:
            self._out += (command, "{", name, "}")
            if (command, name) == ("\\end", "document"):
                self.ended = True
                self._end_input()

    def _file_name(self) -> str:
        self._input.skip_spaces()
        if self._input.peek() == "{":
            tokens = self._input.argument()
        else:
            tokens = []
            while self._input.peek() and self._input.peek()[0] not in "\\{} ":
                name, space, rest = self._input.pop().partition(" ")
                tokens.append(name)
                self._input.put_back(space + rest)
        parts = [macro.body if (macro := self._macros.get(token)) else [token] for token in tokens]
        return name_in(chain.from_iterable(parts)).strip('"')

    def _import(self) -> None:
        self._include(posixpath.join(self._file_name(), self._file_name()))

    def _input_file(self) -> None:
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
                raise UnreadableError(f"line {number} of {path} is not UTF-8 text, or holds a NUL; save it as UTF-8")
        self._open.append(path)
        self._input.push_source(source)

    def _close_file(self) -> None:
        del self._open[-1:]
        self._out.append(" ")

    def _end_input(self) -> None:
        while self._input.in_file():
            self._input.pop()

    def _package(self) -> None:
        """Of a package that lies with the paper, only the definitions are read."""
        options, names = self._input.option() or [], self._input.argument()
        self._out += ("\\usepackage", "[", *options, "]", "{", *names, "}")
        for name in sorted(set(map(str.strip, name_in(names).split(","))) - self._packages):
            self._packages.add(name)
            self._input.push_source(self._sources.read(self._sources.path(f"{name}.sty")) or "")
            while (token := self._input.pop()) != END_OF_FILE:
                if token == "{":
                    self._input.until("}")
                elif definer := self._macros.definers.get(token):
                    definer()

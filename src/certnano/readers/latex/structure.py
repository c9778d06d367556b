"""Walks expanded LaTeX and drafts its sections, paragraphs, captions, tables and notes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from certnano.model.paper import SectionKind
from certnano.readers.latex import commands
from certnano.readers.latex.draft import Aside, Cite, CrossReference, Draft, Heading, Piece, Raised, SoftSpace
from certnano.readers.latex.maths import displayed_formula, inline_formula
from certnano.readers.latex.tokens import MAX_NESTING, PAR, Cursor, Node, is_command, name_in, too_deep
from certnano.readers.paragraph import tidy
from certnano.readers.values import word_set

_DECLARATIONS = (
    *("\\title", "\\icmltitle", "\\Title", "\\author", "\\icmlauthor", "\\Author", "\\date", "\\acmYear"),
    *("\\acmDOI", "\\bibliography", "\\addbibresource"),
)
_SETTINGS = ("\\documentclass", "\\usepackage", "\\PassOptionsToPackage", "\\bibliographystyle", "\\setcitestyle")
_ASSIGNMENT = re.compile(
    r"\s*=?\s*-?[\d.]+\s*(?:pt|em|ex|in|cm|mm|bp|mu)\b(?: *(?:plus|minus) *[\d.]+ *[a-z]{2,4})*|=\s*-?\d+"
)
_TRIM = re.compile(r"\([lr]{1,2}\)")
_DOLLAR = re.compile(r"\$")
RESERVED = word_set(
    r"""abstract document thebibliography \abstract \caption \label \item \bibitem \newblock \maketitle \appendix
    \xspace \cite \citep \citet \newcite \shortcite \url \href \doi \and \And \AND \thanks \todo \\ \par \bibinfo
    \bibfield \BibitemShut \keywords \affiliation \email \input \include \begin \end \let"""
).union(
    _DECLARATIONS,
    *(commands.SECTION_LEVELS, commands.REFERENCES, commands.FOOTNOTES),
    *(commands.FLOATS, commands.TABULARS, commands.EQUATIONS, commands.UNREAD, commands.BACK_MATTER),
)
"""The commands and environments that keep their meaning here, however a paper redefines their look."""


def draft_paper(nodes: list[Node]) -> Draft:
    walker = _Walker()
    walker.walk(nodes)
    walker.end_paragraph()
    return walker.draft


def plain_text(nodes: Iterable[Node]) -> str:
    """A title, name or reference as it is printed."""
    return _words(_Walker().capture(nodes))


def _words(pieces: Iterable[Piece]) -> str:
    text = "".join(p if isinstance(p, str) else "\0" if isinstance(p, SoftSpace) else "" for p in pieces)
    return tidy(re.sub(r"\0+(?=[\w(])", " ", text))


class _Walker:
    def __init__(self) -> None:
        self.draft = Draft()
        self._paragraph: list[Piece] = []
        self._sink: list[list[Piece]] | None = None
        """Where paragraphs go when they are not the running text."""
        self._float_name = "Figure"
        self._subfloats = 0
        self._in_tabular = False
        self._numbers: Counter[str] = Counter()
        self._sections = [0] * len(commands.SECTION_LEVELS)
        self._labelled = ("Section", "")
        self._in_appendix = False
        self._depth = 0
        self._handlers: dict[str, Callable[[str, Cursor], None]] = {
            **dict.fromkeys(_DECLARATIONS, self._declare),
            **dict.fromkeys((*_SETTINGS, "\\citestyle"), self._setting),
            **dict.fromkeys(commands.SECTION_LEVELS, self._section),
            **dict.fromkeys(commands.REFERENCES, self._cross_reference),
            **dict.fromkeys(commands.FOOTNOTES, self._footnote),
            **dict.fromkeys(commands.ACCENTS, self._accent),
            **dict.fromkeys(("$", "\\(", "\\[", "\\ensuremath"), self._formula),
            **dict.fromkeys(("\\caption", "\\captionof", "\\subcaption"), self._caption),
            **dict.fromkeys(("\\abstract", "\\Abstract"), lambda _, cursor: self._abstract(cursor.argument())),
            **dict.fromkeys(("\\SI", "\\qty"), self._quantity),
            **dict.fromkeys((PAR, "\\item"), self._break),
            "\\\\": self._line_break,
            "\\begin": self._begin,
            "\\end": self._end,
            "\\label": self._label,
            "\\appendix": self._appendix,
            "\\nocite": self._cite,
            "\\xspace": lambda _, cursor: self._paragraph.append(SoftSpace()),
            "\\textsuperscript": lambda _, cursor: self._paragraph.append(Raised(self._text(cursor.argument()))),
            "\\texorpdfstring": lambda _, cursor: self.walk((cursor.argument(), cursor.argument())[0]),
            "\\IEEEPARstart": lambda _, cursor: self.walk(cursor.argument() + cursor.argument()),
            "\\doi": lambda _, cursor: self._paragraph.append(f" doi:{self._text(cursor.argument())} "),
            "~": lambda _, cursor: self._paragraph.append(" "),
            "&": lambda _, cursor: self._end_cell(),
        }

    def walk(self, nodes: Iterable[Node]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise too_deep()
        cursor = Cursor(nodes)
        for node in cursor:
            if isinstance(node, list):
                self.walk(node)
            elif handler := self._handlers.get(node):
                handler(node, cursor)
            elif is_command(node):
                self._command(node, cursor)
            else:
                self._paragraph.append(commands.with_ligatures(node))
        self._depth -= 1

    def end_paragraph(self) -> None:
        paragraph, self._paragraph = self._paragraph, []
        if any(isinstance(piece, Cite) or (isinstance(piece, str) and piece.strip(" |")) for piece in paragraph):
            if self._sink is not None:
                self._sink.append(paragraph)
            elif self.draft.began:
                self.draft.items.append(paragraph)

    def capture(self, nodes: Iterable[Node]) -> list[Piece]:
        """The nodes as one paragraph, apart from the text around them."""
        return [piece for paragraph in self._paragraphs(nodes) for piece in (" ", *paragraph)][1:]

    def _paragraphs(self, nodes: Iterable[Node]) -> list[list[Piece]]:
        outer = self._paragraph, self._sink
        paragraphs: list[list[Piece]] = []
        self._paragraph, self._sink = [], paragraphs
        self.walk(nodes)
        self.end_paragraph()
        self._paragraph, self._sink = outer
        return paragraphs

    def _text(self, nodes: Iterable[Node] | None) -> str:
        return _words(self.capture(nodes or ()))

    def _command(self, command: str, cursor: Cursor) -> None:
        if commands.CITATION.fullmatch(command):
            self._cite(command, cursor)
        elif count := commands.DISCARDED_ARGUMENTS.get(command):
            cursor.star()
            cursor.skip(_TRIM)
            for _ in range(count):
                while cursor.option() is not None:
                    pass
                cursor.argument()
            if command in ("\\multirow", "\\raisebox"):
                cursor.option()
        elif text := commands.symbol(command):
            self._paragraph.append(text)
        elif not cursor.skip(_ASSIGNMENT) and cursor.peek() == "[" and len(command) > 2:
            option = cursor.option()
            is_text = not cursor.group_follows() and not re.fullmatch(r"[\d.]+\w*|.*=.*", name_in(option or ()))
            self.walk(["[", option, "]"] if option and is_text else ())

    def _end_cell(self) -> None:
        while self._paragraph and isinstance(last := self._paragraph[-1], str) and last.isspace():
            self._paragraph.pop()
        if self._paragraph[-1:] not in ([], [" | "]):
            self._paragraph.append(" | ")

    def _accent(self, command: str, cursor: Cursor) -> None:
        self._paragraph.append(commands.accented(command, self._text(cursor.argument())))

    def _quantity(self, _: str, cursor: Cursor) -> None:
        cursor.option()
        number, unit = self._text(cursor.argument()), cursor.argument()
        self._paragraph.append(f"{number} " + (self._text(unit) or name_in(unit).replace("\\", "")))

    def _break(self, command: str, cursor: Cursor) -> None:
        self.end_paragraph()
        if command == "\\item" and re.search(r"[^\W\d_]{4}", label := self._text(cursor.option())):
            self._paragraph.append(f"{label} ")

    def _line_break(self, _: str, cursor: Cursor) -> None:
        cursor.star()
        if cursor.peek() == "[":
            cursor.option()
        self._paragraph.append(" ")

    def _declare(self, command: str, cursor: Cursor) -> None:
        cursor.star()
        cursor.option()
        self.draft.declared.setdefault(command[1:].lower().removeprefix("icml"), []).append(cursor.argument())
        if command == "\\icmlauthor":
            cursor.argument()

    def _setting(self, command: str, cursor: Cursor) -> None:
        self.draft.settings.append(f"{command} {name_in(cursor.option() or ())} {name_in(cursor.argument())}")

    def _label(self, _: str, cursor: Cursor) -> None:
        self.draft.labels[name_in(cursor.argument())] = self._labelled

    def _cross_reference(self, command: str, cursor: Cursor) -> None:
        cursor.star()
        labels = tuple(label.strip() for label in name_in(cursor.argument()).split(","))
        self._paragraph.append(CrossReference(command[1:].lower(), labels))

    def _cite(self, command: str, cursor: Cursor) -> None:
        cursor.star()
        notes = [self._text(option) for option in (cursor.option(), cursor.option()) if option is not None]
        names = [name_in(cursor.argument())]
        while command.endswith("cites") and cursor.group_follows():
            names.append(name_in(cursor.argument()))
        keys = tuple(key for part in ",".join(names).split(",") if (key := part.strip()))
        self.draft.cited.update(dict.fromkeys(keys))
        if command != "\\nocite":
            self._paragraph.append(Cite(command[1:].lower(), keys, *["", "", *notes][-2:]))

    def _formula(self, opener: str, cursor: Cursor) -> None:
        if opener == "\\[" or (opener == "$" and cursor.skip(_DOLLAR)):
            self._equation(cursor.until("\\]", "$", PAR), numbered=False)
            if opener == "$":
                cursor.skip(_DOLLAR)
            return
        nodes = cursor.argument() if opener == "\\ensuremath" else cursor.until("$", "\\)", PAR)
        text = inline_formula(nodes)
        self._paragraph.append(Raised(text[1:].strip("()")) if text.startswith("^") and len(nodes) == 2 else text)

    def _equation(self, nodes: list[Node], *, numbered: bool) -> None:
        self._numbers["Equation"] += numbered
        cursor = Cursor(nodes)
        for node in cursor:
            if numbered and node in ("\\\\", "\\nonumber", "\\notag"):
                self._numbers["Equation"] += 1 if node == "\\\\" else -1
            elif node == "\\label":
                self.draft.labels[name_in(cursor.argument())] = "Equation", str(self._numbers["Equation"])
            elif node == "\\begin":
                cursor.environment(name_in(cursor.argument()))
        self._paragraph.append(f" {displayed_formula(nodes)} ")

    def _section(self, command: str, cursor: Cursor) -> None:
        numbered = not cursor.star()
        cursor.option()
        level = commands.SECTION_LEVELS[command]
        if numbered and level < 4:
            self._sections[level:] = [self._sections[level] + 1] + [0] * (len(self._sections) - level - 1)
            first, *rest = self._sections[0 if self._sections[0] else 1 : level + 1] or [0]
            top = chr(ord("A") + (first - 1) % 26) if self._in_appendix else str(first)
            self._labelled = "Appendix" if self._in_appendix else "Section", ".".join([top, *map(str, rest)])
        self._heading(self.capture(cursor.argument()), level + bool(self._sections[0]) or 1)

    def _heading(self, title: list[Piece], level: int) -> None:
        self.end_paragraph()
        if self._sink is None:
            self.draft.items.append(Heading(title, level))
            if any(isinstance(piece, Cite) for piece in title):
                self.draft.items.append(title)

    def _appendix(self, *_: object) -> None:
        self._in_appendix = True
        self._sections = [0] * len(self._sections)

    def _abstract(self, nodes: list[Node]) -> None:
        self._apart("Abstract", SectionKind.ABSTRACT, nodes)

    def _apart(self, title: str, kind: SectionKind, nodes: list[Node]) -> None:
        """A section that ends with its environment. An abstract may stand before ``\\begin{document}``."""
        self.end_paragraph()
        items = self.draft.items
        if kind is SectionKind.ABSTRACT and not any(isinstance(item, Heading) for item in items):
            items[:] = [item for item in items if isinstance(item, Aside)]  # The rest is the title page.
        items.append(Heading([title], 1, kind))
        items.extend(self._paragraphs(nodes))
        items.append(Heading([], 1))

    def _footnote(self, _: str, cursor: Cursor) -> None:
        cursor.option()
        paragraphs = self._paragraphs(cursor.argument())
        if self.draft.began:
            self.draft.items.append(Aside(SectionKind.OTHER, "Footnote", paragraphs))

    def _caption(self, command: str, cursor: Cursor) -> None:
        cursor.star()
        name = name_in(cursor.argument()).title() if command == "\\captionof" else self._float_name
        cursor.option()
        if command != "\\subcaption" and not self._subfloats:
            self._numbers[name] += 1
            self._labelled = name, str(self._numbers[name])
        else:
            self._labelled = name, str(self._numbers[name] + 1)
        title = " ".join(self._labelled)
        self.draft.items.append(Aside(SectionKind.CAPTION, title, self._paragraphs(cursor.argument())))

    def _begin(self, _: str, cursor: Cursor) -> None:
        name = name_in(cursor.argument())
        plain = name.rstrip("*")
        if name == "document":
            self.end_paragraph()
            self.draft.began = True
        elif plain in commands.EQUATIONS:
            self._equation(cursor.environment(name), numbered=name == plain and "math" not in name[-4:])
        elif plain in commands.UNREAD:
            cursor.environment(name)
        elif name == "thebibliography":
            self.draft.declared.setdefault(name, []).append(cursor.environment(name))
        elif name == "abstract":
            self._abstract(cursor.environment(name))
        elif name in commands.BACK_MATTER:
            self._apart("Acknowledgements", SectionKind.BACK, cursor.environment(name))
        else:
            for _count in range(commands.TABULARS.get(name) or commands.ENVIRONMENT_ARGUMENTS.get(plain, 0)):
                while cursor.option() is not None:
                    pass
                cursor.argument()
            cursor.option()
            self._enter(name, plain, cursor)

    def _enter(self, name: str, plain: str, cursor: Cursor) -> None:
        if name in commands.TABULARS or plain == "longtable":
            self._tabular(cursor.environment(name))
        elif plain in commands.FLOATS:
            outer = self._float_name, self._labelled
            self._float_name = commands.FLOATS[plain]
            notes = self._paragraphs(cursor.environment(name))
            if self._float_name == "Table":
                self.draft.items.append(Aside(SectionKind.TABLE, "Table", notes))
            self._float_name, self._labelled = outer
        else:
            self.end_paragraph()
            self._subfloats += plain in ("subfigure", "subtable")
            if plain == "appendices":
                self._appendix()
            elif plain.lower() in commands.THEOREMS:
                self._numbers[plain] += 1
                self._labelled = plain.title(), str(self._numbers[plain])

    def _end(self, _: str, cursor: Cursor) -> None:
        name = name_in(cursor.argument())
        self._subfloats -= self._subfloats and name in ("subfigure", "subtable")
        self.end_paragraph()

    def _tabular(self, nodes: list[Node]) -> None:
        """Each row is a paragraph. A table within a cell only breaks its lines."""
        if self._in_tabular:
            self._paragraph += self.capture(nodes)
            return
        rows: list[Node] = []
        cursor = Cursor(nodes)
        for node in cursor:
            if node == "\\begin" and (name := name_in(cursor.argument())):
                rows.append([node, [name], *cursor.environment(name), "\\end", [name]])
            else:
                rows.append(PAR if node in ("\\\\", "\\tabularnewline") else node)
                if node == "\\\\" and cursor.peek() == "[":
                    cursor.option()
        self._in_tabular = True
        paragraphs = self._paragraphs(rows)
        self._in_tabular = False
        if self._float_name == "Table" and self._sink is not None:
            self._sink += paragraphs
        else:
            self.draft.items.append(Aside(SectionKind.TABLE, "Table", paragraphs))

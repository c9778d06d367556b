"""From a LaTeX paper's sources to a Paper."""

import re
from collections.abc import Iterator

from certnano.errors import UnreadableError
from certnano.identifiers import normalise_ids
from certnano.model.paper import Identifiers, Origin, Paper
from certnano.readers.builder import PaperBuilder
from certnano.readers.latex.bibliography import find_entries
from certnano.readers.latex.draft import Aside, Draft, Heading
from certnano.readers.latex.expansion import Expander
from certnano.readers.latex.printing import Printer
from certnano.readers.latex.sources import Sources
from certnano.readers.latex.structure import RESERVED, draft_paper, plain_text
from certnano.readers.latex.tokens import Cursor, Node, name_in, nest
from certnano.readers.title_page import arxiv_year, is_template_doi, names_in
from certnano.readers.values import year_in

_ARXIV_NAME = re.compile(
    r"(?:arxiv[-_.]?)?(?:(\d\d(?:0[1-9]|1[0-2])\.\d{4,5})|([a-z]{2,8}(?:-[a-z]{2,3})?)[-_]?([09]\d[01]\d{4}))(?:v\d+)?"
    r"(?:\.(?:tar|gz|tgz|tex|zip))*"
)


def read_sources(sources: Sources, origin: Origin) -> Paper:
    expander = Expander(sources, RESERVED)
    tokens = expander.expand_file(sources.main)
    draft = draft_paper(nest(tokens))
    if not draft.began:
        raise UnreadableError("it has no \\begin{document}; if it is part of a paper, give the main file or the folder")
    if not expander.ended:
        raise UnreadableError("it has no \\end{document}, so it is cut off or has an unclosed brace")
    entries = find_entries(draft, sources, expander)
    printer, builder = Printer(draft, entries), PaperBuilder(origin)
    for item in draft.items:
        if isinstance(item, Heading):
            builder.heading(printer.paragraph(item.title).text.strip(".: "), item.level, item.kind)
        elif isinstance(item, Aside):
            builder.aside(item.kind, item.title, map(printer.paragraph, item.paragraphs))
        else:
            builder.paragraph(printer.paragraph(item))
    ids = _identifiers(draft, origin.name)
    return builder.build(
        ids=ids,
        title=plain_text(draft.declared.get("title", [[]])[-1]),
        year=_year(draft, ids),
        authors=dict.fromkeys(name for nodes in draft.declared.get("author", ()) for name in _authors(nodes)),
        references=[entry.reference for entry in entries],
    )


def _identifiers(draft: Draft, file_name: str) -> Identifiers:
    """The source does not know its arXiv id, but arXiv names the download after it."""
    doi = name_in(draft.declared.get("acmdoi", [[]])[-1])
    named = _ARXIV_NAME.fullmatch(file_name.lower())
    arxiv = (named[1] or f"{named[2]}/{named[3]}") if named else None
    return normalise_ids(doi=None if is_template_doi(doi) else doi, arxiv=arxiv)


def _year(draft: Draft, ids: Identifiers) -> int | None:
    stated = " ".join(
        map(plain_text, draft.declared.get("acmyear", []) * bool(ids.doi) + draft.declared.get("date", []))
    )
    return arxiv_year(ids) or year_in(stated)


def _authors(nodes: list[Node]) -> Iterator[str]:
    """In each block of ``\\author``, names come first and addresses follow."""
    blocks = Cursor(nodes)
    while blocks.peek() is not None:
        lines = Cursor(blocks.until("\\and", "\\And", "\\AND"))
        while lines.peek() is not None:
            line = [", " if node in ("\\quad", "\\qquad", "\\hspace", "$") else node for node in _without_marks(lines)]
            text = plain_text(line)
            names = names_in(text)
            yield from names
            if text.strip(", ") and len(names) < 2:
                break


def _without_marks(lines: Cursor) -> Iterator[Node]:
    line = Cursor(lines.until("\\\\"))
    for node in line:
        yield node
        if node == "$":
            line.until("$")
        elif node == "\\hspace":
            line.argument()

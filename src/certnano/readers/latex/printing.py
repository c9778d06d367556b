"""A drafted paragraph with its citations and cross-references printed."""

import re
from collections.abc import Sequence

from certnano.readers.latex.bibliography import Entry
from certnano.readers.latex.draft import Cite, CrossReference, Draft, Piece, Raised, SoftSpace
from certnano.readers.paragraph import Paragraph, ParagraphWriter

_NUMERIC = re.compile(r"\b(?:numbers|numeric|super|ieee|nature|acmnumeric|elsarticle-num|aps\w*)\b", re.IGNORECASE)
_AUTHOR_YEAR = re.compile(r"author-?year|apa|\bacl|aaai|icml|iclr|chicago|harv|named|(?:plain|abbrv|unsrt)nat", re.I)
_TEXTUAL = ("citet", "newcite", "textcite", "textcites", "citea", "citen", "namecite", "citeposs")
_BARE = ("citealp", "citealt", "citenp")
_NO_SPACE_BEFORE = tuple(".,;:!?)]’”'/-–— ")


class Printer:
    def __init__(self, draft: Draft, entries: Sequence[Entry]) -> None:
        self._labels = draft.labels
        self._entries = {entry.reference.key: entry for entry in entries}
        self._numbers = {key: str(number) for number, key in enumerate(self._entries, start=1)}
        self._named = _cites_by_name(" ".join(draft.settings), entries)

    def paragraph(self, pieces: Sequence[Piece]) -> Paragraph:
        writer = ParagraphWriter()
        soft, open_word = False, False
        for piece in pieces:
            if isinstance(piece, SoftSpace):
                soft = True
                continue
            text = piece if isinstance(piece, str) else ""
            if piece == "":
                continue
            if (soft and not text.startswith(_NO_SPACE_BEFORE)) or (open_word and isinstance(piece, Cite)):
                writer.add(" ")
            if isinstance(piece, Cite):
                writer.cite(self._marker(piece), piece.keys)
            elif isinstance(piece, Raised):
                writer.superscript(piece.text)
            else:
                writer.add(self._cross_reference(piece) if isinstance(piece, CrossReference) else piece)
            soft, open_word = False, text[-1:].isalnum()
        return writer.take()

    def _cross_reference(self, reference: CrossReference) -> str:
        targets = [self._labels.get(label, ("", "??")) for label in reference.labels]
        numbers = " and ".join(number or "??" for _, number in targets)
        if reference.command == "eqref":
            return f"({numbers})"
        return f"{targets[0][0]} {numbers}".strip() if reference.command in ("autoref", "cref") else numbers

    def _marker(self, cite: Cite) -> str:
        """A key that the bibliography lacks is printed as it was typed."""
        before, after = f"{cite.before} " * bool(cite.before), f", {cite.after}" * bool(cite.after)
        entries = [self._entries[key] for key in cite.keys if key in self._entries]
        if not entries:
            return f"[{', '.join(cite.keys)}]"
        pairs = [entry.author_and_year for entry in entries]
        if cite.command == "citeauthor":
            return "; ".join(names for names, _ in pairs)
        years = ", ".join(year for _, year in pairs)
        if cite.command == "citeyear":
            return years
        if not self._named:
            numbers = f"[{before}{', '.join(self._number(entry) for entry in entries)}{after}]"
            return f"{pairs[0][0]} {numbers}" if cite.command in _TEXTUAL else numbers
        if cite.command in ("citeyearpar", "shortcite"):
            return f"({years})"
        if cite.command in _TEXTUAL:
            return "; ".join(f"{names} ({before}{year}{after})" for names, year in pairs)
        listed = before + "; ".join(f"{names}, {year}" for names, year in pairs) + after
        return listed if cite.command in _BARE else f"({listed})"

    def _number(self, entry: Entry) -> str:
        alphabetic = re.fullmatch(r"[\w+]{1,12}", entry.label)
        return entry.label if alphabetic else self._numbers[entry.reference.key]


def _cites_by_name(settings: str, entries: Sequence[Entry]) -> bool:
    if _NUMERIC.search(settings) or ("acmart" in settings and "acmauthoryear" not in settings):
        return False
    return _AUTHOR_YEAR.search(settings) is not None or 2 * sum(entry.has_named_label for entry in entries) > len(
        entries
    )

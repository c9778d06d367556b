"""Entities in the light of their whole paper: its abbreviations, its organism, and how it uses doubtful symbols."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from certnano.grounding.mentions.abbreviations import definitions
from certnano.grounding.mentions.matcher import Match, Matcher
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.mentions.trust import Trust, is_english
from certnano.grounding.spelling import HYPHENS, PIECE, fold
from certnano.grounding.vocabulary.terms import Kind, Name, Rank, Term
from certnano.model.paper import Sentence

_GENE_BEFORE = re.compile(
    r"\b(?:gene|protein|kinase|factor|enzyme|oncogenes?|suppressors?"
    r"|(?:expression|phosphorylation|knockdown|deletion|activation|inhibition|transcription) of"
    r"|(?:activat|phosphorylat|regulat)e[sd]?(?: by)?|(?:inhibit|repress)(?:s|ed)?(?: by)?|binds(?: to)?"
    r"|interacts with) $"
)
_GENE_AFTER = re.compile(
    r" (?:genes?|proteins?|mRNA|kinase|promoter|locus|(?:over)?expression|phosphorylation|knock-?(?:down|out)"
    r"|signall?ing|pathway|activation|inhibitors?|mutations?|deficiency|is an? (?:\w+ )?(?:oncogene|suppressor)"
    r"|(?:may |might |can |does not |\w+ly )?(?:activates?|inhibits?|binds?|phosphorylates?|(?:up|down)?-?regulates?"
    r"|represses|suppresses|induces|promotes|interacts|encodes))\b"
    rf"|\s?[{HYPHENS}+]/[{HYPHENS}]|[{HYPHENS}](?:deficient|null)\b"
)
_CELL_LINES = (" cells", " cell line")
_MAMMALS = ("human", "mouse", "mice", "murine", " rat ", " rats", "mammal", "patient", "hela ", "hek293", " mefs")
_OTHER_ORGANISMS = (
    *("yeast", "cerevisiae", "pombe", "drosophila", " flies", "elegans", "arabidopsis", " plant", "plasmodium"),
    " bacteri",
)
_MIN_ORGANISM_WORDS = 3
_UNINFORMATIVE = frozenset(("protein", "factor", "binding", "family", "member", "gene", "cell", "like", "type", "with"))


class EntityFinder:
    """Reads one paper on construction; then ``entities`` answers for each of its sentences."""

    def __init__(
        self,
        matcher: Matcher,
        sentences: Sequence[Sentence],
        *,
        abbreviations: Iterable[tuple[str, str]] = (),
        recognised: Iterable[str] = (),
    ) -> None:
        """``abbreviations`` and ``recognised`` are what an NER model found: definitions, and texts of entities."""
        self._matcher = matcher
        self._sentences = sentences
        self._matches = [list(matcher.matches(sentence.text)) for sentence in sentences]
        self._defined = self._define(
            [*(pair for sentence in sentences for pair in definitions(sentence.text)), *abbreviations]
        )
        shorts = "|".join(map(re.escape, sorted(self._defined, key=lambda short: (-len(short), short))))
        self._short_form = re.compile(rf"(?<!\w)({shorts})s?(?!\w|[{HYPHENS}]\d)") if shorts else None
        self._vouched = {*recognised, *self._used_as_genes()}
        self._cell_lines = {
            text[match.start : match.end] for text, match in self._all() if text.startswith(_CELL_LINES, match.end)
        }
        self._mammalian = _may_be_mammalian(sentences)

    def entities(self, index: int) -> list[Entity]:
        sentence, matches = self._sentences[index], self._matches[index]
        found = []
        taken = [(citation.start, citation.end) for citation in sentence.citations]
        for short in self._short_form.finditer(sentence.text) if self._short_form else ():
            start, end = short.span()
            if not any(m.start <= start and end <= m.end and m.end - m.start > end - start for m in matches):
                if (name := self._defined[short[1]]) and self._fits_organism(name) and _free(start, end, taken):
                    found.append(Entity(start, end, name.term))
                taken.append((start, end))
        for match in matches:
            if _free(match.start, match.end, taken) and (term := self._accept(sentence.text, match)):
                found.append(Entity(match.start, match.end, term))
        return sorted(found, key=lambda entity: entity.start)

    def _accept(self, text: str, match: Match) -> Term | None:
        name, written = match.reading.name, text[match.start : match.end]
        if name is None or not self._fits_organism(name):
            return None
        if name.term.kind is Kind.GENE and name.rank is not Rank.PREFERRED and written in self._cell_lines:
            return None
        if match.reading.trust is Trust.DOUBTFUL and (written not in self._vouched or _is_prose(text, match)):
            return None
        return name.term

    def _fits_organism(self, name: Name) -> bool:
        """A paper on yeast or plants does not mean the human gene that has the same symbol."""
        human = "/hgnc/" in name.term.iri or (name.term.kind is Kind.MICRORNA and name.rank is not Rank.PREFERRED)
        return self._mammalian or not human

    def _all(self) -> Iterator[tuple[str, Match]]:
        for sentence, matches in zip(self._sentences, self._matches, strict=True):
            for match in matches:
                yield sentence.text, match

    def _used_as_genes(self) -> set[str]:
        return {
            text[match.start : match.end]
            for text, match in self._all()
            if match.reading.trust is Trust.DOUBTFUL
            and (term := match.reading.term)
            and term.kind is Kind.GENE
            and not _is_prose(text, match)
            and (_GENE_AFTER.match(text, match.end) or _GENE_BEFORE.search(text, max(0, match.start - 24), match.start))
        }

    def _define(self, pairs: Iterable[tuple[str, str]]) -> Mapping[str, Name | None]:
        """What each short form means here. ``None`` is something that no vocabulary has, or two different things."""
        defined: dict[str, Name | None] = {}
        for written, long in pairs:
            short = written[:-1] if written.endswith("s") and len(written) > 2 and written[-2].isupper() else written
            name, earlier = self._meaning(short, long), defined.get(short)
            defined[short] = None if name and earlier and name.term != earlier.term else earlier or name
        return defined

    def _meaning(self, short: str, long: str) -> Name | None:
        spelt_out = self._matcher.read(long)
        if spelt_out and spelt_out.name and spelt_out.trust is Trust.SURE:
            return spelt_out.name
        reading = self._matcher.read(short)
        if not reading or not (name := reading.name):
            return None
        if name.term.kind is Kind.GENE:
            distinctive = reading.trust is Trust.SURE and (len(short) > 3 or name.rank is Rank.PREFERRED)
        else:
            distinctive = name.rank is Rank.PREFERRED
        shared = _content_words(long) & _content_words(f"{name.term.label} {name.term.description}")
        return name if distinctive or shared else None


def _may_be_mammalian(sentences: Sequence[Sentence]) -> bool:
    text = " ".join(sentence.text for sentence in sentences).lower()
    others = sum(map(text.count, _OTHER_ORGANISMS))
    return others < _MIN_ORGANISM_WORDS or others <= 2 * sum(map(text.count, _MAMMALS))


def _content_words(text: str) -> set[str]:
    return {word for piece in PIECE.findall(text) if len(word := fold(piece)) > 3} - _UNINFORMATIVE


def _free(start: int, end: int, taken: Iterable[tuple[int, int]]) -> bool:
    return not any(start < to and since < end for since, to in taken)


def _is_prose(text: str, match: Match) -> bool:
    """Whether an English word has its capitals only because it opens the sentence or the sentence is in capitals."""
    written = text[match.start : match.end]
    return is_english(written) and (text.isupper() or (match.start == 0 and written.istitle()))

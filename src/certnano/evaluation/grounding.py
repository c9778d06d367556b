"""Mentions against CRAFT's concept annotations, and relations against ChemProt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from certnano.errors import InputError
from certnano.grounding import load_grounder
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.predicates import ACTIVATES, INHIBITS
from certnano.grounding.relations.extract import find_statements
from certnano.grounding.vocabulary.formats import read_names
from certnano.grounding.vocabulary.iris import known_iri
from certnano.grounding.vocabulary.terms import Kind, Rank, Term
from certnano.model.paper import Sentence
from certnano.userfiles import read_jsonl, read_text

ONTOLOGIES = {"CL": "CL.obo", "SO": "SO.obo", "UBERON": "UBERON.obo.zip"}
DEVELOPMENT_ARTICLES = frozenset(("14611657", "15836427", "16103912"))
"""The CRAFT articles whose errors were read while the rules were written."""
CHEMPROT = {
    **dict.fromkeys(("ACTIVATOR", "UPREGULATOR", "INDIRECT-UPREGULATOR", "AGONIST", "AGONIST-ACTIVATOR"), ACTIVATES),
    **dict.fromkeys(
        ("INHIBITOR", "DOWNREGULATOR", "INDIRECT-DOWNREGULATOR", "ANTAGONIST", "AGONIST-INHIBITOR"), INHIBITS
    ),
}
"""Its other labels, substrate and product, have no predicate here: any triple for such a pair is wrong."""
_MARKED = re.compile(r"<< (.*?) >>|\[\[ (.*?) \]\]")
_ROUGH_SENTENCE = re.compile(r"\S.*?(?:[.?!](?= [A-Z])|$)", re.MULTILINE)

Span = tuple[int, int]
Annotation = tuple[str, int, int, str]
"""An article, a start, an end and an IRI."""


@dataclass(frozen=True, slots=True)
class Score:
    task: str
    split: str
    method: str
    right: int
    found: int
    gold: int

    def row(self) -> dict[str, object]:
        return {
            "task": self.task,
            "split": self.split,
            "method": self.method,
            "precision": round(self.right / self.found, 3) if self.found else None,
            "recall": round(self.right / self.gold, 3) if self.gold else None,
            "right": self.right,
            "found": self.found,
            "gold": self.gold,
        }


def evaluate(data: Path) -> Iterator[Score]:
    concepts, relations = data / "papers" / "concepts", sorted((data / "papers" / "relations").glob("*.jsonl"))
    articles = sorted(concepts.glob("craft-*/*.txt"))
    if not articles or not relations:
        raise InputError(f"{data} needs papers/concepts/craft-*/ and papers/relations/")
    splits = {
        "development": [article for article in articles if article.stem in DEVELOPMENT_ARTICLES],
        "held out": [article for article in articles if article.stem not in DEVELOPMENT_ARTICLES],
        "all": articles,
    }
    for ontology, file in ONTOLOGIES.items():
        gold = gold_mentions(articles, ontology)
        for method, find in (("certnano", found_mentions), ("exact matching", exact_mentions)):
            found = find(articles, concepts / "vocab" / file)
            for split, members in splits.items():
                names = {article.stem for article in members}
                ours, theirs = ({one for one in side if one[0] in names} for side in (found, gold))
                yield Score(f"{ontology} mentions", split, method, len(ours & theirs), len(ours), len(theirs))
    for path in relations:
        pairs = list(judged_pairs(path))
        right = sum(bool(found) and found == {CHEMPROT.get(label)} for _, label, found in pairs)
        gold_pairs = sum(label in CHEMPROT for _, label, _ in pairs)
        yield Score("relations", path.stem, "certnano", right, sum(bool(found) for *_, found in pairs), gold_pairs)


def gold_mentions(articles: Iterable[Path], ontology: str) -> set[Annotation]:
    return {
        (article.stem, record["start"], record["end"], known_iri(record["curie"]) or record["curie"])
        for article in articles
        for _, record in read_jsonl(article.with_suffix(".jsonl"))
        if record["ontology"] == ontology
    }


def found_mentions(articles: Iterable[Path], vocabulary: Path) -> set[Annotation]:
    grounder = load_grounder([vocabulary])
    found = set()
    for article in articles:
        matches = _ROUGH_SENTENCE.finditer(read_text(article))
        sentences = [Sentence(text=match.group(), section=0, start=match.start()) for match in matches]
        for sentence, entities in zip(sentences, grounder.entities(sentences), strict=True):
            found |= {(article.stem, sentence.start + e.start, sentence.start + e.end, e.term.iri) for e in entities}
    return found


def exact_mentions(articles: Iterable[Path], vocabulary: Path) -> set[Annotation]:
    """The baseline: spaCy's phrase matcher on labels and exact synonyms, ignoring case, longest match first."""
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.util import filter_spans

    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    for name in read_names(vocabulary):
        if name.rank is not Rank.LOOSE:
            matcher.add(name.term.iri, [nlp.make_doc(name.text.replace("_", " "))])
    return {
        (article.stem, span.start_char, span.end_char, span.label_)
        for article in articles
        for span in filter_spans(matcher(nlp.make_doc(read_text(article)), as_spans=True))
    }


def judged_pairs(path: Path) -> Iterator[tuple[str, str, set[str]]]:
    """Each marked sentence, its label, and the predicates affirmed between its two entities in either direction."""
    pairs: dict[str, list[tuple[str, str, list[Span]]]] = defaultdict(list)
    for _, record in read_jsonl(path):
        text, spans = _unmarked(record["text"])
        pairs[text].append((record["text"], record["label"], spans))
    for text, labelled in pairs.items():
        entities = _entities(text, sorted({span for *_, spans in labelled for span in spans}))
        statements = find_statements(Sentence(text=text, section=0, start=0), entities)
        for marked, label, spans in labelled:
            between = (one for one in statements if {(e.start, e.end) for e in (one.subject, one.object)} == set(spans))
            yield marked, label, {one.predicate for one in between if not one.denied}


def _unmarked(marked: str) -> tuple[str, list[Span]]:
    text, spans, position = "", [], 0
    for match in _MARKED.finditer(marked):
        name = match[1] or match[2]
        text += marked[position : match.start()]
        spans.append((len(text), len(text) + len(name)))
        text, position = text + name, match.end()
    return text + marked[position:], spans


def _entities(text: str, spans: Sequence[Span]) -> list[Entity]:
    """ChemProt does not say which entity is the chemical, so neither has a kind."""
    return [Entity(start, end, Term(text[start:end], text[start:end], Kind.OTHER)) for start, end in spans]

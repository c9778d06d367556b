"""Takes out of a paper's text what tells who wrote it, where it appeared and what it is about."""

import re
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from certnano.discovery.papers import TEXT_COLUMNS, PaperTable
from certnano.discovery.vocabulary import MASK, WORD, content_words
from certnano.encoders import Encoder

NAME_COLUMNS = ("author", "authors", "affiliation", "affiliations", "institution", "venue", "journal")

_CHUNK = 200
_NAME = r"[A-Z][\w’'-]{1,40}"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_VENUES = "ICLR|ICML|NeurIPS|NIPS|CVPR|ICCV|ECCV|AAAI|IJCAI|EMNLP|NAACL|EACL|COLING|TACL|AISTATS|JMLR|SIGIR|arXiv"
_BODIES = "University|Institute|Department|School|College|Faculty|Laboratory|Proceedings|Journal"
_IDENTIFYING = re.compile(
    "|".join(
        [
            r"<URL>|(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
            r"(?i:(?:published|under review|accepted|presented) as an? \w+ paper at \w+(?: \d{4})?)",
            r"(?i:anonymous authors?|paper under double-blind review|equal contribution|corresponding authors?)",
            rf"\b(?:{_VENUES})\b(?: ?{_YEAR})?|\bACL ?{_YEAR}",
            rf"\b(?:{_NAME} ){{0,3}}(?:{_BODIES})"
            rf"(?: (?:of|for)(?: the)?(?: {_NAME}){{1,4}}|(?<=University))",
            rf"\((?=[^()]{{0,600}}?[A-Za-z.,] {_YEAR}\b)(?:e\.g\.,? |see )?{_NAME}[^()]{{0,600}}\)",
            rf"\b{_NAME}(?: et al\.?(?:,? \(?{_YEAR}\)?)?|(?: (?:and|&) {_NAME})? \({_YEAR}\))",
        ]
    )
)


def strip_identity(text: str, row: Mapping[str, object]) -> str:
    """Remove links, addresses, venues, institutions, author-year citations, and the names in the row's own columns."""
    for name in sorted(_names(row), key=lambda name: (-len(name), name)):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text)
    text = re.sub(r"[^\S\n]+", " ", _IDENTIFYING.sub(" ", text))
    return re.sub(r" (?=[.,;:])", "", text).strip()


def topic_words(texts: Sequence[str], encoder: Encoder, *, count: int, max_words: int | None) -> list[list[str]]:
    """As KeyBERT does: of each text's words, those whose vectors lie nearest to the text's own."""
    texts = [" ".join(text.split()[:max_words]) for text in texts]
    candidates = [sorted(set(content_words(text))) for text in texts]
    vocabulary = {word: index for index, word in enumerate(sorted(set().union(*candidates)))}
    word_vectors = encoder.encode(list(vocabulary))
    topics = []
    for words, vector in zip(candidates, encoder.encode(texts), strict=True):
        cosines = word_vectors[[vocabulary[word] for word in words]] @ vector
        topics.append([words[index] for index in np.argsort(-cosines, kind="stable")[:count]])
    return topics


def mask_words(text: str, words: Sequence[str]) -> str:
    """Mask the words, in the singular and the plural."""
    masked = {word.removesuffix("s") for word in words}
    return WORD.sub(lambda found: MASK if found[0].lower().removesuffix("s") in masked else found[0], text)


def mask_papers(
    papers: PaperTable, encoder: Encoder, *, count: int, max_words: int | None = None
) -> Iterator[dict[str, object]]:
    """Each row with its masked ``text`` and ``topic_words``, and without its title, names and unmasked text."""
    dropped = {"title", *TEXT_COLUMNS, *NAME_COLUMNS}
    for start in range(0, len(papers.rows), _CHUNK):
        rows = papers.rows[start : start + _CHUNK]
        texts = list(map(strip_identity, papers.texts[start : start + _CHUNK], rows))
        topics = topic_words(texts, encoder, count=count, max_words=max_words) if count else [[] for _ in texts]
        for row, text, words in zip(rows, texts, topics, strict=True):
            kept = {name: value for name, value in row.items() if name not in dropped}
            yield {**kept, "text": mask_words(text, words), "topic_words": words}


def _names(row: Mapping[str, object]) -> set[str]:
    """Whole entries and, for people, each part of their names."""
    names = set()
    for column in NAME_COLUMNS:
        value = row.get(column) or []
        for entry in value if isinstance(value, list) else re.split(r"[;|]", str(value)):
            names.add(str(entry).strip())
            if column.startswith("author"):
                names.update(part for part in re.findall(r"\w[\w’'-]+", str(entry)) if part[0].isupper())
    return {name for name in names if len(name) > 1}

"""A sentence as the grammar sees it: each entity one token, without citation markers, and brackets set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from certnano.grounding.mentions.abbreviations import definitions
from certnano.grounding.mentions.spans import Entity
from certnano.grounding.spelling import HYPHENS, name_key
from certnano.model.paper import Sentence

_CHUNK = re.compile(
    rf"(?:do|does|did|is|was|could|are|were)(?=n['’]t)|n['’]t|[eE]\.g\.?|i\.e\.?|\d+\.\d+|[^\W_]+(?:[{HYPHENS}][^\W_]+)*|\S"
)
_SUFFIX = re.compile(rf"[{HYPHENS}]([a-z]+)")
_LAST_PART = re.compile(rf".+[{HYPHENS}](induced|mediated|stimulated|dependent|evoked|bound)")
_SYMBOL = re.compile(rf"(?=.*[^\W\d_])(.+[A-Z\d].*|[{HYPHENS}]\d.*)")
_CONTRACTED = {"n't": "not", "n’t": "not"}
_MUTATION = re.compile(r"[A-Z]\d+[A-Z]|.*Δ.*|mutant|KO|[sS][hi]RNA")


@dataclass(slots=True)
class Token:
    word: str
    """The key of its text: lower case, without hyphens."""
    start: int
    entity: Entity | None = None
    is_name: bool = False
    """An entity, or a symbol that no vocabulary has."""
    suffix: str = ""
    """The "induced" of "X-induced"."""
    aside: list["Token"] = field(default_factory=list)
    """What follows it in brackets."""


class Tokens:
    """A list of tokens that answers with an empty one beyond either end."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self.words = [token.word for token in tokens]

    def __len__(self) -> int:
        return len(self._tokens)

    def __getitem__(self, index: int) -> Token:
        return self._tokens[index] if 0 <= index < len(self._tokens) else Token("", -1)

    def before(self, index: int) -> "Tokens":
        return Tokens(self._tokens[:index])

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def reads(self, index: int, *words: str) -> bool:
        return index >= 0 and tuple(self.words[index : index + len(words)]) == words


def tokenise(sentence: Sentence, entities: Sequence[Entity]) -> Tokens:
    text = sentence.text
    for citation in sentence.citations:
        # Brackets and separators stay, since a marker may hold only one of a pair.
        blanked = re.sub(r"[^()\[\]]", " ", text[citation.start : citation.end])
        text = text[: citation.start] + blanked + text[citation.end :]
    tokens: list[Token] = []
    depth = 0
    for token in _flat(text, entities):
        if token.word in ("(", "["):
            depth += 1
        elif token.word in (")", "]"):
            depth = max(0, depth - 1)
        elif depth == 0:
            tokens.append(token)
        elif tokens:
            if not tokens[-1].aside and _MUTATION.fullmatch(text[token.start : token.start + len(token.word)]):
                tokens[-1].entity = None
            tokens[-1].aside.append(token)
    for short, long in definitions(text):
        start = text.find(f"{long} ({short}")
        inside = [index for index, token in enumerate(tokens) if start <= token.start < start + len(long)]
        if start >= 0 and inside and not (len(inside) == 1 and tokens[inside[0]].entity):
            aside = tokens[inside[-1]].aside
            # The long form is one name, whatever names stand inside it.
            name = Token(name_key(long), start, aside[0].entity if aside else None, is_name=True)
            tokens[inside[0] : inside[-1] + 1] = [name]
    return Tokens(tokens)


def _flat(text: str, entities: Sequence[Entity]) -> Iterator[Token]:
    starts = {entity.start: entity for entity in entities}
    position = 0
    while chunk := _CHUNK.search(text, position):
        start, position = chunk.span()
        if entity := starts.get(start):
            rest = _CHUNK.match(text, entity.end - 1)
            position = max(entity.end, rest.end() if rest else 0)
            word = name_key(text[start:position])
            if position == entity.end:
                yield Token(word, start, entity, is_name=True)
                continue
            if suffix := _SUFFIX.fullmatch(text, entity.end, position):
                yield Token(word, start, entity, suffix=suffix[1])
                continue
        written = text[start:position]
        if written in _CONTRACTED:
            yield Token(_CONTRACTED[written], start)
        elif written.isalpha() and written.islower():
            yield Token(name_key(written), start)
        elif compound := _LAST_PART.fullmatch(written):
            yield Token(name_key(written), start, suffix=compound[1])
        else:
            yield Token(name_key(written) or "-", start, is_name=bool(_SYMBOL.fullmatch(written)))

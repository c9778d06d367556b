"""What the labeller sees of a sentence: its words, pairs of words, and the classes of cue that it holds."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path
from typing import NamedTuple

CUES_FILE = Path(__file__).parent / "data" / "cues.txt"
MAX_CHARACTERS = 1500
"""Anything longer is a table or a list, and is judged by its start."""

_TOKEN = re.compile(r"(?:https?:|www\.)\S+|[^\W\d_]+|\d+(?:\.\d+)?|[%=<±?]")
_ENDING = re.compile(r"(?:ies|ied|(?<![su])s|ed|ing|y)$")
_LONGEST_PREFIX = 20


class _Lexicon(NamedTuple):
    by_stem: dict[str, list[str]]
    by_prefix: dict[str, list[str]]
    phrases: dict[str, list[tuple[str, str]]]
    """Each phrase with its class, by its first two stems."""


def words(text: str) -> list[str]:
    """Lower-case words. Hyphens and most punctuation go, so that tokenised and ordinary text look alike."""
    return _TOKEN.findall(text.lower().replace("n't", " not").replace("n’t", " not"))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if word[0].isdigit():
        return "0.0" if "." in word else "0"
    if word.startswith(("http:", "https:", "www.")):
        return "url"
    if len(word) > 4:
        word = _ENDING.sub("", word)
    return word.removesuffix("e") if len(word) > 3 else word


def extract(text: str) -> tuple[set[str], tuple[str, ...]]:
    """A sentence's terms (stems and pairs of them) and its cues."""
    tokens = words(text[:MAX_CHARACTERS])
    stems = list(map(stem, tokens))
    terms = {*stems, *map(" ".join, pairwise(["^", *stems]))}
    classes: set[str] = set()
    classes.update(*filter(None, map(_word_classes, tokens)))
    phrases, sentence = _lexicon().phrases, f" {' '.join(stems)} "
    classes.update(name for pair in phrases.keys() & terms for phrase, name in phrases[pair] if phrase in sentence)
    opening = (f"^{name}" for word in tokens[:1] for name in _word_classes(word))
    return terms, (*_with_pairs(frozenset(classes)), *opening, f"length {min(len(tokens) // 4, 5)}")


@lru_cache(maxsize=20_000)
def _with_pairs(classes: frozenset[str]) -> tuple[str, ...]:
    return (*classes, *map("+".join, combinations(sorted(classes), 2)))


@lru_cache(maxsize=100_000)
def _word_classes(word: str) -> tuple[str, ...]:
    lexicon = _lexicon()
    prefixes = (word[:end] for end in range(3, min(len(word), _LONGEST_PREFIX) + 1))
    by_prefix = (name for prefix in prefixes for name in lexicon.by_prefix.get(prefix, ()))
    return tuple({*lexicon.by_stem.get(stem(word), ()), *by_prefix})


@cache
def _lexicon() -> _Lexicon:
    lexicon = _Lexicon(defaultdict(list), defaultdict(list), defaultdict(list))
    for name, members in re.findall(r"^\[(\w+)\]\n([^[]+)", CUES_FILE.read_text(encoding="utf-8"), re.MULTILINE):
        for member in map(str.strip, members.split(",")):
            stems = list(map(stem, words(member)))
            if len(stems) > 1:
                lexicon.phrases[" ".join(stems[:2])].append((f" {' '.join(stems)} ", name))
            elif member.endswith("*"):
                lexicon.by_prefix[member[:-1]].append(name)
            else:
                lexicon.by_stem[stems[0]].append(name)
    return lexicon

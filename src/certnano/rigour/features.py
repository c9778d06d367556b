"""What the labeller sees of a sentence: its words, pairs of words, and the classes of cue that it holds."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import combinations, pairwise
from pathlib import Path

CUES_FILE = Path(__file__).parent / "data" / "cues.txt"
MAX_WORDS = 200
"""A longer run of words is a table or a list, and is judged by its start."""

_TOKEN = re.compile(r"(?:https?:|www\.)\S+|[^\W\d_]+|\d+(?:\.\d+)?|[%=<±?]")
_ENDING = re.compile(r"(?:ies|ied|(?<![su])s|ed|ing|ly|y)$")

Phrase = tuple[str, ...]


def words(text: str) -> list[str]:
    """Lower-case words. Hyphens and most punctuation go, so that tokenised and ordinary text look alike."""
    return _TOKEN.findall(text.lower().replace("n't", " not").replace("n’t", " not"))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    if word[0].isdigit():
        return "0.0" if "." in word else "0"
    if word.startswith(("http:", "https:", "www.")):
        return "url"
    if len(word) > 4:
        word = _ENDING.sub("", word)
    return word.removesuffix("e") if len(word) > 3 else word


def extract(text: str) -> tuple[list[str], list[str]]:
    """A sentence's terms (stems and pairs of them) and its cues, each once and in an order that never varies."""
    tokens = words(text)[:MAX_WORDS]
    stems = [stem(word) for word in tokens]
    terms = dict.fromkeys([*stems, *map(" ".join, pairwise(["^", *stems]))])
    classes = sorted(_cue_classes(tokens, stems))
    cues = [*classes, *map("+".join, combinations(classes, 2)), f"length {min(len(tokens) // 4, 5)}"]
    if tokens:
        cues += [f"^{name}" for name in _word_classes(tokens[0])]
    return list(terms), cues


def _cue_classes(tokens: list[str], stems: list[str]) -> set[str]:
    phrases = _lexicon()[2]
    found: set[str] = set()
    found.update(*map(_word_classes, tokens))
    for start, pair in enumerate(pairwise(stems)):
        for phrase, name in phrases.get(pair, ()):
            if tuple(stems[start : start + len(phrase)]) == phrase:
                found.add(name)
    return found


@lru_cache(maxsize=200_000)
def _word_classes(word: str) -> tuple[str, ...]:
    whole, prefixes, _ = _lexicon()
    by_prefix = (name for end in range(3, min(len(word), 20) + 1) for name in prefixes.get(word[:end], ()))
    return tuple(sorted({*whole.get(stem(word), ()), *by_prefix}))


@cache
def _lexicon() -> tuple[dict[str, list[str]], dict[str, list[str]], dict[Phrase, list[tuple[Phrase, str]]]]:
    """Classes by whole stem and by prefix, and phrases with their classes by their first two stems."""
    whole, prefixes, phrases = defaultdict(list), defaultdict(list), defaultdict(list)
    for name, members in re.findall(r"^\[(\w+)\]\n([^[]+)", CUES_FILE.read_text(encoding="utf-8"), re.MULTILINE):
        for member in map(str.strip, members.split(",")):
            phrase = tuple(map(stem, words(member)))
            if len(phrase) > 1:
                phrases[phrase[:2]].append((phrase, name))
            elif member.endswith("*"):
                prefixes[member[:-1]].append(name)
            else:
                whole[phrase[0]].append(name)
    return whole, prefixes, phrases

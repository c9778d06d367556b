"""Words outside the vocabulary that decide the category in a user's statements, and so must not be masked."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Sequence

from certnano.certainty.wording import split_words
from certnano.training.certainty.examples import Example

_PURITY = 0.9
_CHANCE = 1e-3


def telling_words(examples: Sequence[Example], vocabulary: Container[str]) -> list[str]:
    """Lower-case words that nearly always go with one category, beyond chance for so many words. Strongest first."""
    totals = Counter(example.categories for example in examples)
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for word in set(split_words(example.text, vocabulary)):
            if word.isalpha() and word.islower() and word not in vocabulary:
                counts[word][example.categories] += 1
    telling = []
    for word, seen in counts.items():
        [(category, hits)] = seen.most_common(1)
        log_chance = math.log(math.comb(seen.total(), hits)) + hits * math.log(totals[category] / len(examples))
        if hits >= _PURITY * seen.total() and log_chance < math.log(_CHANCE / len(counts)):
            telling.append((log_chance, word))
    return [word for _, word in sorted(telling)]

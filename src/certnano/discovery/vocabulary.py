"""The words that may be topic words or keywords."""

import re

MASK = "[MASK]"
WORD = re.compile(r"[^\W\d_]{3,40}")


def content_words(text: str) -> list[str]:
    """In lower case, without masks and stop words."""
    from spacy.lang.en.stop_words import STOP_WORDS

    return [word for word in WORD.findall(text.replace(MASK, " ").lower()) if word not in STOP_WORDS]

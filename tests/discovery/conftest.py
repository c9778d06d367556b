import json

import numpy as np
import pytest

FILLER = [a + b + c for a in ("ba", "ko", "mi", "tu", "ze") for b in ("lan", "rop", "vid", "nuk") for c in "abkmpt"]


@pytest.fixture(scope="session")
def planted():
    """Invented papers in which high rigour goes with one word or another, and low rigour with a third."""
    random = np.random.default_rng(0)
    classes = random.random(400) < 0.4
    texts = []
    for high in classes:
        chances = {"ablation": 0.7 if high else 0.1, "theorem": 0.7 if high else 0.1, "novel": 0.1 if high else 0.6}
        signal = [word for word, chance in chances.items() if random.random() < chance]
        texts.append(" ".join([*signal, *random.choice(FILLER, 20)]) + ".")
    return texts, classes


@pytest.fixture
def write_papers(tmp_path):
    def write(texts, classes, name="papers.jsonl"):
        rows = (
            {"id": i, "text": text, "label": int(high)}
            for i, (text, high) in enumerate(zip(texts, classes, strict=True))
        )
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write

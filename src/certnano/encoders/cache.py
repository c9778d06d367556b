"""Vectors kept on disk, for encoders or jobs that are too slow to repeat."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

import numpy as np

from certnano.encoders.interface import Encoder, Vectors
from certnano.errors import OutputError
from certnano.locations import cache_folder

_SAVE_EVERY = 256
_LOCK_SECONDS = 120


class CachedEncoder:
    """One SQLite file a model, which any number of processes can share. It holds digests of texts, never texts."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._path = cache_folder() / "vectors" / f"{encoder.stamp.sha256}.sqlite"
        self.stamp = encoder.stamp
        self.follows_instructions = encoder.follows_instructions

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self._through_cache(texts, None, self._encoder.encode)

    def encode_queries(self, texts: Sequence[str], *, instruction: str) -> Vectors:
        return self._through_cache(texts, instruction, partial(self._encoder.encode_queries, instruction=instruction))

    def _through_cache(
        self, texts: Sequence[str], instruction: str | None, encode: Callable[[Sequence[str]], Vectors]
    ) -> Vectors:
        if not texts:
            return self.encode([""])[:0]
        keys = {text: hashlib.sha256(json.dumps([instruction, text]).encode()).digest() for text in texts}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=_LOCK_SECONDS)) as store:
                store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")

                def stored(text: str) -> bytes | None:
                    row = store.execute("SELECT vector FROM vectors WHERE key = ?", [keys[text]]).fetchone()
                    return row[0] if row else None

                missing = sorted((text for text in keys if stored(text) is None), key=len)
                for start in range(0, len(missing), _SAVE_EVERY):
                    chunk = missing[start : start + _SAVE_EVERY]
                    rows = [(keys[text], vector.tobytes()) for text, vector in zip(chunk, encode(chunk), strict=True)]
                    with store:
                        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
                return np.stack([np.frombuffer(stored(text) or b"", dtype=np.float32) for text in texts])
        except sqlite3.Error as error:
            raise OutputError(f"cannot use the vector cache {self._path} ({error}); delete it and rerun") from None

"""Context vectors kept on disk, so that each text is encoded once for all of a user's databases."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

_KEYS_A_QUERY = 900
_LOCK_WAIT_SECONDS = 120


class VectorCache:
    """A map from keys to half-precision vectors that several processes can share.

    It is SQLite and not DuckDB because a DuckDB writer locks every other process out.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, keys: Sequence[bytes]) -> dict[bytes, np.ndarray]:
        """Return the vectors of those keys that have one."""
        return {key: np.frombuffer(vector, np.float16) for key, vector in self._select("key, vector", keys)}

    def known(self, keys: Sequence[bytes]) -> set[bytes]:
        """Return those keys that have a vector."""
        return {key for (key,) in self._select("key", keys)}

    def put(self, vectors: Mapping[bytes, np.ndarray]) -> None:
        """Store the vectors in one transaction."""
        rows = [(key, vector.astype(np.float16).tobytes()) for key, vector in vectors.items()]
        with self._connect() as connection, connection:
            connection.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def _select(self, columns: str, keys: Sequence[bytes]) -> Iterator[tuple[bytes, ...]]:
        with self._connect() as connection:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                slots = ",".join("?" * len(some))
                yield from connection.execute(f"SELECT {columns} FROM vectors WHERE key IN ({slots})", some)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=_LOCK_WAIT_SECONDS)) as connection:
            connection.execute("PRAGMA page_size = 16384")
            connection.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector)")
            yield connection

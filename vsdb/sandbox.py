"""SQL that may read the database and do nothing else.

It runs in a process of its own, since DuckDB's switches hold for every connection of a process, and since
only a process can be stopped for certain.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

import duckdb

from vsdb.errors import VsdbError
from vsdb.result import Result
from vsdb.store import Store

CELL = 2000  # characters
MEMORY = "1GB"
_START = 60  # seconds that the process may take before the query does
_LATE = 3  # its exit status when the time is up
# A store's connection can use no file but the database's own; the second line ends that too.
_LOCKDOWN = """SET max_temp_directory_size = '0B'; SET autoload_known_extensions = false;
               SET disabled_filesystems = 'LocalFileSystem';
               SET lock_configuration = true"""


class Bounded(Result):
    """The first rows of a query. `more` says whether there were others."""

    def __init__(self, columns: Sequence[str], rows: Sequence[Sequence[Any]], limit: int) -> None:
        super().__init__(columns, rows[:limit])
        self.more = len(rows) > limit


def run(store: Store, query: str, seconds: float, limit: int) -> Bounded:
    """Run one SELECT in a new process. Numbers come back as numbers, and all else as text."""
    job = [str(store.path), store.memory_limit or MEMORY, store.wait, query, seconds, limit + 1]
    late = VsdbError(f"The query was stopped after {seconds:g} seconds. `vsdb sql` has no time limit.")
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps(job).encode(),
            capture_output=True,
            timeout=seconds + store.wait + _START,
        )
    except subprocess.TimeoutExpired:
        raise late from None
    if child.returncode == _LATE:
        raise late
    if child.returncode:
        raise VsdbError(f"The query's process ended with status {child.returncode}. Try a smaller query.")
    answer = json.loads(child.stdout)
    if "error" in answer:
        raise VsdbError(answer["error"])
    return Bounded(answer["columns"], answer["rows"], limit)


def _answer(path: str, memory: str, wait: float, query: str, seconds: float, limit: int) -> dict[str, Any]:
    store = Store(path, memory, wait)
    with store.hold():
        connection = store.connection
        connection.execute(_LOCKDOWN)
        timer = threading.Timer(seconds, os._exit, [_LATE])
        timer.daemon = True
        timer.start()
        if [statement.type for statement in connection.extract_statements(query)] != [
            duckdb.StatementType.SELECT
        ]:
            raise VsdbError(
                "Only one query that reads can run here, such as SELECT or DESCRIBE. See `vsdb sql`."
            )
        rows = connection.sql(query)
        cells = (
            f"#{number}" if _is_number(str(kind)) else f"left(#{number}::VARCHAR, {CELL})"
            for number, kind in enumerate(rows.types, 1)
        )
        return {"columns": rows.columns, "rows": rows.limit(limit).project(", ".join(cells)).fetchall()}


def _is_number(kind: str) -> bool:
    return kind.endswith(("INT", "INTEGER")) or kind in ("FLOAT", "DOUBLE")


if __name__ == "__main__":
    try:
        result = _answer(*json.load(sys.stdin))
    except VsdbError as error:
        result = {"error": str(error)}
    json.dump(result, sys.stdout)

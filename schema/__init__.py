"""The tables, public views and macros of a database, applied in the order of their file names."""

import re
from pathlib import Path

FORMAT = 1
STORAGE = "v1.4.0"  # the oldest DuckDB that opens the file; part of the format


def script() -> str:
    """The SQL that builds an empty database."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.sql")))


def tables() -> set[str]:
    """The names of the tables that `script` creates."""
    return set(re.findall(r"CREATE TABLE IF NOT EXISTS (\w+)", script()))

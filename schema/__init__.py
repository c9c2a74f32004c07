"""The tables, public views and macros of a database, applied in the order of their file names."""

import re
from pathlib import Path

FORMAT = 2
STORAGE = "v1.4.0"  # the oldest DuckDB that opens the file; part of the format
_FOLDER = Path(__file__).parent


def script() -> str:
    """The SQL that builds an empty database. On an older one, it adds tables and renews views and macros."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("[0-9]*.sql")))


def migration() -> str:
    """The SQL that brings a database of format 1 to `FORMAT`."""
    return (_FOLDER / "migration.sql").read_text(encoding="utf-8").replace("-- {script}", script())


def tables() -> set[str]:
    """The names of the tables that `script` creates."""
    return set(re.findall(r"CREATE TABLE IF NOT EXISTS (\w+)", script()))


def definitions() -> set[str]:
    """The names of the views and macros that `script` creates."""
    return set(re.findall(r"CREATE OR REPLACE (?:VIEW|MACRO) (\w+)", script()))

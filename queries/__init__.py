"""The SQL that vsdb runs. Each file opens with a comment on what it returns."""

from functools import cache
from pathlib import Path


@cache
def sql(name: str) -> str:
    """The text of `name`.sql."""
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")

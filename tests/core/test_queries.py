"""The folder `queries` holds the SQL that vsdb runs, and nothing else."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
QUERIES = sorted((ROOT / "queries").glob("*.sql"))


def asked_for():
    """The strings in the arguments of the calls of `vsdb.queries.sql`."""
    return {
        name.value
        for folder in ("vsdb", "loaders")
        for path in (ROOT / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("sql", "queries.sql")
        for name in ast.walk(call)
        if isinstance(name, ast.Constant) and isinstance(name.value, str)
    }


def test_every_query_is_used_and_every_used_one_exists():
    assert {path.stem for path in QUERIES} == asked_for()


def test_every_query_opens_with_a_comment():
    assert QUERIES
    assert [path.name for path in QUERIES if not re.match(r"-- \S", path.read_text(encoding="utf-8"))] == []

"""The examples in the documentation of search and sketches."""

import re
import shlex
from pathlib import Path

import duckdb
import pytest

import vsdb

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["search.md", "sketches.md"])
def test_commands_and_code(page, db, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VSDB_DB", str(db.store.path))
    for line in "".join(blocks(page, "sh")).splitlines():
        printed = cli(*shlex.split(line)[1:]).stdout
        assert "--output" in line or printed.strip().isdigit() or len(printed.splitlines()) > 2, line
    for code in blocks(page, "python"):
        exec(code, {"vsdb": vsdb})


def test_the_queries_in_the_tables(library):
    tables = re.findall(
        r"^\| CQL \|.*?\n\n", (DOCS / "search.md").read_text(encoding="utf-8"), re.DOTALL | re.M
    )
    queries = [query.replace(r"\|", "|") for query in re.findall(r"^\| `(.*?)` \|", "".join(tables), re.M)]
    assert len(queries) > 20
    assert [query for query in queries if not library.count(query)] == []


def test_the_cookbook_in_a_plain_client(db, cli):
    for command in re.findall(r"`vsdb (s[ke].*?)`", (DOCS / "cookbook.md").read_text(encoding="utf-8")):
        cli(*shlex.split(command))
    with duckdb.connect(db.store.path, read_only=True) as client:
        statements = client.extract_statements("".join(blocks("cookbook.md", "sql")))
        assert len(statements) > 15
        for statement in statements:
            assert client.execute(statement).fetchall(), statement.query

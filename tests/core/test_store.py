import csv
import io
import json
import subprocess
import sys

import duckdb
import pyarrow.parquet
import pytest

import vsdb

SENTENCE = "informe/NOUN de/ADP zona/NOUN"
PUBLIC = """corpora documents sentences tokens dependencies patterns pattern_occurrences synsets senses
relations sense_discriminators instances features embeddings models runs predictions substitutes
cooccurrents""".split()


def test_every_public_name_has_a_comment(db, load):
    load(SENTENCE)
    comments = dict(
        db.sql("""SELECT table_name, comment FROM duckdb_tables()
            UNION ALL SELECT view_name, comment FROM duckdb_views() WHERE NOT internal
            UNION ALL SELECT function_name, comment FROM duckdb_functions() WHERE NOT internal""")
    )
    assert set(PUBLIC) <= set(comments)
    assert [name for name, comment in comments.items() if not comment and not name.startswith("_")] == []


@pytest.mark.parametrize(
    "command", [["info"], ["check"], ["sql", "SELECT 1"], ["search", "[]"], ["drop", "c"]]
)
def test_only_a_load_creates_a_database(cli, tmp_path, command):
    assert "There is no database" in cli(*command, status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_sql_writes_only_when_told_to(db, cli, load):
    load(SENTENCE)
    before = db.store.path.read_bytes()
    assert "--write" in cli("sql", "DELETE FROM corpora", status=1).stderr
    cli("patterns", "zona")
    assert db.store.path.read_bytes() == before
    cli("sql", "--write", "CREATE TABLE mine AS SELECT 1 AS n")
    assert cli.rows("sql", "FROM mine") == [{"n": 1}]


@pytest.mark.parametrize("kind", ["text", "empty", "foreign", "newer"])
def test_another_kind_of_file_is_refused_untouched(db, load, kind):
    path = db.store.path
    if kind == "newer":
        load(SENTENCE)
    if kind in ("text", "empty"):
        path.write_text("a,b\n1,2\n" * (kind == "text"))
    else:
        with duckdb.connect(path) as client:
            client.execute("UPDATE _format SET version = 99" if kind == "newer" else "CREATE TABLE t (n INT)")
    before = path.read_bytes()
    for action in (lambda: load("sol/NOUN"), lambda: db.info().rows):
        with pytest.raises(
            vsdb.StoreError, match="Upgrade vsdb" if kind == "newer" else "not a vsdb database"
        ):
            action()
    assert path.read_bytes() == before


def test_check_finds_damage(db, cli, load):
    load(SENTENCE)
    db.sql("DELETE FROM _tokens WHERE position = 2", write=True)
    assert "each sentence has all its tokens" in cli("check", status=1).stderr


def test_a_held_database_sees_its_own_writes(db, load):
    load(SENTENCE)
    with db:
        assert db.substitutes("informe de _").column("word") == ["zona"]
        load("informe/NOUN de/ADP banco/NOUN", corpus="d")
        assert db.substitutes("informe de _", corpus="d").column("word") == ["banco"]


def test_results_convert(db, load):
    load(SENTENCE)
    result = db.substitutes("informe de _")
    expected = [{"word": "zona", "frequency": 1}]
    assert result.to_dicts() == result.to_arrow().to_pylist() == expected
    assert result.to_pandas().to_dict("records") == result.to_polars().to_dicts() == expected


def test_output_formats(cli, load, tmp_path):
    load(SENTENCE)
    query = "SELECT 'ñ,\"x' AS a, 1.5 AS b, [1] AS c, 'nan'::DOUBLE AS a"
    assert json.loads(cli("sql", query, "--format", "jsonl").stdout) == {
        "a": 'ñ,"x',
        "b": 1.5,
        "c": [1],
        "a_1": None,
    }
    assert cli("sql", "SELECT 'a' AS x, 2 AS y", "--format", "tsv").stdout == "x\ty\na\t2\n"
    cli("substitutes", "informe de _", "--output", tmp_path / "s.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "s.parquet").to_pylist() == [
        {"word": "zona", "frequency": 1}
    ]


def test_text_stays_text_in_spreadsheets_and_terminals(cli, load):
    load(SENTENCE)
    out = cli("sql", "SELECT '=1+1', '@x', '-3', '-', -3, '+a'", "--format", "csv").stdout
    assert list(csv.reader(io.StringIO(out)))[1] == ["'=1+1", "'@x", "-3", "-", "-3", "'+a"]
    assert r"\x1b[2J[red]" in cli("sql", "SELECT chr(27) || '[2J[red]' AS t").stdout


def test_output_never_replaces_a_database_or_leaves_half_a_file(db, cli, load, tmp_path):
    load(SENTENCE)
    assert "would be overwritten" in cli("info", "--output", db.store.path, status=1).stderr
    (tmp_path / "old.csv").write_text("old")
    cli("sql", "FROM nothing", "--output", tmp_path / "old.csv", status=1)
    assert (tmp_path / "old.csv").read_text() == "old"


def test_quick_commands_import_nothing_heavy(db, load):
    load(SENTENCE)
    script = f"""
import sys
from vsdb.cli import main
main(["--db", {str(db.store.path)!r}, "substitutes", "informe de _"], standalone_mode=False)
print([name for name in ("numpy", "pyarrow", "pandas", "spacy", "rich") if name in sys.modules])"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1] == "[]"

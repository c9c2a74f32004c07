"""A database that the first release wrote must keep working."""

import re
from pathlib import Path

import duckdb
import pytest

from vsdb import schema

FORMAT_1 = Path(__file__).with_name("format1.sql").read_text(encoding="utf-8")


@pytest.fixture
def old(db):
    with duckdb.connect(db.store.path, config={"storage_compatibility_version": "v1.4.0"}) as connection:
        connection.execute(FORMAT_1)
    return db


def test_it_opens_whole(old, cli):
    cli("check")
    assert old.substitutes("informe de _").rows == [("banco", 1)]
    assert old.count('[lemma="banco"] :: match.text_year="2020"') == 1
    assert "2-3\tdel" in cli("export", "text", "--to", "conllu").stdout
    assert old.senses("banco").column("sense") == ["asiento", "entidad"]
    assert old.sql("SELECT count(*) FROM instances").rows == [(4,)]
    assert old.sql("SELECT vector FROM embeddings WHERE word = 'dinero'").rows == [([0.5, 0.5],)]
    assert [row["method"] for row in cli.rows("runs")] == ["mfs", "svm", "first-sense"]


def test_its_models_still_answer(old):
    old.sql("DELETE FROM instances", write=True)  # so that nothing can be trained anew
    answer = old.disambiguate("El banco presta dinero.", "svm", words="banco").to_dicts()[0]
    assert (answer["sense"], answer["fallback"]) == ("entidad", None)


def test_it_takes_more_text(old, cli, load):
    load("informe/NOUN de/ADP banco/NOUN", corpus="text")
    assert old.substitutes("informe de _").rows == [("banco", 2)]
    cli("check")


def test_the_schema_changes_only_with_the_format():
    def definitions(script):
        with duckdb.connect() as connection:
            return connection.execute(f"""{script};
                SELECT sql FROM duckdb_tables() UNION ALL SELECT sql FROM duckdb_views() WHERE NOT internal
                UNION ALL SELECT macro_definition FROM duckdb_functions() WHERE NOT internal ORDER BY 1""").fetchall()

    assert (definitions(schema.script()) == definitions(FORMAT_1)) == (schema.FORMAT == 1)


def test_the_schema_avoids_what_duckdb_1_4_cannot_read():
    """DuckDB 2 stores if(a, b, c) in a view or macro as a function that 1.4 lacks. CASE works in both."""
    assert not re.search(r"\bif\s*\(", schema.script(), re.IGNORECASE)

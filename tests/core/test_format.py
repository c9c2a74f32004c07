"""A database that the first release wrote must keep working."""

import lzma
import os
import re
from pathlib import Path

import duckdb
import pytest

import vsdb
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


@pytest.fixture
def released(db):
    """A file that release 1.0.0 itself wrote: text, labels, a dictionary, vectors, a model, runs and a user's table."""
    db.store.path.write_bytes(lzma.decompress(Path(__file__).with_name("format1.duckdb.xz").read_bytes()))
    return db


def test_upgrading_keeps_every_row(released):
    with duckdb.connect(released.store.path, read_only=True) as client:
        names = {name for (name,) in client.execute("SHOW TABLES").fetchall()} - {"_format"}
        columns = {name: ", ".join(f'"{c}"' for c in client.table(name).columns) for name in names}
        before = {
            name: client.execute(f"SELECT {columns[name]} FROM {name} ORDER BY ALL").fetchall()
            for name in names
        }
    after = {name: released.sql(f"SELECT {columns[name]} FROM {name} ORDER BY ALL").rows for name in names}
    assert all(
        before[name] for name in ("tokens", "instances", "senses", "models", "predictions", "notas", "formas")
    )
    assert [row[2] for row in after["runs"]] == ["evaluation", "evaluation", "tagging", "search"]
    before["runs"][-1] = (*before["runs"][-1][:2], "search", *before["runs"][-1][3:])
    assert after == before


def test_an_upgraded_file_is_like_a_new_one(released, tmp_path):
    new = vsdb.open(tmp_path / "new.duckdb")
    with new.store.write(create=True):
        new.store.execute("CREATE TABLE notas (nota VARCHAR); CREATE VIEW formas AS SELECT form FROM tokens")
    query = """SELECT table_name, column_name, data_type, is_nullable, comment FROM duckdb_columns() WHERE NOT internal
               UNION ALL SELECT function_name, parameters::VARCHAR, function_type, NULL, comment FROM duckdb_functions()
               WHERE NOT internal ORDER BY ALL"""
    assert released.sql(query).rows == new.sql(query).rows


def test_its_labels_and_runs_count_by_sense(released, cli):
    cli("check")
    assert released.sense_runs("banco") == [3]
    assert released.frequencies('[lemma="banco"]', "sense").column("frequency") == [3, 1]
    answer = released.disambiguate("Vimos un banco de atunes.", "logreg", words="banco").to_dicts()[0]
    assert answer["sense"] == "peces"  # which the stored model had left out


def test_a_read_only_file_is_read_through_a_copy(released, monkeypatch):
    before = released.store.path.read_bytes()
    monkeypatch.setattr(os, "access", lambda *arguments: False)
    for _ in range(2):
        assert released.labels().column("sense") == ["peces"]
    assert released.store.path.read_bytes() == before


def test_the_schema_avoids_what_duckdb_1_4_cannot_read():
    """DuckDB 2 stores if(a, b, c) in a view or macro as a function that 1.4 lacks. CASE works in both."""
    assert not re.search(r"\bif\s*\(", schema.script(), re.IGNORECASE)


def test_its_runs_go_out_of_date_when_a_sense_is_renamed(released):
    assert released.sense_runs("banco") == [3]
    released.sql("UPDATE senses SET sense = 'entidad' WHERE sense = 'dinero'", write=True)
    assert released.sense_runs("banco") == []

"""Loading data frames and lists."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from vsdb import InputError, VsdbError

TEXTS = ["Llueve en Vigo.", "Nieva en Soria."]
COLUMNS = {"Texto": TEXTS, "año": [2023, None]}


@pytest.fixture(autouse=True)
def notices(tmp_path, monkeypatch):
    """Work in an empty folder, and collect the warnings."""
    monkeypatch.chdir(tmp_path)
    seen = []
    monkeypatch.setattr("vsdb.progress.log.warning", lambda text, *values: seen.append(text % values))
    return seen


def texts(db):
    return db.sql("SELECT text FROM sentences ORDER BY sentence_id").column("text")


def test_the_same_rows_are_loaded_once_whoever_holds_them(db, tmp_path, monkeypatch):
    db.load(pd.DataFrame(COLUMNS), "c", tag=False)
    monkeypatch.chdir(tmp_path.parent)
    rows = [{"año": 2023, "Texto": TEXTS[0]}, {"Texto": TEXTS[1]}]
    for again in (
        pl.DataFrame(COLUMNS),
        pa.table(COLUMNS),
        pd.DataFrame(COLUMNS).convert_dtypes(),
        COLUMNS,
        rows,
    ):
        assert db.load(again, "c", tag=False).column("tokens") == [0]
    assert texts(db) == TEXTS
    assert db.sql("SELECT metadata FROM documents ORDER BY document_id").rows == [({"año": "2023"},), ({},)]
    db.load({"text": ["Hace sol."]}, "c", tag=False)
    assert texts(db) == [*TEXTS, "Hace sol."]
    assert len(db.reader("c").fileids()) == 3


@pytest.mark.parametrize("kind", [list, tuple, iter, pd.Series, pl.Series, pa.array, np.array])
def test_strings_are_loaded_as_texts_with_a_notice(db, kind, notices):
    db.load(kind(TEXTS), "c", tag=False)
    assert "loaded as texts" in notices[0]
    db.load({"text": TEXTS}, "c", tag=False)
    assert texts(db) == TEXTS


def test_labels_with_a_named_index(db):
    frame = pd.DataFrame(
        {"frase": ["Cerró el banco.", "Un banco de peces."], "palabra": "banco", "sentido": [["a", "b"], 2]},
        index=pd.Index(["x", "y"], name="id"),
    )
    db.load(frame, "c")
    assert db.sql("SELECT name, position, senses FROM instances ORDER BY name").rows == [
        ("x", 3, ["a", "b"]),
        ("y", 2, ["2"]),
    ]


def test_a_result_is_a_table(db, load):
    load("El/DET banco/NOUN")
    db.label("banco", 1, 2, "asiento")
    exported = db.export_labels()
    db.undo_labels()
    db.load(exported, "c")
    assert (db.labels().column("sense"), len(texts(db))) == (["asiento"], 1)


def test_a_bad_row_is_named_and_an_empty_one_is_set_aside(db):
    with pytest.raises(InputError, match=r"rows-\w+, line 2: the target 'mesa' is not in the text"):
        db.load({"text": TEXTS, "target": ["Vigo", "mesa"], "sense": [1, 2]}, "c")
    db.load(pd.Series([TEXTS[0], None, "", "Dos\u2028líneas\x85aquí"]), "c", tag=False)
    assert db.sql("SELECT line FROM rejected ORDER BY line").rows == [(2,), (3,)]
    assert texts(db) == [TEXTS[0], "Dos líneas aquí"]


def test_paths_with_spaces_are_still_paths(db):
    Path("mis textos").mkdir()
    Path("mis textos/uno").write_text(TEXTS[0])
    Path("otro texto").write_text(TEXTS[1])
    db.load(["mis textos", "otro texto"], "c", tag=False)
    assert texts(db) == TEXTS


@pytest.mark.parametrize(
    "given",
    [
        "mis textos",
        ["textos"],
        ["mis textos.txt"],
        ["mis textos/"],
        ["/no hay/tal cosa"],
        ["datos/mis textos"],
        ["datos", "mis textos"],
        [Path("mis textos")],
        pd.Series(["un texto.txt", "otro texto.txt"]),
    ],
    ids=str,
)
def test_a_mistyped_path_is_an_error(db, given):
    Path("datos").mkdir()
    with pytest.raises(VsdbError, match=r"no (such )?file"):
        db.load(given, "c", tag=False)
    assert not db.store.path.exists()


def test_a_command_takes_only_paths(cli):
    assert "no such file" in cli("load", *TEXTS, "--corpus", "c", status=1).stderr


def test_a_few_texts_may_look_like_paths(db):
    many = ["Visita mi.web", *(f"Mira https://a.example/{n}.html" for n in range(99))]
    assert db.load(many, "c", tag=False).column("documents") == [100]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (pd.DataFrame({"text": []}), {}, "Found no text"),
        ([], {}, "the list is empty"),
        ({"a": TEXTS, "b": TEXTS}, {}, "cannot tell which column"),
        ({"text": TEXTS[0]}, {}, "a list of the same length"),
        ({"text": TEXTS, "year": [1]}, {}, "a list of the same length"),
        ({"text": [b"Hola"]}, {}, "holds bytes"),
        ({"text": ["Medio \ud83d par"]}, {}, "surrogate"),
        ([TEXTS[0].split()], {}, "holds paths or texts"),
        (["uno.txt", None], {}, "Item 1"),
        (pl.LazyFrame(COLUMNS), {}, "Cannot load this LazyFrame"),
        (COLUMNS, {"encoding": "cp1252"}, "takes no encoding"),
        (COLUMNS, {"input_format": "conllu"}, "input_format"),
    ],
)
def test_what_cannot_be_loaded(db, given, options, message):
    with pytest.raises(VsdbError, match=message):
        db.load(given, "c", tag=False, **options)

"""`auto` as it is shipped: the default encoders, with the projections and weights that were learned for them."""

import json

import pytest

DICTIONARY = """word,sense,definition
banco,dinero,Empresa que guarda y presta dinero
banco,asiento,Asiento largo para varias personas
"""
TEXTS = {
    "dinero": ["El banco le negó el préstamo.", "Pagó la hipoteca al banco.", "El banco cobra una comisión."],
    "asiento": [
        "Se sentó en un banco del parque.",
        "Pintaron el banco de madera.",
        "Duerme en el banco de la plaza.",
    ],
    "peces": [
        "Un banco de sardinas cruzó la bahía.",
        "La red atrapó un banco de anchoas.",
        "El banco de atunes huyó.",
    ],
}


@pytest.fixture(autouse=True)
def dictionary(db, tmp_path, monkeypatch):
    monkeypatch.delenv("VSDB_ENCODER", raising=False)
    (tmp_path / "dic.csv").write_text(DICTIONARY, encoding="utf-8")
    db.load_lexicon(tmp_path / "dic.csv")


def test_it_tells_a_dictionarys_senses_apart(db, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(TEXTS["dinero"] + TEXTS["asiento"]), encoding="utf-8")
    db.load(tmp_path / "a.txt", "c")
    answers = db.predictions(db.tag_senses("c"), "banco")
    assert answers.column("sense") == ["dinero"] * 3 + ["asiento"] * 3
    assert min(answers.column("confidence")) > 0.7
    assert json.loads(db.sql("SELECT used FROM runs").rows[0][0])["projection"]


def test_it_learns_a_sense_that_only_labels_name(db, tmp_path):
    rows = (f"{text},banco,{sense}\n" for sense, texts in TEXTS.items() for text in texts)
    (tmp_path / "labels.csv").write_text("text,target,sense\n" + "".join(rows), encoding="utf-8")
    db.load(tmp_path / "labels.csv", "mine")
    texts = [
        "Los pescadores vieron un banco de merluzas.",
        "Abrió una cuenta en el banco.",
        TEXTS["peces"][0],
    ]
    assert [db.disambiguate(text, words="banco").column("sense")[0] for text in texts] == [
        "peces",
        "dinero",
        "peces",
    ]

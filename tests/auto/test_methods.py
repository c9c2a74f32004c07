import json

import numpy as np
import pytest

from vsdb.errors import VsdbError
from vsdb.wsd.methods.auto.descriptions import _illustration
from vsdb.wsd.methods.auto.others import OthersWeights, from_others
from vsdb.wsd.methods.auto.parameters import OTHERS, SHIPPED, read_parameters
from vsdb.wsd.methods.auto.space import Vectors, unit

DICTIONARY = """word,pos,sense,definition,examples,synsets
banco,NOUN,dinero,Empresa que guarda y presta dinero,Abrió una cuenta en el banco,
banco,NOUN,asiento,Asiento largo para varias personas,Descansaba sentada en un banco de madera,
banco,NOUN,peces,Grupo de peces que nadan juntos,,
gato,NOUN,animal,Animal doméstico que maúlla,,
"""
MONEY = ["el banco={} subió los intereses de la hipoteca", "pedí un préstamo al banco={} para el coche",
         "el banco={} cobra comisiones por la tarjeta", "ingresó su sueldo en el banco={} ayer"]  # fmt: skip
SEAT = ["nos sentamos en un banco={} del parque", "durmió en el banco={} de la plaza",
        "el anciano se sentó en el banco={} del jardín", "pintaron el banco={} de madera del paseo"]  # fmt: skip


def sentences(money, seat):
    return [text.format(money) for text in MONEY] + [text.format(seat) for text in SEAT]


@pytest.fixture(autouse=True)
def dictionary(db, tmp_path, small, monkeypatch):
    monkeypatch.setenv("VSDB_ENCODER", small)
    (tmp_path / "dic.csv").write_text(DICTIONARY, encoding="utf-8")
    db.load_lexicon(tmp_path / "dic.csv", name="dic")


def about(db, text, method="auto", **options):
    [row] = db.disambiguate(text, method, words=["banco"], explain=True, **options).to_arrow().to_pylist()
    return row


def recall(db, method, **options):
    return db.evaluate("gold", method, **options).column("recall")[-1]


@pytest.mark.parametrize("method", ["knowledge", "auto"])
def test_a_dictionary_with_no_wordnet_is_enough(db, method):
    for text, sense in {
        "El banco le negó el préstamo.": "dinero",
        "Se sentó a descansar en el banco del parque.": "asiento",
        "Los pescadores vieron el banco de sardinas en el mar.": "peces",
    }.items():
        row = about(db, text, method)
        chances = {candidate["sense"]: candidate["probability"] for candidate in row["candidates"]}
        assert row["sense"] == sense == max(chances, key=chances.get)
        assert sum(chances.values()) == pytest.approx(1)
        assert row["confidence"] == pytest.approx(chances[sense])
        assert ("gloss", sense) in [(item["source"], item["sense"]) for item in row["evidence"]]


def test_a_word_with_one_sense_is_certain(db):
    result = db.disambiguate("El gato duerme.", words=["gato"])
    assert (result.column("sense"), result.column("confidence")) == (["animal"], [1])


def test_auto_follows_the_users_labels_and_knowledge_does_not(db, labelled):
    labelled(sentences("peces", "asiento"))
    text = "El banco subió los intereses del préstamo."
    row = about(db, text)
    assert (row["sense"], row["evidence"][0]["source"]) == ("peces", "trained")
    assert "[banco]" in row["evidence"][0]["detail"]
    assert about(db, text, "knowledge")["sense"] == "dinero"
    assert about(db, text, settings={"without": ("trained",)})["sense"] == "dinero"


def test_one_label_does_not_override_a_clear_context(db, labelled):
    labelled([MONEY[0].format("dinero")])
    assert about(db, "Se sentó a descansar en el banco de madera del parque.")["sense"] == "asiento"


def test_no_label_of_the_evaluated_corpus_reaches_auto(db, labelled):
    labelled(sentences("asiento", "dinero"))
    labelled(sentences("asiento", "dinero"), corpus="copy")
    assert recall(db, "auto") == 0


def test_folds_learn_senses_that_no_lexicon_describes(db, labelled):
    labelled(sentences("a", "b"))
    assert recall(db, "auto", folds=4) == 1
    assert recall(db, "knowledge", folds=4) == 0.5


def test_like_uses_settle_a_doubtful_one():
    uses = unit(np.repeat(np.eye(2, 30), 6, axis=0) + np.random.default_rng(0).normal(0, 0.05, (12, 30)))
    scores = np.repeat(2 * np.eye(2), 6, axis=0)
    scores[0], scores[11] = (0, 0.3), (0.3, 0)
    shipped = OthersWeights(**read_parameters().weights["auto"][OTHERS])
    total = scores + from_others(Vectors(uses, uses, uses, uses), scores, shipped)
    assert total.argmax(axis=1).tolist() == [0] * 6 + [1] * 6


def test_a_search_corpus_gives_a_lone_word_company(db, load):
    def sources(**options):
        return {item["source"] for item in about(db, "Fue a ver el banco.", **options)["evidence"]}

    assert "others" not in sources()
    texts = [f"y ya se ve que {text.replace('={}', '')}" for text in MONEY]
    load(*(" ".join(f"{word}/{'NOUN' if word == 'banco' else 'X'}" for word in t.split()) for t in texts))
    assert "others" in sources()
    assert "others" not in sources(settings={"without": ("corpus",)})


@pytest.mark.parametrize("source", ["gloss", "examples"])
def test_a_source_that_is_left_out_is_not_read(db, source):
    row = about(db, "Descansaba sentada en un banco de madera.", settings={"without": (source,)})
    assert row["sense"] == "asiento"
    assert source not in {item["source"] for item in row["evidence"]}


def test_a_run_records_its_encoders(db, labelled, small):
    labelled(sentences("dinero", "asiento"))
    assert recall(db, "knowledge") == 1
    used = json.loads(db.store.scalar("SELECT used FROM runs WHERE method = 'knowledge'"))
    assert (used["encoders"], used["projection"]) == ([small], False)


def test_mistaken_settings_are_explained(db, tmp_path):
    with pytest.raises(VsdbError, match="Choose from: gloss"):
        about(db, "El banco.", settings={"without": ("glosses",)})
    with pytest.raises(VsdbError, match="vsdb encoder train"):
        about(db, "El banco.", settings={"parameters": str(tmp_path / "dic.csv")})


def test_the_shipped_parameters_stay_small():
    assert SHIPPED.stat().st_size < 5_000_000


@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("los órganos del cuerpo", ["órgano"], "órganos"),
        ("todos lo tocaban", ["tocar"], "tocaban"),
        ("lo llevaron a cabo ayer", ["realizar", "llevar_a_cabo"], "llevaron a cabo"),
        ("ya fue", ["ir"], "ya fue"),
    ],
)
def test_the_word_of_an_example_is_found(text, words, shown):
    tokens, start, end = _illustration(text, words, "es").span
    assert " ".join(tokens[start:end]) == shown

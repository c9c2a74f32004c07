import json
import subprocess
import sys
import unicodedata

import pytest

from vsdb.errors import VsdbError
from vsdb.ingest.tagger import pipeline
from vsdb.text import read_sentences
from vsdb.wsd.inventory import Inventory
from vsdb.wsd.targets import find_targets
from vsdb.wsd.task import Answer

TEXT = "El banco llevó a cabo\n\n  el cobro con tarjetas de crédito. Ella tocó el órgano."


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_content_word_with_its_place_in_the_text(db, dictionary, form):
    text = unicodedata.normalize(form, TEXT)
    before = db.store.path.read_bytes()
    rows = db.disambiguate(text, "first-sense").to_dicts()
    assert [(row["lemma"], row["gloss"], row["fallback"]) for row in rows] == [
        ("banco", "Entidad de crédito", None),
        ("llevar_a_cabo", "Realizar", None),
        ("cobro", None, "not in the lexicon"),
        ("tarjeta_de_crédito", "Medio de pago", None),
        ("tocar", "Palpar", None),
        ("órgano", "Instrumento", None),
    ]
    words = [unicodedata.normalize("NFC", text[row["start"] : row["end"]]) for row in rows]
    assert words == ["banco", "llevó a cabo", "cobro", "tarjetas de crédito", "tocó", "órgano"]
    assert db.store.path.read_bytes() == before


def test_a_word_is_found_inside_a_multiword(db, dictionary):
    assert db.disambiguate(TEXT, "random", words="credito").column("lemma") == ["tarjeta_de_crédito"]


def test_stored_labels_teach_and_low_confidence_abstains(cli, dictionary, labelled):
    labelled(["a banco=2", "b banco=2", "c banco=2", "d banco=3"])
    (row,) = json.loads(
        cli("disambiguate", "-m", "mfs", "--word", "banco", "--format", "json", input=TEXT).stdout
    )
    assert (row["sense"], row["confidence"]) == ("2", 0.75)
    (row,) = cli.rows("disambiguate", TEXT, "-m", "mfs", "--word", "banco", "--min-confidence", 0.8)
    assert (row["sense"], row["gloss"], row["confidence"]) == (None, None, 0.75)


def test_a_labelled_corpus_serves_as_the_lexicon(cli, dictionary, labelled):
    labelled(["a banco=mueble", "b banco=mueble", "c banco=dinero"])
    assert "--lexicon gold" in cli("disambiguate", "El banco.", "-m", "mfs").stderr
    assert cli.rows("disambiguate", "El banco.", "-m", "mfs", "--lexicon", "gold")[0]["sense"] == "mueble"


def test_a_model_of_another_lexicon_gets_that_lexicon_glosses(db, dictionary, labelled, register, tmp_path):
    (tmp_path / "own.csv").write_text("word,sense,definition\nbanco,seat,Para sentarse\n", encoding="utf-8")
    db.load_lexicon(tmp_path / "own.csv", name="own")
    labelled(["a banco=seat"])
    register("stored", lambda task, target: Answer(("seat",)), supervised=True)
    assert db.disambiguate("El banco.", "stored").column("gloss") == ["Para sentarse"]


def test_explain(cli, dictionary, labelled):
    labelled(["a órgano=2"])
    arguments = "disambiguate", TEXT, "-m", "mfs", "--word", "organo", "--explain"
    assert cli(*arguments).stdout.splitlines() == [
        "órgano (órgano, NOUN): 2 [confidence 1.00]",
        "    1  Instrumento",
        "  * 2  1.00  Parte del cuerpo",
        "",
        "    labels  -> 2  1 of 1 examples",
    ]
    (row,) = cli.rows(*arguments)
    assert row["evidence"] == [{"source": "labels", "sense": "2", "detail": "1 of 1 examples"}]
    assert row["candidates"][1] == {"sense": "2", "gloss": "Parte del cuerpo", "probability": 1.0}


def test_without_a_lexicon_the_default_store_answers(db, dictionary, tmp_path, monkeypatch):
    import vsdb

    monkeypatch.setattr("vsdb.wsd.disambiguator.default_store", lambda lang: db.store)
    absent = vsdb.open(tmp_path / "absent.duckdb")
    assert absent.disambiguate("El banco.", "first-sense").column("sense") == ["1"]
    assert not absent.store.path.exists()


def test_bad_input(cli, db, dictionary):
    assert cli.rows("disambiguate", " ", "-m", "random") == []
    assert (
        "line 2: this is not UTF-8"
        in cli("disambiguate", input="sí\n".encode() + b"\xf3rgano", status=1).stderr
    )
    assert "--sample needs --corpus" in cli("disambiguate", "banco", "--sample", 3, status=2).stderr
    with pytest.raises(VsdbError, match="vsdb load"):
        db.disambiguate("banco " * 200_000)


TARGETS = [
    ("llegó/VERB/llegar a/ADP casa/NOUN", ["llegar", "casa"]),
    ("sin/ADP embargo/NOUN", ["sin_embargo"]),
    ("orden/NOUN del/ADP día/NOUN", ["orden_del_día"]),
    ("orden/NOUN de/ADP el/DET día/NOUN", ["orden_del_día"]),
    ("la/DET Casa/PROPN vio/VERB/ver a/ADP Rosa/PROPN Casa/PROPN", ["casa", "ver"]),
    ("el/DET Casà/PROPN", []),
    ("en/ADP una/DET casa/NOUN", ["casa"]),
    ("rosa/NOUN de/ADP casa/NOUN", ["rosa", "casa"]),
    ("a/ADP/a/0/root la/DET/el/1/fixed vez/NOUN/vez/1/fixed", ["a_la_vez"]),
    ("es/AUX/ser artista/ADJ", ["artista"]),
    ("mordaza/NOUN/mordazo", ["mordaza"]),
    ("se/PRON/él queja/VERB/quejar", ["quejarse"]),
]


def test_targets_in_a_wordnet(db, load):
    load(*(sentence for sentence, _ in TARGETS))
    words = {
        "NOUN": "casa rosa artista mordaza orden orden_del_día",
        "VERB": "llegar llegar_a quejarse",
        "ADV": "sin_embargo en_una_casa de_casa a_la_vez",
    }
    with db.store.write():
        db.store.execute("INSERT INTO lexicons VALUES ('net', 'es', 'wordnet')")
        for pos, lemmas in words.items():
            db.store.execute(
                "INSERT INTO senses (lexicon, lang, lemma, pos, sense, rank)"
                " SELECT 'net', 'es', unnest(?), ?, 's', 1",
                [lemmas.split(), pos],
            )
    sentences = read_sentences(db.store, range(1, len(TARGETS) + 1)).values()
    targets = find_targets(list(sentences), Inventory.named(db.store, "es", None))
    assert [[t.lemma for t in targets if t.sentence is own] for own in sentences] == [
        own for _, own in TARGETS
    ]


def test_the_spacy_component_gives_the_same_answers(db, dictionary, register):
    import spacy

    register("last", lambda task, target: Answer((target.candidates[-1].sense,), 0.5))
    component = spacy.blank("es").add_pipe("vsdb", config={"db": str(db.store.path), "method": "last"})
    text = " ".join(TEXT.split())
    doc = component(pipeline("es")(text))
    expected = [row for row in db.disambiguate(text, "last").to_dicts() if row["sense"]]
    assert [
        (span.start_char, span.end_char, span.label_, span[-1]._.gloss) for span in doc.spans["senses"]
    ] == [(row["start"], row["end"], row["sense"], row["gloss"]) for row in expected]
    assert (doc[0]._.sense, doc[1]._.sense, doc[1]._.confidence) == (None, "3", 0.5)
    with pytest.raises(VsdbError, match="after the tagger"):
        component(spacy.blank("es")(text))


def test_the_commands_load_no_heavy_library_until_they_run():
    code = (
        "import sys, vsdb.cli.senses, vsdb.cli.runs; print({'numpy', 'pyarrow', 'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

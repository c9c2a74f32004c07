"""A stored corpus as an NLTK reader."""

import subprocess
import sys

import nltk
import pytest
from gensim.models import Phrases, Word2Vec

from vsdb import VsdbError

SENTENCES = [
    ["Los", "bancos", "cierran"],
    ["Sí"],
    ["El", "banco", "central", "abre", "hoy"],
    ["Los", "bancos"],
]
WORDS = [word for sentence in SENTENCES for word in sentence]


@pytest.fixture
def reader(db, load, monkeypatch):
    """Two documents, with another corpus stored between them, in pages of two words."""
    monkeypatch.setattr("vsdb.reader.pages.PAGE_TOKENS", 2)
    load("Los/DET/el bancos/NOUN/banco cierran/VERB/cerrar", "Sí/INTJ")
    load("Otro/DET", corpus="other")
    load("El/DET banco/NOUN central/ADJ abre/VERB/abrir hoy/ADV", "Los/DET/el bancos/NOUN/banco")
    return db.reader("c")


def test_sequences_can_be_read_again_and_from_anywhere(reader):
    for view, expected in ((reader.words(), WORDS), (reader.sents(), SENTENCES)):
        assert list(view) == list(view) == expected
        assert [view[i] for i in range(-len(view), len(view))] == expected * 2
        assert [list(view[i : i + 3]) for i in range(13)] == [expected[i : i + 3] for i in range(13)]
        with pytest.raises(IndexError):
            view[len(expected)]
    reader.sents()[1].append("cambio")
    assert reader.sents()[1] == ["Sí"]


def test_tags_and_lemmas(db, reader):
    assert list(reader.tagged_words()[2:4]) == [("cierran", "VERB"), ("Sí", "INTJ")]
    assert db.reader("c", word="lemma", tag="xpos").tagged_sents()[-1] == [("el", None), ("banco", None)]
    with pytest.raises(VsdbError, match="Choose from: form"):
        db.reader("c", word="misc")


def test_documents(reader):
    first, second = reader.fileids()
    assert list(reader.words(first)) == WORDS[:4]
    assert list(reader.sents([second, first])) == SENTENCES[2:] + SENTENCES[:2]
    assert list(reader.words([])) == []
    with pytest.raises(VsdbError, match="no document 'x'"):
        reader.words("x")


def test_another_process_can_write_while_it_is_read(db, reader):
    words = iter(reader.words())
    first = next(words)
    write = "import duckdb, sys; duckdb.connect(sys.argv[1]).execute('CREATE TABLE mine (n INT)')"
    subprocess.run([sys.executable, "-c", write, db.store.path], check=True)
    assert [first, *words] == WORDS


def test_added_text_is_left_out_and_replaced_text_is_an_error(db, reader, load):
    load("Más/ADV")
    assert list(reader.words()) == WORDS
    later = db.reader("c")
    load("Nuevo/ADJ", replace=True)
    with pytest.raises(VsdbError, match="dropped or replaced"):
        list(later.words())


def test_nltk_and_gensim_run_on_it(reader):
    assert nltk.FreqDist(reader.words()).most_common(2) == [("Los", 2), ("bancos", 2)]
    assert nltk.UnigramTagger(reader.tagged_sents()).tag(["bancos", "abre"]) == [
        ("bancos", "NOUN"),
        ("abre", "VERB"),
    ]
    assert [line.offset for line in nltk.Text(reader.words()).concordance_list("bancos")] == [1, 10]
    assert list(Phrases(reader.sents(), min_count=1, threshold=1).export_phrases()) == ["Los_bancos"]
    model = Word2Vec(reader.sents(), vector_size=4, min_count=2, epochs=2)
    assert (set(model.wv.index_to_key), model.corpus_total_words) == ({"Los", "bancos"}, 11)

import shutil

import pyarrow as pa
import pytest

import vsdb
from vsdb.lexicon.discriminators import store_discriminators
from vsdb.lexicon.graph import store_closure
from vsdb.lexicon.inventory import candidates
from vsdb.text import Sentence
from vsdb.wsd.labels import Labels
from vsdb.wsd.registry import method
from vsdb.wsd.task import Target, Task

INVERSE = {"hypernym": "hyponym", "part_meronym": "part_holonym", "antonym": "antonym"}
TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ"}


@pytest.fixture(scope="session")
def fill():
    """Replace a store's lexicons with a wordnet: {synset: "its words"}, and (source, relation, target) edges."""

    def run(store, words, edges, lang="es", glosses=None, lexnames=None):
        members = [(synset, word) for synset, text in words.items() for word in text.split()]
        both = {
            *edges,
            *((target, INVERSE[name], source) for source, name, target in edges if name in INVERSE),
        }
        tables = {
            "lexicons": [{"lexicon": "mini", "lang": lang, "kind": "wordnet"}],
            "synsets": [
                {"synset": s, "pos": TAGS[s[-1]], "lexname": (lexnames or {}).get(s, "noun.Tops")}
                for s in words
            ],
            "glosses": [{"synset": s, "lang": lang, "gloss": text} for s, text in (glosses or {}).items()],
            "synset_words": [{"synset": s, "lang": lang, "lemma": word} for s, word in members],
            "relations": [dict(zip(("source", "relation", "target"), edge, strict=True)) for edge in both],
            "senses": [
                {"lexicon": "mini", "lang": lang, "lemma": word, "pos": TAGS[s[-1]]}
                | {"sense": s, "rank": rank, "synsets": [s]}
                for rank, (s, word) in enumerate(members, 1)
            ],
        }
        with store.write(create=True):
            for table, rows in tables.items():
                store.execute(f"DELETE FROM {table}")
                if rows:
                    store.insert(table, pa.Table.from_pylist(rows))
            store_closure(store)
            store_discriminators(store, lang)

    return run


@pytest.fixture
def organs(db, organs_file):
    shutil.copy(organs_file, db.store.path)


@pytest.fixture(scope="session")
def organs_file(tmp_path_factory, fill):
    """Three senses of órgano, and two each of tocar and of claro."""
    words = {
        "entity-n": "entidad",
        "group-n": "grupo",
        "agency-n": "órgano agencia",
        "committee-n": "comité",
        "board-n": "consejo",
        "artifact-n": "objeto",
        "instrument-n": "instrumento instrumento_de_música",
        "pipes-n": "órgano",
        "piano-n": "piano",
        "keyboard-n": "teclado",
        "part-n": "parte_del_cuerpo",
        "viscus-n": "órgano",
        "liver-n": "hígado",
        "lung-n": "pulmón",
        "touch-v": "tocar rozar",
        "play-v": "tocar interpretar",
        "light-a": "claro pálido",
        "plain-a": "claro evidente",
        "dark-a": "oscuro",
    }
    above = {
        "entity": "group artifact part",
        "group": "agency",
        "agency": "committee",
        "committee": "board",
        "artifact": "instrument keyboard",
        "instrument": "pipes piano",
        "part": "viscus",
        "viscus": "liver lung",
    }
    edges = [(f"{low}-n", "hypernym", f"{high}-n") for high, lows in above.items() for low in lows.split()]
    edges += [("pipes-n", "part_meronym", "keyboard-n"), ("light-a", "antonym", "dark-a")]
    glosses = {
        "pipes-n": "suena por tubos en las iglesias",
        "part-n": "tejido de un animal",
        "liver-n": "segrega la bilis",
    }
    lexnames = dict.fromkeys(["pipes-n", "piano-n"], "noun.artifact")
    store = vsdb.open(tmp_path_factory.mktemp("organs") / "organs.duckdb").store
    fill(store, words, edges, glosses=glosses, lexnames=lexnames)
    return store.path


@pytest.fixture(scope="session")
def phrase():
    """A tagged sentence from nouns, a few function words and words with their own /TAG."""
    tags = {"de": "ADP", "en": "ADP", "y": "CCONJ", "el": "DET", ".": "PUNCT"}
    return lambda text: " ".join(w if "/" in w else f"{w}/{tags.get(w, 'NOUN')}" for w in text.split())


@pytest.fixture
def ask(db, phrase):
    """A method's explained answer for one word of a sentence."""

    def run(text, word="órgano", name="voter", pos="NOUN", lang="es", **settings):
        columns = [[*item.split("/"), "", "-1", "dep"][:5] for item in phrase(text).split()]
        forms, tags = ([column[n] for column in columns] for n in (0, 1))
        heads = [int(column[3] or -1) for column in columns]
        blank = [None] * len(forms)
        deprels = [column[4] for column in columns]
        sentence = Sentence(None, None, forms, forms, tags, blank, blank, forms, tags, heads, deprels, blank)
        senses = candidates(db.store, lang, [(word, pos)])[word, pos]
        target = Target(sentence, sentence.forms.index(word) + 1, 1, word, pos, senses)
        return method(name, **settings).predict(Task(Labels(db.store), lang, [target], explain=True))[0]

    return run


@pytest.fixture
def label(db, load, phrase):
    """Load (sentence, synset of its órgano) pairs as a labelled corpus."""

    def run(corpus, *pairs):
        load(*(phrase(text) for text, _ in pairs), corpus=corpus, role="evaluation")
        places = db.store.rows(
            "SELECT sentence_id, position FROM tokens WHERE corpus = ? AND form = 'órgano' ORDER BY ALL",
            [corpus],
        )
        with db.store.write():
            first = db.store.next_id("instances", "instance_id")
            rows = [
                {
                    "corpus": corpus,
                    "instance_id": n,
                    "name": str(n),
                    "sentence_id": sentence,
                    "position": position,
                }
                | {"lemma": "órgano", "pos": "NOUN", "senses": [sense], "synsets": [sense]}
                for n, ((sentence, position), (_, sense)) in enumerate(zip(places, pairs, strict=True), first)
            ]
            db.store.insert("instances", pa.Table.from_pylist(rows))

    return run


@pytest.fixture(scope="session")
def searched_file(organs_file, conllu, phrase):
    """Adds a search corpus in which `informe de órgano` repeats, among reports of other bodies."""
    texts = ["informe de el órgano . consejo", "informe de órgano", "informe de comité", "informe de agencia"]
    texts += ["informe de comité", "órgano de iglesia", "piano de iglesia"]
    path = organs_file.with_suffix(".conllu")
    path.write_text(conllu(*map(phrase, texts)), encoding="utf-8")
    db = vsdb.open(shutil.copy(organs_file, organs_file.with_stem("searched")))
    db.load(path, corpus="c")
    return db.store.path


@pytest.fixture
def searched(db, organs, searched_file):
    shutil.copy(searched_file, db.store.path)

"""Two corpora small enough to count by eye, a dictionary, and a method that goes by cue words."""

import dataclasses
import shutil
import sys
import types

import pytest

import vsdb
from vsdb.wsd.registry import METHODS
from vsdb.wsd.task import Answer, Method

PRENSA = {
    "2020": [
        "El/DET/el/2/det órgano/NOUN/órgano/4/nsubj judicial/ADJ/judicial/2/amod aprueba/VERB/aprobar/0/root "
        "la/DET/el/6/det ley/NOUN/ley/4/obj ./PUNCT/./4/punct",
        "Los/DET/el/2/det órganos/NOUN/órgano/6/nsubj judiciales/ADJ/judicial/2/amod de/ADP/de/5/case "
        "gobierno/NOUN/gobierno/2/nmod derogan/VERB/derogar/0/root la/DET/el/8/det ley/NOUN/ley/6/obj "
        "nueva/ADJ/nuevo/8/amod española/ADJ/español/8/amod ./PUNCT/./6/punct",
        "Ana/PROPN/Ana/2/nsubj come/VERB/comer/0/root pan/NOUN/pan/2/obj ./PUNCT/./2/punct",
        "leyes/NOUN/ley/0/root y/CCONJ/y/3/cc normas/NOUN/norma/1/conj",
    ],
    "2021": [
        "Trasplantan/VERB/trasplantar/0/root un/DET/uno/3/det órgano/NOUN/órgano/1/obj vital/ADJ/vital/3/amod "
        "./PUNCT/./1/punct",
        "El/DET/el/2/det Gobierno/PROPN/Gobierno/3/nsubj aprueba/VERB/aprobar/0/root la/DET/el/5/det "
        "norma/NOUN/norma/3/obj nueva/ADJ/nuevo/5/amod ./PUNCT/./3/punct",
        'Ñu/NOUN/ñu/2/nsubj come/VERB/comer/0/root piedras/NOUN/piedra/2/obj "/PUNCT/"/2/punct',
        "normas/NOUN/norma/0/root y/CCONJ/y/3/cc leyes/NOUN/ley/1/conj",
        "Toman/VERB/tomar/0/root una/DET/uno/3/det decisión/NOUN/decisión/1/obj c++/ADJ/c++/3/amod",
    ],
}
NOVELAS = [
    "El/DET/el órgano/NOUN vital/ADJ falló/VERB/fallar ./PUNCT",
    "un/DET/uno órgano/NOUN de/ADP gobierno/NOUN sin/ADP ley/NOUN",
    "Un/DET/uno órgano/NOUN vital/ADJ dañado/VERB/dañar ./PUNCT",
]
BODY, ORGAN, FOOD = "08349350-n", "05297523-n", "00021265-n"
LEXICON = f"""
INSERT INTO lexicons VALUES ('dictionary', 'es', 'dictionary');
INSERT INTO senses (lexicon, lang, pos, lemma, rank, sense, definition, synsets)
SELECT 'dictionary', 'es', 'NOUN', * FROM (VALUES
    ('órgano', 1, '{BODY}', 'institución', ['{BODY}']), ('órgano', 2, '{ORGAN}', 'víscera', ['{ORGAN}']),
    ('pan', 1, 'pan.1', 'masa cocida', ['07679356-n']), ('piedra', 1, 'piedra.1', 'roca', ['09416076-n']));
INSERT INTO synsets (synset, pos) VALUES ('{FOOD}', 'NOUN'), ('07679356-n', 'NOUN');
INSERT INTO synset_words VALUES ('{FOOD}', 'es', 'alimento');
INSERT INTO ancestors VALUES ('07679356-n', '07679356-n', 0), ('07679356-n', '{FOOD}', 3);
"""


@dataclasses.dataclass
class Cues(Method):
    def predict(self, task):
        return [
            Answer((target.candidates[-("vital" in target.sentence.forms)].sense,), 0.9)
            for target in task.targets
        ]


@pytest.fixture(autouse=True)
def cues(monkeypatch):
    """`auto` gives a word its last sense near *vital*, and else its first."""
    monkeypatch.setitem(sys.modules, "cues", types.SimpleNamespace(Cues=Cues))
    monkeypatch.setitem(METHODS, "auto", "cues:Cues")


@pytest.fixture(scope="session")
def library(tmp_path_factory, conllu):
    """A database that tests only read."""
    folder = tmp_path_factory.mktemp("library")
    prensa = "".join(
        f"# newdoc id = d{year}\n# meta::year = {year}\n# meta::tipo de texto = noticia\n{conllu(*sentences)}"
        for year, sentences in PRENSA.items()
    )
    for form, feats in [("órganos", "Gender=Masc|Number=Plur"), ("judiciales", "Mood=Ind|Number=Plur")]:
        before, _, after = prensa.partition(f"\t{form}\t")
        prensa = f"{before}\t{form}\t" + after.replace("\t_\t_\t", f"\tXP\t{feats}\t", 1)
    db = vsdb.open(folder / "library.duckdb")
    for name, text in {"prensa": prensa, "novelas": conllu(*NOVELAS)}.items():
        (folder / name).write_text(text, encoding="utf-8")
        db.load(folder / name, name)
    db.sql(LEXICON, write=True)
    with db:
        yield db


@pytest.fixture
def db(library, tmp_path):
    """A copy of the library, which `cli` uses too."""
    return vsdb.open(shutil.copy(library.store.path, tmp_path / "copy.duckdb"), wait=0)

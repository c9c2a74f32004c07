from dataclasses import replace

import numpy as np
import pytest

from vsdb.wsd.examples import read_examples
from vsdb.wsd.methods.classifiers import features
from vsdb.wsd.methods.classifiers.representation import Representation

SENTENCE = (
    "Dicen/VERB/decir/0/root que/SCONJ//3/mark toca/VERB/tocar/1/ccomp la/DET/el/5/det flauta/NOUN//3/obj "
    "de/ADP//8/case la/DET/el/8/det abuela/NOUN//5/nmod bien/ADV//3/advmod"
)


def stored(db):
    return dict(db.store.rows("SELECT feature, count FROM features"))


def targets(db):
    return [example.target for example in read_examples(db.store, "c")]


def test_every_feature_of_the_paper(db, load, label):
    load(SENTENCE)
    label(["tocar.music"], position=3)
    db.features("c")
    window = {
        "-2": "dicen decir VERB",
        "-1": "que que SCONJ",
        "+1": "la el DET",
        "+2": "flauta flauta NOUN",
        "+3": "de de ADP",
        "+4": "la el DET",
        "+5": "abuela abuela NOUN",
    }
    once = [
        *("word=toca", "lemma=tocar", "tag=VERB"),
        *(f"bag={word}" for word in ("dicen", "que", "flauta", "de", "abuela")),
        *(
            f"{kind}{place}={value}"
            for place, values in window.items()
            for kind, value in zip(("word", "lemma", "tag"), values.split(), strict=True)
        ),
        *("bigram-before=dicen que", "bigram-after=la flauta", "trigram-after=la flauta de"),
        *("inbound=tocar mark que", "inbound=tocar obj flauta", "inbound=tocar advmod bien"),
        "outbound=decir ccomp tocar",
    ]
    assert stored(db) == dict.fromkeys(once, 1) | {"bag=la": 2}


def test_a_multiword_is_one_word_of_its_window(db, load, label):
    load(SENTENCE)
    label(["x.1"], position=3, length=3)
    db.features("c")
    assert {
        *("word=toca_la_flauta", "word-1=que", "word+1=de", "bigram-after=de la"),
        *("inbound=tocar_el_flauta nmod abuela", "outbound=decir ccomp tocar_el_flauta"),
    } <= stored(db).keys()
    assert "bag=flauta" not in stored(db)


def test_morphology_and_the_root(db, load, label):
    load(SENTENCE)
    label(["decir.1"], position=1)
    (target,) = targets(db)
    sentence = replace(target.sentence, sentence_id=None, feats=["Number=Plur|Person=3", *[None] * 8])
    _, names = features.handcrafted_matrix(db.store, [replace(target, sentence=sentence)], "es")
    assert {"morphology=Number=Plur", "morphology=Person=3", "outbound=root decir"} <= set(names)
    assert not [name for name in names if "-" in name.partition("=")[0].replace("-after", "")]
    sentence = replace(sentence, feats=[None] * 9, xpos=["VMIP3P0"] * 9)
    _, names = features.handcrafted_matrix(db.store, [replace(target, sentence=sentence)], "es")
    assert [name[11:] for name in names if name.startswith("morph")] == ["2:m", "3:i", "4:p", "5:3", "6:p"]


def test_new_text_gets_the_features_that_are_stored(tocar, monkeypatch):
    known = targets(tocar)
    new = [replace(target, sentence=replace(target.sentence, sentence_id=None)) for target in known]
    tocar.features("c")
    mixed = features.read_features(tocar.store, [*new[:9], *known[9:30], *new[30:]], "es")
    monkeypatch.setattr(features, "_extract", None)  # from here on, all must come from the store
    tocar.features("c")
    assert features.read_features(tocar.store, known, "es").to_pylist() == mixed.to_pylist()


@pytest.mark.parametrize("change", ["corpus", "definition"])
def test_stale_features_are_rebuilt(db, load, label, monkeypatch, change):
    load(SENTENCE)
    label(["tocar.music"], position=3)
    db.features("c")
    right = stored(db)
    with db.store.write():
        db.store.execute("UPDATE _features SET features = ['old=1']")
    if change == "corpus":
        load("Llueve/VERB/llover/0/root")
        assert stored(db) == {}
    else:
        monkeypatch.setattr(features, "DEFINITION", "another")
    assert "old=1" not in features.handcrafted_matrix(db.store, targets(db), "es")[1]
    db.features("c")
    assert stored(db) == right
    assert db.store.scalar("SELECT count(*) FROM _features") == 1


def test_the_vector_window_is_padded_with_zeros_and_the_same_in_sql(db, load, label, vectors):
    load("PIANO/NOUN//2/obj toca/VERB/tocar/0/root mano/NOUN//2/obl")
    label(["tocar.music"])
    vectors()
    db.features("c")
    table = features.read_features(db.store, targets(db), "es")
    x, _ = Representation(db.store, table, False, "v", None).matrix([0])
    expected = np.zeros((11, 3))
    expected[4], expected[6] = [2.01, 0.01, 0.01], [0.01, 2.01, 0.01]
    assert np.allclose(x.vectors.reshape(11, 3), expected)
    assert np.allclose(db.store.query("FROM window_vectors() ORDER BY place").column("vector"), expected)


def test_hashed_and_selected_features_are_listed(tocar, cli):
    plain, hashed = (cli.rows("features", "c", "tocar", *more) for more in ((), ("--hashed", 4)))
    assert {row["feature"] for row in hashed} == {f"bucket={bucket}" for bucket in range(4)}
    assert sum(row["count"] for row in hashed) == sum(row["count"] for row in plain)
    best = cli.rows("features", "c", "tocar", "--best", 20)
    assert len(best) == 20
    assert "tag=VERB" not in [row["feature"] for row in best]
    assert best[0]["anova_f"] == pytest.approx(5.0)  # a word in 4 of one sense's 16 examples, and no others


def test_a_corpus_with_no_parse_gets_one_and_keeps_its_tokens(db, load, label):
    load("Ella/PRON toca/VERB/tocar el/DET piano_de_cola/NOUN ./PUNCT")
    label(["tocar.music"])
    unstored = features.handcrafted_matrix(db.store, targets(db), "es")[1]
    db.features("c")
    assert sorted(stored(db)) == unstored
    assert "outbound=root tocar" in unstored
    assert db.store.scalar("SELECT list(form ORDER BY position) FROM tokens")[3] == "piano_de_cola"

import random

import duckdb
import pyarrow as pa
import pytest

from vsdb import VsdbError
from vsdb.embeddings.sets import look_up


def table(db, name):
    return db.store.rows("SELECT word, vector FROM embeddings WHERE name = ? ORDER BY rank", [name])


def test_case_fallback_is_exact_then_lower_then_capitalised(db, tmp_path):
    (tmp_path / "v.vec").write_text("4 1\nRosa 1\nrosa 2\nÁvila 3\nONU 4\n", encoding="utf-8")
    db.load_embeddings(tmp_path / "v.vec")
    forms = pa.array(["Rosa", "rosa", "ROSA", "ávila", "ÁVILA", "ONU", "onu", "nada"])
    assert look_up(db.store, "v", forms).ravel().tolist() == [1, 2, 2, 3, 3, 4, 0, 0]


def test_neighbours_in_the_command_and_in_plain_sql(db, cli, vectors):
    vectors()
    rows = cli.rows("embeddings", "neighbours", "Piano", "-n", 3)
    assert {row["word"] for row in rows} == {"guitarra", "violín", "flauta"}
    with duckdb.connect(db.store.path, read_only=True) as plain:
        assert plain.sql("FROM neighbours('piano', n := 3)").fetchall() == [tuple(r.values()) for r in rows]
    assert "no vector for 'nada'" in cli("embeddings", "neighbours", "nada", status=1).stderr


def test_several_sets_must_be_told_apart(db, cli, vectors):
    vectors("a")
    vectors("b", turn=1)
    assert "a, b" in cli("embeddings", "neighbours", "piano", status=1).stderr
    with pytest.raises(VsdbError, match="Say which set"):
        db.store.rows("FROM neighbours('piano')")
    assert len(db.neighbours("piano", "b")) == 10
    cli("embeddings", "drop", "a", "--yes")
    assert [row["name"] for row in cli.rows("embeddings", "list")] == ["b"]


def test_training_is_repeatable_and_finds_words_of_like_contexts(db, cli, load):
    chance = random.Random(0)
    topics = [[f"{letter}{index}" for index in range(40)] for letter in "xy"]
    load(*(" ".join(f"{w}/NOUN" for w in chance.sample(topics[i % 2], 10)) for i in range(600)), "raro/ADJ")
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        cli("embeddings", "train", "c", "--name", name, "--seed", seed, "--dimensions", 8, "--epochs", 20)
    assert table(db, "a") == table(db, "b") != table(db, "c")
    assert db.embeddings("a").rows == [("a", "es", 80, 8, "c", 6001)]
    assert all(word.startswith("x") for word in db.neighbours("x3", "a").column("word"))


def test_a_sample_has_the_size_asked_for_and_follows_the_seed(tocar):
    for name, seed in ("a", 1), ("b", 2):
        assert tocar.train_embeddings("c", name, sample=48, min_count=1, seed=seed).column("tokens") == [50]
    assert dict(table(tocar, "a")).keys() != dict(table(tocar, "b")).keys()
    with pytest.raises(VsdbError, match="only 240 tokens"):
        tocar.train_embeddings("c", sample=241)


def test_tested_sentences_can_be_left_out(tocar):
    with tocar.store.write():
        tocar.store.execute("UPDATE instances SET split = if(instance_id % 12 = 1, 'test', 'train')")
    tocar.train_embeddings("c", "own", without_test=True, min_count=1)
    assert {"guitarra", "piano"} - dict(table(tocar, "own")).keys() == {"guitarra"}
    tocar.evaluate("c", methods=["mfs"], split="stratified")
    run = tocar.store.scalar("SELECT max(run_id) FROM runs")
    assert tocar.train_embeddings("c", "run", without_runs=[run]).column("tokens") == [5 * (48 - 9)]
    with pytest.raises(VsdbError, match="no run on c"):
        tocar.train_embeddings("c", without_runs=[99])


def test_words_that_share_a_spacy_vector_are_all_found(db, tmp_path):
    import numpy as np
    import spacy

    nlp = spacy.blank("es")
    nlp.vocab.set_vector("casa", np.array([1, 0], "f"))
    nlp.vocab.set_vector("perro", np.array([1, 1], "f"))
    nlp.vocab.vectors.add(nlp.vocab.strings.add("casona"), row=0)
    nlp.to_disk(tmp_path / "model")
    assert db.load_embeddings(tmp_path / "model").column("words") == [3]
    assert dict(table(db, "model")) == {"casa": [1, 0], "casona": [1, 0], "perro": [1, 1]}
    assert db.neighbours("casona").column("word") == ["perro"]

"""No label reaches the method that is scored on it."""

import random

import pytest

import vsdb
from vsdb.evaluation.overlap import Overlap
from vsdb.wsd.task import Answer

LONG = "el presidente del Banco_de_España dijo ayer que los tipos no subirán este año"


def remember(task, target):
    """Answer from a training example with the same text, which only a leak can provide."""
    same = [e.senses for e in task.training if e.target.sentence.text == target.sentence.text]
    return Answer(same[0] if same else ())


def candidates(target):
    return [sense.sense for sense in target.candidates]


@pytest.mark.parametrize("design", [{"folds": 3}, {"split": "stratified"}, {}])
def test_a_text_is_never_on_both_sides(db, dictionary, labelled, register, design):
    twice = [f"n{i} banco={1 + i % 2}" for i in range(12)] * 2
    labelled(twice)
    labelled([*twice, "otro banco=2"], corpus="copy")
    tasks = register("remember", remember)
    assert db.evaluate("gold", "remember", **design).column("coverage") == [1, 0]
    assert all(task.training for task in tasks)


def test_shuffled_labels_score_no_better_than_the_baseline(db, labelled):
    chance = random.Random(1)
    senses = ["a", "b"] * 60
    texts = [f"{clue}{i % 3} pez=SENSE n{i} m{i}" for i, clue in enumerate(senses)]
    for corpus, labels in (("real", senses), ("shuffled", chance.sample(senses, len(senses)))):
        labelled([text.replace("SENSE", label) for text, label in zip(texts, labels, strict=True)], corpus)
    assert db.evaluate("real", "svm", folds=4).column("recall")[1] > 0.95
    baseline, svm = db.evaluate("shuffled", "svm", folds=4).column("run_id")
    assert db.compare_runs(baseline, [svm]).to_dicts()[0]["low"] <= 0


def test_without_folds_only_other_corpora_teach(db, dictionary, labelled):
    labelled(["a banco=3", "b banco=3", "c banco=2"])
    assert db.evaluate("gold", "mfs").column("recall") == [0, 0]
    labelled(["d banco=2"], corpus="other")
    assert db.evaluate("gold", "mfs").column("recall") == [0, pytest.approx(1 / 3)]
    assert db.sql("SELECT used ->> 'labels' FROM runs WHERE run_id = 4").rows == [('{"other":1}',)]


def test_numbers_of_another_dictionary_do_not_teach(db, dictionary, labelled, register, tmp_path):
    (tmp_path / "own.csv").write_text(
        "word,sense,definition\nbanco,2,Asiento\nbanco,7,Entidad\nmesa,1,Mueble\n"
    )
    db.load_lexicon(tmp_path / "own.csv", name="own")
    labelled(["a banco=3"])
    labelled(["b banco=2", "c banco=7", "d mesa=1"], corpus="other")
    tasks = register("spy")
    db.evaluate("gold", "spy")
    assert not tasks[0].training


def test_a_label_is_not_given_away_by_the_corpus_own_inventory(db, labelled, register):
    labelled([f"n{i} pez={sense}" for i, sense in enumerate("zzzzaar")] + ["a red=x", "b red=x", "c mar=y"])
    tasks = register("spy")
    db.evaluate("gold", "spy")
    assert {(t.lemma, *candidates(t)) for t in tasks[0].targets} == {("pez", "a", "z"), ("red",), ("mar",)}
    assert not any(sense.count for target in tasks[0].targets for sense in target.candidates)
    db.evaluate("gold", "spy", folds=2, keep_rare=True)
    assert {(t.lemma, *candidates(t)) for task in tasks[1:] for t in task.targets} == {
        ("pez", "a", "z"),
        ("red", "x"),
        ("mar",),
    }


def test_a_method_that_reads_neighbours_gets_folds_by_document(db, labelled, register):
    labelled([f"n{i} pez={'ab'[i % 2]}" for i in range(24)], per_document=4)
    tasks = register("reader", reads_neighbours=True)
    assert db.evaluate("gold", "reader", folds=3).column("instances") == [24, 24]
    for task in tasks:
        trained = {example.target.sentence.document_id for example in task.training}
        assert len(trained) == 4
        assert trained.isdisjoint(target.sentence.document_id for target in task.targets)


def test_lexicon_examples_that_are_evaluated_are_withheld(db, dictionary, labelled, register):
    labelled(["Se sentó en un banco=2 ./PUNCT"])
    tasks = register("spy")
    db.evaluate("gold", "spy")
    db.evaluate("gold", "spy", withhold_examples=True)
    assert [[len(sense.examples) for sense in task.targets[0].candidates] for task in tasks] == [
        [1, 0, 0],
        [0, 0, 0],
    ]
    assert tasks[1].labels.allows("una frase etiquetada en otro corpus")


@pytest.mark.parametrize(
    ("text", "overlaps"),
    [
        ("El presidente de el Banco de Espana dijo ayer, que...", True),
        ("Según Efe, dijo ayer que los tipos no subirán este año ni el próximo", True),
        ("los tipos no subirán este", True),
        ("Quiere dár se lo", True),
        ("Ya ves: un banco muy viejo se rompe pronto", True),
        ("Banco de España", False),
        ("el ministro dijo ayer que los tipos bajarán mucho este año", False),
        ("", False),
    ],
)
def test_overlap_sees_through_tokenisation(text, overlaps):
    assert (
        Overlap(lambda: [LONG, "Quiere dárselo.", "un banco muy viejo se rompe", "..."], "es")(text)
        == overlaps
    )


def test_methods_run_without_the_lock(db, dictionary, labelled, register):
    def write_meanwhile(task, target):
        with vsdb.open(db.store.path, wait=0).store.write():
            return Answer(("1",))

    labelled(["a banco=1"])
    register("writer", write_meanwhile)
    assert db.evaluate("gold", "writer").column("recall") == [1, 1]

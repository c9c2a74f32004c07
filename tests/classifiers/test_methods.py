import json
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from vsdb import VsdbError
from vsdb.lexicon.sense import Sense
from vsdb.wsd.examples import read_examples
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.classifiers import algorithms
from vsdb.wsd.registry import method
from vsdb.wsd.task import Example, Fold, Task

METHODS = ["svm", "logreg", "nb", "tree", "mlp"]


@pytest.fixture
def examples(tocar):
    return read_examples(tocar.store, "c")


def targets(examples):
    return [example.target for example in examples]


def predict(db, asked, name="svm", training=(), explain=False, **settings):
    return method(name, **settings).predict(Task(Labels(db.store), "es", asked, training, explain=explain))


def validate(db, folds, name="svm", **settings):
    return method(name, **settings).cross_validate(Task(Labels(db.store), "es", []), folds)


def chances(answers):
    return np.array([list(answer.probabilities.values()) for answer in answers])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"reduction": "hashed", "columns": 999},
        {"reduction": "anova", "columns": 40},
        {"features": "combined"},
    ],
    ids=["plain", "hashed", "anova", "combined"],
)
def test_folds_and_stored_models_agree_and_learn(tocar, examples, vectors, settings):
    vectors()
    training, tested = examples[:36], examples[36:]
    with tocar.store.write():
        tocar.store.execute("UPDATE instances SET split = 'test' WHERE instance_id > 36")
    for name in METHODS:
        (inside,) = validate(tocar, [Fold(training, targets(tested))], name, **settings)
        tocar.train("c", name, without_test=True, settings=settings)
        assert np.allclose(chances(predict(tocar, targets(tested), name)), chances(inside), atol=0.01), name
        assert sum(a.senses == e.senses for a, e in zip(inside, tested, strict=True)) >= 11, name


def test_other_rows_of_a_fold_do_not_change_an_answer(tocar, examples):
    training, tested = examples[:24], targets(examples[24:])
    for name in METHODS:
        alone = validate(tocar, [Fold(training, tested[:1])], name)[0]
        among = validate(tocar, [Fold(training, tested), Fold(examples[24:], targets(training))], name)[0]
        assert np.allclose(chances(alone), chances(among[:1]), atol=0.002), name


def test_shuffled_labels_score_no_better_than_the_baseline(db, load, label):
    """With 30 of over a thousand random features selected, any glimpse of the tested labels would show."""
    chance = random.Random(0)
    load(
        *(
            " ".join(
                "toca/VERB/tocar/0/root" if p == 6 else f"w{chance.randrange(25)}/NOUN//6/dep"
                for p in range(1, 12)
            )
            for _ in range(120)
        )
    )
    label(chance.sample(["tocar.a", "tocar.b"] * 60, 120), position=6)
    scores = db.evaluate("c", METHODS, folds=5, settings={"reduction": ["none", "anova"], "columns": 30})
    baseline, *recalls = scores.column("recall")
    assert len(recalls) == 10
    assert max(recalls) < baseline + 0.12
    assert np.mean(recalls) < baseline + 0.03


def test_a_stored_model_labels_text_and_corpora_in_a_new_process(tocar, cli):
    assert cli.rows("train", "c")[0]["model"] == "c-svm-handcrafted"
    with tocar.store.write():
        tocar.store.execute("DELETE FROM instances")  # so only the stored model can know
    command = [sys.executable, "-m", "vsdb", "--db", tocar.store.path, "disambiguate", "--method", "svm"]
    output = subprocess.check_output([*command, "--format", "json", "Juan toca la flauta."])
    rows = {row["lemma"]: row for row in json.loads(output)}
    assert (rows["tocar"]["sense"], rows["tocar"]["fallback"]) == ("tocar.music", None)
    assert rows["tocar"]["confidence"] > 0.5
    assert (rows["flauta"]["sense"], rows["flauta"]["fallback"]) == (None, "no-model")
    run = tocar.tag_senses("c", "tocar", method="svm", processes=1)
    counts = tocar.store.rows("SELECT count(*) FROM predictions WHERE run_id = ? GROUP BY sense", [run])
    assert counts == [(16,)] * 3


def test_fallbacks_say_what_answered(tocar, examples):
    known = examples[0].target
    listed = replace(
        known, lemma="sonar", candidates=[Sense("s1", "sonar", "VERB", 1), Sense("s2", "sonar", "VERB", 2)]
    )
    unlisted = replace(known, lemma="tañer", candidates=[])
    answers = predict(tocar, [known, listed, unlisted], training=examples[:3])
    assert [(a.senses, a.fallback) for a in answers] == [
        (("tocar.music",), "only-sense"),
        (("s1",), "first-sense"),
        ((), "no-model"),
    ]


def test_a_model_is_refitted_when_its_vectors_are_replaced(tocar, examples, vectors, monkeypatch):
    vectors()
    tocar.train("c", features="embeddings")
    with monkeypatch.context() as patch:
        patch.setattr(algorithms.SupportVectors, "fit", None)  # a fresh model is not fitted again
        before = predict(tocar, targets(examples))
    vectors(turn=1)
    assert [a.senses for a in predict(tocar, targets(examples))] == [a.senses for a in before]
    assert [a.senses for a in before] == [e.senses for e in examples]
    with pytest.raises(VsdbError, match="c-svm-embeddings reads v"):
        tocar.drop_embeddings("v")


def test_an_evaluation_never_sees_a_model_of_its_own_labels(tocar, examples):
    tocar.train("c", name="m")
    task = Task(Labels(tocar.store, ["c"]), "es", targets(examples))
    assert {answer.fallback for answer in method("svm").predict(task)} == {"first-sense"}
    with pytest.raises(VsdbError, match="trained on c"):
        method("svm", model="m").predict(task)
    task = replace(task, labels=Labels(tocar.store, ["d"], lambda text: "pared" not in text))
    assert {answer.senses for answer in method("svm", model="m").predict(task)} == {("tocar.touch",)}


def test_explanations_name_the_deciding_features(tocar, examples, vectors):
    vectors()
    (words,), (window,) = (
        predict(tocar, [examples[0].target], training=examples[1:], explain=True, features=features)
        for features in ("handcrafted", "embeddings")
    )
    assert "guitarra" in words.evidence[0]["detail"]
    assert [item["detail"].split()[0] for item in window.evidence] == ["vector+2"]


def test_an_example_with_several_senses_counts_for_the_first(tocar, examples):
    training = [Example(e.target, (*e.senses, "other")) for e in examples]
    assert "other" not in predict(tocar, targets(examples), training=training)[0].probabilities


def test_training_again_replaces_a_model_and_dropping_removes_it(tocar, cli):
    cli("train", "c", "--name", "m")
    cli("train", "c", "--name", "m", "--set", "c=0.5")
    assert tocar.store.rows("SELECT settings ->> 'c', examples FROM models") == [("0.5", 48)]
    cli("models", "drop", "m", "--yes")
    assert cli.rows("models", "list") == []


def test_mistakes_name_their_remedy(tocar, cli):
    for arguments, message in {
        "nope": "no corpus 'nope'",
        "c --method voter": "svm, logreg, nb, tree, mlp",
        "c --pos NOUN": "no labelled examples of NOUN",
        "c --word comer": "no labelled examples of comer",
        "c --features embeddings": "vsdb embeddings load",
        "c --set c=0": "above 0",
        "c --set c=nan": "above 0",
        "c --set seed=1": "no setting 'seed'",
    }.items():
        assert message in cli("train", *arguments.split(), status=1).stderr

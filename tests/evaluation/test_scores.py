import random
import re

import numpy as np
import pytest
from sklearn import metrics

from vsdb.errors import VsdbError
from vsdb.evaluation.scoring import credit, score
from vsdb.evaluation.significance import paired
from vsdb.wsd.task import Answer

SENSEVAL = ["method", "instances", "precision", "recall", "coverage", "f1"]


@pytest.mark.parametrize(
    ("answer", "expected"), [("A", 1), ("AB", 1), ("AC", 0.5), ("ABC", 2 / 3), ("C", 0), ("", 0)]
)
def test_credit_is_the_share_of_correct_answers(answer, expected):
    assert credit(list(answer), ["A", "B"]) == pytest.approx(expected)


def test_ties_abstentions_and_missing_senses(db, dictionary, labelled, register, tmp_path):
    labelled(["a banco=1", "b banco=2", "c banco=1,3", "d banco=2", "e banco=9"])
    answers = {"a": ("1",), "b": ("1", "2"), "c": ("3",), "d": (), "e": ("1",)}
    register("fixed", lambda task, target: Answer(answers[target.sentence.forms[0]], 0.95))
    result = db.evaluate("gold", "fixed", answers=tmp_path / "answers.txt")
    assert result.columns == [*SENSEVAL, "run_id"]
    assert result.rows[0][:6] == ("first-sense", 5, 0.4, 0.4, 1.0, 0.4)
    expected = (5, 2.5 / 4, 2.5 / 5, 0.8, 5 / 9)
    assert result.rows[1][1:6] == pytest.approx(expected)
    assert score(db.store, list(answers.values()), ["1", "2", "13", "2", "9"]) == pytest.approx(expected)
    assert score(db.store, [()], ["1"]) == (1, 0, 0, 0, 0)
    assert score(db.store, [], []) == (0, 0, 0, 0, 0)
    assert (tmp_path / "answers.txt").read_text().splitlines() == [
        "d0 d0.s0.t1 1",
        "d1 d1.s0.t1 1 2",
        "d2 d2.s0.t1 3",
        "d4 d4.s0.t1 1",
    ]
    assert {(gold, answer): n for _, _, gold, answer, n in db.confusions(2, "banco")} == {
        ("1", "1"): 1,
        ("2", "1"): 0.5,
        ("2", "2"): 0.5,
        ("2", None): 1,
        ("3", "3"): 1,
        ("9", "1"): 1,
    }
    assert db.runs().to_dicts()[1]["calibration_error"] == pytest.approx(0.95 - 2.5 / 4)


def test_the_five_metrics_are_those_of_scikit_learn(db, labelled, register):
    chance = random.Random(0)
    cases = [
        (lemma, chance.choice("aabc"), chance.choice("abb")) for lemma in ("pez", "red") for _ in range(30)
    ]
    labelled([f"{guess} n{i} {lemma}={gold}" for i, (lemma, gold, guess) in enumerate(cases)])
    register("fixed", lambda task, target: Answer((target.sentence.forms[0],)))
    row = db.evaluate("gold", "fixed", folds=3).to_dicts()[1]
    pairs = [np.array([case[1:] for case in cases if case[0] == lemma]).T for lemma in ("pez", "red")]
    assert row["lemma_accuracy"] == pytest.approx(np.mean([metrics.accuracy_score(*pair) for pair in pairs]))
    for average in ("macro", "weighted"):
        both = [
            metrics.precision_recall_fscore_support(*p, average=average, zero_division=0)[:2] for p in pairs
        ]
        found = row[f"lemma_{average}_precision"], row[f"lemma_{average}_recall"]
        assert found == pytest.approx(np.mean(both, axis=0))


def test_paired_tests():
    mcnemar = paired(np.array([1.0] * 9 + [-1.0] + [0.0] * 30))
    assert mcnemar["p_value"] == pytest.approx(2 * 11 / 1024)
    assert mcnemar["low"] < mcnemar["difference"] == 0.2 < mcnemar["high"]
    assert paired(np.array([0.1, 0.2, 0.3, 0.4, 0.5]))["p_value"] == pytest.approx(2 / 32)
    assert paired(np.zeros(1)) == {"difference": 0, "low": None, "high": None, "p_value": 1}


def test_stored_runs_from_the_command_line(cli, dictionary, labelled):
    labelled([f"n{i} banco=1" for i in range(4)] + [f"m{i} banco=2" for i in range(6)])
    printed = cli.rows("evaluate", "gold", "--method", "first-sense", "--method", "random", "--folds", 2)
    assert [(row["method"], round(row["f1"], 3)) for row in printed] == [
        ("mfs", 0.6),
        ("first-sense", 0.4),
        ("random", 0.333),
    ]
    assert cli.rows("runs", "scores", 1, 2, 3) == printed
    listed = cli.rows("runs")[0]
    assert (listed["recall_low"], listed["recall_high"]) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    shown = {row["name"]: row["value"] for row in cli.rows("runs", "show", 1)}
    assert (shown["method"], shown["recall"]) == ("mfs", "0.6")
    assert "first-sense" in cli("runs").stdout
    assert cli.rows("runs", "lemmas", 1)[0]["macro_recall"] == 0.5
    assert cli.rows("runs", "compare", 1, 2)[0]["difference"] == pytest.approx(-0.2)
    assert len(cli.rows("runs", "predictions", 2, "--word", "Banco")) == 10
    cli("runs", "delete", 2)
    assert "There is no run 2" in cli("runs", "lemmas", 2, status=1).stderr
    assert cli.rows("sql", "SELECT count(*) AS n FROM predictions") == [{"n": 20}]


def test_low_confidence_abstains_but_the_baseline_never_does(db, dictionary, labelled):
    labelled(["a banco=1", "b órgano=1"])
    assert db.evaluate("gold", "random", min_confidence=0.4).column("coverage") == [1.0, 0.5]


def test_runs_on_different_corpora_cannot_be_paired(db, dictionary, labelled):
    for corpus in ("one", "two"):
        labelled([f"{corpus} banco=1"], corpus)
        db.evaluate(corpus, "first-sense")
    with pytest.raises(VsdbError, match="share no instance"):
        db.compare_runs(1, [2])


def test_senseval2_baselines(db, shared, tmp_path):
    """On the first 3 instances of each item, to spare the tagger. Items have no tag and no accents."""
    folder = shared / "senseval2-es"
    text = (folder / "test.xml").read_text(encoding="latin-1")
    late = r'<instance id="\w+\.(?!00000[012]).*?</instance>'
    (tmp_path / "test.xml").write_text(re.sub(late, "", text, flags=re.DOTALL), encoding="latin-1")
    key = [line for line in (folder / "key").read_text().splitlines() if re.search(r"\.00000[012] ", line)]
    (tmp_path / "key").write_text("\n".join(key))
    db.load_lexicon(folder / "senseval.dict")
    db.load(tmp_path / "test.xml", corpus="s2", key=tmp_path / "key")
    row = db.evaluate("s2", "first-sense", answers=tmp_path / "answers").to_dicts()[0]
    assert (row["instances"], row["coverage"]) == (len(key), 1)
    assert row["recall"] == pytest.approx(np.mean(["1" in line.split()[2:] for line in key]))
    assert "organo organo.000000 1" in (tmp_path / "answers").read_text().splitlines()
    assert db.evaluate("s2", "first-sense", pos="NOUN").column("instances") == [17 * 3]

import math
import re

import pytest

from vsdb.wsd.task import Answer


def hedge(task, target):
    """Sure of what it was trained on, and undecided on the rest."""
    seen = [example.senses[0] for example in task.training if example.target is target]
    return Answer((seen or ["a"])[:1], 0.5, {seen[0]: 1.0} if seen else {"a": 0.5, "b": 0.5})


@pytest.fixture
def classifier(labelled, register):
    labelled([f"n{i} {lemma}={'ab'[i % 2]}" for lemma in ("pez", "red") for i in range(18)])
    types = {"features": str, "embeddings": str | None}
    return register(
        "hedge", hedge, supervised=True, __annotations__=types, features="handcrafted", embeddings=None
    )


def test_learning_curve(db, classifier):
    run_id = db.evaluate("gold", "hedge", folds=2, curve=True).column("run_id")[1]
    assert [len(task.training) for task in classifier[2:]] == [8] * 3 + [16] * 3 + [24] * 3
    assert [
        (row["side"], round(row["share"], 2), row["mean"], row["variance"])
        for row in db.learning_curve(run_id).to_dicts()
    ] == [
        (side, share, pytest.approx(loss), pytest.approx(0))
        for side, loss in (("train", 0), ("test", math.log(2)))
        for share in (0.33, 0.67, 1)
    ]


def test_the_report_has_the_four_figures_and_needs_no_other_file(db, classifier, tmp_path):
    result = db.evaluate(
        "gold",
        "hedge",
        features=["handcrafted", "embeddings"],
        settings={"embeddings": ["news", "<b>$x^$"]},
        split=True,
        report=tmp_path / "report.html",
        figures=tmp_path / "figures",
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"Figure \d\. ([^<]+)", page) == [
        "Scores by representation",
        "Learning curves by representation",
        "Scores by embedding set",
        "Learning curves by embedding set",
    ]
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', page))
    assert "<b>" not in page
    assert f">{result.column('lemma_macro_precision')[1]:.3f}<" in page
    assert sorted(path.suffix for path in (tmp_path / "figures").iterdir()) == [".png"] * 4 + [".svg"] * 4


def test_a_report_is_rebuilt_from_stored_runs(cli, dictionary, labelled, tmp_path):
    labelled(["a banco=1", "b órgano=2"])
    cli("evaluate", "gold", "-m", "random")
    cli("runs", "report", 1, 2, "--output", tmp_path / "again.html")
    page = (tmp_path / "again.html").read_text(encoding="utf-8")
    assert re.findall(r"Figure \d\. ([^<]+)", page) == ["Scores by method"]
    assert ">0.417<" in page

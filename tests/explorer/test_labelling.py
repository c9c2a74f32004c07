import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from vsdb import VsdbError
from vsdb.labelling import queue
from vsdb.labelling.model import Guesses
from vsdb.labelling.simulation import labels_needed


def places(result):
    return [(row["sentence_id"], row["position"]) for row in result.to_dicts()]


def test_the_smallest_margin_comes_first():
    probabilities = np.array([[0.9, 0.05, 0.05], [0.4, 0.3, 0.3], [0.49, 0.49, 0.02]])
    assert Guesses(list("abc"), probabilities).least_sure().tolist() == [2, 1, 0]


def test_the_model_retrains_and_asks_about_what_is_like_neither_label(banks):
    first = banks.least_sure("banco", limit=20)
    assert (first.waiting, len(first), first.column("probabilities")[0]) == (13, 13, {})
    banks.label("banco", 1, 2, "1")
    assert places(banks.least_sure("banco", limit=20)) == [
        place for place in places(first) if place != (1, 2)
    ]
    banks.label("banco", 7, 4, "2")
    asked = banks.least_sure("banco", limit=20)
    assert places(asked)[0] == (14, 2)
    guessed = {row[0]: max(row[-1], key=row[-1].get) for row in asked.rows[1:]}
    assert guessed == dict.fromkeys(range(2, 7), "1") | dict.fromkeys(range(8, 13), "2")
    assert (asked.waiting, asked.senses.column("labels")) == (11, [1, 1])
    assert (14, 2) not in places(banks.least_sure("banco", skip=[(14, 2)]))


def test_a_small_pool_is_refilled_until_nothing_is_left(banks, monkeypatch):
    monkeypatch.setattr(queue, "POOL", 3)
    while asked := places(banks.least_sure("banco")):
        assert len(asked) <= 3
        banks.label("banco", *asked[0], "1" if asked[0][0] < 7 else "2")
    assert len(banks.labels()) == 13


def test_a_labelled_corpus_stays_a_search_corpus_and_methods_learn_from_it(banks, load):
    banks.label("banco", 1, 2, "1")
    banks.label("banco", 7, 4, "2")
    run = banks.tag_senses("c", "banco", method="svm")
    assert banks.predictions(run).column("sense")[:12] == ["1"] * 6 + ["2"] * 6
    load("Otro/DET texto/NOUN")
    assert banks.sql("SELECT role FROM corpora").rows == [("search",)]
    assert banks.sql("SELECT DISTINCT origin FROM instances").rows == [("explorer",)]
    assert not any(count for _, count in banks.check())


def test_a_second_label_replaces_the_first_and_may_name_a_new_sense(banks):
    banks.label("banco", 14, 2, "1")
    banks.label("banco", 14, 2, " de  peces ")
    assert banks.labels().column("sense") == ["de peces"]
    assert banks.least_sure("banco").senses.column("sense") == ["1", "2", "de peces"]


@pytest.mark.parametrize(
    ("place", "sense", "message"),
    [((1, 1), "1", "is not 'banco'"), ((99, 2), "1", "is not 'banco'")]
    + [((1, 2), name, "name of a sense") for name in ("", "a|b", "=1+1", "x" * 81)],
)
def test_a_wrong_label_is_refused(banks, place, sense, message):
    with pytest.raises(VsdbError, match=message):
        banks.label("banco", *place, sense)
    assert not banks.labels().rows


def test_undo_takes_the_latest_and_never_a_label_from_a_file(banks, cli):
    banks.sql(
        "INSERT INTO instances (corpus, instance_id, name, sentence_id, position, lemma, pos, senses) "
        "VALUES ('c', 1, 'c.3.2', 3, 2, 'banco', 'NOUN', ['1'])",
        write=True,
    )
    with pytest.raises(VsdbError, match="stays as it is"):
        banks.label("banco", 3, 2, "2")
    ids = [banks.label("banco", 1, 2, "1"), banks.label("parque", 7, 6, "1"), banks.label("banco", 2, 2, "1")]
    assert [row["id"] for row in cli.rows("labels", "list")] == ids[::-1]
    assert [row["id"] for row in cli.rows("labels", "undo", "parque")] == [ids[1]]
    assert "no such label" in cli("labels", "undo", "--id", ids[0], "--id", "c.3.2", status=1).output
    assert [row["id"] for row in cli.rows("labels", "undo", "--last", 9)] == [ids[2], ids[0]]
    assert banks.sql("SELECT name FROM instances").rows == [("c.3.2",)]


def test_exported_labels_load_back(db, cli, conllu, tmp_path):
    words = "Va/VERB a/ADP el/DET banco/NOUN de/ADP el/DET banco/NOUN"
    text = "# text = Va al banco del banco\n" + conllu(words)
    text += conllu('-/PUNCT [[nota]]/X ,/PUNCT "/PUNCT bancos/NOUN/banco')
    (tmp_path / "c.conllu").write_text(text, encoding="utf-8")
    db.load(tmp_path / "c.conllu", corpus="c")
    db.label("banco", 1, 7, "río")
    db.label("banco", 2, 5, "dinero")
    assert db.export_labels().column("text")[0] == "Va al banco del [[banco]]"
    cli("labels", "export", "--output", tmp_path / "labels.csv")
    cli("load", tmp_path / "labels.csv", "--corpus", "again", "--no-tag")
    again = (
        "SELECT name, form, i.lemma, i.pos, senses FROM instances i JOIN tokens USING (sentence_id, position)"
    )
    assert sorted(db.sql(f"{again} WHERE i.corpus = 'again'")) == [
        ("c.1.7", "banco", "banco", "NOUN", ["río"]),
        ("c.2.5", "bancos", "banco", "NOUN", ["dinero"]),
    ]
    assert db.sql("SELECT text FROM sentences ORDER BY sentence_id").rows[-1][0].startswith("- ")


def test_a_lucky_peak_is_not_counted_as_a_saving():
    curve = np.array([0.5, 0.8, 0.6, 0.7, 0.9])
    assert [labels_needed(curve, accuracy) for accuracy in (0.5, 0.7, 0.95)] == [1, 4, None]


def test_the_simulation_learns_only_from_the_labels_that_it_has_asked_for(banks, cli):
    for sentence in range(1, 13):
        banks.label("banco", sentence, 2 if sentence < 7 else 4, "1" if sentence < 7 else "2")
    before = banks.store.path.read_bytes()
    arguments = "labels", "simulate", "c", "--budget", 10, "--folds", 2, "--min-examples", 10
    rows = cli.rows(*arguments)
    assert [row["labels"] for row in rows] == list(range(1, 11))
    # One label gives one sense, which half of a stratified fold has.
    assert (rows[0]["random_accuracy"], rows[0]["least_sure_accuracy"], rows[0]["saved"]) == (0.5, 0.5, 0)
    assert (rows[-1]["random_accuracy"], rows[-1]["least_sure_accuracy"]) == (1, 1)
    assert cli.rows(*arguments) == rows
    assert banks.store.path.read_bytes() == before
    assert "--min-examples" in cli("labels", "simulate", "c", status=1).output


def test_the_examples_of_the_manual(banks, cli, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/explorer.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VSDB_DB", str(banks.store.path))
    for sentence in range(1, 5):
        banks.label("banco", sentence, 2, "1")
    for command in re.findall(r"^vsdb (l.*)", page, re.MULTILINE):
        cli(*shlex.split(command), *["--no-tag"] * command.startswith("load"))
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0], {})
    assert banks.labels().column("id") == ["c.1.2"]
    assert cli.rows("sql", "SELECT name FROM instances", "--db", "other.duckdb") == [{"name": "c.1.2"}]

import os
import signal
import subprocess
import sys

import pytest

import vsdb
from vsdb.errors import VsdbError
from vsdb.wsd import sense_tagging
from vsdb.wsd.task import Answer

SENTENCES = [
    "el/DET banco/NOUN tocó/VERB/tocar",
    "un/DET órgano/NOUN raro/ADJ",
    "tarjetas/NOUN/tarjeta de/ADP crédito/NOUN de/ADP bancos/NOUN/banco",
] * 4
ALL = 20  # occurrences of the dictionary's words


@pytest.fixture(autouse=True)
def corpus(dictionary, load):
    load(*SENTENCES)


def answers(db, run_id):
    return [
        (row["sentence_id"], row["position"], row["lemma"], row["sense"])
        for row in db.predictions(run_id).to_dicts()
    ]


def assert_complete(db, run_id):
    found = answers(db, run_id)
    assert len(found) == len(set(found)) == ALL
    assert found[:3] == [(1, 2, "banco", "1"), (1, 3, "tocar", "1"), (2, 2, "órgano", "1")]
    assert [(row["run_id"], bool(row["finished"])) for row in db.runs().to_dicts()] == [(run_id, True)]
    assert not list(db.store.path.parent.glob("*.tagging-*"))


def test_later_calls_add_to_the_run_and_repeat_nothing(db, register):
    tasks = register("spy", lambda task, target: Answer(("1",)))
    run_id = db.tag_senses("c", "banco", sample=3, method="spy")
    assert [lemma for _, _, lemma, _ in answers(db, run_id)] == ["banco"] * 3
    assert db.tag_senses("c", "banco", sample=3, method="spy") == run_id
    assert len(tasks) == 1
    db.tag_senses("c", ["organo", "tarjeta de crédito"], sentences=[1, 2, 3], method="spy")
    assert [target.lemma for target in tasks[1].targets] == ["órgano", "tarjeta_de_crédito"]
    assert db.tag_senses("c", method="spy") == db.tag_senses("c", "tocar", method="spy") == run_id
    assert len(tasks) == 3
    assert_complete(db, run_id)


def test_a_stale_run_is_never_reused(db, load, labelled, register, tmp_path):
    model = ["first"]
    register("stored", prepare=lambda self, store, lang: model)
    (tmp_path / "more.csv").write_text("word,sense,definition\nraro,1,Poco común\n", encoding="utf-8")
    changes = [
        lambda: None,
        lambda: load("otro/DET banco/NOUN"),
        lambda: labelled(["a banco=2"]),
        lambda: db.load_lexicon(tmp_path / "more.csv", name="dic"),
        lambda: model.append("retrained"),
    ]
    for run_id, change in enumerate(changes, 1):
        change()
        assert db.tag_senses("c", method="stored") == run_id
    assert db.tag_senses("c", method="stored", min_confidence=0.5) == len(changes) + 1


def test_ctrl_c_keeps_whole_batches_and_others_can_write_meanwhile(db, register):
    def answer(task, target):
        with vsdb.open(db.store.path, wait=0).store.write():
            if len(tasks) == 3:
                raise KeyboardInterrupt
        return Answer(("1",))

    tasks = register("spy", answer)
    with pytest.raises(KeyboardInterrupt):
        db.tag_senses("c", method="spy", batch_size=3, processes=1)
    assert (len(answers(db, 1)), db.runs().column("finished")) == (10, [None])
    assert_complete(db, db.tag_senses("c", method="spy", batch_size=4, processes=1))
    assert sum(len(task.targets) for task in tasks[3:]) == 10


@pytest.mark.skipif(os.name == "nt", reason="there is no SIGKILL")
def test_resumes_after_a_kill_in_the_middle_of_storing(db, cli):
    script = """if True:
        import os, signal, sys, vsdb
        from vsdb.wsd import sense_tagging
        add_rows, calls = sense_tagging.add_rows, []
        def add_then_die(*arguments):
            add_rows(*arguments)
            calls.append(1)
            if len(calls) == 2:
                os.kill(os.getpid(), signal.SIGKILL)
        sense_tagging.add_rows = add_then_die
        vsdb.open(sys.argv[1]).tag_senses("c", method="first-sense", batch_size=3, processes=1)"""
    assert subprocess.run([sys.executable, "-c", script, db.store.path]).returncode == -signal.SIGKILL
    assert len(answers(db, 1)) == 5
    rows = cli.rows("disambiguate", "--corpus", "c", "-m", "first-sense", "--batch-size", 3, "--processes", 2)
    assert (rows[0]["run_id"], rows[0]["predictions"]) == (1, ALL)
    assert_complete(db, 1)


def test_a_cluster_gives_the_same_rows_though_a_worker_dies(db, monkeypatch):
    distributed = pytest.importorskip("distributed")
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(**options) as cluster:
        victims, add = [cluster.workers[0].process.process], sense_tagging._Run.add

        def kill_then_add(*arguments, **keywords):
            if victims:
                os.kill(victims.pop().pid, signal.SIGTERM)
            add(*arguments, **keywords)

        monkeypatch.setattr(sense_tagging._Run, "add", kill_then_add)
        run_id = db.tag_senses("c", method="first-sense", batch_size=1, scheduler=cluster.scheduler_address)
    assert_complete(db, run_id)


def test_a_run_that_is_deleted_meanwhile_stops(db, register):
    def answer(task, target):
        if len(tasks) == 2 and len(db.runs()):
            db.delete_runs([1])
        return Answer(("1",))

    tasks = register("spy", answer)
    with pytest.raises(VsdbError, match="deleted while"):
        db.tag_senses("c", method="spy", batch_size=3, processes=1)
    assert db.sql("SELECT count(*) FROM predictions").rows == [(0,)]


def test_a_word_that_never_occurs_gives_an_empty_run(db):
    assert answers(db, db.tag_senses("c", "zzz", method="random")) == []

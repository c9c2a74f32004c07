import duckdb
import pytest

from vsdb.evaluation.experiment import prepare
from vsdb.evaluation.protocol import Protocol
from vsdb.wsd.registry import method

pytestmark = pytest.mark.usefixtures("organs")
CHURCH = "el viejo/ADJ órgano de iglesia suena/VERB cada/DET domingo en el pueblo de el valle"


@pytest.fixture
def gold(searched, label):
    label(
        "gold",
        ("informe de órgano . hígado", "agency-n"),
        ("informe de órgano", "viscus-n"),
        ("órgano de iglesia . teclado", "pipes-n"),
        (CHURCH, "pipes-n"),
    )


def answers(db, corpus, **settings):
    task = prepare(db.store, corpus).task()
    return [answer.senses for answer in method("voter", **settings).predict(task)]


def test_the_tables_score_patterns_and_stand_beside_the_published_figures(gold, cli):
    found = {(row["table"], row["row"], row["measure"]): row for row in cli.rows("voter", "tables", "gold")}
    expected = {
        ("counts", "patterns", "before filtering"): 5,
        ("counts", "patterns", "after filtering"): 2,
        ("2", "H3k", "precision"): 1 / 2,
        ("2", "H3k", "coverage (patterns)"): 1,
        ("2", "H3k", "coverage (occurrences)"): 2 / 4,
        ("2", "H2", "precision"): 1 / 2,
        ("3", "I", "recall"): 1 / 4,
        ("3", "I + II", "precision"): (1 + 0 + 1 + 1 / 3) / 4,
        ("4", "random", "precision"): 1 / 3,
    }
    assert {key: found[key]["all"] for key in expected} == pytest.approx(expected, abs=1e-4)
    assert found["3", "I + II", "precision"]["published"] == 0.3328


def test_one_sense_per_pattern_in_a_plain_client(db, gold, cli):
    with duckdb.connect(db.store.path, read_only=True) as client:
        found = client.sql("FROM one_sense_per_pattern('gold')").fetchall()
    # Two of the four labels agree, which is one pair of the six.
    assert found[0] == ("all", "all", 2, 1, 1, 0.5, pytest.approx(1 / 6))
    assert [row[:2] for row in found[1:]] == [("all", "2"), ("N PREP N", "all"), ("N PREP N", "2")]
    assert cli.rows("voter", "one-sense", "gold")[0]["rate"] == 0.5
    assert "no sense labels" in cli("voter", "one-sense", "c", status=1).output


def test_a_pattern_is_decided_once_for_all_its_occurrences(db, gold, cli, ask):
    for _ in range(2):
        assert cli.rows("voter", "tag", "c") == [
            {"origin": "voter", "pos": "NOUN", "patterns": 1, "words": 1, "tokens": 2}
        ]
    assert db.store.rows(
        "SELECT corpus, sense, count(*) FROM tagged_occurrences GROUP BY ALL ORDER BY ALL"
    ) == [
        ("c", "agency-n", 2),
        ("gold", "agency-n", 2),
    ]
    answer = ask("informe de órgano . hígado", tagged=True, heuristics="II")
    assert answer.senses == ("agency-n",)
    assert [row["source"] for row in answer.evidence] == ["tagged pattern"]
    assert ask("informe de órgano . hígado", heuristics="II").senses == ("viscus-n",)


def test_tagging_one_word_leaves_the_others(db, gold, cli):
    cli("voter", "tag", "c")
    assert cli.rows("voter", "tag", "c", "--word", "piano")[0]["patterns"] == 1


def test_stored_labels_of_the_evaluated_text_never_reach_the_voter(db, gold, label):
    untagged = answers(db, "gold")
    label("copy", (CHURCH, "pipes-n"))
    for corpus in "gold", "copy":
        db.tag_patterns(corpus, labels=True)
    assert answers(db, "gold", tagged=True) == untagged
    label("other", ("un/DET órgano de iglesia", "pipes-n"))
    db.tag_patterns("other", labels=True)
    assert answers(db, "gold", tagged=True)[3] == ("pipes-n",) != untagged[3]


def test_patterns_tagged_under_a_measured_order_are_hidden_from_its_corpus(db, gold):
    db.tag_patterns("c")
    assert answers(db, "gold", tagged=True, heuristics="II")[0] == ("agency-n",)
    db.measure_heuristic_order("gold")
    db.tag_patterns("c")
    assert answers(db, "gold", tagged=True, heuristics="II")[0] == ("viscus-n",)


def test_a_fold_learns_its_own_tagged_patterns(db, gold):
    experiment = prepare(db.store, "gold", Protocol(folds=2, keep_rare=True))
    folds = [experiment.fold([1, 2], [0, 3])]
    (found,) = method("voter", tagged=True).cross_validate(experiment.task(), folds)
    assert [answer.senses for answer in found] == [("viscus-n",), ("pipes-n",)]


def test_the_order_of_precision_is_stored(db, gold, label, cli):
    def order(*arguments):
        return " ".join(row["heuristic"] for row in cli.rows("voter", "order", *arguments))

    def used(corpus="gold"):
        task = prepare(db.store, corpus).task()
        method("voter").predict(task)
        return " ".join(task.used["order"])

    published = "H4k H2 H3k H1k H2k H1"
    assert order() == published
    assert order("H1", "h3k") == order() == used() == "H1 H3k H4k H2 H1k H2k"
    label("other", ("informe de órgano . hígado", "viscus-n"))
    assert order("--measure", "other") == used() == "H2 H1 H4k H3k H1k H2k"
    assert used("other") == published
    assert order("--reset") == published
    assert "Choose from" in cli("voter", "order", "H7", status=1).output

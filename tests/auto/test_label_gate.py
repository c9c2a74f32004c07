"""Each source of labels, with a corpus and its copy. With a guard removed, each must leak."""

import pytest

import vsdb
from vsdb.evaluation import experiment
from vsdb.wsd.labels import Labels
from vsdb.wsd.methods.auto import cases

DICTIONARY = """word,pos,sense,definition,examples
banco,NOUN,dinero,Empresa que presta dinero,
banco,NOUN,asiento,Asiento largo,
"""
GOLD = "el banco={} central subió ayer los intereses={} de la secreta hipoteca"
OTHER = "otro banco={} central bajó hoy las tasas={} del crédito propio"
SYNSET = "00000001-n"


@pytest.fixture
def store(db, labelled, tmp_path):
    """`gold` is evaluated, `copy` repeats it, and `other` may be learned from. Only the first two say `secreta`."""

    def build(name):
        (tmp_path / "dic.csv").write_text(DICTIONARY, encoding="utf-8")
        db.load_lexicon(tmp_path / "dic.csv", name="dic")
        for corpus, text in (("gold", GOLD), ("copy", GOLD), ("other", OTHER)):
            labelled([text.format("dinero" if corpus == "gold" else name, "x")], corpus)
        db.sql(
            f"UPDATE senses SET synsets = ['{SYNSET}'] WHERE sense = 'dinero';"
            f"UPDATE instances SET synsets = ['{SYNSET}']",
            write=True,
        )

        db.sql(
            f"INSERT INTO synsets (synset, pos, gloss, words) VALUES ('{SYNSET}', 'NOUN', 'a lender', ['bank'])",
            write=True,
        )
        for text in (GOLD, OTHER):
            example = [SYNSET, text.replace("={}", "")]
            db.sql(
                "INSERT INTO synset_examples (synset, lang, text) VALUES (?, 'es', ?)", example, write=True
            )

    return build


@pytest.fixture(params=["both", "hidden", "withheld", "none"])
def guards(request, monkeypatch):
    """Evaluations keep only these guards. Returns the corpora, besides `other`, that can then be seen."""

    def gate(store, hidden, withheld):
        kept = request.param
        return Labels(
            store,
            hidden if kept in ("both", "hidden") else (),
            withheld if kept in ("both", "withheld") else None,
        )

    monkeypatch.setattr(experiment, "Labels", gate)
    return {"both": 0, "withheld": 0, "hidden": 1, "none": 2}[request.param]


@pytest.fixture
def material(db, small, monkeypatch):
    """Evaluate `auto`, and return what it gathered on the sense `dinero`."""
    monkeypatch.setenv("VSDB_ENCODER", small)
    seen, case = [], cases.Case
    monkeypatch.setattr(cases, "Case", lambda *fields: seen.append(case(*fields)) or seen[-1])

    def run():
        db.evaluate("gold", "auto", words="banco", lexicon="dic")
        return seen[0].senses[0]

    return run


def told(texts):
    """How many texts are the evaluated one, and whether a permitted one came through."""
    texts = list(texts)
    return sum("secreta" in text for text in texts), any("propio" in text for text in texts)


def task_of(db):
    return experiment.prepare(db.store, "gold", experiment.Protocol(words=("banco",), lexicon="dic")).task()


def test_the_examples_that_a_word_is_trained_on(db, store, guards):
    store("dinero")
    assert told(example.target.sentence.text for example in task_of(db).training) == (guards, True)


def test_the_sources_labelled_synset_and_examples(store, material, guards):
    store("of-another-inventory")
    found = material()
    assert told(passage.text for passage in found.labelled) == (min(guards, 1), True)
    assert told(passage.text for passage in found.shared) == (guards, True)
    assert told(passage.text for passage in found.illustrations) == (min(guards, 1), True)


def test_tagged_patterns(db, store, guards):
    from vsdb.patterns.sets import Pattern

    store("dinero")
    db.sql(
        """INSERT INTO tagged_patterns SELECT corpus, 'es', 'labels', 'N ADJ', 'banco', '', 'central', 'x', 'NOUN',
           'dinero', synsets, [sentence_id], NULL FROM instances WHERE lemma = 'banco'""",
        write=True,
    )
    pattern = Pattern("N ADJ", "banco", "", "central", "x", "NOUN")
    sources = {tag.source for tag in task_of(db).labels.tagged_patterns("es", [pattern])[pattern]}
    assert sources == {"other", *["copy", "gold"][:guards]}


def test_a_stored_model(db, store, labelled, guards):
    store("dinero")
    labelled([GOLD.format("asiento", "x"), OTHER.format("dinero", "x")], "mixed")
    db.train("mixed", "nb", name="m", words="banco", lexicon="dic")
    [run] = db.evaluate("gold", "nb", words="banco", lexicon="dic", settings={"model": "m"}).column("run_id")[
        1:
    ]
    assert db.predictions(run).column("sense") == ["asiento" if guards else "dinero"]


def test_what_was_measured_or_trained_on_the_evaluated_corpus(db, store):
    store("dinero")
    db.sql("INSERT INTO heuristic_order VALUES (1, 'H2', 0.9, 'gold')", write=True)
    db.train("gold", "nb", name="m")
    unguarded, guarded = Labels(db.store), task_of(db).labels
    assert (unguarded.heuristic_order(), guarded.heuristic_order()) == (["H2"], [])
    assert unguarded.classifiers("es", "nb", "m")
    assert not guarded.classifiers("es", "nb", None)
    with pytest.raises(vsdb.VsdbError, match="was trained on gold"):
        guarded.classifiers("es", "nb", "m")


@pytest.mark.parametrize("table", ["instances", "predictions", "_models", "tagged_patterns", "features"])
def test_a_method_cannot_go_round_the_gate(db, store, table):
    store("dinero")
    task = task_of(db)
    assert task.store.scalar("SELECT count(*) FROM corpora") == 3
    for read in (task.store.rows, task.store.arrow, lambda query: task.store.query(query).rows):
        with pytest.raises(RuntimeError, match=r"task\.labels"):
            read(f"SELECT * FROM {table}")

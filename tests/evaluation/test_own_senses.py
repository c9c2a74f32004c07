"""A user's own senses and labels count, and answers do not outlive the senses or the text that they were for."""

import pytest

import vsdb

DICTIONARY = "word,sense,definition\nbanco,dinero,empresa que presta\nbanco,asiento,mueble para sentarse\n"
CLUES = {"dinero": ["crédito"] * 3, "asiento": ["madera"] * 3, "peces": ["sardina"] * 6}
BANK = '[lemma="banco"]'


def sentence(clue, number=0):
    return f"un/DET banco/NOUN de/ADP {clue}/NOUN w{number}/X"


@pytest.fixture
def dictionary(db, tmp_path):
    def load(text=DICTIONARY):
        (tmp_path / "dictionary.csv").write_text(text, encoding="utf-8")
        db.load_lexicon(tmp_path / "dictionary.csv")

    load()
    return load


@pytest.fixture
def text(db, load, dictionary):
    load(*(sentence(clue, n) for n, clue in enumerate(clue for own in CLUES.values() for clue in own)))


@pytest.fixture
def labelled(db, text):
    for number, sense in enumerate((sense for sense, own in CLUES.items() for _ in own), 1):
        db.label("banco", number, 2, sense)


def answer(db, method, clue="sardina"):
    return db.disambiguate(f"Vi un banco de {clue}.", method, words="banco").to_dicts()[0]["sense"]


def by_sense(db, query=BANK):
    return {row[0]: row[1] for row in db.frequencies(query, "sense") if row[0]}


def test_a_sense_that_the_lexicon_lacks_is_learned(db, labelled):
    assert (answer(db, "svm"), answer(db, "mfs"), answer(db, "svm", "madera")) == (
        "peces",
        "peces",
        "asiento",
    )
    assert db.train("c").to_dicts()[0]["examples"] == 12
    assert answer(db, "svm") == "peces"
    assert db.evaluate("c", "svm", folds=3).column("f1")[1] == 1
    assert answer(db, "first-sense") == "dinero"


def test_also_from_a_table(db, dictionary, tmp_path):
    rows = (
        f"Un [[banco]] de {clue} {n}.,{sense}\n" for sense, own in CLUES.items() for n, clue in enumerate(own)
    )
    (tmp_path / "labels.csv").write_text("text,sense\n" + "".join(rows), encoding="utf-8")
    db.load(tmp_path / "labels.csv", "mine")
    assert answer(db, "mfs") == "peces"
    assert db.train("mine").to_dicts()[0]["senses"] == 3


def test_a_published_corpus_adds_no_sense_and_says_what_is_left_out(db, labelled, cli):
    db.sql("UPDATE instances SET origin = 'file'", write=True)
    assert answer(db, "mfs") == "dinero"
    assert "Left out 6 of 12 labels, such as 'peces'" in cli("train", "c").stderr


def test_labels_in_another_lexicon_are_not_dropped_in_silence(db, labelled, cli, tmp_path):
    (tmp_path / "other.csv").write_text("word,sense,definition\nbanco,1,uno\nbanco,2,dos\n")
    db.load_lexicon(tmp_path / "other.csv")
    assert (
        "6 name senses of another lexicon"
        in cli("disambiguate", "un banco", "-m", "mfs", "--lexicon", "other").stderr
    )


@pytest.mark.parametrize("method", ["first-sense", "mfs"])
def test_a_labelled_token_keeps_its_label_in_every_count(db, text, method):
    db.label("banco", 1, 2, "dinero")
    db.label("banco", 2, 2, "dinero")
    db.label("banco", 4, 2, "Asiento")
    db.label("banco", 12, 2, "peces")
    runs = db.tag_word("banco", method=method)
    expected = {"dinero": 10, "asiento": 1, "peces": 1}
    shares = db.sense_shares("banco", runs=runs).to_dicts()
    assert {row["sense"]: row["frequency"] for row in shares} == by_sense(db) == expected
    assert {row["sense"]: db.count(row["query"]) for row in shares} == expected
    assert dict(db.sql("SELECT sense, count(*) FROM predicted_senses() GROUP BY ALL")) == expected
    assert set(db.sketch("banco", by_sense=True, runs=runs).column("sense")) == set(expected)
    assert next(row["gloss"] for row in shares if row["sense"] == "asiento") == "mueble para sentarse"
    stored = dict(db.sql("SELECT sense, count(*) FROM predictions GROUP BY ALL"))
    assert stored == (expected if method == "mfs" else {"dinero": 12})
    db.undo_labels()
    assert "peces" not in db.sense_shares("banco", runs=runs).column("sense")


def test_a_renamed_sense_is_never_reported_by_its_old_name(db, text, dictionary):
    run = db.tag_senses("c", method="first-sense")
    dictionary(DICTIONARY + "madera,1,materia\n")
    assert by_sense(db) == {"dinero": 12}  # another word changed
    dictionary(DICTIONARY.replace("dinero", "entidad"))
    with pytest.raises(vsdb.VsdbError, match="--tag-senses"):
        by_sense(db)
    assert (db.sense_runs("banco"), db.sql("FROM sense_shares('banco')").rows) == ([], [])
    assert by_sense(db, f"{BANK} by run {run}") == {"dinero": 12}
    db.tag_matches(BANK, "sense", method="first-sense")
    assert by_sense(db) == {"entidad": 12}


def test_labels_and_models_follow_a_renamed_sense(db, labelled, dictionary):
    db.train("c")
    dictionary(DICTIONARY.replace("asiento", "mueble") + "banco,peces,cardumen\n")
    assert set(db.labels().column("sense")) == {"dinero", "mueble", "peces"}
    assert answer(db, "svm", "madera") == "mueble"


def test_a_model_learns_a_sense_that_the_lexicon_gains(db, labelled, dictionary):
    db.sql("UPDATE instances SET origin = 'file'", write=True)
    db.train("c")
    assert answer(db, "svm") != "peces"
    dictionary(DICTIONARY + "banco,peces,cardumen\n")
    assert answer(db, "svm") == "peces"


@pytest.mark.parametrize("corpus", ["c", "another"])
@pytest.mark.parametrize("words", [None, "banco"])
def test_added_text_is_not_left_out(db, text, load, corpus, words):
    db.tag_senses("c", words, method="first-sense")
    load("llueve/VERB", corpus=corpus)
    assert db.count('[lemma="banco" & sense="dinero"]') == 12
    load(sentence("hierro"), corpus=corpus)
    for query in ('[sense="dinero"]', '[lemma="banco" & sense!="asiento"]'):
        with pytest.raises(vsdb.VsdbError, match="--tag-senses"):
            db.count(query)
    db.tag_matches('[sense="dinero"]', method="first-sense")
    assert db.count('[sense="dinero"]') == 13


def test_a_sample_drawn_after_the_addition_is_current(db, text, load):
    db.tag_word("banco", method="first-sense")
    load(*(sentence("hierro", n) for n in range(12)))
    db.tag_word("banco", sample=2, method="first-sense")
    assert 12 <= db.count('[sense="dinero"]') <= 14


def test_the_seed_does_not_hide_a_run(db, text):
    [searched] = db.tag_matches('[sense="dinero"] "de" "madera"', method="first-sense")
    assert db.sense_runs("banco") == []
    tagged = db.tag_senses("c", method="first-sense", seed=1)
    assert db.sense_runs("banco") == [tagged]
    assert dict(db.sql("SELECT run_id, kind FROM runs")) == {searched: "search", tagged: "tagging"}


def test_answers_are_not_stored_on_text_that_was_replaced_meanwhile(db, text, load, monkeypatch):
    from vsdb.wsd import sense_tagging

    def tag(*arguments, tag=sense_tagging._tag):
        rows = tag(*arguments)
        load(*["llueve/VERB mucho/ADV"] * 12, replace=True)
        return rows

    monkeypatch.setattr(sense_tagging, "_tag", tag)
    with pytest.raises(vsdb.VsdbError, match="dropped or replaced"):
        db.tag_senses("c", method="first-sense")


def test_a_word_that_cannot_have_the_sense_is_not_in_the_way(db, text, dictionary):
    dictionary(DICTIONARY + "sardina,pez,animal\nsardina,lata,conserva\n")
    db.tag_word("banco", method="first-sense")
    db.tag_matches('[lemma="sardina" & sense="pez"] "w7"', method="first-sense")
    assert db.count('[sense="dinero"]') == 12
    for query in ('[sense="pez"]', '[sense!="dinero"]', '[sense="d.*"]'):
        with pytest.raises(vsdb.VsdbError, match="'sardina' in c"):
            db.count(query)

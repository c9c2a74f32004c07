import pytest

from vsdb.errors import VsdbError

pytestmark = pytest.mark.usefixtures("organs")
ALL = ("agency-n", "pipes-n", "viscus-n")


def rows(answer):
    return {row["source"]: (row["sense"], row["detail"]) for row in answer.evidence}


def test_the_discriminators_table_is_disjoint_and_follows_each_relation(db):
    found = db.store.rows(
        "SELECT word, sense, relation, distance FROM sense_discriminators WHERE lemma = 'órgano'"
    )
    assert {
        ("agencia", "agency-n", "synonym", 0),
        ("consejo", "agency-n", "hyponym", 2),
        ("teclado", "pipes-n", "part_meronym", 1),
        ("parte_del_cuerpo", "viscus-n", "hypernym", 1),
    } <= set(found)
    assert not {"entidad", "piano", "órgano"} & {word for word, *_ in found}


def test_a_pattern_outweighs_the_sentence_and_is_explained(searched, ask):
    answer = ask("informe de el órgano de iglesia . hígado")
    assert answer.senses == ("agency-n",)
    shown = rows(answer)
    assert shown["pattern P1"] == ("agency-n", "informe de órgano (N PREP N; frequency 2, 3 substitutes)")
    assert shown["S1 of P1"][1] == "comité, órgano, agencia"
    assert shown["H3k of P1"] == ("agency-n", "Commutative Test on S1: comité, agencia")
    assert shown["H2k of P1"] == ("agency-n", "Specificity Marks on S2: consejo")
    assert "filtered out: frequency under 2" in shown["pattern P2"][1]
    assert shown["S3"][1] == "informe, iglesia, hígado"
    assert shown["H2"] == ("viscus-n", "Commutative Test on S3: hígado")


@pytest.mark.parametrize(
    ("settings", "senses"),
    [
        ({"heuristics": "II"}, ("viscus-n",)),
        ({"heuristics": "h4k"}, ("agency-n",)),
        ({"heuristics": "H4k", "depth": 1}, ()),
        ({"heuristics": "H4k", "fallback": False}, ()),
        ({"min_frequency": 3}, ("viscus-n",)),
        ({"max_substitutes": 3}, ("agency-n",)),
        ({"max_substitutes": 2}, ("viscus-n",)),
        ({"max_substitutes": 2, "ranking": "logdice"}, ("agency-n",)),
        ({"patterns": "verb"}, ("viscus-n",)),
    ],
)
def test_settings(searched, ask, settings, senses):
    assert ask("informe de órgano . hígado", **settings).senses == senses


def test_another_search_corpus_can_be_named(searched, load, phrase, ask):
    load(*map(phrase, ["informe de órgano", "informe de teclado"] * 2), corpus="music", role="evaluation")
    assert ask("informe de órgano").senses == ("agency-n",)
    assert ask("informe de órgano", search="music").senses == ("pipes-n",)


def test_overlap_most_keeps_the_sense_with_most_discriminators(ask):
    text = "órgano . hígado . pulmón . teclado"
    assert ask(text, heuristics="H2").senses == ("pipes-n", "viscus-n")
    assert ask(text, heuristics="H2", overlap="most").senses == ("viscus-n",)


@pytest.mark.parametrize("name", ["voter", "marks"])
def test_words_and_contexts_with_nothing_to_decide(ask, name):
    assert ask("el xilófono de piano", "xilófono", name).senses == ()
    assert ask("el piano", "piano", name).senses == ("piano-n",)
    assert ask("el órgano", name=name).senses == ()


def test_the_marks_tie_when_no_word_tells_the_senses_apart(ask):
    assert ask("órgano de entidad").senses == ALL


def test_a_target_that_the_tagger_got_wrong_still_has_its_patterns(searched, ask):
    assert ask("informe de órgano/ADJ").senses == ("agency-n",)


def test_verbs_and_adjectives_have_patterns_too(load, phrase, ask):
    texts = ["tocar/VERB el vals", "interpretar/VERB vals", "azul claro/ADJ", "azul oscuro/ADJ"]
    load(*map(phrase, texts * 2))
    assert ask("tocar/VERB vals", "tocar", pos="VERB").senses == ("play-v",)
    assert ask("azul claro/ADJ", "claro", pos="ADJ").senses == ("light-a",)


def test_dependency_triples_reach_across_a_sentence(load, ask):
    load(*[f"vals/NOUN//2/obj {verb}/VERB//0/root" for verb in ("tocar", "interpretar")] * 2)
    text = "tocar/VERB//0/root hoy/X//1/dep vals/NOUN//1/obj"
    assert ask(text, "tocar", pos="VERB").senses == ()
    assert ask(text, "tocar", pos="VERB", patterns="dependency").senses == ("play-v",)


@pytest.mark.parametrize(
    ("lang", "target", "kin", "text"),
    [("en", "organ", "liver", "{} of/ADP donor"), ("ca", "òrgan", "fetge", "{} del/ADP donant")],
)
def test_other_languages_search_their_own_corpora(db, fill, load, phrase, ask, lang, target, kin, text):
    words = {"viscus-n": target, "pipes-n": target, "liver-n": kin, "piano-n": "piano"}
    edges = [("liver-n", "hypernym", "viscus-n"), ("piano-n", "hypernym", "pipes-n")]
    fill(db.store, words, edges, lang)
    load(*(phrase(text.format(word)) for word in (target, target, kin)), lang=lang)
    load(*[phrase(text.format("piano"))] * 9, corpus="spanish")
    assert ask(text.format(target), target, lang=lang).senses == ("viscus-n",)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"heuristics": "H9"}, "Choose from: H1k"),
        ({"heuristics": ""}, "at least one"),
        ({"depth": 99}, "from 0 to 20"),
        ({"s1_size": 0}, "from 1 to"),
        ({"min_frequency": -1}, "negative"),
        ({"patterns": "verbs"}, "Choose from: basic, verb"),
        ({"tagged": True}, "vsdb voter tag"),
        ({"search": "nowhere"}, "no corpus 'nowhere'"),
    ],
)
def test_a_bad_setting_names_its_remedy(ask, settings, message):
    with pytest.raises(VsdbError, match=message):
        ask("informe de órgano", **settings)

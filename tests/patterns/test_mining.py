import re
from collections import Counter

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

import vsdb
from vsdb.patterns.kinds import SPAN, built_in, is_relation
from vsdb.patterns.mining import find_patterns
from vsdb.text import Sentence, read_sentences


def mined(db, family="basic"):
    rows = db.sql("SELECT kind, x, r, y FROM patterns WHERE family = ?", [family])
    return {(kind, " ".join(filter(None, words))) for kind, *words in rows}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("medida/NOUN muy/ADV urgente/ADJ", {("N ADJ", "medida urgente")}),
        ("gran/ADJ reto/NOUN", {("ADJ N", "gran reto")}),
        ("leyes/NOUN/ley aprobadas/VERB/aprobar", {("N PART", "ley aprobado")}),
        ("leyes/NOUN/ley aprobadas/ADJ/aprobado", {("N PART", "ley aprobado")}),
        ("citada/ADJ/citado ley/NOUN", {("PART N", "citado ley")}),
        ("ha/AUX/haber aprobado/VERB/aprobar leyes/NOUN/ley", set()),
        ("juez/NOUN decida/VERB/decidir", set()),
        ("jueces/NOUN/juez y/CCONJ los/DET fiscales/NOUN/fiscal", {("N CONJ N", "juez y fiscal")}),
        ("pan/NOUN ,/PUNCT vino/NOUN", {("N , N", "pan , vino")}),
        ("informe/NOUN del/ADP órgano/NOUN", {("N PREP N", "informe de órgano")}),
        ("informe/NOUN del/DET órgano/NOUN", {("N PREP N", "informe de órgano")}),
        ("informe/NOUN de/ADP el/DET órgano/NOUN", {("N PREP N", "informe de órgano")}),
        ("órgano/NOUN de/ADP gobierno/PROPN", {("N PREP N", "órgano de gobierno")}),
        (
            "O\u0301RGANO/NOUN/O\u0301rgano de/ADP Gobierno/PROPN/Gobierno",
            {("N PREP N", "órgano de gobierno")},
        ),
        ("plan/NOUN anual/ADJ y/CCONJ breve/ADJ", {("N ADJ", "plan anual"), ("N ADJ", "plan breve")}),
        (
            "plan/NOUN de/ADP agua/NOUN y/CCONJ luz/NOUN",
            {("N PREP N", "plan de agua"), ("N PREP N", "plan de luz"), ("N CONJ N", "agua y luz")},
        ),
        ("plan/NOUN que/SCONJ luz/NOUN", set()),
    ],
)
def test_basic_patterns(db, load, sentence, expected):
    load(sentence)
    assert mined(db) == expected


def test_a_pattern_stays_inside_its_sentence(db, load):
    load("un/DET plan/NOUN", "nuevo/ADJ ya/ADV")
    assert mined(db) == set()


def test_verb_and_dependency_patterns(db, load):
    load(
        "Ana/PROPN/Ana/3/nsubj ha/AUX/haber/3/aux comido/VERB/comer/0/root pan/NOUN/pan/3/obj "
        "al/ADP/al/6/case sol/NOUN/sol/3/obl:arg"
    )
    assert mined(db, "verb") == {("N V", "ana comer"), ("V N", "comer pan")}
    assert mined(db, "dependency") == {
        ("subject", "comer nsubj ana"),
        ("object", "comer obj pan"),
        ("verb complement", "comer a sol"),
    }
    assert ("comer", "obj", "pan") in db.sql("SELECT head, relation, dependent FROM dependencies").rows


@pytest.mark.parametrize(
    ("form", "lemma", "upos", "headword", "pos"),
    [
        ("hablarle", "hablar él", "VERB", "hablar", "VERB"),
        ("dárselo", "dárselo", "NOUN", "dar", "VERB"),
        ("oído", "oer", "VERB", "oír", "VERB"),
        ("actúa", "actúar", "VERB", "actuar", "VERB"),
        ("Fíjense", "fíjensir", "VERB", "fijar", "VERB"),
        ("diciéndoles", "diciendo él", "VERB", "decir", "VERB"),
        ("podamos", "podar", "VERB", "podar", "VERB"),
        ("sonríe", "sonreír", "VERB", "sonreír", "VERB"),
        ("escándalos", "escándalo", "NOUN", "escándalo", "NOUN"),
        ("Poder Judicial", "Poder Judicial", "PROPN", "poder_judicial", "PROPN"),
        ("Casa", "_", "NOUN", "casa", "NOUN"),
    ],
)
def test_headwords_are_repaired_and_lemmas_kept(db, tmp_path, form, lemma, upos, headword, pos):
    path = tmp_path / "a.conllu"
    path.write_text(f"1\t{form}\t{lemma}\t{upos}\t_\t_\t_\t_\t_\t_\n", encoding="utf-8")
    db.load(path, "c")
    assert db.sql("SELECT lemma, upos, headword, pos FROM tokens").rows == [(lemma, upos, headword, pos)]


def test_the_sets_in_a_plain_client(db, load):
    load(
        "informe/NOUN de/ADP zona/NOUN",
        "informe/NOUN de/ADP área/NOUN con/SCONJ juez/NOUN que/SCONJ juez/NOUN",
        "informe/NOUN de/ADP banco/NOUN",
        "informe/NOUN de/ADP zona/NOUN que/SCONJ juez/NOUN que/SCONJ ley/NOUN",
        "plan/NOUN de/ADP zona/NOUN",
        "habla/VERB/hablar de/ADP zona/NOUN",
    )
    load("informe/NOUN de/ADP prueba/NOUN", corpus="test", role="evaluation")
    load("informe/NOUN de/ADP feina/NOUN", corpus="ca", lang="ca")
    with duckdb.connect(db.store.path, read_only=True) as client:

        def ask(call):
            return client.execute(f"FROM {call}").fetchall()

        assert ask("substitutes('informe', 'de', '_')") == [("zona", 2), ("banco", 1), ("área", 1)]
        assert ask("substitutes('_', 'de', 'Zona')") == [("informe", 2), ("plan", 1)]
        assert ask("substitutes('_', 'de', 'zona', pos := 'VERB')") == [("hablar", 1)]
        assert ask("substitutes('informe', 'de', '_', corpus := 'test')") == [("prueba", 1)]
        assert ask("substitutes('informe', 'de', '_', lang := 'ca')") == [("feina", 1)]
        assert ask("cooccurrents('informe', 'de', 'zona')") == [("juez", 1), ("ley", 1)]
        assert ask("cooccurrents('informe', 'de', 'área')") == [("juez", 1)]


@pytest.mark.parametrize("run", [1, 2_000_000])
def test_cooccurrents_take_their_patterns_from_a_table(db, load, monkeypatch, run):
    monkeypatch.setattr("vsdb.patterns.storing.RUN_ROWS", run)
    load(
        "plan/NOUN de/ADP zona/NOUN que/SCONJ ley/NOUN que/SCONJ ley/NOUN",
        "informe/NOUN de/ADP zona/NOUN que/SCONJ juez/NOUN",
        "plan/NOUN de/ADP zona/NOUN que/SCONJ ley/NOUN",
    )
    query = "SELECT p.x, c.* FROM patterns p, cooccurrents(p.x, p.r, p.y) c WHERE p.r = 'de' ORDER BY ALL"
    assert db.sql(query).rows == [("informe", "juez", 1), ("plan", "ley", 2)]
    unqualified = "SELECT c.* FROM (SELECT 'plan' AS id, 'zona' AS word), cooccurrents(id, 'de', word) c"
    assert db.sql(unqualified).rows == [("ley", 2)]
    plan = db.sql(f"EXPLAIN (FORMAT json) {query}").rows[0][1]
    assert "HASH_JOIN" in plan
    assert "CROSS_PRODUCT" not in plan  # of the patterns and all tokens, which never ends on a real corpus


def test_the_commands(cli, load):
    load("informe/NOUN del/ADP órgano/NOUN que/SCONJ juez/NOUN")
    assert cli.rows("substitutes", "Informe del _") == [{"word": "órgano", "frequency": 1}]
    assert cli.rows("cooccurrents", "informe de órgano") == [{"word": "juez", "frequency": 1}]
    assert [row["x"] for row in cli.rows("patterns", "órgano")] == ["informe"]
    assert cli.rows("substitutes", "x'); DROP _") == []
    assert "Mark the one open slot" in cli("substitutes", "informe de órgano", status=1).stderr
    assert "Choose from: c" in cli("patterns", "órgano", "--corpus", "d", status=1).stderr


def test_a_users_kind_covers_old_and_new_text(db, cli, load):
    load("quiere/VERB/querer/0/root ya/ADV/ya/1/advmod ir/VERB/ir/1/xcomp")
    cli("kinds", "add", "V V", "--x", "VERB", "--y", "VERB", "X ADV* Y")
    cli("kinds", "add", "control", "--x", "VERB", "--y", "VERB", "xcomp")
    load("suele/VERB/soler ir/VERB")
    assert mined(db, "user") == {("V V", "querer ir"), ("V V", "soler ir"), ("control", "querer xcomp ir")}
    cli("kinds", "drop", "V V")
    assert mined(db, "user") == {("control", "querer xcomp ir")}
    cli("check")


@pytest.mark.parametrize("scheme", ["X FOO Y", "ADJ Y", "X ANY* Y", "X R:ADP? Y", "X DET{9,9} Y"])
def test_a_bad_scheme_is_refused(db, load, scheme):
    load("sol/NOUN")
    with pytest.raises(vsdb.VsdbError, match=r"scheme|tag"):
        db.add_kind("k", "NOUN", "NOUN", [scheme])
    assert "k" not in db.kinds().column("kind")


def test_new_sentences_get_the_patterns_of_a_load(db, shared):
    db.load(shared / "ud/es_gsd-ud-test.conllu", "ud")
    sentences = read_sentences(db.store, range(1, 1000))
    found = find_patterns(db.store, list(sentences.values()), "es").select(["kind", "x", "r", "y"])
    stored = {row[:4]: row[4] for row in db.sql("SELECT kind, x, r, y, frequency FROM patterns")}
    assert Counter(tuple(row.values()) for row in found.to_pylist()) == stored
    assert len(stored) > 3000


WORDS = {"NOUN": "sol", "ADJ": "azul", "PARTICIPLE": "dorado", "VERB": "ver", "ADP": "de", "DET": "el"}
WORDS |= {"ADV": "muy", "CCONJ": "y", "COMMA": ",", "NUM": "dos", "AUX": "ser"}


def as_regex(kind, scheme):
    def item(text):
        marked, names, repeat = re.fullmatch(r"(R:)?([A-Z|]+)(.*)", text).groups()
        names = {"X": kind.x, "Y": kind.y}.get(names, names).replace("MODIFIER", "ADJ|PARTICIPLE")
        return f"({'' if marked else '?:'}(?:{names}) ){repeat}"

    return "".join(map(item, scheme.split()))


@given(
    st.lists(st.lists(st.sampled_from(["NOUN", "NOUN", "ADJ", *WORDS]), min_size=1, max_size=30), max_size=8)
)
def test_mining_agrees_with_regular_expressions(tmp_path_factory, sentences):
    expected, tagged = set(), []
    for number, tags in enumerate(sentences):
        forms, none = [WORDS[tag] for tag in tags], [None] * len(tags)
        upos = [{"PARTICIPLE": "ADJ", "COMMA": "PUNCT"}.get(tag, tag) for tag in tags]
        tagged.append(
            Sentence(None, None, forms, forms, upos, none, none, forms, upos, [-1] * len(tags), none, none)
        )
        for kind in built_in():
            for pattern in (as_regex(kind, scheme) for scheme in kind.schemes if not is_relation(scheme)):
                expected |= {
                    (number, kind.kind, x + 1, y + 1)
                    for x in range(len(tags))
                    for y in range(x + 1, min(x + SPAN, len(tags)))
                    if re.fullmatch(pattern, " ".join(tags[x : y + 1]) + " ")
                }
    found = find_patterns(vsdb.open(tmp_path_factory.getbasetemp() / "none").store, tagged, "es")
    rows = found.select(["sentence", "kind", "x_position", "y_position"]).to_pylist()
    assert sorted(tuple(row.values()) for row in rows) == sorted(expected)

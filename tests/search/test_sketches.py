import math

import pytest
from scipy.stats import chi2_contingency

import vsdb

BODY, ORGAN = "08349350-n", "05297523-n"


def table(result, *columns):
    return [tuple(row[name] for name in columns) for row in result.to_dicts()]


def assert_leads_to_lines(db, result, frequency="frequency", query="query", **scope):
    rows = [row for row in result.to_dicts() if row[frequency]]
    assert rows
    assert [len(db.search(row[query], **scope)) for row in rows] == [row[frequency] for row in rows]


def test_scores(library):
    n, expected = 10**6, 389 * 230 / 10**6
    g2 = chi2_contingency([[8, 381], [222, n - 611]], correction=False, lambda_="log-likelihood").statistic
    counts = f"(8, 389, 230, {n})"
    (row,) = library.sql(
        f"SELECT logdice(8, 389, 230), mutual_information{counts}, t_score{counts}, log_likelihood{counts}"
    )
    assert row == pytest.approx((8.726204, math.log2(8 / expected), (8 - expected) / math.sqrt(8), g2))


def test_a_parsed_corpus_is_sketched_by_dependencies(library):
    sketch = library.sketch("Órgano", corpus="prensa", measures="mi")
    assert table(sketch, "relation", "collocate", "frequency", "word_frequency", "collocate_frequency") == [
        ("modifier", "judicial", 2, 3, 2),
        ("modifier", "vital", 1, 3, 1),
        ("subject of", "derogar", 1, 3, 1),
        ("subject of", "aprobar", 1, 3, 2),
        ("object of", "trasplantar", 1, 3, 1),
        ("~ de NOUN", "gobierno", 1, 3, 2),
    ]
    assert table(sketch, "logdice", "mi")[0] == pytest.approx((14 + math.log2(4 / 5), math.log2(2 * 48 / 6)))
    best = library.sketch("órgano", corpus="prensa", relations=2, limit=1)
    assert best.column("collocate") == ["judicial", "derogar"]


def test_any_other_is_sketched_by_sequences(library):
    assert table(library.sketch("órgano", corpus="novelas"), "relation", "collocate", "frequency") == [
        ("~ ADJ", "vital", 2),
        ("~ PARTICIPLE", "dañado", 1),
        ("~ VERB", "fallar", 1),
        ("~ de NOUN", "gobierno", 1),
    ]


def test_coordination_has_no_order(library):
    assert table(library.sketch("ley", relation="and/or"), "collocate", "frequency") == [("norma", 2)]


@pytest.mark.parametrize("family", [None, "sequence"])
@pytest.mark.parametrize("word", ["órgano", "ley", "decisión"])
def test_sketches_lead_to_their_lines(library, word, family):
    assert_leads_to_lines(library, library.sketch(word, family=family))


def test_other_counts_lead_to_their_lines(library):
    assert_leads_to_lines(library, library.sql("FROM word_frequencies()"))
    assert_leads_to_lines(library, library.collocations("órgano", before=1, after=3))
    assert_leads_to_lines(library, library.similar("ley"))
    assert_leads_to_lines(library, library.keywords("novelas", "prensa"), corpus="novelas")
    diff = library.diff("órgano", corpus="prensa", other_corpus="novelas")
    assert_leads_to_lines(library, diff, "frequency_a", "query_a", corpus="prensa")
    assert_leads_to_lines(library, diff, "frequency_b", "query_b", corpus="novelas")


def test_patterns_and_their_sets_lead_to_their_lines(library):
    for row in library.patterns("órgano").to_dicts():
        query = 'pattern("{x}", "{r}", "{y}", kind="{kind}")'.format(**row)
        assert library.count(query) == row["frequency"]
    assert library.substitutes("órgano de _").rows == [("gobierno", 2)]
    assert library.count('pattern("órgano", "de", "_")', only={"y.headword": "gobierno"}) == 2
    assert library.cooccurrents("órgano de gobierno").rows == [("ley", 2)]
    assert library.count('pattern("órgano", "de", "gobierno") :: near(headword="ley") expand to s') == 2


def test_a_window(library):
    rows = library.collocations("comer", before=0, after=2)
    assert table(rows, "collocate", "frequency") == [("pan", 1), ("piedra", 1)]


def test_the_thesaurus(library):
    similar = library.similar("ley", corpus="prensa")
    assert table(similar, "word", "shared") == [("norma", 2)]
    assert 0 < similar.column("similarity")[0] < 1


def test_a_difference(library):
    rows = library.diff("ley", "norma", corpus="prensa", relation="object of")
    assert table(rows, "collocate", "frequency_a", "frequency_b") == [("derogar", 1, 0), ("aprobar", 1, 1)]
    unlike = library.diff("órgano", corpus="prensa", other_corpus="novelas", relation="~ ADJ")
    assert table(unlike, "collocate", "frequency_a", "frequency_b") == [("judicial", 2, 0), ("vital", 1, 2)]


def test_keywords(library):
    rows = {row["word"]: row for row in library.keywords("novelas", "prensa", pos="noun").to_dicts()}
    assert list(rows) == ["órgano", "gobierno", "ley"]
    assert rows["órgano"]["keyness"] == pytest.approx((3e6 / 16 + 1) / (3e6 / 48 + 1))
    assert rows["ley"]["log_likelihood"] < 0 < rows["órgano"]["log_likelihood"]


def test_examples_prefer_whole_sentences_of_a_fair_length(library):
    ranked = library.examples("órgano").column("example")
    assert len(ranked) == 6
    assert ranked[0].startswith("Los órganos judiciales") and ranked[-1].startswith("un órgano de gobierno")
    assert library.examples('[lemma="órgano"]').column("example") == ranked
    assert library.examples('"zzz"').rows == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda db: db.sketch("organos"), "Try: órgano"),
        (lambda db: db.sketch("órgano", pos="VERB"), "from: NOUN"),
        (lambda db: db.sketch("órgano", sort="1; DROP"), "no measure"),
        (lambda db: db.similar("órgano", family="x"), "no family"),
        (lambda db: db.diff("órgano"), "second word"),
        (lambda db: db.keywords("prensa", "x"), "no corpus 'x'"),
        (lambda db: db.sense_shares("órgano", "año", runs=[1]), "no document metadata"),
    ],
)
def test_mistakes(library, call, message):
    with pytest.raises(vsdb.VsdbError, match=message):
        call(library)


def test_an_entry_by_sense(db, cli):
    senses = cli.rows("sketch", "órgano", "--by-sense", "--corpus", "prensa")
    assert [(s["sense"], s["gloss"], s["frequency"], s["share"], s["predicted_by"]) for s in senses] == [
        (BODY, "institución", 2, pytest.approx(2 / 3), "run 1 (auto)"),
        (ORGAN, "víscera", 1, pytest.approx(1 / 3), "run 1 (auto)"),
    ]
    assert [row["collocate"] for row in senses[1]["collocates"]] == ["vital", "trasplantar"]
    assert [row["example"] for row in senses[1]["examples"]] == ["Trasplantan un órgano vital ."]
    shown = cli("sketch", "órgano", "--by-sense")
    assert "3 of 6 tagged occurrences, predicted by run 1 (auto), run 2 (auto)" in shown.stdout
    assert "for 6 of the 6 occurrences" in shown.stderr
    assert db.sql("SELECT count(*) FROM predictions").rows == [(6,)]  # nothing was tagged twice
    with db:
        assert_leads_to_lines(db, db.sketch("órgano", by_sense=True, runs=[1, 2]))
        for by in (None, "corpus", "tipo de texto"):
            assert_leads_to_lines(db, db.sense_shares("órgano", by, runs=[1, 2]))
        shares = db.sense_shares("órgano", "year", runs=[1])
        assert table(shares, "year", "sense", "share") == [("2020", BODY, 1), ("2021", ORGAN, 1)]
        lines = db.search(f'[sense!="{BODY}"] by run 1')
        assert table(lines, "match", "sense", "predicted_by") == [("órgano", ORGAN, "run 1 (auto)")]
        assert "predicted, by run 1 (auto)" in lines.note


def test_a_sample_is_stated(cli):
    assert "for 2 of the 6 occurrences" in cli("sketch", "órgano", "--by-sense", "--sample", "2").stderr


def test_the_objects_of_comer_that_are_foods(db, cli):
    query = '[deprel="obj" & head(lemma="comer") & isa="alimento"]'
    assert [row["match"] for row in cli.rows("search", query, "--tag-senses")] == ["pan"]
    assert db.sql("SELECT lemma FROM predictions ORDER BY 1").column("lemma") == ["pan", "piedra"]
    with db:
        for condition, word in [
            ('isa="00021265-n"', "pan"),
            ('isa="07679356-n"', "pan"),
            ('isa!="alimento"', "piedras"),
            ('synset="09.*"', "piedras"),
            ('head() & sense="pan.1"', "pan"),
        ]:
            assert db.search(f"[{condition}]").column("match") == [word]
        with pytest.raises(vsdb.VsdbError, match="no synset or word"):
            db.count('[isa="zzz"]')


@pytest.mark.parametrize(
    ("query", "keys", "words"),
    [
        ('"come" []* [!(sense="pan.1") & pos="NOUN"]', [], {"pan", "piedra"}),
        ('[dependent(sense="x" & pos="NOUN") & lemma="trasplantar"]', [], {"órgano"}),
        ('"Ana" [] @[]', ["target.sense"], {"pan"}),
        ('"Ana" [] @[]', [], set()),
    ],
)
def test_only_what_a_search_needs_is_tagged(db, query, keys, words):
    db.tag_matches(query, keys)
    assert set(db.sql("SELECT lemma FROM predictions").column("lemma")) == words

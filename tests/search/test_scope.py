"""`per_million` is of the text that was searched."""

import pickle

import pytest

from vsdb.web.app import create_app

ALL, PRENSA, Y2020, Y2021, NOVELAS = 64, 48, 25, 23, 16


@pytest.mark.parametrize(
    ("query", "tokens"),
    [
        ('"ley"', ALL),
        ('"ley" within <text year="2020"/>', Y2020),
        ('"ley" within <text year="2020|2021"/>', PRENSA),  # 2021 has no match, and was searched
        ('"ley" within <doc year!="2021"/>', Y2020 + NOVELAS),
        ('"ley" within <text year="20.*" id="d2020"/> expand to s', Y2020),
        ('[word="ley" & text_year="2020"]', Y2020),
        ('[word="ley" | text_year="2020"]', ALL),
        ('[!(word!="ley" | corpus="novelas")]', PRENSA),
        ('[word="ley" & (corpus="prensa" -> text_year="2020")]', Y2020 + NOVELAS),
        ('[document="d2021"] "y"', Y2021),
        ('[text_year="2020"]? "ley"', ALL),
        ('[text_year="2020"]* </s>', Y2020),
        ('[text_year="2020"]? [corpus="novelas"]? </s>', Y2020 + NOVELAS),
        ('[text_year="2020"] "ley" | [corpus="novelas"]+ "ley"', Y2020 + NOVELAS),
        ('[text_year="2020"] "ley" | "y"', ALL),
        ('"ley" :: match.text_year="2020"', Y2020),
        ('"ley" :: int(matchend.text_year) >= 2020', PRENSA),
        ('"ley" :: !match.corpus="novelas"', PRENSA),
        ('a:"ley" :: !a.corpus="novelas"', PRENSA),
        ('a:"la"? "ley" :: !a.corpus="novelas"', ALL),
        ('a:"la"? "ley" :: a.text_year="2020"', Y2020),
        ('"ley" :: match.text_year != match.text_tipo_de_texto', PRENSA),
        ('[word="ley" & head.text_year="2020"]', Y2020),
        ('[word="ley" & !near(text_year="2020")]', ALL),
        ('pattern("comer", "obj", "_") within <text year="2021"/>', Y2021),
    ],
)
def test_a_filter_sets_the_divisor(library, query, tokens):
    found = library.frequencies(query, "lemma", show_tokens=True)
    assert found.tokens_searched == tokens and found.rows
    for row in found.to_dicts():
        assert (row["per_million"], row["tokens_searched"]) == (row["frequency"] * 1e6 / tokens, tokens)


@pytest.mark.parametrize(
    ("options", "tokens"),
    [
        ({"only": {"text_year": "2020"}}, Y2020),
        ({"only": {"year": 2020, "lemma": "ley"}}, Y2020),
        ({"only": {"corpus": "novelas"}}, NOVELAS),
        ({"only": {"text_year": ""}}, NOVELAS),
        ({"only": {"lemma": "ley"}}, ALL),
        ({"corpus": "prensa"}, PRENSA),
    ],
)
def test_so_do_options(library, options, tokens):
    (row,) = library.frequencies('"ley"', **options).to_dicts()
    assert row["per_million"] == row["frequency"] * 1e6 / tokens


def test_a_row_is_of_its_part_of_the_text_searched(library):
    found = library.frequencies('"ley" within <text year!="2021"/>', "corpus")
    assert found.rows == [("prensa", 2, 2 / 3, 2e6 / Y2020), ("novelas", 1, 1 / 3, 1e6 / NOVELAS)]
    assert "41 tokens, in 2 of the 3 documents" in found.basis and "row's corpus" in found.basis
    assert pickle.loads(pickle.dumps(found)).rows == found.rows
    assert library.frequencies('"ley" within <text year="1999"/>').tokens_searched == 0


def test_the_command_says_what_it_is(cli):
    arguments = "search", '"ley"', "--only", "text_year=2020", "--group-by", "word"
    assert cli.rows(*arguments) == [
        {"word": "ley", "frequency": 2, "share": 1, "per_million": 80_000, "tokens_searched": Y2020}
    ]
    assert "Searched 25 tokens, in 1 of the 3 documents" in cli(*arguments).stderr


def test_so_does_the_explorer(db):
    client = create_app(db).test_client()
    asked = {"q": '"ley" within <text year="2020|2012"/>', "group": "word"}
    page = client.get("/search", query_string=asked).text
    assert "80,000.0" in page and "Searched 25 tokens" in page and "No document has text_year" in page
    export = client.get("/search/export", query_string=asked | {"format": "csv"}).text
    assert export.splitlines()[1] == "ley,2,1.0,80000.0,25"

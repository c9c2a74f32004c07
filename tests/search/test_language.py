import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vsdb
from vsdb.search.parser import parse
from vsdb.search.syntax import QueryError


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"órgano"', ["órgano"] * 2),
        ('"o\u0301rganos";', ["órganos"]),
        ("'ORGANOS'%cd", ["órganos"]),
        ('"rgano"', []),
        ('[lemma="gobierno"%c & pos!="NOUN"]', ["Gobierno"]),
        (r'"\w\w" "come"', ["Ñu come"]),
        ('"[[:upper:]]u"', ["Ñu"]),
        (r'"decisi[\w]n"', ["decisión"]),
        (r'"\p{Lu}.."%c', ["Los", "Ana"]),
        (r'"(?i)\p{Lu}OS"', ["Los"]),
        (r'"\P{Lu}A"%c', ["la"] * 3),
        (r'"[\p{Lu}P].."%c', ["Los", "Ana", "pan"]),
        (r'"[^\p{Ll}a-m].+"%c & match.word="..|..."', ["Ñu"]),
        (r'"(?-i:[\p{Lu}P])[-\p{Lu}N]."%c', ["Ana"]),
        ('"[[:upper:]]an"%c', ["pan"]),
        (r'"\Qc++\E"', ["c++"]),
        ('"c++"%l', ["c++"]),
        ('[word=="c++"]', ["c++"]),
        (r'"c\+\+|\¿"', ["c++"]),
        ('""""', ['"']),
        (r'"\""', ['"']),
        ('[word="x\' OR 1=1 --"]', []),
        ('"p_n|p%"', []),
        ('"p.n.*"', ["pan"]),
        ('[word="pan" | word="Ana" & pos="X"]', ["pan"]),
        ('[pos="PROPN" & (word="Ana" -> pos="X")]', ["Gobierno"]),
        ('[Number="Plur" & Gender!="Masc"]', ["judiciales"]),
        ('[feats contains "Gender=.*"]', ["órganos"]),
        ('[feats matches "(Mood|Number)=.*"]', ["judiciales"]),
        ('[xpos="XP"] [tag="ADP"]', ["judiciales de"]),
        ('[lemma=word & pos="ADJ"]', ["judicial", "vital", "c++"]),
        ('[deprel="obj" & head.lemma="comer"]', ["pan", "piedras"]),
        ('[dependent(deprel="nsubj" & dependent(lemma="gobierno"))]', ["derogan"]),
        ('[pos="ADJ" & Number="Plur" & Number=head.Number]', ["judiciales"]),
        ('"ley" [pos="ADJ"]+', ["ley nueva"]),
        ('(?longest) "ley" [pos="ADJ"]+', ["ley nueva española"]),
        ('(?traditional) ([pos="PROPN"] [] | "Ana" [] [])', ["Ana come", "Ana come pan", "Gobierno aprueba"]),
        ('(?traditional) ([pos="PROPN"] | "Ana") "come"', ["Ana come"]),
        ('(?traditional) <s> ([pos="PROPN"] [] | "Ana" [] [])', ["Ana come"]),
        ("<s> []{0,3} </s>", ["leyes y normas", "normas y leyes"]),
        ('[pos="NOUN"]* </s>', ["normas", "leyes"]),
        ('(?longest) <s> [pos="PROPN"]?', ["Ana"]),
        ('"normas" []', ["normas y"]),
        ('"come" [] within <text year="2021" tipo_de_texto="not.*"/> within s', ["come piedras"]),
        ('"come" [] :: match.text_id="d2020"', ["come pan"]),
        ('"come" [] :: int(match.text_year) > 2020', ["come piedras"]),
        ('"come" [] within <doc year<="2020-12"/>', ["come pan"]),
        ('1:[] "y" 2:[] & 1.pos = 2.pos & 1.lemma="ley"', ["leyes y normas"]),
        ('"norma" a:[pos="DET"]? [] :: !a', ["norma nueva"]),
        ('"Ana|pan" expand to s', ["Ana come pan ."]),
        ('pattern("comer", "obj", "_") :: y.word="p.n"', ["come pan"]),
    ],
)
def test_meaning(library, query, expected):
    library.store.cache.pop("searches", None)  # a first search and a later one look words up differently
    assert library.search(query, corpus="prensa").column("match") == expected
    assert library.count(query, corpus="prensa") == len(expected)


@pytest.mark.parametrize(
    ("query", "column", "cause"),
    [
        ("", 1, "the query ends"),
        ("órgano", 1, "double quotes"),
        ('[lemma="ley"', 13, "expected ']'"),
        ('[lemma="ley]', 8, "never closed"),
        ("[lemma=ley]", 8, "string in quotes"),
        ('[lema="ley"]', 2, "no attribute 'lema'"),
        ('[] [text_año="1"]', 5, "year"),
        ('[] [word="(a"]', 5, "missing )"),
        ('"a" "b"%x', 8, "flag %x"),
        ('"' + "[" * 19_000 + '"', 1, "missing ]"),
        ('"(?=a)b"', 1, "lookaround"),
        (r'"(a)\1"', 1, "backreferences"),
        (r'"a\b"', 1, "word boundaries"),
        (r'"\C"', 1, "single bytes"),
        ('"a" [: pos="X" :]', 5, "lookahead"),
        ('MU(meet "a" "b" s)', 1, "MU"),
        ('TAB "a" "b"', 1, "TAB"),
        ("/np[]", 1, "macros"),
        ("[word=$list]", 7, "word lists"),
        ('"a" cut 5', 5, "--limit"),
        ('"a" containing "b"', 5, "containing"),
        ('"a" within text', 12, "inside a sentence"),
        ('"a" within 5', 12, "inside a sentence"),
        ('"a" expand to text', 5, "expand to s"),
        ('"a" </s> "b"', 10, "may only close"),
        ('<np> "a"', 1, "of tags"),
        ('<s> "a" | "b"', 1, "parentheses"),
        ('@1"a"', 1, "numbered anchors"),
        ("[f(word) > 3]", 2, "function f()"),
        ('a:[a.word="x"]', 4, "earlier token"),
        ('a:[] [near(a.word="x")]', 12, "cannot look at labels"),
        ('"a"; cat', 4, "one query"),
        ('"a"{3,2}', 4, "m is from 0 to n"),
        ('"a"{0,101}', 4, "at most 100"),
        ('"a"{' + "9" * 5000 + "}", 5, "too large"),
        ("(" * 5000, 32, "30 levels"),
        ("[" + "!" * 5000, 32, "30 levels"),
        ("[" + "|".join(['a=""'] * 301) + "]", 1502, "300 comparisons"),
        ('"a" ' * 5001, 20_001, "20,000 characters"),
        ('"a\0"', 3, "not text"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_errors_point_at_their_column(library, query, column, cause):
    with pytest.raises(QueryError) as raised:
        library.count(query)
    assert (raised.value.column, cause in raised.value.cause) == (column, True), raised.value


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("[]?", "empty string"),
        ("<s> []*", "shortest match after <s> has no tokens"),
        ("((([]{100}){100}){100}){100}", "at most 500 tokens"),
        ('"a"' + " []?" * 70, "2,000 ways"),
        ('[sense="x"]', "--tag-senses"),
        ('pattern("a", "", "b", kind="N")', "no kind of pattern"),
    ],
)
def test_refusals(library, query, cause):
    with pytest.raises(vsdb.VsdbError, match=cause):
        library.count(query)


def test_too_many_partial_matches(library, monkeypatch):
    monkeypatch.setattr("vsdb.search.matcher.MAX_PARTIAL", 1000)
    with pytest.raises(vsdb.VsdbError, match="too many ways"):
        library.count('[]* a:[] []* b:[] []* [] :: a.word = b.word & a.word="z"|a.word!=a.word')


def test_an_unparsed_corpus_is_not_silently_empty(library):
    for query in ('[deprel="obj"]', "[head()]", "[dependent()]"):
        with pytest.raises(QueryError, match="no dependency parse in novelas"):
            library.count(query, corpus="novelas")


def test_the_error_shows_the_place(cli):
    assert '  "a" [pos]\n          ^' in cli("search", '"a" [pos]', status=1).stderr


PIECES = """[ ] ( ) { } , 2 ? * + | & ! = != :: : @ . a word head near int
            "a" "(" "\\ %c <s> </s> within <text /> - pattern"""


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=2), max_size=12),
    st.sampled_from(["", "[", 'a:"a" ']),
)
def test_any_text_is_parsed_or_refused(pieces, opening):
    text = opening + " ".join(pieces)
    with contextlib.suppress(QueryError):
        assert parse(text).body

"""A value that an attribute never has gives a refusal or a suggestion."""

import pytest

import vsdb
from vsdb.progress import log
from vsdb.search.syntax import QueryError

EAGLES = """La DA0FS0 el, niña NCFS000 niño, ha VAIP3S0 haber, visto VMP00SM ver, dos Z 2, casas NCFP000 casa,
de SPS00 de, Ana NP00000 Ana, muy RG muy, bonitas AQ0FP0 bonito, . Fp ."""
TREETAGGER = "La ART el, primera ORD primero, casa NC casa, blanca ADJ blanco, . FS ."


@pytest.fixture(scope="module")
def tagged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    db = vsdb.open(folder / "db.duckdb")
    for name, text in {"eagles": EAGLES, "treetagger": TREETAGGER}.items():
        rows = "".join("\t".join(row.split()) + "\n" for row in text.split(","))
        path = folder / f"{name}.vrt"
        path.write_text(
            f"<!-- #vrt positional-attributes: word pos lemma -->\n<s>\n{rows}</s>\n", encoding="utf-8"
        )
        db.load(path, name)
    path = folder / "both.conllu"
    path.write_text("1\tAna\tAna\tPROPN\tNP00000\t_\t_\t_\t_\t_\n2\tdos\tdos\tNUM\tZ\t_\t_\t_\t_\t_\n\n")
    db.load(path, "both")
    with db:
        yield db


@pytest.mark.parametrize(
    ("comparison", "count"),
    [
        ('="NC.*"', 2),
        ('!="F.*"', 10),
        ('="N.*"', 3),
        ('="V.*"', 2),
        ('="A.*"', 1),
        ('="P.*"', 0),
        ('="[NV].*"', 5),
        ('="nc.*"%c', 2),
        ('="NCFS000"', 1),
        ('="NOUN|RG"', 1),
        ('=".*0"', 7),
        ('="DE.*"', 0),
        ('="NCMN000"', 0),
    ],
)
def test_the_files_own_tags_are_refused_as_pos(tagged, comparison, count):
    for query in (f"[pos{comparison}]", f"a:[] :: a.pos{comparison}", f"[near(pos{comparison})]"):
        with pytest.raises(QueryError, match=r"Write xpos|own tags are xpos"):
            tagged.count(query, corpus="eagles")
    assert tagged.count(f"[xpos{comparison}]", corpus="eagles") == count


@pytest.mark.parametrize(
    ("query", "corpus", "count"),
    [
        ('[pos="NOUN|PROPN"]', "eagles", 3),
        ('[pos="noun"%c]', "eagles", 2),
        ('[pos="AD[JV]"]', "eagles", 2),
        ('[pos=".*"]', "eagles", 11),
        ('[pos="INTJ"]', "eagles", 0),
        ('[pos=".CONJ"]', "both", 0),
        ('[upos="V.*"]', "eagles", 1),
        ('[pos="P.*"]', "both", 1),
        ('[pos="N.*"]', "both", 1),
    ],
)
def test_universal_tags_stay(tagged, query, corpus, count):
    assert tagged.search(query, corpus=corpus).total == count


def test_other_ways_to_name_a_files_tag(tagged):
    for query, options in [
        ('[pos="NP.*"]', {"corpus": "both"}),
        ('[upos="NC.*"]', {"corpus": "eagles"}),
        ('[pos="N.*"]', {}),
        ("[]", {"only": {"pos": "NCFS000"}}),
    ]:
        with pytest.raises(vsdb.VsdbError, match="Write xpos"):
            tagged.count(query, **options)
    shared = tagged.search('[pos="ADJ"]', corpus="treetagger")
    assert shared.total == 2 and "fits 1 tokens as xpos and 2 as upos" in shared.hints[0]
    assert "Write xpos" in tagged.search("a:[] [pos=a.pos]", corpus="eagles").hints[0]
    assert 'Did you mean pos="NOUN"?' in tagged.search('[tag="NOUN"]', corpus="eagles").hints[0]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ('[pos="NOUM"]', 'Did you mean pos="NOUN"?'),
        ('[pos!="punct"]', 'Did you mean deprel="punct" or pos="PUNCT"?'),
        ('[wordclass="nsubj"]', 'Did you mean deprel="nsubj"?'),
        ('[pos="v.*"]', 'Did you mean pos="v.*"%cd?'),
        ('[pos="Sustantivo"]', "Its values are: ADJ, ADP"),
    ],
)
def test_a_tag_that_cannot_be_is_refused(library, query, cause):
    with pytest.raises(QueryError) as raised:
        library.count(query)
    assert cause in raised.value.cause


@pytest.mark.parametrize(
    ("query", "hint", "warned"),
    [
        ('[Number="Plural"]', 'No token has Number "Plural". Did you mean Number="Plur"?', True),
        ('[Number="Masc"]', 'Did you mean Gender="Masc"?', True),
        ('[feats="Number=Plur"]', 'Did you mean feats contains "Number=Plur"?', True),
        ('[deprel="nsubj|dobj"]', 'No token has deprel "dobj". Did you mean deprel="obj"?', True),
        ('[pos="NOUN|VREB"]', 'Did you mean pos="VERB"?', True),
        ('[misc="x"]', "misc is empty in", True),
        (
            '[] within <text year="1999"/>',
            'No document has text_year "1999". Its values are: 2020, 2021.',
            True,
        ),
        ('[corpus="Prensa"]', 'Did you mean corpus="prensa"?', True),
        ('[lemma="organo"]', 'Did you mean lemma="órgano"?', False),
        ('[lemma="leyes"]', 'Did you mean word="leyes"', False),
        ('"gobeirno"', 'word="gobierno"', False),
        ('"ORG.*"', 'Did you mean word="ORG.*"%cd?', False),
    ],
)
def test_suggestions(library, caplog, monkeypatch, query, hint, warned):
    monkeypatch.setattr(log, "propagate", True)
    with caplog.at_level("WARNING", "vsdb"):
        (found,) = library.search(query).hints
    assert hint in found and (found in caplog.messages) == warned


@pytest.mark.parametrize("query", ['"ley"', '"ley|lei"', '"zzzzz"', '[pos="NOUN|INTJ"]', '[misc=""]'])
def test_nothing_to_suggest(library, query):
    assert library.search(query).hints == []


def test_a_missing_word_is_no_error(cli):
    done = cli("search", '[lemma="organo"]', "--count")
    assert done.stdout == "0\n" and 'lemma="órgano"' in done.stderr
    assert 'text_year="2020"' in cli("search", "[]", "--count", "--only", "year=2020 ").stderr

import csv

import pytest

import vsdb
from vsdb.search import blocks


def test_a_line(library):
    lines = library.search('"órganos" @[]', context=2, show=["pos", "text_year"])
    assert lines.to_dicts() == [
        {"corpus": "prensa", "document": "d2020", "sentence_id": 2, "position": 2}
        | {"left": "Los", "match": "órganos judiciales", "right": "de gobierno"}
        | {"target": "judiciales", "pos": "NOUN ADJ", "text_year": "2020"}
    ]
    assert library.search('"pan"', context=None).rows[0][4:] == ("Ana come", "pan", ".")


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("match", "la ley"),
        ("lemma", "el ley"),
        ("match.lemma", "el"),
        ("matchend[2].word", "española"),
        ("match[-9].word", ""),
        ("a", "ley"),
        ("a.head.lemma", "derogar"),
        ("head.word", "ley"),
        ("left", "derogan gobierno de"),
        ("right.pos%c", "adj adj punct"),
        ("right%d", "nueva espanola ."),
        ("year", "2020"),
        ("doc.tipo_de_texto", "noticia"),
    ],
)
def test_keys(library, key, value):
    assert library.frequencies('"la" a:[lemma="ley" & dependent(pos="ADJ")]', key).column(key) == [value]


def test_sorting_is_a_dictionarys(library):
    query = '"Ñu|nueva|órganos|pan|Los|la|ley"'
    words = ["la"] * 3 + ["ley"] * 2 + ["Los", "nueva", "nueva", "Ñu", "órganos", "pan"]
    assert library.search(query, corpus="prensa", sort="match").column("match") == words
    assert library.search(query, corpus="prensa", sort="-word", offset=1, limit=2).column("match") == [
        "órganos",
        "Ñu",
    ]


@pytest.mark.parametrize("query", ['[pos="NOUN"]', "[] []"])
@pytest.mark.parametrize("options", [{}, {"sort": "right"}, {"sample": 12}])
def test_pages_make_up_the_whole(db, monkeypatch, query, options):
    monkeypatch.setattr(blocks, "_FEW_SENTENCES", 0)
    monkeypatch.setattr(blocks, "BLOCK_TOKENS", 25)
    first = db.search(query, limit=5, **options)  # a first search reads in its own way
    with db:
        whole, rest = db.search(query, **options), db.search(query, offset=5, **options)
        assert first.rows + rest.rows == whole.rows
        assert first.total == whole.total == db.count(query) == len(db.search(query))


def test_samples_are_seeded(library):
    drawn = [library.search("[]", sample=10, seed=seed).rows for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert len(set(drawn[0])) == 10 and set(drawn[0]) < set(library.search("[]"))
    assert len(library.search('"pan"', sample=10)) == 1
    assert library.search('"pan"', sample=0).rows == library.search('"zzz"', sort="left").rows == []


def test_frequencies_lead_to_their_lines(library):
    query, keys = '[lemma="órgano"] @[pos="ADJ"]', ["text_year", "target.lemma"]
    rows = library.frequencies(query, keys)
    assert rows.rows == [
        ("", "vital", 2, 0.4, 2e6 / 16),
        ("2020", "judicial", 2, 0.4, 2e6 / 25),
        ("2021", "vital", 1, 0.2, 1e6 / 23),
    ]
    for row in rows.to_dicts():
        assert len(library.search(query, only={key: row[key] for key in keys})) == row["frequency"]


def test_every_attribute_value_has_its_query(library):
    rows = library.attributes().to_dicts()
    assert {"pos", "xpos", "Number", "deprel", "text_year", "text_tipo_de_texto"} < {
        r["attribute"] for r in rows
    }
    assert [library.count(row["query"]) for row in rows] == [row["frequency"] for row in rows]


def test_a_search_sees_new_text_and_a_stale_one_is_refused(db, load):
    assert [db.count('"come" []') for _ in range(2)] == [2, 2]
    stale = db.search('"come"')
    load("come/VERB/comer bien/ADV", corpus="prensa")
    assert [db.count('"come" []') for _ in range(2)] == [3, 3]
    with pytest.raises(vsdb.VsdbError, match="changed"):
        stale.to_dicts()


def test_a_table_is_a_page_and_an_export_is_whole(cli, tmp_path):
    before = (tmp_path / "copy.duckdb").read_bytes()
    table = cli("search", "[]")
    assert len(table.stdout.splitlines()) == 52 and "50 of 64 matches" in table.stderr
    assert len(cli("search", "[]", "--all").stdout.splitlines()) == 66
    cli("search", "[]", "--output", tmp_path / "lines.csv")
    with (tmp_path / "lines.csv").open(encoding="utf-8") as file:
        assert len(list(csv.DictReader(file))) == len(cli.rows("search", "[]")) == 64
    assert cli("search", '"zzz"', "--count").stdout == "0\n"
    assert cli("search", "[]", "--count", "--only", "lemma=ley").stdout == "5\n"
    assert (tmp_path / "copy.duckdb").read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", "--sample", "3"], "--sample does not go with --count"),
        (["--only", "lemma"], "KEY=VALUE"),
        (["--group-by", "target.lemma"], "no label 'target'"),
        (["--sort", "a b"], "Cannot read the key"),
        (["--corpus", "x"], "Choose from: novelas, prensa"),
    ],
)
def test_mistakes(cli, options, message):
    assert (
        message
        in cli("search", "[]", *options, status=2 if options[0] in ("--count", "--only") else 1).stderr
    )

"""A token such as *del*, which the corpus has as two words, is found and shown as it was written."""

import random

import pytest

import vsdb

SPLIT = {
    "del": "de/ADP el/DET",
    "Del": "De/ADP el/DET",
    "al": "a/ADP el/DET",
    "dárselo": "dar/VERB se/PRON lo/PRON",
}
TAGS = {"de": "ADP", "el": "DET", "El": "DET", "llega": "VERB", "quiere": "VERB", ".": "PUNCT"}
TEXT = [
    "El informe del banco llega al juez del caso .",
    "Del informe de El País quiere dárselo .",
    "el informe de Ana",
    "quiere dárselo al",
]


def treebank(sentences):
    lines = []
    for sentence in sentences:
        tokens, position = sentence.split(), 1
        for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
            words = [
                word.split("/") for word in SPLIT.get(token, f"{token}/{TAGS.get(token, 'NOUN')}").split()
            ]
            misc = "SpaceAfter=No" if following == "." else "_"
            if token in SPLIT:
                lines.append(f"{position}-{position + len(words) - 1}\t{token}" + "\t_" * 7 + f"\t{misc}")
                misc = "_"
            for form, tag in words:
                lines.append(
                    f"{position}\t{form}\t{form.lower()}\t{tag}\t_\t_\t{position - 1}\tdep\t_\t{misc}"
                )
                position += 1
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def written(tmp_path_factory, conllu):
    folder = tmp_path_factory.mktemp("multiwords")
    db = vsdb.open(folder / "db.duckdb")
    for name, text in {"plain": conllu("voz/NOUN del/ADP pueblo/NOUN"), "ud": treebank(TEXT)}.items():
        (folder / name).write_text(text, encoding="utf-8")
        db.load(folder / name, name)
    with db:
        yield db


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"del"', ["del"] * 2),
        ('"del"%c', ["del", "del", "Del"]),
        ('[lc="del"] "informe"', ["Del informe"]),
        ('"darselo"%d', ["dárselo"] * 2),
        ('"informe" "del" []', ["informe del banco"]),
        ('"informe" "de|del" [pos="NOUN"]', ["informe del banco", "informe de Ana"]),
        ('"quiere" "d.+lo" "al" </s>', ["quiere dárselo al"]),
        ('<s> "Del" []', ["Del informe"]),
        ('"del" []{0,5} "del" "caso"', ["del banco llega al juez del caso"]),
        ('"quiere" "dárselo|al"+ </s>', ["quiere dárselo al"]),
        ('(?longest) "quiere" "dar|dárselo" []?', ["quiere dárselo .", "quiere dárselo al"]),
        ('"de|del"', ["del", "del", "de", "de"]),
        ('"el|del"', ["del", "al", "del", "Del", "el", "al"]),
        ('"de" "el"', ["del"] * 2),
        ('[pos="DET"] "banco"', ["del banco"]),
        ('"informe" [] "banco"', []),
        ('[word="del" & pos="DET"] "banco"', ["del banco"]),
        ('[word="del" & pos="NOUN"]', []),
        ('[word=".*l" & word!="del|el|El"] "juez|banco"', ["al juez"]),
        ('[word="al" | pos="ADP"] "juez|banco"', ["al juez"]),
        ('"informe" [!(word!="del" | pos="NOUN")] "banco"', ["informe del banco"]),
        ('"informe" [word!="del"]', ["informe de"] * 2),
        ('"informe" [!word="del"]', ["informe de"] * 2),
        ('"informe" [form!="del"]', ["informe del", "informe de", "informe de"]),
        ('[form="del"]', []),
        ('[pos="NOUN" & near(word="del", -1, -1)]', ["banco", "caso"]),
        ('[word="del"%c & near(word="del"%c)]', ["del"] * 2),
        ('[word="dárselo" & near(word="\\.", 1, 1)]', ["dárselo"]),
        ('[pos="NOUN" & head(word="al")]', ["juez"]),
        ('"informe" a:[] :: a.word="del"', ["informe del"]),
        ('a:[] [word="del" & a.word="juez"] []', ["juez del caso"]),
    ],
)
def test_what_is_found(written, query, expected):
    written.store.cache.clear()  # a first search reads in its own way
    assert written.search(query, corpus="ud").column("match") == expected
    written.store.cache.clear()
    assert written.count(query, corpus="ud") == written.count(query, corpus="ud") == len(expected)


def test_words_are_counted_once_and_corpora_may_differ(written):
    assert written.count("[]", corpus="ud") == written.count('".*"', corpus="ud") == 34
    assert written.frequencies('"del"', "corpus").column("frequency") == [2, 1]


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ('"llega"', (6, "del banco", "llega", "al juez")),
        ('"se" [] "\\."', (9, "País quiere", "dárselo .", "")),
        ('"banco" [] "a"', (5, "informe del", "banco llega al", "juez del")),
    ],
)
def test_lines_count_written_tokens(written, query, line):
    assert [row[3:] for row in written.search(query, context=2)] == [line]


@pytest.mark.parametrize(
    ("query", "key", "value"),
    [
        ('"informe" "del" []', "word", "informe del banco"),
        ('"informe" "del" []', "form", "informe de el banco"),
        ('"Del"', "lc", "del"),
        ('"Del"', "pos", "ADP DET"),
        ('"quiere" @"dárselo" "al"', "target.word%d", "darselo"),
        ('"banco"', "match[-1].word", "del"),
        ('"llega"', "left", "banco del informe"),
        ('"llega"', "right", "al juez del"),
        ('"De"', "right", "informe de El"),
        ('"De"', "matchend[1].word", "el"),
        ('[pos="DET"] "banco"', "word", "el banco"),
    ],
)
def test_keys(written, query, key, value):
    assert written.frequencies(query, key).column(key) == [value]
    assert written.count(query, only={key: value}) == 1


def test_a_word_list(written):
    counts = {row[0]: row[1] for row in written.frequencies("[]", "word", corpus="ud")}
    assert [counts[word] for word in ("del", "al", "dárselo", "de")] == [2, 2, 2, 2]


def test_sequences_of_written_tokens_are_found_where_the_text_has_them(db, tmp_path):
    rng, tokens = random.Random(0), ["del", "al", "dárselo", "ley", "juez"]
    sentences = [rng.choices(tokens, k=rng.randint(1, 7)) for _ in range(40)]
    (tmp_path / "a.conllu").write_text(treebank(map(" ".join, sentences)), encoding="utf-8")
    db.load(tmp_path / "a.conllu", "random")
    with db:
        for _ in range(20):
            slots = [rng.sample(tokens, 3) for _ in range(rng.randint(1, 3))]
            expected = [
                tuple(map(" ".join, (words[max(i - 2, 0) : i], words[i:end], words[end : end + 2])))
                for words in sentences
                for i, end in enumerate(range(len(slots), len(words) + 1))
                if all(word in slot for word, slot in zip(words[i:end], slots, strict=True))
            ]
            query = " ".join(f'"{"|".join(slot)}"' for slot in slots)
            assert [row[4:] for row in db.search(query, corpus="random", context=2)] == expected


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ("'banco', context := 2", [(5, "informe del", "banco", "llega al")]),
        ("'se', context := 1", [(9, "quiere", "dárselo", "."), (3, "quiere", "dárselo", "al")]),
        ("'al', context := 1", [(7, "llega", "al", "juez"), (5, "dárselo", "al", "")]),
        ("'al', context := 0, pos := 'adp'", [(7, "", "al", ""), (5, "", "al", "")]),
        ("'al', pos := 'VERB'", []),
        ("'al', corpus := 'plain'", []),
    ],
)
def test_the_sql_concordance(written, arguments, lines):
    assert [row[2:] for row in written.sql(f"FROM concordance({arguments})")] == lines


def test_examples(written):
    assert set(written.examples('"del"%c', corpus="ud").column("example")) == {
        "El informe del banco llega al juez del caso.",
        "Del informe de El País quiere dárselo.",
    }

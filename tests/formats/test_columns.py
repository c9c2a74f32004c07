"""CoNLL-U, vertical files, tagger output and bracketed trees."""

import pytest

from vsdb import VsdbError


def rows(*lines):
    """CoNLL-U from lines of `id form upos head`."""
    cells = (line.split(" ") for line in lines)
    return "".join(f"{n}\t{form}\t_\t{upos}\t_\t_\t{head}\t_\t_\t_\n" for n, form, upos, head in cells) + "\n"


GOOD = rows("1 Sí INTJ 0")


def test_ranges_and_decimal_ids_are_not_words(read):
    found = read(
        rows("1 Va VERB 0", "2-3 al _ _", "2 a ADP 4", "3 el DET 4", "3.1 va VERB _", "4 mar NOUN 1")
    )
    assert (found.column("form"), found.column("head")) == (["Va a el mar"], ["0 4 4 1"])


def test_an_underscore_as_upos_and_a_space_in_a_form(db, write):
    db.load(write("1\t10 000\t10 000\t_\t_\t_\t0\troot\t_\t_\n2\t_\t_\tSYM\t_\t_\t1\tdep\t_\t_\n"), "c")
    assert db.sql("SELECT form, upos FROM tokens ORDER BY position").rows == [("10 000", None), ("_", "SYM")]


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        (rows("1-3 del _ _", "1 de ADP 0", "2 el DET 1"), 3, "range 1-3"),
        (rows("1 a X 0", "2 b X 7"), 4, "head 7 is outside"),
        (rows("1 a X 0", "2 b X -1"), 4, "head '-1'"),
        (rows("1 a X 2", "2 b X 1"), 3, "cycle"),
        (rows("1 a X 0", "2 b X 2"), 4, "cycle"),
        (rows("1 a X 0", "3 b X 1"), 4, "expected id 2"),
        ("1\ta\ta\tX\n\n", 3, "expected 10 columns"),
        (rows(*(f"{n} a X 0" for n in range(1, 10_002))), 3, "limit of 10,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_sentence_is_named_and_its_neighbours_kept(read, bad, line, cause):
    found = read(GOOD + bad + GOOD)
    assert [(number, cause in reason) for number, reason in found.faults] == [(line, True)]
    assert found.column("form") == ["Sí", "Sí"]


def test_a_fault_stops_the_load_unless_it_is_skipped(cli, write):
    path = write(GOOD + rows("1 a X 9"), "bad.conllu")
    assert "bad.conllu, line 3: head 9" in cli("load", path, "--corpus", "c", status=1).stderr
    cli("load", path, "--corpus", "c", "--skip-bad")
    assert cli.rows("sql", "SELECT line, reason, record FROM rejected") == [
        {"line": 3, "reason": "head 9 is outside the sentence", "record": rows("1 a X 9").strip()}
    ]


def test_comments_after_the_last_sentence_are_reported(read):
    [kept] = read(GOOD + "# the end\n").rejected
    assert (kept.line, kept.record, kept.malformed) == (3, "# the end", False)


def test_conllu_plus_takes_its_columns_from_the_header(read, samples):
    word = read(samples / "plus.conllup").sentences[1][1]
    assert (word["lemma"], word["upos"], word["misc"]) == ("niño", "NOUN", "ner=O")


@pytest.mark.parametrize("order", [(0, 1, 2), (0, 2, 1), (2, 0, 1), (1, 2, 0)])
def test_vertical_columns_in_any_order(read, order):
    words = [("Los", "DET", "el"), ("niños", "NOUN", "niño"), ("Cantan", "VERB", "cantar")]
    found = read("<s>\n" + "".join("\t".join(word[i] for i in order) + "\n" for word in words) + "</s>\n")
    assert [(word["form"], word["upos"], word["lemma"]) for word in found.sentences[0]] == words


def test_vertical_columns_that_cannot_be_told_apart_name_the_option(read):
    text = "<s>\nuno\tdos\ttres\n</s>\n"
    with pytest.raises(VsdbError, match="--columns"):
        read(text)
    assert read(text, columns=("lemma", "-", "word")).column("form") == ["tres"]


def test_a_row_of_column_titles_is_not_a_word(read):
    found = read("Lemma\tWord\tPOS\nel\tLos\tDET\nniño\tniños\tNOUN\nir\tvan\tVERB\n")
    assert (found.column("form"), found.column("upos")) == (["Los niños van"], ["DET NOUN VERB"])


def test_an_element_nested_in_its_like_keeps_the_outer_metadata(db, write):
    text = '<text id="a" year="1">\nuno\tNUM\n<text id="b">\ndos\tNUM\n</text>\ntres\tNUM\n</text>\n'
    db.load(write(text), "c")
    found = "SELECT text, d.name, metadata['year'] FROM sentences JOIN documents d USING (document_id)"
    assert db.sql(f"{found} ORDER BY sentence_id").rows == [
        ("uno", "a", "1"),
        ("dos", "b", "1"),
        ("tres", "a", "1"),
    ]


def test_vertical_nesting_has_a_limit(read):
    with pytest.raises(VsdbError, match=r"line 257: .*256 deep"):
        read("<div>\n" * 300 + "a\tNOUN\n")


def test_entities_and_bare_signs_are_text(read):
    found = read(
        '<text title="A &amp; B">\n<s>\n&lt;\tSYM\n<\tSYM\nAT&T\tPROPN\n&amp;lt;\tX\n</s>\n</text>\n'
    )
    assert found.column("form") == ["< < AT&T &lt;"]
    assert found.documents[0].metadata == {"title": "A & B"}


def test_without_s_a_full_stop_ends_the_sentence(read):
    assert read("<text>\nVa\tVERB\n.\tPUNCT\nSí\tINTJ\n</text>\n").column("form") == ["Va .", "Sí"]


def test_bare_words_are_tagged_and_keep_their_tokens(db, write):
    db.load(write('<s id="a">\nLos\nniños\ncantan\n<g/>\n.\n</s>\n'), "c", processes=1)
    assert db.sql("SELECT upos FROM tokens ORDER BY position").column("upos") == [
        "DET",
        "NOUN",
        "VERB",
        "PUNCT",
    ]
    assert db.sql("SELECT name, text FROM sentences").rows == [("a", "Los niños cantan.")]


def test_treetagger_tags_become_ud_and_unknown_lemmas_the_form(db, write):
    db.load(write("El\tART\tel\n\nWifi\tNC\t<unknown>\nva\tVLfin\tir\n.\tFS\t.\nSí\tADV\tsí\n"), "c")
    assert db.sql("SELECT headword, upos, xpos FROM tokens WHERE position = 2").rows == [
        ("wifi", "NOUN", "NC")
    ]
    assert db.sql("SELECT length FROM sentences ORDER BY sentence_id").column("length") == [4, 1]


@pytest.mark.parametrize("separator", " \t")
def test_freeling_keeps_its_own_sentences(read, separator):
    text = "Va ir VMIP3S0 1\n! ! Fat 1\ndijo decir VMIS3S0 0.9\n\nSí sí RG 0.5\n"
    found = read(text.replace(" ", separator))
    assert (found.column("lemma"), found.column("xpos")) == (
        ["ir ! decir", "sí"],
        ["VMIP3S0 Fat VMIS3S0", "RG"],
    )


def test_freelings_conll_output(read):
    parsed = (
        "1 Va   ir VMIP3S0 VMI pos=verb - - (v:1) 0 sentence - ir.00 -\n2 -    -  Fg Fg - - - - 1 f - - -\n"
    )
    found = read(parsed + "\n1 Sí sí RG RG pos=adverb - - - - - - -\n")
    columns = [found.column(name) for name in ("lemma", "feats", "head", "deprel")]
    assert columns == [["ir -", "sí"], ["pos=verb None", "pos=adverb"], ["0 1", "-1"], ["sentence f", "None"]]


@pytest.mark.parametrize("text", ["1 Sí sí INTJ _ _ 0 root _ _\n", "1\tSí\tsí\tINTJ\n"])
def test_conllu_that_starts_damaged_is_not_read_as_something_else(read, text):
    assert "expected 10 columns" in read(text).faults[0][1]


def test_cess_leaves_with_brackets_and_trees_one_bracket_out(read):
    found = read(
        "(\n (S (Fpa -Fpa- -Fpa-)\n (Zp 1% 1(100)\n (sn.e *0*))))\n(Fp . .)))\n\n(\n (S (rg ya ya))\n"
    )
    assert (found.column("form"), found.column("lemma")) == (["( 1% .", "ya"], ["( 1(100) .", "ya"])


def test_cess_trees_on_one_line_and_cut_short(read):
    found = read("(S (rg ya ya)) (S (rg no no))\n(S (sn (rg sí sí)\n")
    assert found.column("form") == ["ya", "no"]
    assert found.faults == [(2, "the tree is cut short: its brackets are not closed")]


@pytest.mark.parametrize(
    "prose",
    [
        "Hola, texto, adiós\n",
        "Uno, dos\nTres, cuatro\nCinco, seis.\n",
        "Texto\n\nEra de noche.\n",
        "(Aplausos en los escaños)\nGracias.\n",
        "1\tPrimero, el pan.\n2\tLuego, el vino.\n",
    ],
)
def test_prose_is_not_taken_for_columns(read, prose):
    assert read(prose).formats == ["text"]


@pytest.mark.parametrize(
    "title",
    [
        "palabra\tetiqueta\tlema",
        "Token\tPOS-tag\tLemma",
        "VOCABLO\tCAT\tRAÍZ",
        "Corpus de prueba",
        "Datos\t\t",
        "Corpus de prueba\t\t\n\nVoz\tClase\tBase",
    ],
)
def test_titles_above_tagged_columns_are_not_words(read, samples, title):
    text = (samples / "treetagger.txt").read_text(encoding="utf-8")
    found = read(f"{title}\n{text}")
    assert (found.sentences, found.faults) == (read(text).sentences, [])


def test_titles_above_freelings_columns_are_not_words(read, samples):
    text = (samples / "freeling.txt").read_text(encoding="utf-8")
    assert read(f"form lemma tag prob\n{text}").sentences == read(text).sentences


def test_a_first_word_with_a_rare_tag_is_a_word(read, samples):
    text = (samples / "treetagger.txt").read_text(encoding="utf-8")
    assert read(f"Ay\tEXCL\tay\n{text}").column("form")[0] == "Ay El órgano sonó ."

"""Tables of texts and of labels, in CSV, TSV, JSON and Parquet."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from vsdb import VsdbError
from vsdb.loaders.records import Document
from vsdb.tabular import write_rows


@pytest.mark.parametrize(
    "text",
    [
        'id,text,place\na,"Sí; no, ""quizá""",León\n',
        'ID;Text;Place\na;"Sí; no, ""quizá""";León\n;;\n',
        'Mis textos, 2024\n\nid, TEXT, Place\na, "Sí; no, ""quizá""", León\n',
        'Texto;;\n;;\nid;text;place\na;"Sí; no, ""quizá""";León\n',
        'sep=;\nid;texto;place;\na;"Sí; no, ""quizá""";León;\n',
        'id\ttext\tplace\na\tSí; no, "quizá"\tLeón\n',
        '{"id": "a", "Text": "Sí; no, \\"quizá\\"", "place": "León", "note": null}',
        '{"rows": [\n{"id": "a", "text": "Sí; no, \\"quizá\\"", "place": "León"}\n]}',
    ],
)
def test_a_row_is_a_document_and_its_other_columns_metadata(read, text):
    found = read(text)
    assert found.passages == ['Sí; no, "quizá"']
    assert found.documents == [Document("a", {"id": "a", "place": "León"})]


def test_quotes_in_tsv_that_are_not_csvs_stay_in_the_text(read):
    assert read('id\ttext\n1\t"Sí", dijo\n2\t"No\n3\tYa\n').passages == ['"Sí", dijo', '"No', "Ya"]


def test_short_labels_in_tsv_are_not_tagger_columns(read):
    found = read("text\ttarget\tsense\tpos\n" + "un banco\tbanco\tA\tNOUN\n" * 5)
    assert found.senses == [("banco", ["A"])] * 5


def test_a_single_column_and_a_long_cell(read, write):
    assert read(write("text\nSí, señor\nNo\n", "a.csv")).passages == ["Sí, señor", "No"]
    assert read(f'id,text\n1,"{"la " * 60_000}\n\nfin"\n').passages == [("la " * 60_000).strip(), "fin"]


@pytest.mark.parametrize("text", ["autor,dicho\nAna,Sí señor\n", "body,comment,dicho\na,b,Sí señor\n"])
def test_an_unclear_text_column_names_the_option(read, write, text):
    path = write(text, "a.csv")
    with pytest.raises(VsdbError, match=r"--text-column: .*dicho"):
        read(path)
    assert (
        read(path, text_column="Dicho").passages == read(text, text_column="dicho").passages == ["Sí señor"]
    )


def test_malformed_rows_have_their_lines(read, write):
    found = read(write('id,text\n1,"Uno\ny medio"\n2,Dos, tres\n3,\n4,"Cuatro\n', "a.csv"))
    assert [line for line, _ in found.faults] == [4, 6]
    assert (found.passages, found.set_aside) == (["Uno y medio"], ["a row with no text"])
    found = read('{"text": "Uno"}\n{"text": \n\n[1]\n{"text": "\\ud800"}\n{"other": 1}\n' + "[" * 5000)
    assert [line for line, _ in found.faults] == [2, 4, 5, 6, 7]
    with pytest.raises(VsdbError, match=r"line 3: .*JSON"):
        read('[{"text": "Uno"},\n{"text": "Dos"}\n{"text": "Tres"}]')


@pytest.mark.parametrize(
    ("row", "start", "target"),
    [
        ({"text": "El bancario y el Banco", "target": "banco"}, 17, "Banco"),
        ({"text": "Dos órganos", "lemma": "organo"}, 4, "órganos"),
        ({"text": "Un banco de  peces", "target": "banco_de_peces"}, 3, "banco de peces"),
        ({"text": "Un banco y otro [[banco]]", "target": "banco"}, 16, "banco"),
        ({"text": "Un <head>banco</head>"}, 3, "banco"),
        ({"text": " Un banco y otro banco", "target": "banco", "start": 17}, 16, "banco"),
    ],
)
def test_a_label_finds_its_target(read, row, start, target):
    [(found, label)] = read(json.dumps(row | {"sense": "a|b"})).labels
    assert (found, label.start, label.senses) == (target, start, ["a", "b"])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"text": "banco y banco", "target": "banco"}, "more than once"),
        ({"text": "la caja", "target": "banco"}, "not in the text"),
        ({"text": "un banco", "target": "banco", "start": 1}, "not at that start"),
        ({"text": "un banco"}, "no target"),
        ({"text": "un [[banco]]", "pos": "cosa"}, "must be NOUN"),
    ],
)
def test_a_doubtful_label_is_never_guessed(read, row, cause):
    [(line, reason)] = read(json.dumps(row | {"sense": "a"})).faults
    assert line == 1 and cause in reason


def test_labels_are_stored_on_their_tokens_and_out_of_the_metadata(db, write):
    path = write("Texto;Palabra;Sentido;Split;Fuente\nLos niños abrieron puertas.;abrieron;2;Test;radio\n")
    db.load(path, "c", input_format="csv", processes=1)
    assert db.sql("SELECT position, lemma, pos, senses, split FROM instances").rows == [
        (3, "abrir", "VERB", ["2"], "test")
    ]
    assert db.sql("SELECT metadata FROM documents").rows == [({"fuente": "radio"},)]


def test_parquet_of_texts_labels_or_tokens(read, write):
    def parquet(**columns):
        path = write("", "table")
        pq.write_table(pa.table(columns), path)
        return path

    found = read(parquet(Text=["Uno.", None], year=[1999, 2000]))
    assert (found.passages, found.documents[0].metadata) == (["Uno."], {"year": "1999"})
    assert read(parquet(text=["un banco"], target=["banco"], sense=[["a"]])).senses == [("banco", ["a"])]
    found = read(parquet(sentence_id=[7, 7, 8, 9], position=[1, 2, 1, 2], form=["a", "b", "c", "d"]))
    assert (found.column("form"), [line for line, _ in found.faults]) == (["a b", "c"], [4])
    with pytest.raises(VsdbError, match="cannot read this Parquet"):
        read(parquet(text=["Uno."]).read_bytes()[:-9])


@pytest.mark.parametrize("row", ["{}\t{}\n", "{}\t{}\tradio\n", "{1}\t{0}\n"])
def test_quotes_that_open_and_close_in_different_rows_of_tsv_join_nothing(read, write, row):
    texts = ['"Vino ayer.', "Se fue hoy.", 'No vuelve."', "Fin."]
    lines = [row.format("id", "text"), *(row.format(*pair) for pair in enumerate(texts))]
    assert read(write("".join(lines), "a.tsv")).passages == texts


def test_a_quoted_cell_of_tsv_may_have_several_lines(read, write):
    found = read(write('id\ttext\n1\t"Uno\n\ty medio"\n2\t"Dos\ny pico"\n', "a.tsv"))
    assert found.passages == ["Uno y medio", "Dos y pico"]


@pytest.mark.parametrize("columns", [("id", "text"), ("text", "id")])
def test_our_own_tsv_loads_back(read, write, columns):
    texts = ["Uno\n2\tDos", '"Tres', 'Cuatro"', "a\tb\nc\td\r\ne\tf"]
    file = io.StringIO()
    rows = [{"id": number, "text": text} for number, text in enumerate(texts)]
    write_rows(file, "tsv", columns, [tuple(map(row.get, columns)) for row in rows])
    assert read(write(file.getvalue(), "a.tsv")).passages == [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize(
    "text", ["id;Lugar, país;text\n1;León;Sí, señor\n2;Lugo;No\n", 'id,a;b,text\n1,c,"Sí, señor"\n2,d,No\n']
)
def test_a_header_may_hold_another_delimiter(read, write, text):
    assert read(write(text, "a.csv")).passages == ["Sí, señor", "No"]


@pytest.mark.parametrize("header", ["text,target,label", "texto,palabra,etiqueta", "sentence,lemma,meaning"])
def test_a_label_beside_a_target_is_its_sense(read, header):
    found = read(f"{header}\nUn banco.,banco,asiento\n")
    assert (found.senses, found.documents[0].metadata) == ([("banco", ["asiento"])], {})


def test_other_labels_are_metadata(cli, read, write):
    assert read("text,label\nMe gusta.,positivo\n").documents[0].metadata == {"label": "positivo"}
    assert "--input-format table" in read("text,target,label\nMe gusta.,Ana,a favor\n").faults[0][1]
    path = write("text,target,uso\nUn banco.,banco,asiento\n")
    assert cli("load", path, "--corpus", "c", "--no-tag").stderr.count("column of senses `sense`") == 1

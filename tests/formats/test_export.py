import gzip

import pytest

from vsdb import VsdbError, export

CONLLU = """# newdoc id = a "b" & c
# meta::año = <1999>
# sent_id = 1
# text = Va al id=mar.
0.1\tya\tya\tADV\t_\t_\t_\t_\t1:advmod\t_
1\tVa\tir\tVERB\tVMIP3S0\tMood=Ind\t0\troot\t0:root\t_
1.1\tva\tir\tVERB\t_\t_\t_\t_\t1:conj\t_
2-3\tal\t_\t_\t_\t_\t_\t_\t_\t_
2\ta\ta\tADP\t_\t_\t4\tcase\t_\t_
3\tel\tel\tDET\t_\t_\t4\tdet\t_\t_
4\t<m a r>\t&amp;\t_\t_\t_\t1\tobl\t_\tSpaceAfter=No
4.1\tva\tir\tVERB\t_\t_\t_\t_\t1:conj\t_

1\t_\t_\tSYM\t_\t_\t_\t_\t_\t_

# newdoc id = d
1\t#\t#\tSYM\t_\t_\t0\troot\t_\t_

"""
ROWS = {
    table: f"SELECT {columns} FROM {table} WHERE corpus = ? ORDER BY {order}"
    for table, columns, order in [
        ("tokens", "* EXCLUDE (corpus, sentence_id)", "sentence_id, position"),
        ("sentences", "name, text", "sentence_id"),
        ("documents", "name, metadata['año'], metadata['docsrc']", "document_id"),
        ("instances", "* EXCLUDE (corpus, instance_id, sentence_id)", "instance_id"),
    ]
}


def assert_same(db, first, second, tables=ROWS):
    for table in tables:
        assert db.sql(ROWS[table], [first]).rows == db.sql(ROWS[table], [second]).rows, table


def test_conllu_comes_back_byte_for_byte(cli, db, write, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "PAGE_TOKENS", 2)
    db.load(write(CONLLU), "c")
    assert cli("export", "c", "--to", "conllu").stdout_bytes == CONLLU.encode()
    cli("export", "c", "--to", "conllu", "--output", tmp_path / "c.conllu.gz")
    assert gzip.decompress((tmp_path / "c.conllu.gz").read_bytes()) == CONLLU.encode()


def test_the_real_treebank_comes_back_byte_for_byte(cli, db, shared):
    db.load(shared / "ud", "ud")
    original = b"".join(path.read_bytes() for path in sorted((shared / "ud").glob("*.conllu")))
    assert cli("export", "ud", "--to", "conllu").stdout_bytes == original


@pytest.mark.parametrize("to", ["vrt", "parquet"])
def test_tokens_load_again_to_the_same_rows(cli, db, write, tmp_path, to):
    db.load(write(CONLLU), "c")
    db.export("c", to, tmp_path / "out")
    db.load(tmp_path / "out", "again")
    assert_same(db, "c", "again")
    if to == "parquet":
        assert cli("export", "again", "--to", "conllu").stdout.startswith(CONLLU.partition("\n\n")[0])


@pytest.mark.parametrize("to", ["senseval", "parquet"])
def test_labels_load_again_to_the_same_rows(db, samples, write, tmp_path, to):
    context = (
        "<previous>Antes & <![CDATA[<ayer>]]>.</previous><target>El <head>Banco Azul</head> cerró.</target>"
    )
    answers = '<answer senseid="x&quot;"/><answer senseid="y"/>'
    text = f'<instance id="a">{answers}<context>{context}</context></instance>'
    db.load([write(text), samples / "sensem.conll", samples / "labels.csv"], "c", tag=False)
    db.load(samples / "senseval.xml", "c", key=samples / "senseval.key", tag=False)
    db.export("c", to, tmp_path / "out")
    db.load(tmp_path / "out", "again", tag=False)
    for query in ROWS.values():  # Senseval groups the instances by item
        first, second = (sorted(map(repr, db.sql(query, [name]).rows)) for name in ("c", "again"))
        assert first == second != []


def test_other_formats_gain_ids_text_and_metadata_in_conllu(cli, db, samples, write):
    db.load(samples / "cwb.vrt", "c")
    text = cli("export", "c", "--to", "conllu").stdout
    assert "# sent_id = 1\n# text = El órgano sonó .\n1\tEl\tel\tDET\t_\t_\t_\t_\t_\t_\n" in text
    db.load(write(text), "again")
    assert_same(db, "c", "again", ["tokens", "documents"])


def test_conllu_plus_is_exported_without_its_header(cli, db, samples):
    db.load(samples / "plus.conllup", "c")
    assert cli("export", "c", "--to", "conllu").stdout.startswith("1\tEl\tel\tDET\t_\t_\t_\t_\t_\tner=O\n")


def test_mistakes_leave_no_file(db, load, tmp_path):
    load("Sí/INTJ")
    for arguments, message in [
        (("c", "senseval", tmp_path / "out"), "no instances"),
        (("c", "parquet"), "--output"),
        (("c", "xml"), "Choose from"),
        (("other", "vrt", tmp_path / "out"), "no corpus 'other'"),
        (("c", "vrt", db.store.path), "is a database"),
    ]:
        with pytest.raises(VsdbError, match=message):
            db.export(*arguments)
    assert not list(tmp_path.glob("*out"))

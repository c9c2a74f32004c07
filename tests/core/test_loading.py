import gzip
import logging

import pytest

import vsdb
from vsdb.ingest import completing, writer
from vsdb.ingest.parsing import ensure_parsed
from vsdb.ingest.tagger import PIECE, pieces

ORGANO = "Un informe del órgano de gobierno de los jueces advierte de que no pretende una modificación."
A = ["informe/NOUN de/ADP zona/NOUN", "plan/NOUN anual/ADJ"]
B = ["informe/NOUN de/ADP zona/NOUN", "informe/NOUN de/ADP banco/NOUN"]


def everything(db, corpus):
    return [
        db.sql(f"SELECT {columns} WHERE corpus = ? ORDER BY ALL", [corpus]).rows
        for columns in ("* EXCLUDE (corpus) FROM patterns", "* EXCLUDE (corpus, sentence_id) FROM tokens")
    ]


def test_adding_files_gives_the_patterns_of_one_load(db, load, monkeypatch):
    load(*A, *B, corpus="whole")
    monkeypatch.setattr(writer, "FLUSH_TOKENS", 1)
    load(*A, corpus="parts")
    load(*B, corpus="parts")
    assert everything(db, "parts") == everything(db, "whole")
    assert db.substitutes("informe de _", corpus="parts").rows == [("zona", 2), ("banco", 1)]
    assert not any(db.check().column("failures"))


def test_a_file_is_loaded_once_whatever_its_name(db, tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu(*A))
    (tmp_path / "copy.gz").write_bytes(gzip.compress(conllu(*A).encode()))
    assert db.load([tmp_path / "a.conllu", tmp_path / "copy.gz"], "c").column("tokens") == [5]
    assert db.load(tmp_path / "a.conllu", "c").column("tokens") == [0]
    assert db.info().column("tokens") == [5]


def test_a_file_that_has_grown_is_not_counted_twice(db, tmp_path, conllu):
    path = tmp_path / "a.conllu"
    path.write_text(conllu(*A))
    db.load(path, "c")
    path.write_text(conllu(*A, *B))
    with pytest.raises(vsdb.InputError, match="--replace"):
        db.load(path, "c")
    db.load(path, "c", replace=True)
    assert db.info().column("tokens") == [11]


def test_bad_input_names_its_line_and_changes_nothing(db, cli, load, tmp_path, conllu):
    load(*A)
    before = everything(db, "c")
    (tmp_path / "bad.conllu").write_text(conllu(*B) + "1\tsol\tsol\n")
    assert (
        "bad.conllu, line 9: expected 10 columns"
        in cli("load", tmp_path / "bad.conllu", "--corpus", "c", status=1).stderr
    )
    assert everything(db, "c") == before
    cli("load", tmp_path / "bad.conllu", "--corpus", "c", "--skip-bad")
    assert db.sql("SELECT line, record FROM rejected").rows == [(9, "1\tsol\tsol")]


def test_a_failed_first_load_leaves_no_database(cli, tmp_path):
    assert "no such file" in cli("load", tmp_path / "missing", "--corpus", "c", status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_corpus_keeps_its_language(load):
    load(*A)
    with pytest.raises(vsdb.VsdbError, match="--lang es"):
        load(*B, lang="en")


def test_raw_text_from_standard_input(db, cli):
    cli("load", "-", "--corpus", "c", input=f"{ORGANO}\n\nHay que dárselo y hablarle.")
    assert db.sql("SELECT text FROM sentences ORDER BY sentence_id").column("text") == [
        ORGANO,
        "Hay que dárselo y hablarle.",
    ]
    patterns = db.sql("SELECT x, r, y FROM patterns WHERE kind = 'N PREP N'").rows
    assert {("informe", "de", "órgano"), ("órgano", "de", "gobierno")} <= set(patterns)
    assert db.sql("SELECT lemma FROM tokens WHERE form IN ('dárselo', 'hablarle') ORDER BY 1").rows == [
        ("dar",),
        ("hablar",),
    ]


def test_workers_give_the_rows_of_one_process(db, tmp_path, monkeypatch):
    monkeypatch.setattr(completing, "JOB_CHARACTERS", 300)
    path = tmp_path / "a.txt"
    path.write_text("".join(f"El día {day} llegó. {ORGANO}\n" for day in range(12)), encoding="utf-8")
    db.load(path, "one", processes=1)
    db.load(path, "two", processes=2)
    assert everything(db, "one") == everything(db, "two")
    assert not list(tmp_path.glob("*.shards"))


def test_text_in_another_language_gets_a_warning(db, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("vsdb"), "propagate", True)
    (tmp_path / "a.txt").write_text(
        "The report of the board says that it will not be changed by the new law of this year."
    )
    db.load(tmp_path / "a.txt", "c", tag=False)
    assert "--lang en" in caplog.text


@pytest.mark.parametrize("unit", ["Una frase corta. ", "palabra ", "x"])
def test_a_very_long_line_is_cut_without_loss(unit):
    text = (unit * (30_000 // len(unit))).strip()
    cut = list(pieces(text))
    assert all(len(piece) <= PIECE and text.startswith(piece, offset) for offset, piece in cut)
    assert "".join(piece for _, piece in cut).replace(" ", "") == text.replace(" ", "")


def test_a_parse_is_added_and_the_tokens_kept(db, load):
    load("El/DET juez/NOUN firmó/VERB/firmar el/DET informe_anual/NOUN ./PUNCT")
    kept = "SELECT form, lemma, upos FROM tokens ORDER BY position"
    before = db.sql(kept).rows
    ensure_parsed(db.store, "c")
    assert db.sql(kept).rows == before
    assert db.substitutes("firmar nsubj _").rows == [("juez", 1)]
    assert not any(db.check().column("failures"))


def test_drop_asks_before_removing_labels_and_spares_the_users_tables(db, cli, load):
    load(*A, corpus="keep")
    load(*B)
    kept = everything(db, "keep")
    db.sql(
        "INSERT INTO instances VALUES ('c', 1, 'i', NULL, 3, 1, 1, 'informe', 'NOUN', ['1'], [], NULL, 'file')",
        write=True,
    )
    db.sql("CREATE TABLE notes AS SELECT 'c' AS corpus", write=True)
    assert "1 label." in cli("drop", "c", input="y\n", status=1).stderr
    with pytest.raises(vsdb.VsdbError, match="1 label"):
        db.drop("c")
    cli("drop", "c", "--yes")
    assert db.info().column("name") == ["keep"]
    assert everything(db, "keep") == kept
    assert db.sql("FROM notes").rows == [("c",)]
    assert db.substitutes("informe de _").rows == [("zona", 1)]
    cli("check")


def test_parlamint_counts(db, shared):
    assert db.load(shared / "parlamint-es/2023.conllu.xz", "p").column("tokens") == [439_351]
    size = db.store.path.stat().st_size
    db.drop("p")
    assert db.store.path.stat().st_size < size / 2


def test_a_no_break_space_in_a_comment_keeps_the_document(db, tmp_path, conllu):
    path = tmp_path / "a.conllu"
    path.write_text("#\xa0newdoc\xa0id = acta\n# year\xa0= 2020\n" + conllu(*A), encoding="utf-8")
    db.load(path, "c")
    assert db.sql("SELECT name, metadata FROM documents").rows == [("acta", {"year": "2020"})]


def test_replacing_a_corpus_with_no_text_keeps_it(db, load, tmp_path):
    load(*A)
    files = [tmp_path / "a.vrt", tmp_path / "b.vrt"]
    for path in files:
        path.write_text("<text>\n</text>\n")
    with pytest.raises(vsdb.VsdbError, match="no text"):
        db.load(files, "c", replace=True)
    assert db.info().column("tokens") == [5]

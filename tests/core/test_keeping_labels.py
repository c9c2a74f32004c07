"""Labels outlive a replace, and an export puts them back."""

import os
import pty
import subprocess
import sys

import pytest

import vsdb

MONEY = "El/DET banco/NOUN presta/VERB dinero/NOUN"
SEAT = "Duerme/VERB en/ADP el/DET banco/NOUN de/ADP el/DET parque/NOUN"
OTHER = "Llueve/VERB mucho/ADV"
SENSEVAL = """<corpus><lexelt item="banco.n">
<instance id="a"><context>El <head>banco</head> presta.</context></instance>
<instance id="b"><context>Un <head>banco</head> de madera.</context></instance></lexelt></corpus>"""


def labels(db):
    return sorted(
        (row["sense"], row["left"] + f"[{row['match']}]" + row["right"]) for row in db.labels().to_dicts()
    )


def size(db):
    return db.sql("SELECT sentences FROM corpora WHERE corpus = 'c'").rows[0][0]


@pytest.fixture
def before(db, load):
    load(MONEY, SEAT)
    db.label("banco", 1, 2, "dinero")
    db.label("banco", 2, 4, "asiento")
    return labels(db)


def test_labels_and_models_follow_their_sentences(db, load, before, cli):
    db.train("c", "nb")
    load(OTHER, SEAT, OTHER, MONEY, replace=True)
    assert labels(db) == before
    assert db.labels().column("id") == ["c.2.4", "c.4.2"]
    assert db.models().column("examples") == [2]
    assert db.sql("SELECT role FROM corpora").rows == [("search",)]
    cli("check")


@pytest.mark.parametrize("name", ["a.vrt", "renamed.vrt"])
def test_they_survive_other_tokens_and_other_sentence_ends(db, load, before, tmp_path, name):
    (tmp_path / "a.txt").write_text("Dice que sí. —El banco presta. Nada más.")
    db.load(tmp_path / "a.txt", "raw")
    [place] = db.sql("SELECT sentence_id, position FROM tokens WHERE corpus = 'raw' AND form = 'banco'")
    db.label("banco", *place, "dinero", corpus="raw")
    forms = "Dice que sí . — El banco presta . Nada más .".split()
    (tmp_path / name).write_text("<s>\n" + "".join(f"{form}\tNOUN\n" for form in forms) + "</s>\n")
    db.load(tmp_path / name, "raw", replace=True, columns=["word", "pos"])
    assert [(row["match"], row["position"]) for row in db.labels(corpus="raw").to_dicts()] == [("banco", 7)]


def test_a_repeated_sentence_keeps_each_label_apart(db, load, tmp_path, conllu):
    (tmp_path / "a.conllu").write_text(conllu(MONEY, MONEY, MONEY))
    db.load(tmp_path / "a.conllu", "c")
    db.label("banco", 3, 2, "c")
    db.label("banco", 2, 2, "b")
    db.load(tmp_path / "a.conllu", "c", replace=True)
    assert db.sql("SELECT sentence_id, senses[1] FROM instances ORDER BY 1").rows == [(2, "b"), (3, "c")]
    with pytest.raises(vsdb.VsdbError, match="remove 1 label"):
        load(MONEY, replace=True)


def test_losing_any_needs_consent(db, load, before):
    db.train("c", "nb")
    with pytest.raises(vsdb.VsdbError, match=r"remove 1 label and 1 model.*force=True"):
        load(MONEY, OTHER, OTHER, replace=True)
    assert (labels(db), size(db)) == (before, 2)
    load(MONEY, OTHER, OTHER, replace=True, force=True)
    assert (labels(db), size(db), len(db.models())) == (before[1:], 3, 0)


def test_piped_input_is_never_an_answer(db, cli, before, conllu):
    text = conllu(OTHER)
    for command in (
        ["load", "-", "--corpus", "c", "--replace", "--no-tag"],
        ["drop", "c"],
        ["models", "drop", "m"],
    ):
        assert "--yes" in cli(*command, input="y\nEl texto sigue.\n", status=1).stderr
    assert labels(db) == before
    cli("load", "-", "--corpus", "c", "--replace", "--yes", input=text)
    assert (labels(db), size(db)) == ([], 1)


@pytest.mark.parametrize(("answer", "corpora"), [(b"y\n", 0), (b"n\n", 1)])
def test_a_terminal_is_asked(db, before, answer, corpora):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "vsdb", "--db", db.store.path, "drop", "c"]
    assert (
        "remove 2 labels. Go on?"
        in subprocess.run(command, stdin=terminal, capture_output=True, text=True).stderr
    )
    assert len(db.info()) == corpora


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_an_export_restores_them(db, cli, before, load, tmp_path, suffix):
    file = tmp_path / f"labels.{suffix}"
    cli("labels", "export", "--output", file)
    db.load(file, "c")
    for _ in range(2):
        assert (labels(db), size(db)) == (before, 2)
        db.undo_labels(last=2)
        assert db.load(file, "c").to_dicts()[0]["instances"] == 2
    db.drop("c", force=True)
    load(OTHER, SEAT)
    db.load(file, "c")  # one of its sentences is no longer there
    assert (labels(db), size(db)) == (before[:1], 3)
    assert db.sql("SELECT count(*) FROM instances").rows == [(2,)]


def test_an_export_overrules_a_newer_label_only_with_consent(db, cli, before, tmp_path):
    cli("labels", "export", "--output", tmp_path / "labels.csv")
    db.label("banco", 1, 2, "entidad")
    assert "remove 1 label" in cli("load", tmp_path / "labels.csv", "--corpus", "c", status=1).stderr
    cli("load", tmp_path / "labels.csv", "--corpus", "c", "--yes")
    assert labels(db) == before


def test_an_export_finds_a_sentence_that_is_written_with_a_contraction(db, cli, tmp_path, conllu):
    text = "# text = Sale del banco\n" + conllu("Sale/VERB de/ADP el/DET banco/NOUN")
    (tmp_path / "a.conllu").write_text(text.replace("2\tde", "2-3\tdel" + "\t_" * 8 + "\n2\tde"))
    db.load(tmp_path / "a.conllu", "c")
    db.label("banco", 1, 4, "dinero")
    cli("labels", "export", "--output", tmp_path / "labels.csv")
    db.undo_labels()
    db.load(tmp_path / "labels.csv", "c")
    assert db.labels().column("position") == [4]
    (tmp_path / "b.conllu").write_text(conllu("Sale/VERB del/ADP banco/NOUN"))
    db.load(tmp_path / "b.conllu", "c", replace=True)
    assert db.labels().column("position") == [3]


def test_a_corrected_key(db, cli, tmp_path):
    file, key = tmp_path / "a.xml", tmp_path / "answers"
    load = ["load", file, "--corpus", "c", "--key", key]
    file.write_text(SENSEVAL)

    def answers():
        return db.sql("SELECT senses FROM instances ORDER BY name").column("senses")

    key.write_text("banco.n a 2\nbanco.n b 2\n")
    cli(*load)
    assert "Already loaded" in cli(*load).stderr
    key.write_text("banco.n a 1\nbanco.n b 2\n")
    assert "another --key" in cli(*load, status=1).stderr
    cli(*load, "--replace")
    assert answers() == [["1"], ["2"]]
    cli(*load[:-2], "--replace")  # the key is forgotten
    assert answers() == [["1"], ["2"]]
    key.write_text("banco.n a 1\n")
    assert "remove 1 label" in cli(*load, "--replace", status=1).stderr


@pytest.mark.parametrize(
    ("first", "second", "named"),
    [
        (["--no-tag"], [], "--tag"),
        (["--no-tag"], ["--no-tag", "--encoding", "cp1252"], "--encoding"),
        (["--no-tag"], ["--no-tag", "--text-column", "title"], "--text-column"),
        (["--no-tag"], ["--no-tag", "--input-format", "text"], "--input-format"),
    ],
)
def test_a_file_is_not_already_loaded_with_other_options(cli, tmp_path, first, second, named):
    (tmp_path / "a.csv").write_text("title,text\nUno,El niño juega.\n")
    load = ["load", tmp_path / "a.csv", "--corpus", "c"]
    cli(*load, *first)
    assert f"another {named}" in cli(*load, *second, status=1).stderr
    assert "Already loaded" in cli(*load, *first, "--input-format", "csv", "--role", "evaluation").stderr
    assert cli.rows("info")[0]["kind"] == "evaluation"

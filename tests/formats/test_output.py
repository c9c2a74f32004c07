"""Output files hold what their suffix says."""

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from vsdb import VsdbError, workbook


def sheets(path):
    return [list(sheet.values) for sheet in openpyxl.load_workbook(path)]


def test_text_stays_text_in_a_workbook(tmp_path):
    texts = [
        "=1+1",
        "-dijo",
        "@ana",
        "007",
        "1/2",
        "http://a.es",
        " año\n",
        "a\x01\rb",
        "_x0041_",
        "<r>a&b</r>",
        "{=A1}",
    ]
    workbook.write_workbook(tmp_path / "a.xlsx", ["=text"], [(text,) for text in texts])
    cells = [cell for (cell,) in openpyxl.load_workbook(tmp_path / "a.xlsx").active]
    assert [unescape(cell.value) for cell in cells] == ["=text", *texts]
    assert {cell.data_type for cell in cells} == {"s"}


def test_a_command_writes_numbers_as_numbers_unless_excel_would_change_them(cli, load, tmp_path):
    load("Sí/INTJ")
    query = "SELECT 3 a, 0.5 b, true c, NULL d, ['ñ'] e, 1234567890123456789 f, 'inf'::DOUBLE g, DATE '1850-01-02' h"
    cli("sql", query, "--output", tmp_path / "a.XLSX")
    row = (3, 0.5, True, None, '["ñ"]', "1234567890123456789", "inf", "1850-01-02")
    assert sheets(tmp_path / "a.XLSX") == [[tuple("abcdefgh"), row]]


def test_rows_go_on_in_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    workbook.write_workbook(tmp_path / "a.xlsx", ["n"], [(n,) for n in range(4)])
    assert sheets(tmp_path / "a.xlsx") == [[("n",), (0,), (1,)], [("n",), (2,), (3,)]]


def test_a_cell_is_never_cut(cli, load, tmp_path):
    load("Sí/INTJ")
    path = tmp_path / "a.xlsx"
    assert "Row 1 has a longer 't'" in cli("sql", "SELECT repeat('a', 32768) t", "-o", path, status=1).stderr
    assert not path.exists()
    cli("sql", "SELECT repeat('a', 32767) t", "-o", path)
    assert sheets(path)[0][1] == ("a" * 32767,)


@pytest.mark.parametrize(
    "command",
    [
        "info --output e.html",
        "info --output e.csv.gz",
        "search [] --format csv --output k.xlsx",
        "labels export --output k.xls",
        "export c --to conllu --output k.xlsx",
        "export c --to vrt --output k.zip",
        "export c --to parquet --output k.parquet.gz",
        "evaluate c --report r.pdf",
        "evaluate c --answers a.xlsx",
        "evaluate c --figures f.png",
        "runs report 1 --output r.docx",
        "runs answers 1 a.csv",
        "encoder train p.json",
    ],
)
def test_a_suffix_of_another_format_is_refused(cli, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    message = cli(*command.split(), status=1).stderr
    assert "End its name in" in message or "go to a folder" in message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [["-o", "e.html"], ["-o", "absent/e.csv"], ["--format", "xlsx"]])
def test_the_work_is_not_done_for_an_output_that_is_refused(cli, db, samples, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    cli("load", samples / "ud.conllu", "--corpus", "c", *options, status=1)
    assert not db.store.path.exists()


def test_a_suffix_that_names_no_format_takes_any(cli, db, load, tmp_path):
    load("Sí/INTJ")
    for name in ("rows", "rows.txt", "rows.2024"):
        cli("sql", "SELECT 1 AS n", "--format", "csv", "-o", tmp_path / name)
        assert (tmp_path / name).read_text() == "n\n1\n"
    with pytest.raises(VsdbError, match=r"\.conllu"):
        db.export("c", "conllu", tmp_path / "c.html.gz")


@pytest.mark.parametrize(
    "call",
    [
        lambda db: db.report([1], "r.pdf"),
        lambda db: db.report([1], figures="f.png"),
        lambda db: db.write_answers(1, "a.csv"),
        lambda db: db.evaluate("c", report="r.pdf"),
        lambda db: db.evaluate("c", report="r.html", figures="f.svg"),
        lambda db: db.evaluate("c", report="r.html", answers="a.xlsx"),
        lambda db: db.train_parameters("p.json"),
    ],
)
def test_a_python_call_refuses_a_suffix_as_its_command_does(db, tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(VsdbError, match=r"End its name in|go to a folder"):
        call(db)
    assert not list(tmp_path.iterdir())


def test_a_python_call_tells_a_folder_from_a_file(db, tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(VsdbError, match="is a folder"):
        db.evaluate("c", report=tmp_path)
    with pytest.raises(VsdbError, match="is a file"):
        db.evaluate("c", figures=tmp_path / "notes")

"""Every text format is recognised from its content, however the file was saved."""

import bz2
import gzip
import io
import lzma
import tarfile
import unicodedata

import pytest

from vsdb import VsdbError

FORMATS = {
    "ud.conllu": "conllu",
    "x.conll": "conllu",
    "plus.conllup": "conllu",
    "cwb.vrt": "vrt",
    "treetagger.txt": "treetagger",
    "freeling.txt": "freeling",
    "cess.tbf": "cess",
    "sensem.conll": "sensem",
    "spsemcor.xml": "sensem",
    "databank.xml": "sensem",
    "ancora.xml": "ancora",
    "words.data.xml": "all-words",
    "senseval.xml": "senseval",
    "tei.xml": "tei",
    "raw.txt": "text",
    "texts.csv": "table",
    "texts.tsv": "table",
    "texts.json": "table",
    "texts.jsonl": "table",
    "labels.csv": "labels",
}
TEXT = ["El órgano sonó.", "Los niños abrieron puertas."]
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "latin-1": lambda text: text.encode("latin-1"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def content(found):
    return found.formats, found.sentences, found.passages, found.documents, found.labels, found.rejected


def tar(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.mark.parametrize("name", FORMATS)
def test_ordinary_variation_reads_as_the_clean_file(read, samples, name):
    text = (samples / name).read_text(encoding="utf-8")
    clean = read(text)
    assert clean.formats == [FORMATS[name]]
    assert (clean.passages or [forms.replace(" .", ".") for forms in clean.column("form")]) == TEXT
    for way, save in SAVED.items():
        assert content(read(save(text))) == content(clean), way


def test_decomposed_accents_are_stored_composed(db, samples, write):
    for name in ("ud.conllu", "cwb.vrt", "ancora.xml", "sensem.conll", "labels.csv"):
        text = (samples / name).read_text(encoding="utf-8")
        db.load(write(unicodedata.normalize("NFD", text), f"mis años/{name}"), "c", tag=False)
    forms = db.sql("SELECT form FROM tokens ORDER BY sentence_id, position").column("form")
    assert forms == " ".join(TEXT * 5).replace(".", " .").split()
    assert db.sql("SELECT name, metadata['año'] FROM documents LIMIT 2").rows == [("crónica", "1999")] * 2


def test_windows_1252_and_a_named_encoding(read):
    assert read("“Sí”, costó 5 €.".encode("cp1252")).passages == ["“Sí”, costó 5 €."]
    assert read("El niño".encode("mac_roman"), encoding="mac_roman").passages == ["El niño"]
    with pytest.raises(VsdbError, match=r"line 2: .*--encoding"):
        read("Hola\nniño".encode("latin-1"), encoding="utf-8")


def test_valid_utf8_is_never_read_as_another_encoding(read, samples):
    text = (samples / "databank.xml").read_text(encoding="utf-8").replace(">El<", ">El 爱毒傅柄<")
    assert read(text).column("form")[0] == "El 爱毒傅柄 órgano sonó ."


def test_text_that_spells_a_tar_header_is_text(read):
    text = "a" * 255 + " gustar"
    assert text[257:262] == "ustar"
    assert read(text).passages == [text]


def test_strays_in_a_folder_are_skipped_and_listed(read, write):
    strays = {"README.md": "Léeme.", "LICENCE-ODBL": "Terms.", ".DS_Store": b"\0\1", "list.csv": "a,b\n1,2\n"}
    strays |= {"cover.png": b"\x89PNG\r\n\x1a\n\0\0\x81\x8d", "empty.txt": ""}
    for name, data in strays.items():
        write(data, name)
    found = read(write("La licencia.", "licencia de obras.txt").parent)
    assert (found.passages, found.skipped) == (["La licencia."], sorted(strays))


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_archives_are_read_without_being_unpacked(read, tmp_path, compress):
    packed = compress(tar({"../out.txt": b"Uno.", "/abs.txt": b"Dos.", "README": b"No."}))
    assert read(packed).passages == ["Uno.", "Dos."]
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["file"]
    with pytest.raises(VsdbError, match="cut short"):
        read(packed[: min(1538, len(packed) - 20)])


def test_archives_nest_only_so_deep(read):
    packed = b"Hola."
    for _ in range(9):
        packed = tar({"inner": packed})
    with pytest.raises(VsdbError, match="limit of 8"):
        read(packed)


def test_an_unknown_format_names_the_option(read):
    with pytest.raises(VsdbError, match="--input-format"):
        read('<shop><item price="3">pan</item></shop>')
    with pytest.raises(VsdbError, match="unpack this zip"):
        read(b"PK\3\4\0\0")

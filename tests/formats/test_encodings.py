"""A byte of another encoding is read right, or refused with its own line."""

import io

import pytest

from vsdb import VsdbError
from vsdb.loaders.sources import SAMPLE_BYTES, Source
from vsdb.loaders.vectors import VectorFile

STRAY = "Un café solo.".encode("latin-1")
PLAIN = b"Una frase sin acentos, para rellenar el archivo.\n"
MANY = SAMPLE_BYTES // len(PLAIN) + 50


def text_of(data, encoding=None):
    return Source("f", io.BytesIO(data), encoding).lines().read()


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("before", [0, 3, MANY])
def test_a_byte_that_is_not_utf8_has_its_true_line(end, before):
    lines = ["Álvaro vino.".encode(), *[PLAIN.strip()] * before, STRAY, b"Fin."]
    with pytest.raises(VsdbError, match=f"line {before + 2}: .*--encoding"):
        text_of(end.join(lines))


@pytest.mark.parametrize("good", ["El niño comió.", "más", "Dijo “no", "\ufeffHola", "Vale 5 €"])
@pytest.mark.parametrize("filler", [0, 400, MANY])
def test_utf8_is_not_read_as_windows_1252_for_one_byte(good, filler):
    with pytest.raises(VsdbError, match=f"line {filler + 2}: "):
        text_of(f"{good}\n".encode() + PLAIN * filler + STRAY)
    with pytest.raises(VsdbError, match="line 2: "):
        text_of(PLAIN + STRAY + b"\n" + PLAIN * filler + good.encode())


def test_a_bad_byte_is_reported_before_the_format_that_it_hides(read, samples):
    with pytest.raises(VsdbError, match="line 2: this is not UTF-8"):
        read(b"\n\xe9" + (samples / "ancora.xml").read_bytes())


def test_a_named_encoding_is_believed():
    assert text_of("MAÇÃ…".encode("cp1252"), "cp1252") == "MAÇÃ…"


def test_damaged_utf16_has_its_true_line():
    with pytest.raises(VsdbError, match="line 3: "):
        text_of("Ċ\nĊ\n".encode("utf-16") + b"\x00\xdca\x00", "utf-16")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["café", "Dijo “SÍ”.", "«Ven aquí…»", "AÑO… 2º, 5 €"])
def test_other_encodings_need_no_option(encoding, text):
    assert text_of(text.encode(encoding)) == text


def test_a_vector_for_a_latin1_word_is_not_taken_for_a_cut_one():
    def read(data):
        return list(VectorFile(Source("f", io.BytesIO(data))))

    assert read(b"2 1\ncaf\xe9 1\nsol 2\n")[0].words == ["café", "sol"]
    rejected, vectors = read("2 1\naño 1\n".encode() + b"caf\xe9 2\n")
    assert (rejected.line, vectors.words) == (3, ["año"])


@pytest.mark.parametrize(
    ("encoding", "options"), [("cp1252", []), ("utf-16", []), ("cp850", ["--encoding", "cp850"])]
)
def test_disambiguate_reads_standard_input_as_load_does(cli, db, write, encoding, options):
    db.load_lexicon(write("word,sense,definition\nórgano,1,Instrumento\n", "own.csv"), lang="es")
    command = "disambiguate", "-m", "first-sense", "--format", "csv", *options
    assert "órgano" in cli(*command, input="El órgano sonó.".encode(encoding)).stdout

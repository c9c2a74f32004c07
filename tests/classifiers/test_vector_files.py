import gzip
import io
import struct
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsdb import InputError, VsdbError
from vsdb.loaders import vectors as loader
from vsdb.loaders.sources import Source

ROWS = {"órgano": [1.0, 0.5], "año": [0.0, -2.0], "Madrid": [0.25, 3.0]}
TEXT = "3 2\nórgano 1.0 0.5\naño 0 -2e0\nMadrid 0.25 3\n"


def binary(rows, end=b"\n", count=None):
    records = [
        (word if isinstance(word, bytes) else word.encode()) + b" " + struct.pack(f"<{len(row)}f", *row) + end
        for word, row in rows.items()
    ]
    return f"{count or len(rows)} {len(next(iter(rows.values())))}\n".encode() + b"".join(records)


def read(content):
    return list(loader.VectorFile(Source("f", io.BytesIO(content))))


def as_rows(content):
    return {w: row for b in read(content) for w, row in zip(b.words, b.values.tolist(), strict=True)}


@pytest.fixture
def stored(db, tmp_path):
    def run(content, **options):
        path = tmp_path / "mis vectores.dat"
        path.write_bytes(content)
        db.load_embeddings(path, "v", **options)
        return dict(db.store.rows("SELECT word, vector FROM embeddings ORDER BY rank"))

    return run


VARIANTS = {
    "text": TEXT.encode(),
    "fasttext": TEXT.replace("\n", " \n").encode(),
    "no header": TEXT[4:].encode(),
    "tabs": TEXT.replace(" ", "\t").encode(),
    "bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "blank lines, no final newline": TEXT.replace("\n", "\n\n").rstrip().encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "latin-1": TEXT.encode("latin-1"),
    "utf-16": TEXT.encode("utf-16"),
    "binary": binary(ROWS),
    "no newline after a vector": binary(ROWS, end=b""),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_ordinary_variation_gives_the_same_rows(variant):
    assert list(as_rows(VARIANTS[variant]).items()) == list(ROWS.items())


def test_compressed_files_and_decomposed_accents_are_stored_alike(stored):
    assert stored(gzip.compress(binary(ROWS))) == ROWS
    assert stored(unicodedata.normalize("NFD", TEXT).encode(), replace=True) == ROWS


@pytest.mark.parametrize(("kind", "count"), [("text", 10**12), ("binary", 2)])
def test_a_wrong_count_loses_nothing_and_is_reported(cli, db, tmp_path, kind, count):
    path = tmp_path / "v.bin"
    path.write_bytes(binary(ROWS, count=count) if kind == "binary" else f"{count}{TEXT[1:]}".encode())
    assert f"says {count} vectors, but the file has 3" in cli("embeddings", "load", path).stderr
    assert dict(db.store.rows("SELECT word, vector FROM embeddings")) == ROWS


@pytest.mark.parametrize("kind", ["text", "binary"])
def test_cut_words_and_no_break_spaces_are_words(kind):
    rows = {
        "año".encode(): [1.0],
        b"a\xc3": [2.0],
        "\xa0".encode(): [3.0],
        "10\xa0000".encode(): [4.0],
        b"a": [5.0],
    }
    text = b"5 1\n" + b"".join(b"%s %f\n" % (word, row[0]) for word, row in rows.items())
    found = as_rows(binary(rows) if kind == "binary" else text)
    assert found == {"año": [1], "a\ufffd": [2], "\xa0": [3], "10\xa0000": [4], "a": [5]}


@pytest.mark.parametrize("line", ["año 1", "año 1 2 3", "año uno 2", "año nan 2", "año 1e99 2", "año"])
def test_a_malformed_line_is_rejected(line):
    rejected, rest = read(TEXT.replace("año 0 -2e0", line).encode())
    assert (rejected.line, rest.words) == (3, ["órgano", "Madrid"])


def test_a_malformed_line_stops_the_load_or_is_set_aside(db, stored):
    stored(TEXT.encode())
    content = TEXT.replace("año 0 -2e0", "año 1").encode()
    with pytest.raises(InputError, match=r"line 3: expected a word and 2 finite numbers"):
        stored(content, replace=True)
    assert db.embeddings().column("words") == [3]
    assert list(stored(content, replace=True, skip_bad=True)) == ["órgano", "Madrid"]
    assert db.store.rows("SELECT line, record FROM rejected_vectors") == [(3, "año")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (binary(ROWS)[:-4], "line 4: .* cut short"),
        (b"", "not vectors"),
        (b"3 2\n", "no vectors"),
        (b"Una frase cualquiera.\n", "not vectors"),
        (b"1 999999999\na 1\n", "from 1 to 20,000 dimensions"),
        (b"1 2\n" + b"\x01" * 50_000, "over 10,000 bytes"),
    ],
    ids=range(6),
)
def test_refusals(stored, content, message):
    with pytest.raises(InputError, match=message):
        stored(content)


def test_a_repeated_word_keeps_its_first_vector(db, stored):
    assert stored(b"3 1\na 1\nb 2\na 3\n") == {"a": [1], "b": [2]}
    assert db.store.rows("SELECT record FROM rejected_vectors") == [("a",)]


def test_a_name_is_not_overwritten_unasked(stored):
    stored(TEXT.encode())
    with pytest.raises(VsdbError, match="--replace"):
        stored(b"1 1\na 1\n")


@pytest.mark.parametrize("is_binary", [False, True])
def test_files_written_by_gensim_load_across_blocks(stored, tmp_path, monkeypatch, is_binary):
    from gensim.models import KeyedVectors

    monkeypatch.setattr("vsdb.loaders.sources.CHUNK_BYTES", 10_007)
    monkeypatch.setattr("vsdb.loaders.sources.SAMPLE_BYTES", 5_003)
    written = KeyedVectors(20)
    written.add_vectors([f"ñ{i}" for i in range(500)], np.random.default_rng(0).normal(size=(500, 20)))
    written.save_word2vec_format(str(tmp_path / "gensim"), binary=is_binary)
    found = stored((tmp_path / "gensim").read_bytes())
    assert list(found) == written.index_to_key
    assert np.array_equal(list(found.values()), written.vectors)


@given(
    st.dictionaries(
        st.text(st.characters(codec="utf-8", min_codepoint=33), min_size=1, max_size=6),
        st.lists(st.floats(-9, 9, width=32), min_size=4, max_size=4),
        min_size=1,
    ),
    st.sampled_from([b"", b"\n", None]),
)
def test_any_vectors_survive_either_format(rows, end):
    text = f"{len(rows)} 4\n" + "".join(f"{word} {' '.join(map(repr, row))}\n" for word, row in rows.items())
    assert as_rows(text.encode() if end is None else binary(rows, end)) == rows


@given(st.sampled_from(list(VARIANTS.values())), st.integers(0, 40), st.binary(max_size=6))
def test_a_damaged_file_gives_finite_vectors_or_an_input_error(content, place, noise):
    try:
        records = read(content[:place] + noise + content[place + 2 :])
    except InputError as error:
        assert error.source == "f"
    else:
        assert all(np.isfinite(r.values).all() for r in records if isinstance(r, loader.VectorBatch))

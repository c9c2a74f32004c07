"""Every corpus parser: what is written is read back, and damage is only ever a VsdbError."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsdb import VsdbError

WORDS = st.text("abñÁ1<>&\"'#_-;,%€", min_size=1, max_size=6)
SENTENCES = st.lists(st.lists(WORDS, min_size=1, max_size=5), min_size=1, max_size=4)


def joined(word, before="", after="", start="", end=""):
    """A writer from templates: {n} is a word's position, {raw} its form, {text} and {value} that in XML."""

    def write(sentences):
        blocks = (
            "".join(
                word.format(n=n, raw=form, text=escape(form), value=quoteattr(form))
                for n, form in enumerate(forms, 1)
            )
            for forms in sentences
        )
        return start + "".join(before + block + after for block in blocks) + end

    return write


def delimited(delimiter):
    def write(sentences):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows(
            [("id", "text"), *enumerate(map(" ".join, sentences))]
        )
        return file.getvalue()

    return write


def parquet(sentences):
    file = io.BytesIO()
    rows = [{"sentence_id": n, "form": form} for n, forms in enumerate(sentences) for form in forms]
    pq.write_table(pa.Table.from_pylist(rows), file)
    return file.getvalue()


def docbin(sentences):
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    return DocBin(docs=[Doc(Vocab(), words=forms, pos=["X"] * len(forms)) for forms in sentences]).to_bytes()


def labels(sentences):
    rows = ({"text": " ".join([f"[[{first}]]", *rest]), "sense": "a"} for first, *rest in sentences)
    return "\n".join(map(json.dumps, rows))


VRT_HEADER = "<!-- #vrt positional-attributes: word pos -->\n"
WRITERS = [
    ("conllu", joined("{n}\t{raw}\t_\tX\t_\t_\t0\troot\t_\t_\n", after="\n")),
    ("vrt", joined("{text}\tNOUN\n", "<s>\n", "</s>\n", VRT_HEADER)),
    ("treetagger", joined("{text}\tNC\n", after="\n", start="word\tpos\n")),
    ("freeling", joined("{text} x NCMS000 1\n", after="\n")),
    ("cess", joined(" (nc {raw} x)\n", "(\n (S\n", "))\n")),
    (
        "sensem",
        joined("{n}\t{raw}\tir\tVM\t-\t-\n", "META:sensem\tmain_lemma:ir\tmain_lemma_index:1\tsense:1\n"),
    ),
    (
        "sensem",
        joined(
            '<w id="{n}" lema="ir" forma={value}/>',
            '<s lema_verbo="ir" verbo="1" sentido="1">',
            "</s>",
            "<r>",
            "</r>",
        ),
    ),
    (
        "sensem",
        joined(
            '<word verb="true">{text}</word>',
            '<sentence><lexical verb="ir" sense="1"/><content>',
            "</content></sentence>",
            "<r>",
            "</r>",
        ),
    ),
    ("ancora", joined("<n wd={value}/>", "<sentence>", "</sentence>", "<article>", "</article>")),
    ("all-words", joined("<wf>{text}</wf>", "<sentence>", "</sentence>", "<corpus>", "</corpus>")),
    ("semcor", joined("<wf>{text}</wf>", "<s>", "</s>", "<contextfile>", "</contextfile>")),
    ("senseval", joined("<head>{text}</head> ", "<instance><context>", "</context></instance>")),
    ("tei", joined("<hi>{text}</hi><note>no</note> ", "<p>", "</p>", "<TEI><text>", "</text></TEI>")),
    ("text", joined("{raw} ", after="\n\n")),
    ("table", delimited(",")),
    ("table", delimited(";")),
    ("table", delimited("\t")),
    ("table", lambda sentences: json.dumps([{"text": " ".join(forms)} for forms in sentences], indent=1)),
    ("labels", labels),
    ("parquet", parquet),
    ("docbin", docbin),
]


@pytest.mark.parametrize(("name", "writer"), WRITERS, ids=[name for name, _ in WRITERS])
@given(sentences=SENTENCES)
def test_what_is_written_is_read_back(read, name, writer, sentences):
    found = read(writer(sentences), input_format=name, lang="en")
    assert (found.passages or found.column("form")) == [" ".join(forms) for forms in sentences]
    assert not found.rejected


SPLINTERS = [b"", b"\t", b"\n", b"\n\n", b"<", b">", b"&", b'"', b"(", b")", b"-1", b"9" * 30, b"\0", b"\xff"]
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SPLINTERS)), min_size=1, max_size=3
)


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).with_name("samples").iterdir()), ids=lambda path: path.name
)
@given(edits=EDITS)
def test_a_damaged_file_is_read_or_refused(read, write, samples, path, edits):
    data = path.read_bytes()
    for place, length, splinter in edits:
        at = int(place * len(data))
        data = data[:at] + splinter + data[at + length :]
    with suppress(VsdbError):
        if "key" in path.name:
            found = read(
                samples / ("senseval.xml" if path.suffix == ".key" else "words.data.xml"), key=write(data)
            )
        else:
            found = read(data, lang="en")
        assert all(word["form"] for sentence in found.sentences for word in sentence)
        assert all(target.strip() for target, _ in found.labels)
        assert all(0 < line <= data.count(b"\n") + 1 for line, _ in found.faults)

"""TEI, DocBin, raw text, and the limits on XML."""

import gzip

import pytest

from vsdb import VsdbError
from vsdb.loaders import docbin, sources, words, xml
from vsdb.loaders.records import Document


def tei(body, prolog=""):
    return f"{prolog}<TEI><text><body>{body}</body></text></TEI>"


def test_tei_takes_its_metadata_from_the_header(read, samples):
    assert read(samples / "tei.xml").documents == [
        Document("crónica", {"title": "Crónica", "date": "1999-05-01"})
    ]


def test_tei_loses_no_text_and_adds_none(read):
    body = "Suelto<p>Un<!-- no -->o<note>n<p>o</p></note>, dos<lb/>tres<gap><desc>no</desc></gap>y</p>fin"
    assert read(tei(body + "<lg><l>a</l><l>b</l></lg>")).passages == [
        "Suelto",
        "Uno, dos tres y",
        "fin",
        "a b",
    ]


def test_a_tei_corpus_has_a_document_for_each_text(read):
    texts = "".join(f'<TEI xml:id="{name}"><teiHeader/><text><p>{name}</p></text></TEI>' for name in "ab")
    found = read(f"<teiCorpus><teiHeader><title>No</title></teiHeader>{texts}</teiCorpus>")
    assert [document.name for document in found.documents] == found.passages == ["a", "b"]


def test_tagged_tei_keeps_its_words_and_parse(read):
    found = read(
        tei("""<s xml:id="s"><w xml:id="a" lemma="ir" msd="UPosTag=VERB|Mood=Ind">Va</w>
        <w>al<w xml:id="b" norm="a" lemma="a" msd="UPosTag=ADP"/><w xml:id="c" norm="el" lemma="el"/></w>
        <linkGrp><link ana="ud-syn:root" target="#s #a"/><link ana="ud-syn:obl_arg" target="#a #b"/>
        <link ana="ud-syn:det" target="#b #c"/></linkGrp></s>""")
    )
    columns = [found.column(name)[0] for name in ("form", "upos", "head", "deprel")]
    assert columns == ["Va a el", "VERB ADP None", "0 1 2", "root obl:arg det"]


def test_real_tei_has_no_editorial_notes(read, shared):
    found = read(shared / "tei")
    assert len(found.passages) == 1387 + 10  # its <seg> and <head> elements
    assert not [text for text in found.passages if "Aplausos" in text or "Rumores" in text]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tei("<div>" * 300 + "</div>" * 300), "256 deep"),
        (tei("&e9;", f'<!DOCTYPE TEI [<!ENTITY e0 "ja ja ja">{LAUGHS}]>'), "entities expand past the limit"),
    ],
    ids=["depth", "entities"],
)
def test_xml_past_a_limit_is_refused(read, text, cause):
    with pytest.raises(VsdbError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("start", "word"),
    [
        ("(\n", "(nc a a)\n"),
        ("META:sensem sense:1\n", "1 a a VM - -\n"),
        ("<article><sentence>", '<n wd="a"/>'),
    ],
)
def test_a_sentence_that_never_ends_is_refused_before_the_file_does(read, monkeypatch, start, word):
    monkeypatch.setattr(words, "MAX_SENTENCE", 10)
    monkeypatch.setattr(xml, "MAX_RECORD", 1000)
    with pytest.raises(VsdbError, match=r"line 1: .*limit"):
        read(start + word * 200)


def test_xml_reads_no_other_file(read, write):
    other, dtd = write("aparte", "other.txt").as_uri(), write('<!ENTITY x "aparte">', "a.dtd").as_uri()
    assert read(tei("&x;", f'<!DOCTYPE TEI SYSTEM "{dtd}">')).passages == ["&x;"]
    found = read(tei("&x;", f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other}">]>'))
    assert not found.passages and "Entity 'x' not defined" in found.faults[0][1]


@pytest.mark.parametrize("rest", ["</div><p>Dos</p></body></text></TEI>", "<p"])
def test_broken_xml_stops_the_load_or_is_set_aside_from_there_on(cli, write, rest):
    folder = write("<TEI><text><body><p>Uno</p>\n" + rest, "a.xml").parent
    write(tei("<p>Tres</p>"), "b.xml")
    command = "load", folder, "--corpus", "c", "--no-tag"
    assert "a.xml, line 2: the XML is not well formed" in cli(*command, status=1).stderr
    cli(*command, "--skip-bad")
    assert [row["form"] for row in cli.rows("sql", "FROM tokens ORDER BY sentence_id")] == ["Uno", "Tres"]


def test_xml_with_its_own_entities_and_a_wrong_declaration(read):
    prolog = '<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE TEI [<!ENTITY sr "señor">]>'
    assert read(tei("Sí, &sr;", prolog)).passages == ["Sí, señor"]


def test_references_and_cdata_survive_the_cuts_between_pieces(read):
    text = "a &amp; b & <![CDATA[c > &amp; d]]> "
    assert read(tei(text * 30_000)).passages == [("a & b & c > &amp; d " * 30_000).strip()]


@pytest.fixture
def spacy_file():
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    parsed = Doc(
        Vocab(),
        words=["Va", "\n", "ya", ".", "Sí"],
        spaces=[False, False, False, True, False],
        lemmas=["ir", "\n", "ya", ".", "sí"],
        pos=["VERB", "SPACE", "ADV", "PUNCT", "INTJ"],
        heads=[0, 0, 1, 0, 4],
        deps=["ROOT", "dep", "advmod", "punct", "ROOT"],
        user_data={"year": 1999},
    )
    return DocBin(docs=[parsed, Doc(Vocab(), words=["Sin", "tags"])], store_user_data=True).to_bytes()


def test_a_docbin_keeps_its_annotation_without_white_space(read, spacy_file):
    found = read(spacy_file)
    assert (found.column("lemma"), found.column("head")) == (["ir ya .", "sí"], ["0 1 1", "0"])
    assert found.column("misc")[0] == "None SpaceAfter=No None"
    assert (found.documents[0].metadata, found.passages) == ({"year": "1999"}, ["Sin tags"])


def test_a_docbin_that_is_damaged_or_too_large(read, spacy_file, monkeypatch):
    with pytest.raises(VsdbError, match="cut short or damaged"):
        read(spacy_file[:-30])
    monkeypatch.setattr(docbin, "MAX_BYTES", 100)
    with pytest.raises(VsdbError, match="the limit"):
        read(spacy_file)


def test_hard_wrapped_lines_are_joined_and_paragraphs_are_not(read):
    assert read("El informe del\nórgano de\nGobierno llegó.\n\nFin\n").passages == [
        "El informe del órgano de Gobierno llegó.",
        "Fin",
    ]
    assert read("Título\nEra de noche.\nLlovía.\n").passages == ["Título", "Era de noche.", "Llovía."]


def test_one_line_past_spacys_limit_keeps_every_word(db, write):
    sentence = f"El {'muy' * 60} largo informe llegó. "
    db.load(write(sentence * 5_000), "c", tag=False, processes=1)
    assert len(sentence) * 5_000 > 1_000_000
    assert db.sql("SELECT sentences, tokens FROM corpora").rows == [(5_000, 30_000)]


def test_a_line_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(sources, "MAX_LINE_BYTES", 1000)
    with pytest.raises(VsdbError, match=r"line 2: .*limit"):
        read(gzip.compress(b"Uno.\n" + b"a " * 1000))


def test_an_empty_file_is_an_error(cli, write):
    assert "it is empty" in cli("load", write(""), "--corpus", "c", status=1).stderr


def test_text_in_another_language_gets_a_warning(cli, write):
    english = (
        "The report of the committee was read to the house, and it was agreed that they would vote on it."
    )
    assert "--lang en" in cli("load", write(english), "--corpus", "c", "--no-tag").stderr
    spanish = "El informe de la comisión se leyó en la cámara, y se acordó que lo votarían por la tarde."
    assert "--lang" not in cli("load", write(spanish, "other"), "--corpus", "c", "--no-tag").stderr

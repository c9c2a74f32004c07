"""A file's tagset is recognised from all its tags, and no tag is guessed."""

import pytest

from vsdb import VsdbError
from vsdb.ingest import file_tags
from vsdb.languages.tagsets import recognise, universal_tag


@pytest.mark.parametrize(
    ("lang", "tagset", "pairs"),
    [
        (
            "es",
            "EAGLES",
            "ncms000=NOUN NP00000=PROPN vmip3s0=VERB VAIP3S0=AUX aq0msp=ADJ SP=ADP cs=SCONJ CC=CCONJ Fc=PUNCT z=NUM",
        ),
        ("es", "EAGLES", "DA=DET NC=NOUN VMI=VERB VSI=AUX PP=PRON DT=DET P0=PRON RG=ADV Fp=PUNCT SP+DA=ADP"),
        (
            "es",
            "TreeTagger",
            "NC=NOUN VLfin=VERB VSfin=AUX PDEL=ADP ART=DET CM=PUNCT CQUE=SCONJ SE=PRON RP=PUNCT",
        ),
        (
            "en",
            "Penn",
            "NNS=NOUN NNP=PROPN VBZ=VERB VVN=VERB MD=AUX JJR=ADJ IN=ADP PRP$=DET ,=PUNCT FW=X noun=NOUN",
        ),
        ("es", "Penn", "DT=DET NN=NOUN RP=PART Fp=PUNCT Z=NUM"),
    ],
)
def test_tags_map_to_universal_ones(lang, tagset, pairs):
    expected = dict(pair.split("=") for pair in pairs.split())
    assert recognise(dict.fromkeys(expected, 1), lang) == tagset
    assert {tag: universal_tag(tag, tagset) for tag in expected} == expected


@pytest.fixture
def vertical(tmp_path):
    """A file of one sentence, from words written as form/tag."""

    def write(words, name="a.vrt", times=1):
        lines = "".join("\t".join(word.split("/")) + "\n" for word in words.split(" "))
        path = tmp_path / name
        path.write_text(f"<s>\n{lines}</s>\n" * times, encoding="utf-8")
        return path

    return write


def column(db, name):
    return " ".join(
        map(str, db.sql(f"SELECT {name} FROM tokens ORDER BY sentence_id, position").column(name))
    )


SPELLED_OUT = "Los/Artículo niños/Sustantivo cantan/Verbo bien/Adverbio"
FRENCH = "Il/PRO:PER part/VER:pres de/PRP la/DET:ART ville/NOM ./SENT"


@pytest.mark.parametrize(
    "words", [SPELLED_OUT, FRENCH, "Un/D perro/N de/P caza/N", "Der/ART Hund/NN bellt/VVFIN"]
)
def test_an_unknown_tagset_is_refused(db, vertical, words):
    with pytest.raises(VsdbError, match=r"a\.vrt: its tags are not .*--retag"):
        db.load(vertical(words), "c", columns=["word", "pos"])


def test_a_column_of_unknown_tags_is_not_taken_for_lemmas(db, vertical):
    with pytest.raises(VsdbError, match="--columns"):
        db.load(vertical(SPELLED_OUT), "c")


def test_the_tagger_replaces_unknown_tags(cli, db, vertical):
    cli("load", vertical(SPELLED_OUT), "--corpus", "c", "--columns", "word,pos", "--retag", "--processes", 1)
    assert column(db, "upos") == "DET NOUN VERB ADV"
    assert column(db, "lemma") == "el niño cantar bien"
    assert column(db, "xpos") == "Artículo Sustantivo Verbo Adverbio"


def test_retagging_keeps_the_rest_of_a_file(cli, db, tmp_path):
    text = (
        "# sent_id = uno\n1\tVienen\tvenir\tVerbo\t_\tA=b\t0\troot\t_\t_\n2-3\tdel\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "2\tde\tde\tPrep\t_\tA=b\t4\tcase\t_\t_\n3\tel\tel\tArt\t_\tA=b\t4\tdet\t_\t_\n"
        "4\tcampo\tCAMPO\tSust\t_\tA=b\t1\tobl\t_\tK=v\n\n"
    )
    path = tmp_path / "a.conllu"
    path.write_text(text + "1\troto\n\n", encoding="utf-8")
    assert "--retag" in cli("load", path, "--corpus", "c", "--skip-bad", status=1).stderr
    db.load(path, "c", retag=True, skip_bad=True, processes=1)
    for own, upos in {"Verbo": "VERB", "Prep": "ADP", "Art": "DET", "Sust": "NOUN"}.items():
        text = text.replace(f"\t{own}\t_", f"\t{upos}\t{own}")
    assert cli("export", "c", "--to", "conllu").stdout == text


def test_a_language_with_no_tagger_loads_without_parts_of_speech(db, vertical):
    with pytest.raises(VsdbError, match="needs a tagger"):
        db.load(vertical(FRENCH), "c", lang="fr", retag=True)
    db.load(vertical(FRENCH), "c", lang="fr", tag=False)
    assert column(db, "upos") == "X X X X X X"
    assert column(db, "xpos") == "PRO:PER VER:pres PRP DET:ART NOM SENT"


@pytest.mark.parametrize("known", ["la/DET casa/NOUN", "la/DA0FS0 casa/NCFS000"])
def test_a_rare_tag_of_another_set_is_not_guessed(cli, db, vertical, known):
    path = vertical(" ".join([known] * 10 + ["de/PRP"]))
    assert "'PRP'" in cli("load", path, "--corpus", "c").stderr
    assert column(db, "pos") == "DET NOUN " * 10 + "X"


def test_each_file_has_its_own_tagset(db, vertical):
    files = [vertical("va/VLfin )/RP", "a.vrt"), vertical("goes/VBZ up/RP", "b.vrt")]
    db.load(files, "c")
    assert column(db, "upos") == "VERB PUNCT VERB PART"


def test_the_rest_of_a_long_file_must_fit_its_start(db, vertical, monkeypatch):
    monkeypatch.setattr(file_tags, "SAMPLE_TOKENS", 10)
    monkeypatch.setattr("vsdb.loaders.columns.PIECE_BYTES", 1)
    path = vertical("la/DA0FS0 casa/NCFS000", times=40_000)
    path.write_bytes(path.read_bytes() + vertical(FRENCH, "b.vrt", 10_000).read_bytes())
    with pytest.raises(VsdbError, match="its tags are not"):
        db.load(path, "c")


def test_spaces_around_a_tag_are_not_part_of_it(db, load, tmp_path, conllu):
    (tmp_path / "a.vrt").write_text("<s>\nya \tADV \tya\nva\t VERB\tir\n</s>\n", encoding="utf-8")
    (tmp_path / "b.conllu").write_text(conllu("no/ADV").replace("ADV", "ADV "), encoding="utf-8")
    db.load([tmp_path / "a.vrt", tmp_path / "b.conllu"], "c")
    assert (column(db, "form"), column(db, "upos")) == ("ya va no", "ADV VERB ADV")


def test_words_with_lemmas_and_no_tags_are_tagged(db, vertical):
    db.load(vertical("Los/lo niños/niño cantan/cantar"), "c", processes=1)
    assert (column(db, "lemma"), column(db, "upos")) == ("lo niño cantar", "DET NOUN VERB")

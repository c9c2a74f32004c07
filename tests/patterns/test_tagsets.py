import pytest

from vsdb.languages.tagsets import universal_tag


@pytest.mark.parametrize(
    ("lang", "pairs"),
    [
        (
            "es",
            "ncms000=NOUN NP00000=PROPN vmip3s0=VERB VAIP3S0=AUX aq0msp=ADJ SP=ADP cs=SCONJ CC=CCONJ Fc=PUNCT z=NUM",
        ),
        ("es", "NC=NOUN VLfin=VERB VSfin=AUX PDEL=ADP ART=DET CM=PUNCT CQUE=SCONJ SE=PRON NEG=ADV PP=PRON"),
        ("en", "NNS=NOUN NNP=PROPN VBZ=VERB VVN=VERB MD=AUX JJR=ADJ IN=ADP PRP$=DET ,=PUNCT FW=X noun=NOUN"),
    ],
)
def test_tags_map_to_universal_ones(lang, pairs):
    expected = dict(pair.split("=") for pair in pairs.split())
    assert {tag: universal_tag(tag, lang) for tag in expected} == expected

"""Every lexicon and map parser: what is written is read back, and damage is only ever a VsdbError."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsdb import VsdbError
from vsdb.loaders.lexicons import read_path
from vsdb.loaders.maps import SenseMap

# A file's start, a record for the word {0} with the number {1}, and its end.
TEMPLATES = {
    "omw": ("# Mini\tspa\turl\tfree\n", "{1:08}-n\tlemma\t{0}\n", ""),
    "freeling": ("", "{1:08}-n {0}\n", ""),
    "inventory": ("", "{0}#NOUN\tbn:{1:08}n\n", ""),
    "senseval": ("", "{0}#NCMS#1#Algo: un ejemplo#SIN:?#{1:08}n#\n", ""),
    "csv": ("word,sense,definition\n", "{0},{1},algo\n", ""),
    "jsonl": ("", '{{"word": "{0}", "sense": {1}, "definition": "algo"}}\n', ""),
    "minidir": ("", '<lexelt item="{0}.n"><sense id="{0}.{1}" definition="algo"/></lexelt>\n', ""),
    "lmf": (
        '<LexicalResource><Lexicon id="m" language="es">',
        '<LexicalEntry><Lemma writtenForm="{0}" partOfSpeech="n"/><Sense id="s{1}" synset="m-{1}"/>'
        '</LexicalEntry><Synset id="m-{1}" partOfSpeech="n"/>\n',
        "</Lexicon></LexicalResource>",
    ),
    "glosses": (",Synset,Glosa\n", "{1},1{1:08},{0}\n", ""),
    "examples": ("", "banco\t1\t{0}\tn\tspa-30-{1:08}-n\n", ""),
}
WORDS = st.lists(st.text("abñóü", min_size=1, max_size=6), min_size=1, max_size=5, unique=True)
SPLINTERS = st.sampled_from(["", "\t", "\n", "#", ",", '"', "<", "&", "-", "\0", "²", "9" * 5000])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), SPLINTERS), min_size=1, max_size=3)


def written(name, words):
    start, record, end = TEMPLATES[name]
    return start + "".join(record.format(word, number) for number, word in enumerate(words, 1)) + end


def damaged(text, edits):
    for place, length, splinter in edits:
        at = int(place * len(text))
        text = text[:at] + splinter + text[at + length :]
    return text


@pytest.mark.parametrize("name", TEMPLATES)
@given(words=WORDS)
def test_what_is_written_is_read_back(write, name, words):
    [part] = read_path(write("file", written(name, words)))
    found = [entry.lemma for entry in part.entries] or [row[1] for row in part.glosses + part.examples]
    assert found == words


@pytest.mark.parametrize("name", TEMPLATES)
@given(edits=EDITS)
def test_a_damaged_lexicon_is_read_or_refused(write, name, edits):
    with suppress(VsdbError):
        [part] = read_path(write("file", damaged(written(name, ["banco", "bancos"]), edits)))
        assert part.entries or part.glosses or part.examples


@given(weights=st.lists(st.integers(1, 999), min_size=1, max_size=4, unique=True), edits=EDITS)
def test_a_map_gives_its_best_target_first_and_survives_damage(write, weights, edits):
    text = "00000001 " + " ".join(f"{weight:08} 0.{weight:03}" for weight in weights) + "\n"
    assert SenseMap(write("wn16-30.noun", text)).synsets("16:00000001", "NOUN")[0] == f"{max(weights):08}-n"
    with suppress(VsdbError):
        SenseMap(write("wn16-30.noun", damaged(text, edits)))

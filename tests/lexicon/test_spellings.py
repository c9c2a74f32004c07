"""Lexicons and maps as spreadsheets and people rewrite them."""

import pytest

from vsdb import VsdbError
from vsdb.loaders.lexicons import read_path
from vsdb.loaders.maps import SenseMap


def test_a_wordnet_line_in_capitals_is_not_skipped(write):
    [part] = read_path(write("a.tab", "00000001-n\tspa:lemma\tbanco\n00000002-n\tSPA:Lemma\tcaja\n"))
    assert [entry.lemma for entry in part.entries] == ["banco", "caja"]


def test_a_count_may_end_in_point_zero(write):
    [part] = read_path(write("a.csv", "word,sense,count\nbanco,1,12.0\n"))
    assert part.entries[0].tag_count == 12


def test_a_map_may_be_quoted_and_its_first_row_is_not_lost(write):
    assert SenseMap(write("a.csv", '"id","synset"\n"a","00000001-n"\n')).synsets("a") == ("00000001-n",)
    with pytest.raises(VsdbError, match="line 1"):
        SenseMap(write("b.csv", "a,00000001\nb,00000002-n\n"))

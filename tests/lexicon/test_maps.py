import pytest

from vsdb.errors import InputError, VsdbError
from vsdb.resources import sense_map


@pytest.mark.parametrize(
    ("sense", "synsets"),
    [
        ("15:00000015", ["00000005-n"]),  # the heaviest target is not the first
        ("16:00000015n", ["00000009-n"]),
        ("16:00000016", ["00000002-n", "00000003-n"]),
        ("15:00000015+00000016", ["00000005-n", "00000006-n"]),
        ("16:cs1", []),
        ("17:00000015", []),
        ("bn:03a", ["00000002-a"]),
        ("00000002-s", ["00000002-a"]),
        ("bank%1:03:02::", ["00000005-n"]),
        ("unripe%3:03:01:green(a):00", ["00000002-a"]),
        ("bank%1:99:00::", []),
        ("bank.n.01", []),
        ("2", []),
    ],
)
def test_ids(mini, maps, sense, synsets):
    assert list(sense_map(maps).synsets(sense, "NOUN")) == synsets


def test_an_offset_with_no_version_is_never_guessed(maps):
    assert sense_map(maps / "15").synsets("00000015n") == ("00000005-n",)
    assert sense_map(None).synsets("16:00000015", "NOUN") == sense_map(None).synsets("00000015", "NOUN") == ()
    with pytest.raises(VsdbError, match="15 and 16"):
        sense_map(maps).synsets("00000015n")


def test_a_list_of_ids_may_have_a_header(write):
    path = write("map.csv", "sense,synset\nbanco.1,00000005-n\nbanco.1,00000006-n\n")
    assert sense_map(path).synsets("banco.1") == ("00000005-n", "00000006-n")


def test_bad_maps(write):
    with pytest.raises(InputError, match="line 2"):
        sense_map(write("wn16-30.noun", "00000001 00000002 1\n00000003 00000004\n"))
    with pytest.raises(VsdbError, match="holds no map"):
        sense_map(write("wn15-16.noun", "00000001 00000002 1\n"))

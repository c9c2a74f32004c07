import pytest

from vsdb.languages import language
from vsdb.languages.plurals import singulars


@pytest.mark.parametrize(
    ("lang", "form", "expected"),
    [
        ("en", "ponies", ["ponie", "poni", "pony"]),
        ("en", "firemen", ["fireman"]),
        ("en", "boxes", ["boxe", "box"]),
        ("en", "sheep", []),
        ("es", "series", ["serie", "seri"]),
        ("es", "examen", []),
    ],
)
def test_only_english_takes_the_rules_of_nltk(lang, form, expected):
    assert singulars(form, language(lang)) == expected

"""Disambiguating several texts in one call."""

import pandas as pd
import polars as pl
import pytest

from vsdb import VsdbError
from vsdb.wsd.task import Answer

pytestmark = pytest.mark.usefixtures("dictionary")
TEXTS = ["El banco cerró.", None, "", "Vi  un órgano y un banco."]


@pytest.mark.parametrize(
    ("given", "first", "last"),
    [
        (TEXTS, 0, 3),
        (pl.Series(TEXTS), 0, 3),
        (pd.Series(TEXTS, index=[9, 7, 5, 2]), 9, 2),
        (dict(zip("abcd", TEXTS, strict=True)), "a", "d"),
    ],
)
def test_a_row_says_which_text_it_is_from(db, given, first, last):
    found = db.disambiguate(given, "first-sense", words=["banco", "órgano"]).to_dicts()
    assert [(row["text_id"], row["word"], row["start"]) for row in found] == [
        (first, "banco", 3),
        (last, "órgano", 7),
        (last, "banco", 19),
    ]


@pytest.mark.parametrize("batch", [1, 45, 5000])
def test_one_method_reads_each_text_apart(db, register, monkeypatch, batch):
    monkeypatch.setattr("vsdb.wsd.given_texts._BATCH", batch)
    built = []
    tasks = register(
        "spy", lambda task, target: Answer(("2",)), __post_init__=lambda self: built.append(self)
    )
    assert db.disambiguate(TEXTS * 2, "spy", words=["banco", "órgano"]).column("text_id") == [
        0,
        3,
        3,
        4,
        7,
        7,
    ]
    assert [len(task.targets) for task in tasks] == [1, 2, 1, 2]
    assert len(built) == 1


def test_no_texts_give_the_columns(db):
    assert db.disambiguate([], "first-sense").columns == [
        "text_id",
        *db.disambiguate("", "first-sense").columns,
    ]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (pd.DataFrame({"text": TEXTS}), "one column"),
        (b"banco", "this bytes"),
        (["banco", ["El", "banco"]], "Text 1 is not a string"),
        (["banco", "a" * 1_000_001], "Text 1 has over"),
    ],
)
def test_what_is_not_text(db, given, message):
    with pytest.raises(VsdbError, match=message):
        db.disambiguate(given, "first-sense")

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsdb.errors import VsdbError
from vsdb.evaluation.protocol import (
    Protocol,
    document_folds,
    filtered,
    in_part,
    stratified_folds,
    stratified_split,
)
from vsdb.wsd.examples import Instance, read_examples
from vsdb.wsd.registry import Choice, choices, method

labels = st.lists(st.tuples(st.sampled_from(["pez", "red"]), st.sampled_from("abc")), min_size=1, max_size=60)


def instances(pairs):
    return [
        Instance(i, "c", i, 1, 1, lemma, "NOUN", [sense], [], None) for i, (lemma, sense) in enumerate(pairs)
    ]


@given(labels, st.integers(2, 5), st.integers(0, 9))
def test_each_sense_is_spread_evenly_over_the_folds(pairs, folds, seed):
    dealt = stratified_folds(instances(pairs), folds, seed)
    counts = Counter(zip(pairs, dealt, strict=True))
    for pair in pairs:
        sizes = [counts[pair, fold] for fold in range(folds)]
        assert max(sizes) - min(sizes) <= 1
    alone = [pair for pair in pairs if pair[0] == "pez"]
    assert stratified_folds(instances(alone), folds, seed) == [
        f for f, p in zip(dealt, pairs, strict=True) if p in alone
    ]


@given(labels, st.integers(0, 9))
def test_the_split_has_every_sense_on_both_sides(pairs, seed):
    tested = Counter(
        p for p, test in zip(pairs, stratified_split(instances(pairs), seed), strict=True) if test
    )
    for pair, total in Counter(pairs).items():
        assert (0 < tested[pair] < total) if total > 1 else not tested[pair]
        assert abs(tested[pair] - total / 5) < 1


@given(labels, st.integers(1, 4))
def test_a_document_stays_in_one_fold(pairs, size):
    documents = [index // size for index in range(len(pairs))]
    dealt = document_folds(instances(pairs), documents, 3, seed=0)
    assert len(set(zip(documents, dealt, strict=True))) == len(set(documents))
    assert len(set(dealt)) == min(3, len(set(documents)))


def test_filters():
    sizes = {("big", "a"): 40, ("big", "b"): 40, ("big", "rare"): 1, ("one", "a"): 30, ("one", "rare"): 1}
    sizes |= {("small", "a"): 5, ("small", "b"): 4, ("small", "rare"): 1}
    pool = instances([pair for pair, size in sizes.items() for _ in range(size)])

    def kept(**options):
        return Counter(instance.lemma for instance in filtered(pool, Protocol(**options), drop_rare=True))

    assert kept() == {"big": 80, "small": 9}
    assert kept(min_examples=10, max_examples=20) == {"big": 20}
    assert len(filtered(pool, Protocol(), drop_rare=False)) == len(pool)


def test_the_parts_of_the_lemmas_are_fixed_and_complementary():
    lemmas = [f"verbo{number}" for number in range(300)]
    third = {lemma for lemma in lemmas if in_part(lemma, "1/3")}
    assert 80 < len(third) < 120
    assert {lemma for lemma in lemmas if in_part(lemma, "2,3/3")} == set(lemmas) - third


def test_each_part_of_speech_gets_the_inventory_that_fits_it(db, dictionary, labelled):
    labelled(["a banco=2", "b órgano=2", "c tocar/VERB=verb.tocar.10", "d tocar/VERB=verb.tocar.9"])
    found = {
        e.target.lemma: [sense.sense for sense in e.target.candidates]
        for e in read_examples(db.store, "gold")
    }
    assert found == {
        "banco": ["1", "2", "3"],
        "órgano": ["1", "2"],
        "tocar": ["verb.tocar.9", "verb.tocar.10"],
    }


def test_labels_match_through_synsets(db, dictionary, labelled):
    labelled(["a banco=16:07", "b banco=16:08"])
    with db.store.write():
        db.store.execute("UPDATE senses SET synsets = ['00000007-n'] WHERE lemma = 'banco' AND sense <> '1'")
        db.store.execute("UPDATE instances SET synsets = ['000000' || senses[1][4:] || '-n']")
    assert [example.senses for example in read_examples(db.store, "gold")] == [("2", "3")]
    assert db.evaluate("gold", "random").to_dicts()[1]["recall"] == pytest.approx(2 / 3 / 2)


def test_a_corpus_keeps_its_own_split(db, labelled, register):
    labelled(["a pez=x", "b pez=x", "c pez=y", "d pez=y", "e pez=z", "c pez=y"])
    with db.store.write():
        db.store.execute("UPDATE instances SET split = if(instance_id <= 3, 'train', 'test')")
    tasks = register("spy")
    assert db.evaluate("gold", "spy").column("instances") == [3, 3]
    assert [example.target.sentence.forms[0] for example in tasks[0].training] == ["a", "b"]
    assert {sense.sense for target in tasks[0].targets for sense in target.candidates} == {"x", "y"}


def test_a_test_set_with_no_key_is_answered(db, dictionary, labelled, tmp_path):
    labelled(["a banco=2"])
    with db.store.write():
        db.store.execute("UPDATE instances SET senses = []")
    with pytest.raises(VsdbError, match="--key"):
        db.evaluate("gold", "random")
    assert db.evaluate("gold", "random", lexicon="dic", answers=tmp_path / "answers").rows == []
    assert (tmp_path / "answers").read_text() == "d0 d0.s0.t1 1 2 3\n"


def test_statistics(cli, labelled):
    labelled([f"n{i} pez={sense}" for i, sense in enumerate("a" * 10 + "b" * 5 + "c")] + ["x red=a"])
    found = {row["statistic"]: row["value"] for row in cli.rows("evaluate", "gold", "--statistics")}
    assert [found[f"instances{part}"] for part in ("", " filtered out", " for training", " for testing")] == [
        17,
        2,
        12,
        3,
    ]
    assert (found["lemmas"], found["senses"], found["median instances per sense"]) == (1, 2, 7.5)


MISTAKES = [
    ("nowhere -m mfs", "Choose from: gold"),
    ("gold -m mfs --folds 1", "--folds must be at least 2"),
    ("gold -m mfs --folds 2 --split", "not both"),
    ("gold -m mfs --split file", "no train and test parts"),
    ("gold -m mfs --folds 2", "--keep-rare"),
    ("gold -m mfs --pos ADV", "fits --pos"),
    ("gold -m mfs --lexicon other", "Choose from: dic"),
    ("gold -m mfs --lemma-part 4/3", "like 1/3"),
    ("gold -m mfs --set depth=2", "no setting 'depth'"),
    ("gold -m mfs --curve", "add --folds"),
    ("gold -m mfs --report no/such/folder.html", "no folder"),
    ("gold -m svm", "Add --folds 5"),
]


def test_mistakes_name_their_remedy_and_store_nothing(cli, dictionary, labelled):
    labelled(["a banco=1", "b banco=2"])
    for arguments, message in MISTAKES:
        assert message in cli("evaluate", *arguments.split(), status=1).stderr
    assert cli.rows("runs") == []


def test_settings_are_read_as_their_types(register):
    types = {"size": int, "strict": bool, "weight": float | None, "layers": tuple[int, ...]}
    register("tuned", __annotations__=types, size=1, strict=True, weight=1.0, layers=())
    built = method("tuned", size="3", strict="no", weight="none", layers="8, 9")
    assert (built.size, built.strict, built.weight, built.layers) == (3, False, None, (8, 9))
    with pytest.raises(VsdbError, match="size of tuned must be a whole number"):
        method("tuned", size="many")


def test_the_grid_gives_each_method_the_settings_that_it_has():
    grid = {"features": ["handcrafted", "embeddings"], "embeddings": ["news", "novels"]}
    assert choices(["mfs", "svm"], grid) == [
        Choice("mfs"),
        Choice("svm", {"features": "handcrafted"}),
        Choice("svm", {"features": "embeddings", "embeddings": "news"}),
        Choice("svm", {"features": "embeddings", "embeddings": "novels"}),
    ]

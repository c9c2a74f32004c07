"""The batched sets and both algorithms, against versions that follow their definitions one case at a time."""

import itertools
import math
from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vsdb
from vsdb.lexicon.discriminators import commutative_test, discriminators
from vsdb.lexicon.sense import Sense
from vsdb.patterns.sets import Pattern, cooccurrent_sets, substitute_sets
from vsdb.wsd.methods.marks.specificity import Hierarchy, SpecificityMarks

NOUNS = ["ala", "bar", "col", "don", "ñu", "éter"]
SYNSETS = [f"s{n}-n" for n in range(8)]
nouns, synsets = st.sampled_from(NOUNS), st.sampled_from(SYNSETS)
clauses = st.tuples(nouns, st.sampled_from(["de", "en"]), nouns)
corpora = st.lists(st.lists(clauses, min_size=1, max_size=3), min_size=1, max_size=12)
wordnets = st.tuples(
    st.fixed_dictionaries({synset: st.sets(nouns, max_size=2) for synset in SYNSETS}),
    st.sets(
        st.tuples(synsets, st.sampled_from(["hypernym"] * 4 + ["part_meronym", "antonym"]), synsets),
        min_size=4,
    ),
    st.lists(st.sets(synsets, max_size=2).map(sorted), min_size=2, max_size=4),
)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return vsdb.open(tmp_path_factory.mktemp("references") / "scratch.duckdb")


def top(scores, size):
    return sorted(scores, key=lambda word: (-scores[word], word))[:size]


@settings(max_examples=5)
@given(corpora, st.integers(1, 4))
def test_the_sets_are_the_naive_ones_and_those_of_the_macros(scratch, conllu, sentences, size):
    path = scratch.store.path.with_suffix(".conllu")
    texts = [" ".join(f"{x}/NOUN {r}/ADP {y}/NOUN ./PUNCT" for x, r, y in own) for own in sentences]
    path.write_text(conllu(*texts), encoding="utf-8")
    scratch.load(path, corpus="c", replace=True)
    store, found = scratch.store, [clause for own in sentences for clause in own]
    asked = sorted({*found, ("ala", "de", "bar")})
    patterns = [Pattern("N PREP N", *clause, slot, "NOUN") for clause in asked for slot in "xy"]
    with store.hold():
        by_frequency, by_logdice = (
            substitute_sets(store, ["c"], patterns, size, dice) for dice in (False, True)
        )
        cooccurrents = cooccurrent_sets(store, ["c"], patterns, size)
        for p in patterns:
            clause, slot = (p.x, p.r, p.y), 0 if p.open == "x" else 2
            fillers = Counter(c[slot] for c in found if c[1] == p.r and c[2 - slot] == p.fixed)
            assert by_frequency[p][:2] == (found.count(clause), len(fillers))
            assert list(by_frequency[p].words) == top(fillers, size)
            anywhere = Counter(c[slot] for c in found if c[1] == p.r)
            logdice = {w: 14 + math.log2(2 * n / (fillers.total() + anywhere[w])) for w, n in fillers.items()}
            assert list(by_logdice[p].words) == top(logdice, size)
            others = (
                {w for x, _, y in own for w in (x, y)} - {p.x, p.y} for own in sentences if clause in own
            )
            assert list(cooccurrents[p]) == top(Counter(itertools.chain(*others)), size)
        for p in patterns[:2]:
            opened = ["_", p.r, p.y] if p.open == "x" else [p.x, p.r, "_"]
            assert store.query("FROM substitutes(?, ?, ?)", opened).column("word")[:size] == list(
                by_frequency[p].words
            )
            assert store.query("FROM cooccurrents(?, ?, ?)", p[1:4]).column("word")[:size] == list(
                cooccurrents[p]
            )


def test_a_word_that_is_spelt_like_the_open_slot_has_its_own_substitutes(db, load):
    load("_/NOUN de/ADP bar/NOUN", "col/NOUN de/ADP _/NOUN")
    pattern = Pattern("N PREP N", "_", "de", "bar", "y", "NOUN")
    assert substitute_sets(db.store, ["c"], [pattern])[pattern] == (1, 1, ["bar"])


def naive_related(words, edges, sense, depth):
    reached = set(sense.synsets)
    for relation, backwards in itertools.product(["hypernym", "part_meronym", "antonym"], [False, True]):
        steps = [(b, a) if backwards else (a, b) for a, name, b in edges if name == relation]
        front = set(sense.synsets)
        for _ in range(min(depth, 1) if relation == "antonym" else depth):
            front = {b for a, b in steps if a in front}
            reached |= front
    return {word for synset in reached for word in words[synset]}


def naive_marks(words, edges, senses, context):
    upward = nx.DiGraph((a, b) for a, name, b in edges if name == "hypernym")
    upward.add_nodes_from(SYNSETS)

    def under(synset, mark):
        return nx.has_path(upward, synset, mark)

    def others(sense):
        return {synset for other in senses for synset in other.synsets} - set(sense.synsets)

    def marks(sense):
        return [
            mark
            for mark in SYNSETS
            if mark in sense.synsets
            or (
                any(under(own, mark) for own in sense.synsets)
                and not any(under(o, mark) for o in others(sense))
            )
        ]

    def covers(mark, word):
        return any(word in words[synset] and under(synset, mark) for synset in SYNSETS)

    def taken_by_a_lower_sense(mark, word):
        lower = [
            s
            for s in senses
            if mark in others(s) and any(under(o, mark) and not under(mark, o) for o in s.synsets)
        ]
        return any(covers(own, word) for sense in lower for own in marks(sense))

    def profile(sense):
        counts = (
            sum(covers(m, w) and not taken_by_a_lower_sense(m, w) for w in context) for m in marks(sense)
        )
        return sorted(filter(None, counts), reverse=True)

    profiles = {sense.sense: profile(sense) for sense in senses if sense.synsets and context}
    return {name for name, own in profiles.items() if own == max(profiles.values())}


@given(wordnets, st.integers(0, 4))
def test_both_algorithms_are_the_naive_ones_on_any_graph(scratch, fill, wordnet, depth):
    """The graphs have cycles and multiple inheritance; senses share synsets, lie above each other or have none."""
    words, edges, standing_for = wordnet
    fill(scratch.store, {synset: " ".join(sorted(own)) for synset, own in words.items()}, edges)
    senses = [Sense(str(n), "voz", "NOUN", n, tuple(own)) for n, own in enumerate(standing_for, 1)]
    with scratch.store.hold():
        found = discriminators(scratch.store, "es", senses, depth)
        marks = SpecificityMarks(senses, Hierarchy.read(scratch.store, "es", senses, NOUNS))
    related = {sense.sense: naive_related(words, edges, sense, depth) for sense in senses}
    sets = {
        name: own.difference(*(related[o] for o in related if o != name)) for name, own in related.items()
    }
    assert {key[2]: set(own) for key, own in found.items()} == {
        name: own for name, own in sets.items() if own
    }
    sense_of = {word: key[2] for key, own in found.items() for word in own}
    for context in [], NOUNS[:1], NOUNS[1:3], NOUNS[3:], NOUNS:
        assert set(commutative_test(sense_of, context)) == {
            name for name, own in sets.items() if own & set(context)
        }
        assert set(marks.choose(context)) == naive_marks(words, edges, senses, context)

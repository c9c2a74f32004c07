import pytest

from vsdb.wsd.methods.voter.combination import PUBLISHED_ORDER, combine, decide_pattern, group_two

TABLE_1 = [
    {"H1k": {"s4", "s5"}, "H2k": set(), "H3k": {"s2"}, "H4k": {"s2"}},
    {"H1k": {"s2"}, "H2k": set(), "H3k": {"s2"}, "H4k": set()},
]


@pytest.mark.parametrize("fallback", [True, False])
def test_the_votes_of_table_1_give_sense_2(fallback):
    assert combine(TABLE_1, {"H1": {"s1", "s2"}, "H2": {"s2"}}, fallback=fallback) == {"s2"}


@pytest.mark.parametrize(
    ("votes", "majority", "with_fallback"),
    [
        ("a a - -", "a", "a"),
        ("a a a -", "a", "a"),
        ("a a a a", "a", "a"),
        ("a a a b", "a", "a"),
        ("ab a a ab", "a", "a"),
        ("ab ab - -", "ab", "ab"),
        ("a a b -", "", "b"),  # 2/3 is no majority
        ("a a b c", "", "c"),
        ("a - - -", "", "a"),
        ("- - - -", "", ""),
    ],
)
def test_a_pattern_takes_the_majority_or_else_the_most_precise(votes, majority, with_fallback):
    votes = dict(zip(("H1k", "H2k", "H3k", "H4k"), (set(v) - {"-"} for v in votes.split()), strict=True))
    assert decide_pattern(votes, PUBLISHED_ORDER, fallback=False) == set(majority)
    assert decide_pattern(votes, PUBLISHED_ORDER) == set(with_fallback)


@pytest.mark.parametrize(
    ("h1", "h2", "senses"), [("ab", "bc", "b"), ("a", "b", "a"), ("a", "", "a"), ("", "b", "b")]
)
def test_the_sentence_heuristics_are_intersected(h1, h2, senses):
    assert group_two({"H1": set(h1), "H2": set(h2)}) == set(senses)


def test_group_one_comes_first_unless_its_patterns_disagree():
    assert combine([{"H1k": {"a"}}, {}], {"H2": {"c"}}) == {"a"}
    assert combine([{"H1k": {"a"}}, {"H1k": {"b"}}], {"H2": {"c"}}) == {"c"}


def test_parity_goes_to_the_most_precise_heuristic():
    patterns = [{"H3k": {"a"}, "H1k": {"b"}}]
    assert combine(patterns, {"H1": {"a", "b"}}, fallback=False) == {"a"}
    assert combine(patterns, {"H1": {"a", "b"}}, ["H1k", "H3k", "H1"], fallback=False) == {"b"}
    assert combine([{"H4k": {"a", "b"}}], {"H1": {"c"}}) == {"a", "b"}

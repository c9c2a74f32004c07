"""Random queries against a matcher that is plainly right, and against CQP where it is installed."""

import random
import re
import shutil
import subprocess
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import vsdb
from vsdb.search import blocks

FORMS = ["a", "b", "ab", "A", "á", "c"]
TAGS = ["NOUN", "ADJ", "VERB"]
RELATIONS = ["obj", "amod"]


class Word(NamedTuple):
    word: str
    pos: str
    head: int
    deprel: str


def sentence(rng):
    return [
        Word(rng.choice(FORMS), rng.choice(TAGS), rng.randint(1, i) if i else 0, rng.choice(RELATIONS))
        for i in range(rng.randint(1, 8))
    ]


SENTENCES = [sentence(random.Random(seed)) for seed in range(60)]


@pytest.fixture(scope="module")
def stored(tmp_path_factory, conllu):
    """The sentences in three loads, with those of another corpus between them, and their ids."""
    folder = tmp_path_factory.mktemp("matching")
    db = vsdb.open(folder / "db.duckdb")
    for number, corpus in enumerate(["c", "other", "c"]):
        part = SENTENCES[number * 15 : number * 15 + 30]
        path = folder / f"{number}.conllu"
        path.write_text(
            conllu(*(" ".join(f"{w.word}/{w.pos}/x/{w.head}/{w.deprel}" for w in s) for s in part)),
            encoding="utf-8",
        )
        db.load(path, corpus)
    ids = db.sql("SELECT sentence_id FROM sentences WHERE corpus = 'c' ORDER BY 1").column("sentence_id")
    with db:
        yield db, ids


# A condition is its CQL, and a function of a sentence, an index and the labels.


def comparison(attribute, pattern, flags, negated):
    def fold(text):
        return text.replace("á", "a") if "d" in flags else text

    def holds(words, i, labels):
        value = fold(getattr(words[i], attribute))
        return bool(re.fullmatch(fold(pattern), value, re.I if "c" in flags else 0)) != negated

    return f'{attribute}{"!=" if negated else "="}"{pattern}"{flags}', holds


def compound(inner):
    return st.one_of(
        st.builds(lambda a, b: (f"({a[0]} & {b[0]})", lambda *at: a[1](*at) and b[1](*at)), inner, inner),
        st.builds(lambda a, b: (f"({a[0]} | {b[0]})", lambda *at: a[1](*at) or b[1](*at)), inner, inner),
        st.builds(lambda a: (f"!({a[0]})", lambda *at: not a[1](*at)), inner),
    )


def head(a):
    return (
        f"head({a[0]})",
        lambda words, i, labels: words[i].head > 0 and a[1](words, words[i].head - 1, labels),
    )


def dependent(a):
    return f"dependent({a[0]})", lambda words, i, labels: any(
        word.head == i + 1 and a[1](words, j, labels) for j, word in enumerate(words)
    )


def near(a, left, width):
    return f"near({a[0]}, {left}, {left + width})", lambda words, i, labels: any(
        j != i and left <= j - i <= left + width and a[1](words, j, labels) for j in range(len(words))
    )


def related(inner):
    windows = st.builds(near, inner, st.integers(-3, 2), st.integers(0, 3))
    return compound(inner) | inner.map(head) | inner.map(dependent) | windows


PATTERNS = st.sampled_from([*FORMS, "a|b", "a.*", ".", "[ab]+", "á?b", r"\w", "z"])
WORDS = st.builds(
    comparison, st.just("word"), PATTERNS, st.sampled_from(["", "", "%c", "%d", "%cd"]), st.booleans()
)
PLAIN = WORDS | st.builds(comparison, st.just("pos"), st.sampled_from(TAGS), st.just(""), st.booleans())
DEPRELS = st.builds(comparison, st.just("deprel"), st.sampled_from(RELATIONS), st.just(""), st.booleans())
ANY = st.just(("", lambda *at: True))

# An expression is its CQL, and a function from a set of (index, labels) to those after it.


def token(condition, label=""):
    def step(words, states):
        return {
            (i + 1, (*(pair for pair in labels if pair[0] != label), (label, i)) if label else labels)
            for i, labels in states
            if i < len(words) and condition[1](words, i, dict(labels))
        }

    return f"{label and label + ':'}[{condition[0]}]", step


def series(*parts):
    def step(words, states):
        for part in parts:
            states = part[1](words, states)
        return states

    return " ".join(part[0] for part in parts), step


def choice(a, b):
    return f"({a[0]} | {b[0]})", lambda words, states: a[1](words, states) | b[1](words, states)


QUANTIFIERS = {
    "?": (0, 1),
    "*": (0, 9),
    "+": (1, 9),
    "{2}": (2, 2),
    "{0,2}": (0, 2),
    "{1,3}": (1, 3),
    "{2,}": (2, 9),
}


def repeat(body, quantifier):
    least, most = QUANTIFIERS[quantifier]

    def step(words, states):
        reached = set()
        for times in range(most + 1):
            reached |= states if times >= least else set()
            states = body[1](words, states)
        return reached

    return f"({body[0]}){quantifier}", step


def expressions(conditions):
    tokens = (conditions | ANY).map(token)
    nested = st.recursive(
        tokens,
        lambda inner: (
            st.builds(series, inner, inner)
            | st.builds(choice, inner, inner)
            | st.builds(repeat, inner, st.sampled_from(list(QUANTIFIERS)))
        ),
        max_leaves=3,
    )
    return st.builds(
        lambda a, b, c: series(*a, b, *c), st.lists(nested, max_size=2), tokens, st.lists(nested, max_size=2)
    )


def naive(step, strategy="standard", accepts=lambda words, start, end, labels: True):
    """Each match as (sentence, first position, last position)."""
    found = []
    for number, words in enumerate(SENTENCES):
        spans = []
        for start in range(len(words)):
            ends = [
                end for end, labels in step(words, {(start, ())}) if accepts(words, start, end, dict(labels))
            ]
            if ends:
                spans.append((start + 1, max(ends) if strategy == "longest" else min(ends)))
        beats = {
            "standard": lambda a, b: a[1] == b[1] and a[0] < b[0],
            "shortest": lambda a, b: b[0] < a[0] and a[1] <= b[1],
            "longest": lambda a, b: a[0] < b[0] and b[1] <= a[1],
            "traditional": lambda a, b: False,
        }[strategy]
        found += [(number, *span) for span in spans if not any(beats(other, span) for other in spans)]
    return found


def matches(stored, query, first_search):
    db, ids = stored
    if first_search:
        db.store.cache.pop("searches", None)
        db.store.cache.pop("blocks", None)
    with pytest.MonkeyPatch.context() as patch:  # several blocks, not all of them kept
        patch.setattr(blocks, "BLOCK_TOKENS", 100)
        patch.setattr(blocks, "KEPT_TOKENS", 200)
        patch.setattr(blocks, "RARE", 120)
        lines = db.search(query, corpus="c", context=0).to_dicts()
    return [
        (ids.index(n["sentence_id"]), n["position"], n["position"] + n["match"].count(" ")) for n in lines
    ]


STRATEGIES = st.sampled_from(["standard", "standard", "shortest", "longest", "traditional"])


@settings(max_examples=100)
@given(expressions(st.recursive(PLAIN, compound, max_leaves=2)), STRATEGIES, st.booleans())
def test_sequences(stored, expression, strategy, first_search):
    if strategy == "traditional":  # which gives a match for each pattern that can open one
        expression = series(token(("", lambda *at: True)), expression)
    assert matches(stored, f"(?{strategy}) {expression[0]}", first_search) == naive(expression[1], strategy)


@given(st.lists(st.builds(series, PLAIN.map(token), expressions(PLAIN)), min_size=2, max_size=3))
def test_each_opening_pattern_gives_a_traditional_match(stored, branches):
    query = "(?traditional) " + " | ".join(text for text, _ in branches)
    expected = {span for _, step in branches for span in naive(step, "traditional")}
    assert matches(stored, query, False) == sorted(expected)


@settings(max_examples=60)
@given(st.lists(st.recursive(PLAIN | DEPRELS, related, max_leaves=3), min_size=1, max_size=2), st.booleans())
def test_heads_dependents_and_neighbours(stored, conditions, first_search):
    query, step = series(*map(token, conditions))
    assert matches(stored, query, first_search) == naive(step)


@given(expressions(PLAIN), st.booleans(), st.booleans(), st.booleans())
def test_sentence_edges(stored, expression, opens, closes, first_search):
    def accepts(words, start, end, labels):
        return (start == 0 or not opens) and (end == len(words) or not closes)

    query = f"{'<s>' * opens} {expression[0]} {'</s>' * closes}"
    assert matches(stored, query, first_search) == naive(expression[1], accepts=accepts)


GAPS = st.builds(repeat, ANY.map(token), st.sampled_from(list(QUANTIFIERS)))


@given(GAPS, PLAIN, GAPS, st.sampled_from(["word", "pos"]), st.booleans(), st.booleans(), st.booleans())
def test_labels(stored, before, condition, gap, attribute, equal, optional, globally):
    def agree(words, i, labels):
        return (
            "a" in labels
            and (getattr(words[labels["a"]], attribute) == getattr(words[i], attribute)) == equal
        )

    sign, first = "=" if equal else "!=", token(condition, "a")
    last = ("", lambda *at: True) if globally else (f"{attribute} {sign} a.{attribute}", agree)
    query, step = series(before, repeat(first, "?") if optional else first, gap, token(last, "b"))
    query += f" :: a.{attribute} {sign} b.{attribute}" * globally
    assert matches(stored, query, False) == naive(
        step, accepts=lambda words, _, end, at: agree(words, end - 1, at)
    )


@pytest.fixture(scope="module")
def cqp(tmp_path_factory):
    if not all(map(shutil.which, ("cqp", "cwb-encode", "cwb-makeall"))):
        pytest.skip("the IMS Corpus Workbench is not on PATH")
    folder = tmp_path_factory.mktemp("cwb")
    text = "".join("<s>\n" + "".join(f"{w.word}\t{w.pos}\n" for w in s) + "</s>\n" for s in SENTENCES)
    encode = ["cwb-encode", "-c", "utf8", "-d", folder, "-R", folder / "c", "-P", "pos", "-S", "s"]
    subprocess.run(encode, input=text.encode(), check=True, capture_output=True)
    subprocess.run(["cwb-makeall", "-r", folder, "C"], check=True, capture_output=True)
    tokens = [(number, i + 1) for number, words in enumerate(SENTENCES) for i in range(len(words))]

    def run(query):
        script = f"A = {query} within s; dump A;".encode()
        done = subprocess.run(
            ["cqp", "-c", "-r", folder, "-D", "C"], input=script, capture_output=True, check=True
        )
        assert not done.stderr
        spans = (line.split()[:2] for line in done.stdout.decode().splitlines()[1:])
        return [(*tokens[int(first)], tokens[int(last)][1]) for first, last in spans]

    return run


@settings(max_examples=60)
@given(
    expressions(st.recursive(PLAIN, compound, max_leaves=2)),
    STRATEGIES,
    st.sampled_from(["{}", "{}", "<s> {}", "{} </s>", "<s> ({})* </s>"]),
)
def test_cqp_agrees(stored, cqp, expression, strategy, frame):
    query = f"(?{strategy}) {frame.format(expression[0])}"
    assert matches(stored, query, False) == cqp(query)

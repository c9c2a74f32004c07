"""Rebuilding the parameters: a projection and weights for each method."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from vsdb.progress import log
from vsdb.wsd.methods.auto.cases import Case
from vsdb.wsd.methods.auto.encoder_pair import Encoders
from vsdb.wsd.methods.auto.evidence import evidence, plausible
from vsdb.wsd.methods.auto.judgement import judge
from vsdb.wsd.methods.auto.parameters import OTHERS, TRAINED, UNTRAINED, Learned, Weights
from vsdb.wsd.methods.auto.ridge import word_evidence
from vsdb.wsd.methods.auto.space import Space
from vsdb.wsd.methods.auto.training.lessons import with_projections
from vsdb.wsd.methods.auto.training.sources import Sources
from vsdb.wsd.methods.auto.training.tuning import Trial
from vsdb.wsd.methods.auto.training.weights import Choices, fit_others, fit_weights

Observed = list[tuple[dict[str, np.ndarray], np.ndarray]]  # for each word, its evidence and the truth
# In English these two would count the held-out documents' own labels.
_OF_SYNSETS = "frequency.english", "frequency.typicality"
# No lexicon but the English one has tag counts to fit these on.
_OF_COUNTS = "frequency.word", "frequency.share"
_MOST_OF_A_WORD = 24  # targets in a fold, so that common verbs do not outweigh the rest


def train(sources: Sources, encoders: Encoders) -> Learned:
    """`knowledge` learns its projection from WordNet's examples, and `auto` from the English corpus too."""
    plain = sources.space(encoders)
    spaces, weights = {}, {UNTRAINED: _weights(sources, plain, labelled=True)}
    for method, labelled in (("knowledge", False), ("auto", True)):
        log.info("Learning the projection and weights of %s.", method)
        spaces[method] = with_projections(plain, sources.words, labelled)
        weights[method] = _weights(sources, spaces[method], labelled)
    return Learned(
        spaces, weights, {"projection": sources.english, "weights": [sources.english, sources.ancora]}
    )


def _weights(sources: Sources, space: Space, labelled: bool) -> Weights:
    def cases(trials: Sequence[Trial]) -> Iterator[tuple[Case, np.ndarray]]:
        return (pair for trial in trials for pair in trial.cases(space, labelled))

    def observed(pairs: Iterable[tuple[Case, np.ndarray]]) -> Observed:
        return [(evidence(case), truth) for case, truth in pairs]

    sample = {kind: list(cases(sources.trials(kind, labelled))) for kind in ("wordnet", "dictionary")}
    english = _fitted(observed(cases(sources.trials("english", labelled))), dict.fromkeys(_OF_SYNSETS, 0.0))
    counts = {name: english[name] for name in _OF_COUNTS}
    coarse = _fitted(observed(sample["wordnet"]), counts)
    weights = {
        "english": english,
        "wordnet": _with_priors(coarse, observed(cases([sources.fine_trial()]))) | counts,
        "dictionary": _fitted(observed(sample["dictionary"]), counts),
    }
    weights[OTHERS] = _of_others([*sample["wordnet"], *sample["dictionary"]], weights)
    for kind in ("dictionary", "wordnet") if labelled else ():
        weights[TRAINED[kind]] = _trained(sources, kind, space, weights)
    return weights


def _of_others(cases: Sequence[tuple[Case, np.ndarray]], weights: Weights) -> dict[str, float]:
    """How a word's other occurrences are weighed, once each has been judged alone."""
    words = []
    for case, truth in cases:
        alone = judge([case], weights, ["others"], explain=False)
        words.append(
            (case.vectors, np.array([alone[target].total(target) for target in case.targets]), truth)
        )
    return fit_others(words)._asdict()


def _with_priors(coarse: dict[str, float], fine: Observed) -> dict[str, float]:
    """The weights, with those that need no encoder fitted anew on fine labels, as a ratio to the rest.

    Coarse senses show how far to trust a context, but hardly which of several near-equal synsets is the usual one.
    """
    priors = [name for name in coarse if name.startswith(("frequency", "collocation"))]
    context = [name for name in coarse if name not in priors]
    merged = [
        (
            {"context": np.sum([coarse[n] * own[n] for n in context], axis=0)} | {n: own[n] for n in priors},
            truth,
        )
        for own, truth in fine
    ]
    found = _fitted(merged, {})
    return coarse | {name: round(found[name] / found["context"], 3) for name in priors}


def _trained(sources: Sources, kind: str, space: Space, weights: Weights) -> dict[str, float]:
    """How a word's own model is weighed against all the other evidence."""
    found: Observed = []
    for trial, folds in sources.folds(kind):
        before = judge((case for case, _ in trial.cases(space, labelled=True)), weights, (), explain=False)
        for word in word_evidence(trial.task, folds, space, before):
            totals = np.array([before[target].total(target) for target in word.targets])
            rest = {name: share * totals for name, share in word.shares.items()}
            found.append((word.evidence | rest, trial.truth(word.targets)[:_MOST_OF_A_WORD]))
    return _fitted(found, {}, signed=True)


def _fitted(found: Observed, fixed: Mapping[str, float], signed: bool = False) -> dict[str, float]:
    """The weights of the evidence, some of which are given. Unless `signed`, each keeps its plausible sign."""
    names = list(found[0][0])
    words = [(np.stack([own[name] for name in names], axis=-1)[: len(truth)], truth) for own, truth in found]
    bounds = None if signed else [(fixed[n], fixed[n]) if n in fixed else plausible(n) for n in names]
    weights = fit_weights(Choices.of(words), bounds=bounds)
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}

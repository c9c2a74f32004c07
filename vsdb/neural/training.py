"""Rebuilding the parameters: a projection and weights for each method."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from vsdb.neural.encoders import Encoders
from vsdb.neural.evidence import evidence, may_count_against
from vsdb.neural.lessons import with_projections
from vsdb.neural.parameters import UNTRAINED, Parameters, Weights
from vsdb.neural.sources import Sources
from vsdb.neural.space import Space
from vsdb.neural.tuning import Trial
from vsdb.neural.weights import Choices, fit_weights
from vsdb.progress import log

KINDS = ("english", "wordnet", "dictionary")
# The dictionaries that the weights are fitted on are made from a wordnet. They have neither a lexicographer's
# order nor collocations, so these two are set by hand.
_DICTIONARY = {"frequency.rank": 0.5, "collocation.shared": 1.0}
# How a word's own model is weighed against all the other evidence; see `ridge.fading`. Set by hand.
_TRAINED = {"ridge": 5.5, "others": 0.2, "others_at_first": 0.8}


def train(sources: Sources, encoders: Encoders) -> Parameters:
    """`knowledge` learns its projection from WordNet's examples, and `auto` from the English corpus too."""
    plain = sources.space(encoders)
    spaces, weights = {}, {UNTRAINED: _weights(sources, plain, labelled=True)}
    for method, labelled in (("knowledge", False), ("auto", True)):
        log.info("Learning the projection and weights of %s.", method)
        spaces[method] = with_projections(plain, sources.words, labelled)
        weights[method] = _weights(sources, spaces[method], labelled)
    return Parameters(
        spaces, weights, {"projection": sources.english, "weights": [sources.english, sources.other]}
    )


def _weights(sources: Sources, space: Space, labelled: bool) -> Weights:
    weights = {kind: _fitted(sources.trials(kind, labelled), space, labelled) for kind in KINDS}
    weights["dictionary"] |= _DICTIONARY
    return weights | {"trained": _TRAINED}


def _fitted(trials: Sequence[Trial], space: Space, labelled: bool) -> dict[str, float]:
    found = [(evidence(case), truth) for trial in trials for case, truth in trial.cases(space, labelled)]
    # In English these two would count the held-out documents' own labels.
    leaking = ("frequency.english", "frequency.typicality") * (trials[0].task.lang == "en")
    names = [name for name in found[0][0] if name not in leaking]
    choices = Choices.of([(np.stack([own[name] for name in names], axis=-1), truth) for own, truth in found])
    weights = fit_weights(
        choices, positive=[n for n, name in enumerate(names) if not may_count_against(name)]
    )
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=True)}

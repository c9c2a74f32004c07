"""Table I of Cardellino and Alonso i Alemany, for any labelled corpus."""

from __future__ import annotations

from collections import Counter
from statistics import fmean, median

from vsdb.evaluation.experiment import Experiment


def corpus_statistics(experiment: Experiment) -> dict[str, float]:
    """The size of an experiment with a split. An instance is what the paper calls a sentence."""
    instances = experiment.instances
    lemmas = Counter(instance.word for instance in instances)
    senses = Counter((instance.word, instance.gold[:1]) for instance in instances)
    senses_a_lemma = Counter(word for word, _ in senses).values()
    test = len(experiment.parts[0][1])
    train = len(instances) - test
    return {
        "instances": len(instances) + experiment.left_out,
        "instances filtered out": experiment.left_out,
        "instances for training": train,
        "instances for testing": test,
        "mean instances per lemma": fmean(lemmas.values()),
        "median instances per lemma": median(lemmas.values()),
        "mean instances per sense": fmean(senses.values()),
        "median instances per sense": median(senses.values()),
        "mean training instances per lemma": train / len(lemmas),
        "mean test instances per lemma": test / len(lemmas),
        "mean training instances per sense": train / len(senses),
        "mean test instances per sense": test / len(senses),
        "lemmas": len(lemmas),
        "senses": len(senses),
        "mean senses per lemma": fmean(senses_a_lemma),
        "median senses per lemma": median(senses_a_lemma),
    }

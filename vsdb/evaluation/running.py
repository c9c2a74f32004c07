"""Running methods on a labelled corpus, and storing what they answered."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from vsdb import corpora
from vsdb.errors import VsdbError
from vsdb.evaluation.curves import Curve, learning_curve
from vsdb.evaluation.experiment import Experiment, prepare
from vsdb.evaluation.protocol import Protocol
from vsdb.evaluation.scoring import credit
from vsdb.progress import log
from vsdb.store import Store
from vsdb.wsd.labels import StoredExamples
from vsdb.wsd.registry import Choice
from vsdb.wsd.runs import SCORED_PREDICTION, add_rows, add_run, confident, now, prediction
from vsdb.wsd.task import Answer, Method, Task

_DESIGNS = {
    "folds": "{folds}-fold cross-validation",
    "stratified": "an 80/20 split",
    "file": "the corpus's own train and test parts",
    "none": "none of its labels reaches the methods",
}


def evaluate(
    store: Store,
    corpus: str,
    choices: Sequence[Choice],
    protocol: Protocol,
    curve: Curve | None = None,
    unlabelled: bool = False,
) -> list[int]:
    """Run the baseline and each choice on the same folds, and return their run ids, the baseline's first."""
    methods = [choice.build() for choice in choices]
    by_document = any(method.reads_neighbours for method in methods)
    experiment = prepare(store, corpus, protocol, by_document, unlabelled)
    _announce(experiment)
    if experiment.design == "none":
        _check_labels_exist(
            experiment, [c.name for c, m in zip(choices, methods, strict=True) if m.supervised]
        )
        if curve and not curve.only_supervised:
            raise VsdbError("A learning curve trains on the corpus's labels: add --folds or --split.")
        curve = None
    baseline = Choice("first-sense" if experiment.design == "none" else "mfs")
    run_ids = [_run(experiment, baseline, baseline.build(), None, 0.0)]
    for choice, method in zip(choices, methods, strict=True):
        if choice != baseline:
            run_ids.append(_run(experiment, choice, method, curve, protocol.min_confidence))
    return run_ids


def _announce(experiment: Experiment) -> None:
    instances = experiment.instances
    tested = [instances[index] for _, test in experiment.parts for index in test]
    if not tested:
        raise VsdbError(f"{experiment.corpus} has too few examples to leave any for testing.")
    if not any(instance.candidates for instance in tested):
        raise VsdbError(
            f"No instance of {experiment.corpus} has candidate senses. Load the lexicon of its labels "
            "(`vsdb lexicon load`), name one with --lexicon, or learn them with --folds 5."
        )
    sources = dict.fromkeys(instance.lexicon or "its own labels" for instance in instances)
    design = _DESIGNS[experiment.design].format(folds=experiment.protocol.folds)
    log.info(
        "%s: %s instances of %s lemma(s); senses from %s; %s.",
        experiment.corpus,
        f"{len(instances):,}",
        f"{len({instance.word for instance in instances}):,}",
        " and ".join(sources),
        design + " by document" * experiment.by_document,
    )
    if experiment.design == "none" and not all(instance.lexicon for instance in instances):
        log.warning(
            "Senses from its own labels have no definitions or synsets. To score a method that needs them, "
            "load their lexicon, or load the corpus with --map."
        )
    if experiment.left_out:
        log.info("The filters on senses and lemmas left out %s more.", f"{experiment.left_out:,}")
    if missed := sum(bool(instance.labels) and not instance.senses for instance in tested):
        log.info("For %s of them no candidate is correct, which counts against recall.", f"{missed:,}")
    if experiment.protocol.lexicon and any(i.labels for i in tested) and not any(i.senses for i in tested):
        raise VsdbError(
            f"No label of {experiment.corpus} is a sense of {experiment.protocol.lexicon}. "
            "Leave out --lexicon, or load both with a --map to WordNet 3.0."
        )


def _check_labels_exist(experiment: Experiment, supervised: Sequence[str]) -> None:
    if not supervised:
        return
    names, training = ", ".join(dict.fromkeys(supervised)), experiment.task().training
    if not training:
        raise VsdbError(
            f"{names} must learn from labels, and no other corpus has any for these senses. "
            f"Add --folds 5 or --split to learn from those of {experiment.corpus}."
        )
    assert isinstance(training, StoredExamples)
    log.info(
        "With no --folds or --split, %s learns from %s examples in %s.",
        names,
        f"{len(training):,}",
        ", ".join(training.corpora),
    )


def _answers(experiment: Experiment, method: Method, task: Task) -> list[list[Answer]]:
    if experiment.design == "none":
        return [method.predict(task)]
    return method.cross_validate(task, [experiment.fold(train, test) for train, test in experiment.parts])


def _run(
    experiment: Experiment, choice: Choice, method: Method, curve: Curve | None, min_confidence: float
) -> int:
    store, corpus, started, task = experiment.store, experiment.corpus, now(), experiment.task()
    rows = []
    for number, ((_, test), answers) in enumerate(
        zip(experiment.parts, _answers(experiment, method, task), strict=True), 1
    ):
        for index, answer in zip(test, answers, strict=True):
            fold = None if experiment.design == "none" else number
            rows.append(_scored(experiment, index, confident(answer, min_confidence)) | {"fold": fold})
    losses = []
    if (
        curve
        and (method.supervised or not curve.only_supervised)
        and any(row["probabilities"] for row in rows)
    ):
        losses = learning_curve(experiment, method, curve)
    if isinstance(task.training, StoredExamples) and task.training.corpora:
        task.used.setdefault("labels", dict(task.training.corpora))
    protocol = asdict(experiment.protocol) | {
        "design": experiment.design,
        "by_document": experiment.by_document,
    }
    predictions = pa.Table.from_pylist(rows, SCORED_PREDICTION)
    with store.write():
        corpora.check_still_there(store, experiment.as_read, "it was being evaluated")
        run_id = add_run(
            store,
            choice,
            protocol,
            task.used,
            corpus=corpus,
            kind="evaluation",
            lexicon=experiment.lexicon,
            seed=task.seed,
            started=started,
            finished=now(),
        )
        add_rows(store, "predictions", run_id, corpus, predictions)
        if losses:
            add_rows(store, "curve_losses", run_id, corpus, pa.Table.from_pylist(losses))
    return run_id


def _scored(experiment: Experiment, index: int, answer: Answer) -> dict[str, Any]:
    gold = experiment.instances[index].gold
    return prediction(experiment.targets[index], answer) | {
        "probabilities": (
            answer.probabilities and [(name, float(p)) for name, p in answer.probabilities.items()]
        )
        or None,
        "gold": gold or None,
        "credit": credit(answer.senses, gold) if gold else None,
    }

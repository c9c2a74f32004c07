"""Five-fold cross-validation on AnCora's verbs, beside a plain scikit-learn loop over the lemmas.

Both sides read the same stored features, answer the same folds, and fit lemmas in one thread per core. To finish in
about two minutes, the SVM and logistic regression take half of the lemmas, and Table II's grid a 24th.
VSDB_ALL_LEMMAS=1 takes all.
"""

import os
import sys
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from joblib import cpu_count
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

import vsdb
from benchmarks.harness import Bench
from vsdb.evaluation.experiment import prepare
from vsdb.evaluation.protocol import Protocol
from vsdb.wsd.methods.classifiers.features import hashed, read_features
from vsdb.wsd.methods.classifiers.learner import by_word
from vsdb.wsd.registry import method

BUCKETS = 8192  # the authors hash the perceptron's features
PEERS = {
    "svm": SVC(kernel="linear"),
    "logreg": LogisticRegression(max_iter=1000),
    "nb": MultinomialNB(),
    "tree": DecisionTreeClassifier(random_state=0),
    "mlp": MLPClassifier(activation="tanh", alpha=0.001, batch_size=50, max_iter=25, random_state=0),
}
# How far two accuracies may differ. A perceptron's random start depends on its number of columns.
TOLERANCE = {"svm": 0.001, "logreg": 0.001, "nb": 0.001, "tree": 0.001, "mlp": 0.015}


def with_vsdb(experiment, folds, name):
    settings = {"reduction": "hashed", "columns": BUCKETS} if name == "mlp" else {}
    answers = method(name, **settings).cross_validate(experiment.task(), folds)
    return {
        target: answer.senses[0]
        for fold, own in zip(folds, answers, strict=True)
        for target, answer in zip(fold.targets, own, strict=True)
    }


def narrow(matrix):
    """SVC and the tree refuse the 64-bit indices that DictVectorizer gives."""
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    return matrix


def with_plain_loop(experiment, folds, name):
    features = read_features(experiment.store, experiment.targets, experiment.lang)["features"]
    vectorizer = DictVectorizer()
    if name == "mlp":
        features = hashed(experiment.store, features, BUCKETS)
        fitted = DictVectorizer().fit([{f"bucket={bucket}": 1 for bucket in range(BUCKETS)}])
        vectorizer = FunctionTransformer(lambda rows: fitted.transform(rows))
    counts = dict(zip(experiment.targets, map(Counter, features.to_pylist()), strict=True))

    def answer(examples, targets):
        senses = [example.senses[0] for example in examples]
        if len(set(senses)) == 1:
            return dict.fromkeys(targets, senses[0])
        model = make_pipeline(clone(vectorizer), FunctionTransformer(narrow), clone(PEERS[name]))
        model.fit([counts[example.target] for example in examples], senses)
        return dict(zip(targets, model.predict([counts[target] for target in targets]), strict=True))

    # As in vsdb, the threads take whole lemmas: BLAS's own only slow it down on problems this small.
    with threadpool_limits(1), warnings.catch_warnings(), ThreadPoolExecutor(cpu_count()) as pool:
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "Got `batch_size`")
        jobs = []
        for fold in folds:
            training = by_word(fold.training, lambda example: example.target)
            for word, targets in by_word(fold.targets, lambda target: target).items():
                jobs.append(pool.submit(answer, training[word], targets))
        return {target: sense for job in jobs for target, sense in job.result().items()}


def compare(bench, store, work, names, part):
    part = "1/1" if os.environ.get("VSDB_ALL_LEMMAS") else part
    protocol = Protocol(pos="VERB", folds=5, min_examples=20, max_examples=500, lemma_part=part)
    experiment = prepare(store, "ancora", protocol)
    folds = [experiment.fold(*indexes) for indexes in experiment.parts]
    accuracy = {}

    def score(side):
        for name in names:
            answers = side(experiment, folds, name)
            right = sum(answers[example.target] in example.senses for example in experiment.examples)
            accuracy[side, name] = right / len(answers)

    ours, plain = (bench.call(partial(score, side), repeat=1) for side in (with_vsdb, with_plain_loop))
    for name in names:
        scores = accuracy[with_vsdb, name], accuracy[with_plain_loop, name]
        print(f"{name}: accuracy {scores[0]:.4f}, and {scores[1]:.4f} in the plain loop", file=sys.stderr)
        assert abs(scores[0] - scores[1]) <= TOLERANCE[name], f"the scores of {name} disagree"
    lemmas = len({instance.word for instance in experiment.instances})
    peer = f"scikit-learn loop, {cpu_count()} threads"
    bench.record(f"{work}, 5 folds, {lemmas} AnCora verbs", "Python", ours, plain, peer)


def run(bench: Bench) -> None:
    def build(path):
        db = vsdb.open(path)
        db.load(bench.shared / "data/ancora-es.tar.xz", "ancora")
        db.features("ancora", pos="VERB")

    store = vsdb.open(bench.prepared("ancora-features.duckdb", build)).store
    compare(bench, store, "SVM", ["svm"], "1/2")
    compare(bench, store, "Logistic regression", ["logreg"], "1/2")
    compare(bench, store, "Table II's five classifiers", list(PEERS), "1/24")

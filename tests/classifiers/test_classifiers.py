import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from vsdb.wsd.methods.classifiers.representation import Matrix
from vsdb.wsd.registry import method

pytestmark = pytest.mark.filterwarnings(
    "error::FutureWarning", "error::RuntimeWarning", "ignore::sklearn.exceptions.ConvergenceWarning"
)
TRAIN, TEST = np.arange(60), np.arange(60, 120)
PEERS = {
    "svm": SVC(kernel="linear"),
    "logreg": LogisticRegression(max_iter=1000),
    "nb": MultinomialNB(),
    "tree": DecisionTreeClassifier(random_state=0),
    "mlp": MLPClassifier(activation="tanh", alpha=0.001, batch_size=50, max_iter=25, random_state=0),
}


def problem(senses, counts=200, dimensions=0):
    chance = np.random.default_rng(senses)
    labels = np.arange(120) % senses
    rates = chance.uniform(0, 0.25, (senses, counts))
    vectors = chance.normal(size=(senses, dimensions))[labels] + 3 * chance.normal(size=(120, dimensions))
    matrix = sparse.csr_matrix(chance.poisson(rates[labels]), dtype=np.float32)
    return Matrix(matrix, vectors.astype(np.float32)), labels


def probabilities(name, x, labels, train=TRAIN):
    classifier = method(name).classifier()
    return classifier.probabilities(classifier.fit(x.rows(train), labels[train], 0), x.rows(TEST))


@pytest.mark.parametrize("senses", [2, 5])
@pytest.mark.parametrize(
    ("name", "counts", "dimensions"),
    [
        (name, *shape)
        for name in PEERS
        for shape in ((200, 0), (0, 22), (200, 22))
        if name != "nb" or not all(shape)
    ],
)
def test_stored_arrays_answer_as_scikit_learn_does(name, counts, dimensions, senses):
    x, labels = problem(senses, counts, dimensions)
    peer = GaussianNB(var_smoothing=0.1) if name == "nb" and dimensions else PEERS[name]
    peer.fit(x.joined()[TRAIN], labels[TRAIN])
    found = probabilities(name, x, labels)
    assert found.argmax(axis=1).tolist() == peer.predict(x.joined()[TEST]).tolist()
    if name not in ("svm", "tree"):
        assert np.allclose(found, peer.predict_proba(x.joined()[TEST]), atol=0.01)


@pytest.mark.parametrize("senses", [2, 5])
@pytest.mark.parametrize("name", ["svm", "logreg"])
def test_the_shared_gram_matrix_changes_no_answer(name, senses):
    x, labels = problem(senses, dimensions=22)
    shared = method(name).classifier().shared_solver(x)(TRAIN, labels[TRAIN], TEST)
    assert np.allclose(shared, probabilities(name, x, labels), atol=0.01)


@pytest.mark.parametrize("shape", [(200, 0), (0, 22), (200, 22)])
@pytest.mark.parametrize("train", [[0, 1], [0, 3, 6, 1, 4, 7, 2]])
@pytest.mark.parametrize("name", PEERS)
def test_a_sense_with_one_example_has_a_probability(name, train, shape):
    x, labels = problem(3, *shape)
    found = probabilities(name, x, labels, np.array(train))
    assert found.shape == (60, len(set(labels[train])))
    assert np.allclose(found.sum(axis=1), 1)
    assert (found > 0).all()


@pytest.mark.parametrize("name", PEERS)
def test_vectors_that_are_all_zero_still_give_probabilities(name):
    x, labels = problem(3, 0, 22)
    assert np.allclose(probabilities(name, Matrix(x.counts, 0 * x.vectors), labels).sum(axis=1), 1)

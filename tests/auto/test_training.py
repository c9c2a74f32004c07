import numpy as np
import pytest
from scipy.special import log_softmax

from vsdb.encoders.encoder import Encoder, Span
from vsdb.errors import VsdbError
from vsdb.evaluation.protocol import in_part
from vsdb.wsd.methods.auto.encoder_pair import Encoders
from vsdb.wsd.methods.auto.space import Projection, Vectors, unit
from vsdb.wsd.methods.auto.training.projection import _SHARPNESS, Lesson, _gradients, learn_projections
from vsdb.wsd.methods.auto.training.sample import read_sample
from vsdb.wsd.methods.auto.training.weights import Choices, fit_others, fit_weights


def test_projections_find_a_hidden_correspondence():
    random = np.random.default_rng(0)
    meanings = random.normal(size=(60, 8))
    answers = random.integers(0, 3, (20, 400))
    used = meanings[answers + 3 * np.arange(20)[:, None]].reshape(-1, 8)
    occurrences = np.hstack([used @ random.normal(size=(8, 8)), random.normal(size=(8000, 16))]).astype(
        np.float32
    )
    definitions = np.hstack([meanings, meanings]).astype(np.float32)
    lessons = [
        Lesson(400 * w + np.arange(300), 3 * w + np.arange(3), answers[w, :300], np.zeros(3))
        for w in range(20)
    ]

    def accuracy(epochs):
        left, right = learn_projections(occurrences, definitions, lessons, epochs)
        rows, columns = unit(left.layers(occurrences)[1]), unit(right.layers(definitions)[1])
        cosines = rows.reshape(20, 400, -1) @ columns.reshape(20, 3, -1).mT
        return (cosines.argmax(axis=2) == answers)[:, 300:].mean()

    assert accuracy(0) < 0.4
    assert accuracy(60) > 0.85


def test_the_gradients_are_those_of_the_loss():
    random = np.random.default_rng(0)
    inputs = [random.normal(size=(5, 6)), random.normal(size=(3, 4))]
    pair = [Projection(*(random.normal(size=(n, 3)) for n in (width, width, 3))) for width in (6, 4)]
    answers, offsets = np.array([0, 1, 2, 1, 0]), random.normal(size=(5, 3))

    def loss():
        left, right = (unit(own.layers(rows)[1]) for own, rows in zip(pair, inputs, strict=True))
        return -log_softmax(_SHARPNESS * left @ right.T + offsets, axis=1)[range(5), answers].sum()

    gradients = list(_gradients(inputs, pair, answers, offsets))
    for matrix, gradient in zip([*pair[0], *pair[1]], gradients, strict=True):
        before = loss()
        matrix[1, 2] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(_SHARPNESS * gradient[1, 2], abs=1e-3)


def test_weights_are_recovered_and_can_be_bounded():
    random = np.random.default_rng(0)
    features = random.normal(size=(4000, 4, 2))
    chosen = (features @ [2, -1] + random.gumbel(size=(4000, 4))).argmax(axis=1)
    choices = Choices.of([(features, np.eye(4, dtype=bool)[chosen])])
    assert fit_weights(choices, penalty=0) == pytest.approx([2, -1], abs=0.12)
    assert fit_weights(choices, bounds=[(1.5, 1.5), (0, np.inf)]) == pytest.approx([1.5, 0])


def test_other_occurrences_get_weight_only_where_like_uses_share_a_sense():
    random = np.random.default_rng(0)

    def word(telling):
        senses = random.integers(0, 2, 30)
        uses = unit(telling * np.eye(2, 40)[senses] + random.normal(0, 0.1, (30, 40)))
        truth = np.eye(2, dtype=bool)[senses]
        return Vectors(uses, uses, uses, uses), truth + random.normal(size=(30, 2)), truth

    alike, unlike = (fit_others([word(telling) for _ in range(12)]) for telling in (1, 0))
    assert alike.neighbours * (alike.usage + alike.word + alike.learned) > 2
    assert unlike.neighbours * (unlike.usage + unlike.word + unlike.learned) < 0.5


def test_training_needs_corpora_that_are_linked_to_wordnet(db, labelled, tmp_path):
    labelled(["the bank=1 shut", "a bank=2 of sand"], "semcor", "en")
    with pytest.raises(VsdbError, match="--map"):
        db.train_parameters(tmp_path / "p.npz")
    assert not list(tmp_path.glob("*.npz"))


def test_the_sample_finds_all_its_sentences_in_ancora(db, shared):
    db.load(shared / "ancora-es.tar.xz", "ancora", tag=False)
    sample = read_sample(db.store, "ancora")
    assert len(sample) == 1811
    assert all(e.target.sentence.headwords[e.target.position - 1] == e.target.lemma for e in sample)
    assert all(in_part(e.target.lemma, "1/3") for e in sample if e.target.pos == "VERB")


def test_build_encodes_what_auto_will_ask_for(own_cache, checkpoint, cli, labelled, monkeypatch):
    model = str(checkpoint()[0])
    labelled(["el banco=1 cierra", "un banco=2 largo"])
    assert cli.rows("encoder", "build", "--encoder", model) == [{"corpus": "gold", "instances": 2}]
    monkeypatch.setattr(Encoder, "states", lambda self, texts: pytest.fail("encoded again"))
    assert Encoders(model, model).occurrences([Span(("un", "banco", "largo"), 1, 2)]).shape == (1, 96)

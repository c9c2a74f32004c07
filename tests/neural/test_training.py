import numpy as np
import pytest

from vsdb.errors import VsdbError
from vsdb.neural.encoder import Encoder, Span
from vsdb.neural.encoders import Encoders
from vsdb.neural.projection import Lesson, learn_projections
from vsdb.neural.space import unit
from vsdb.neural.weights import Choices, fit_weights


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
        cosines = (
            unit(occurrences @ left).reshape(20, 400, -1) @ unit(definitions @ right).reshape(20, 3, -1).mT
        )
        return (cosines.argmax(axis=2) == answers)[:, 300:].mean()

    assert accuracy(0) < 0.4
    assert accuracy(60) > 0.85


def test_weights_are_recovered_and_can_be_kept_positive():
    random = np.random.default_rng(0)
    features = random.normal(size=(4000, 4, 2))
    chosen = (features @ [2, -1] + random.gumbel(size=(4000, 4))).argmax(axis=1)
    choices = Choices.of([(features, np.eye(4, dtype=bool)[chosen])])
    assert fit_weights(choices, penalty=0) == pytest.approx([2, -1], abs=0.12)
    assert fit_weights(choices, positive=[1])[1] == 0


def test_training_needs_corpora_that_are_linked_to_wordnet(db, labelled, tmp_path):
    labelled(["the bank=1 shut", "a bank=2 of sand"], "semcor", "en")
    with pytest.raises(VsdbError, match="--map"):
        db.train_parameters(tmp_path / "p.npz")
    assert not list(tmp_path.glob("*.npz"))


def test_build_encodes_what_auto_will_ask_for(own_cache, checkpoint, cli, labelled, monkeypatch):
    model = str(checkpoint()[0])
    labelled(["el banco=1 cierra", "un banco=2 largo"])
    assert cli.rows("encoder", "build", "--encoder", model) == [{"corpus": "gold", "instances": 2}]
    monkeypatch.setattr(Encoder, "states", lambda self, texts: pytest.fail("encoded again"))
    assert Encoders(model, model).occurrences([Span(("un", "banco", "largo"), 1, 2)]).shape == (1, 96)

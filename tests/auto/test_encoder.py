import numpy as np
import pytest
from scipy.special import erf, softmax

from vsdb.encoders.encoder import BLANK, WINDOW, Encoder, Span, _windows
from vsdb.errors import VsdbError
from vsdb.wsd.methods.auto.encoder_pair import Encoders, encoder
from vsdb.wsd.methods.auto.space import unit

WORDS = ("se", "sento", "en", "el", "banco", ".")
# The first 12 numbers of PyTorch's fp32 vector for "banco" in "Se sentó en un banco del parque.", by the small model.
PYTORCH = [-0.253, -0.113, -0.18, -0.181, 0.281, 0.179, 0.797, 0.431, -0.111, -0.284, -0.537, -0.139]


def by_hand(weights, ids, layers, first_position):
    """The arithmetic of BERT, in double precision."""

    def linear(rows, name):
        return rows @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(rows, name):
        scale, shift = (value for key, value in weights.items() if key.startswith(f"{name}.LayerNorm"))
        return (rows - rows.mean(1, keepdims=True)) / rows.std(1, keepdims=True) * scale + shift

    word, position, kind = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    rows = norm(word[ids] + position[first_position:][: len(ids)] + kind[0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        heads = (np.hsplit(linear(rows, f"{layer}.attention.self.{n}"), 2) for n in ("query", "key", "value"))
        mixed = np.hstack([softmax(q @ k.T / 4, axis=1) @ v for q, k, v in zip(*heads, strict=True)])
        rows = norm(rows + linear(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = linear(rows, f"{layer}.intermediate.dense")
        rows = norm(
            rows + linear(inner * (1 + erf(inner / 2**0.5)) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    return rows


@pytest.mark.parametrize(
    ("model_type", "prefix", "norm", "layer"),
    [
        ("bert", "", ("weight", "bias"), None),
        ("bert", "bert.", ("gamma", "beta"), 1),
        ("xlm-roberta", "roberta.", ("weight", "bias"), 2),
    ],
)
def test_a_converted_model_computes_what_its_checkpoint_says(
    own_cache, checkpoint, model_type, prefix, norm, layer
):
    folder, weights = checkpoint(model_type, prefix, norm)
    model = Encoder(str(folder), layer)
    [(states, bounds)] = model.states([WORDS])
    ids = [2, *(piece for word in WORDS for piece in model.subwords(word)), 3]
    expected = by_hand(weights, ids, layer or 2, 0 if model_type == "bert" else 2)[1:-1]
    assert bounds == [0, 2, 7, 9, 11, 16, 17]
    assert (unit(states) * unit(expected)).sum(axis=1).min() > 0.995


def test_a_slot_is_read_without_its_word(small):
    assert encoder(small).subwords(BLANK) == [250001]  # XLM-R's mask
    spans = [
        Span(tuple(text.split()), 2, 3)
        for text in ("en un banco ayer", "en un tren ayer", "de un banco suizo")
    ]
    bench, train, bank = Encoders(small, small).slots(spans)
    assert (bench == train).all()
    assert (bench != bank).any()


def test_the_small_model_agrees_with_pytorch(small):
    words = ("Se", "sentó", "en", "un", "banco", "del", "parque", ".")
    [(states, bounds)] = encoder(small).states([words])
    assert states[bounds[4] : bounds[5]].mean(axis=0)[:12] == pytest.approx(PYTORCH, abs=0.06)


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 2 * WINDOW - 1, 1000])
def test_windows_give_each_subword_once_with_context_on_both_sides(length):
    places = []
    for start, own in _windows(length):
        window = range(length)[start : start + WINDOW]
        places += window[own]
        assert window[own][0] - window[0] >= min(WINDOW // 4, window[own][0])
        assert window[-1] - window[own][-1] >= min(WINDOW // 4, length - 1 - window[own][-1])
    assert places == list(range(length))


def test_a_word_beyond_the_models_reach_is_read_in_its_own_context(own_cache, checkpoint):
    model = Encoder(str(checkpoint()[0]))
    filler = ("palabra",) * 200
    near, far, other = model.vectors(
        [Span((*start, *filler, word, "banco"), 201 + len(start), 202 + len(start)) for start, word in
         ((("uno",), "del"), (("dos",), "del"), (("uno",), "sin"))]
    )  # fmt: skip
    assert np.allclose(near, far, atol=0.02)
    assert not np.allclose(near, other, atol=0.02)


def test_vectors_are_computed_once_and_only_kept_on_request(own_cache, checkpoint, monkeypatch):
    folder = str(checkpoint()[0])
    kept, passing = Span(WORDS, 4, 5), Span(WORDS, 1, 2)
    first = Encoder(folder).vectors([kept])
    Encoder(folder).vectors([passing], keep=False)
    monkeypatch.setattr(Encoder, "states", lambda self, texts: pytest.fail("encoded again"))
    assert (Encoder(folder).vectors([kept]) == first).all()
    with pytest.raises(pytest.fail.Exception):
        Encoder(folder).vectors([passing])


def test_joined_multiwords_and_odd_tokens(own_cache, checkpoint):
    model = Encoder(str(checkpoint()[0]))
    joined, apart = model.vectors(
        [Span(("lo", "llevo_a_cabo"), 1, 2), Span(("lo", "llevo", "a", "cabo"), 1, 4)]
    )
    assert (joined == apart).all()
    odd = ("", "_", "\u200b", " ", "\x00", "a" * 900)
    assert np.isfinite(model.vectors([Span(odd, start, start + 1) for start in range(len(odd))])).all()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: (folder / "tokenizer.json").unlink(), "has no tokenizer.json"),
        (lambda folder: (folder / "tokenizer.json").write_text("{"), "tokenizer.json"),
        (lambda folder: (folder / "config.json").write_text("["), "config.json"),
        (lambda folder: (folder / "config.json").write_text('{"model_type": "gpt2"}'), "must be one of"),
        (lambda folder: (folder / "model.safetensors").write_text("cut short"), "model.safetensors"),
    ],
)
def test_an_unusable_checkpoint_is_explained_and_leaves_nothing(own_cache, checkpoint, spoil, message):
    folder, _ = checkpoint()
    spoil(folder)
    with pytest.raises(VsdbError, match=message):
        Encoder(str(folder)).prepare()
    assert not list(own_cache.glob("encoders/*"))


@pytest.mark.parametrize("layer", [0, 3])
def test_a_layer_that_the_model_lacks(own_cache, checkpoint, layer):
    with pytest.raises(VsdbError, match="from 1 to 2"):
        encoder(f"{checkpoint()[0]}@{layer}").prepare()

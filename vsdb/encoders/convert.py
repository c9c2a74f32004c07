"""Turn a BERT or XLM-R checkpoint into a CTranslate2 model, without PyTorch.

The stock converters load the checkpoint through ``transformers``. Here the runtime's model
specification is filled straight from the safetensors file.
"""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from vsdb.errors import VsdbError

MODEL_TYPES = ("bert", "roberta", "xlm-roberta")
_ACTIVATIONS = {
    "gelu": common_spec.Activation.GELU,
    "gelu_new": common_spec.Activation.GELUTanh,
    "relu": common_spec.Activation.RELU,
}
_WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"
_OLD_NAMES = {"LayerNorm.gamma": "LayerNorm.weight", "LayerNorm.beta": "LayerNorm.bias"}

Tensors = Callable[[str], np.ndarray]


def convert(checkpoint: Path, target: Path, layer: int | None) -> None:
    """Write the checkpoint's first `layer` layers (None: all) to `target`, whole or not at all.

    CTranslate2 returns only the last layer, so the model is cut at the one that is wanted.
    """
    try:
        config = dict(json.loads((checkpoint / "config.json").read_text(encoding="utf-8")))
        Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    except (ValueError, TypeError) as error:
        raise VsdbError(
            f"The config.json or tokenizer.json of {checkpoint} is damaged ({error}). Download it again."
        ) from error
    layers = _checked_layers(checkpoint, config, layer)
    try:
        with safe_open(checkpoint / "model.safetensors", framework="numpy") as file:
            spec = _specification(config, _reader(file), layers)
    except (SafetensorError, KeyError, TypeError) as error:
        raise VsdbError(
            f"{checkpoint / 'model.safetensors'} is not a float32 or float16 checkpoint of a "
            f"{config['model_type']} model ({error}). Download it again, or name another encoder."
        ) from error
    spec.validate()
    spec.optimize(quantization="int8")

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch) / "model"
        folder.mkdir()
        spec.save(str(folder))
        shutil.copyfile(checkpoint / "tokenizer.json", folder / "tokenizer.json")
        try:
            folder.rename(target)
        except OSError:
            if not target.is_dir():  # Otherwise another process got there first.
                raise


def _checked_layers(checkpoint: Path, config: dict[str, Any], layer: int | None) -> int:
    if config.get("model_type") not in MODEL_TYPES or config.get("hidden_act") not in _ACTIVATIONS:
        raise VsdbError(
            f"{checkpoint} holds a model of type {config.get('model_type')!r}. "
            f"The encoder must be one of: {', '.join(MODEL_TYPES)}."
        )
    available: int = config["num_hidden_layers"]
    if layer is not None and not 1 <= layer <= available:
        raise VsdbError(f"{checkpoint} has no layer {layer}. Choose one from 1 to {available}.")
    return layer or available


def _reader(file: Any) -> Tensors:
    """Look tensors up by their name in a bare encoder, whatever head the checkpoint had."""
    stored = {}
    for name in file.keys():  # noqa: SIM118 (not a dict)
        plain = name.removeprefix("bert.").removeprefix("roberta.")
        for old, new in _OLD_NAMES.items():
            plain = plain.replace(old, new)
        stored[plain] = name
    return lambda name: np.asarray(file.get_tensor(stored[name]), dtype=np.float32)


def _specification(config: dict[str, Any], weights: Tensors, layers: int) -> Any:
    encoder = transformer_spec.TransformerEncoderSpec(
        layers,
        config["num_attention_heads"],
        pre_norm=False,
        activation=_ACTIVATIONS[config["hidden_act"]],
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights(_WORD_EMBEDDINGS)
    # RoBERTa numbers positions from just after the padding id. Every token is of type 0, so that
    # embedding is a constant, which can ride along with the positions.
    first = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
    encoder.position_encodings.encodings = (
        weights("embeddings.position_embeddings.weight")[first:]
        + weights("embeddings.token_type_embeddings.weight")[0]
    )
    _set_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        _set_layer(layer, weights, f"encoder.layer.{number}")

    spec = transformer_spec.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The runtime insists on a vocabulary, although it is only ever given ids.
    spec.register_vocabulary([str(number) for number in range(spec.get_vocabulary_size())])
    spec.config.unk_token = "0"
    return spec


def _set_layer(layer: Any, weights: Tensors, name: str) -> None:
    attention = layer.self_attention
    fused = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
    _set_linear(attention.linear[0], weights, *fused)
    _set_linear(attention.linear[1], weights, f"{name}.attention.output.dense")
    _set_norm(attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
    _set_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
    _set_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
    _set_norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")


def _set_linear(spec: Any, weights: Tensors, *names: str) -> None:
    spec.weight = np.concatenate([weights(f"{name}.weight") for name in names])
    spec.bias = np.concatenate([weights(f"{name}.bias") for name in names])


def _set_norm(spec: Any, weights: Tensors, name: str) -> None:
    spec.gamma = weights(f"{name}.weight")
    spec.beta = weights(f"{name}.bias")

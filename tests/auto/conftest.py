import json

import numpy as np
import pytest
from safetensors.numpy import save_file

from vsdb.wsd.methods.auto.encoder_pair import encoder

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LETTERS = "abcdefghijklmnopqrstuvwxyz,.:"


@pytest.fixture(scope="session")
def small():
    """The smallest real model. What it encodes stays in the user's cache."""
    return MINILM


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VSDB_CACHE", str(tmp_path / "cache"))
    encoder.cache_clear()
    yield tmp_path / "cache"
    encoder.cache_clear()


@pytest.fixture
def checkpoint(tmp_path):
    """Write a BERT of two random layers that reads letter by letter. Returns its folder and its weights."""

    def write(model_type="bert", prefix="", norm=("weight", "bias")):
        random, size = np.random.default_rng(0), 32
        pieces = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "-", *LETTERS, *(f"##{letter}" for letter in LETTERS)]
        shapes = {"word": len(pieces), "position": 256, "token_type": 2}
        weights = {
            f"embeddings.{n}_embeddings.weight": random.normal(size=(k, size)) for n, k in shapes.items()
        }
        norms = ["embeddings"]
        for layer in ("encoder.layer.0", "encoder.layer.1"):
            norms += [f"{layer}.attention.output", f"{layer}.output"]
            parts = [f"attention.self.{part}" for part in ("query", "key", "value")]
            for part in (*parts, "attention.output.dense", "intermediate.dense", "output.dense"):
                weights[f"{layer}.{part}.weight"] = random.normal(scale=0.2, size=(size, size))
                weights[f"{layer}.{part}.bias"] = random.normal(scale=0.1, size=size)
        for name in norms:
            weights[f"{name}.LayerNorm.{norm[0]}"] = random.normal(1, 0.1, size)
            weights[f"{name}.LayerNorm.{norm[1]}"] = random.normal(0, 0.1, size)
        config = {
            "model_type": model_type,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "pad_token_id": 1,
        }
        tokenizer = {
            "version": "1.0",
            "added_tokens": [],
            "normalizer": {"type": "Lowercase"},
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
            "model": {
                "type": "WordPiece",
                "unk_token": "[UNK]",
                "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 1000,
                "vocab": {piece: number for number, piece in enumerate(pieces)},
            },
        }
        folder = tmp_path / "model"
        folder.mkdir()
        (folder / "config.json").write_text(
            json.dumps(config | {"hidden_act": "gelu", "layer_norm_eps": 1e-12})
        )
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
        save_file(
            {prefix + n: w.astype(np.float32) for n, w in weights.items()}, folder / "model.safetensors"
        )
        return folder, weights

    return write


@pytest.fixture
def labelled(db, tmp_path):
    """Load a labelled corpus, a document a sentence. A target is a noun, written `word=sense`."""

    def run(sentences, corpus="gold", lang="es"):
        xml, key = [f'<corpus lang="{lang}">'], []
        for number, sentence in enumerate(sentences):
            xml.append(f'<text id="d{number}"><sentence id="d{number}.s0">')
            for position, (word, _, sense) in enumerate(word.partition("=") for word in sentence.split()):
                name = f"d{number}.s0.t{position}"
                tag, attributes = ("instance", f'id="{name}" pos="NOUN"') if sense else ("wf", 'pos="X"')
                xml.append(f'<{tag} {attributes} lemma="{word}">{word}</{tag}>')
                key += [f"{name} {sense}\n"] * bool(sense)
            xml.append("</sentence></text>")
        (tmp_path / f"{corpus}.xml").write_text("\n".join([*xml, "</corpus>"]), encoding="utf-8")
        (tmp_path / f"{corpus}.key").write_text("".join(key), encoding="utf-8")
        db.load(tmp_path / f"{corpus}.xml", corpus=corpus, key=tmp_path / f"{corpus}.key", lang=lang)

    return run

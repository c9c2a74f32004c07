"""The encoder against PyTorch fp32 on the same model and text. Needs the `torch` extra.

PyTorch gets the same work as vsdb: the model cut at the same layer, and sentences in batches sorted by length.
VSDB_TORCH_PYTHON names another interpreter to run it in.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

MODELS = {"FacebookAI/xlm-roberta-base": 9, "sentence-transformers/paraphrase-multilingual-mpnet-base-v2": 12}
SENTENCES = 400


def run(bench) -> None:
    import numpy as np

    from benchmarks.harness import Measure
    from vsdb.encoders.encoder import Encoder, checkpoint_folder
    from vsdb.encoders.runtime import batches
    from vsdb.wsd.methods.auto.space import unit

    blocks = (bench.shared / "data/ud/es_gsd-ud-dev.conllu").read_text(encoding="utf-8").split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks[:SENTENCES])
    texts = [[cells[1] for cells in lines if cells[0].isdecimal()] for lines in rows]
    for model, layer in MODELS.items():
        encoder = Encoder(model, layer)
        ids = [[piece for word in words for piece in encoder.subwords(word)] for words in texts]
        order = sorted(range(len(texts)), key=lambda number, ids=ids: len(ids[number]))
        encoder.states(texts[:8])
        ours = bench.call(lambda encoder=encoder: encoder.states(texts), repeat=3)

        name = f"encode {sum(map(len, texts)):,} words, {model.split('/')[1]}, {layer} layers"
        job, output = bench.fresh("encoder-job.json"), bench.fresh("encoder-torch.npy")
        given = list(batches([ids[number] for number in order], 1024))
        work = {
            "folder": str(checkpoint_folder(model)),
            "output": str(output),
            "layer": layer,
            "batches": given,
        }
        job.write_text(json.dumps(work))
        python = os.environ.get("VSDB_TORCH_PYTHON", sys.executable)
        seconds = subprocess.run([python, "-P", __file__, job], check=True, stdout=subprocess.PIPE).stdout
        bench.record(name, "Python", ours, Measure(float(seconds)), "PyTorch fp32")

        found = np.vstack([states for states, _ in encoder.states([texts[number] for number in order])])
        exact = np.load(output)
        mean, deviation = exact.mean(axis=0), exact.std(axis=0)
        cosines = (unit((found - mean) / deviation) * unit((exact - mean) / deviation)).sum(axis=1)
        agreement = Measure(float(cosines.mean()))
        bench.record(f"{name}: standardised vectors against PyTorch's", "Python", agreement, unit="cosine")


def in_pytorch(folder: str, layer: int, batches: list[list[list[int]]], output: str) -> float:
    """Save the subwords' vectors, and return the seconds that they took."""
    import numpy as np
    import torch
    from transformers import AutoModel

    model = AutoModel.from_pretrained(folder, num_hidden_layers=layer, add_pooling_layer=False).eval()
    opening, padding, closing = 0, 1, 2  # XLM-R's ids

    def forward(batch: list[list[int]]) -> list[np.ndarray]:
        longest = max(map(len, batch))
        ids = torch.tensor([[opening, *row, closing] + [padding] * (longest - len(row)) for row in batch])
        states = model(ids, attention_mask=ids != padding).last_hidden_state.numpy()
        return [own[1 : len(row) + 1] for own, row in zip(states, batch, strict=True)]

    with torch.inference_mode():
        forward(batches[0])
        start = time.perf_counter()
        found = [states for batch in batches for states in forward(batch)]
        seconds = time.perf_counter() - start
    np.save(output, np.vstack(found))
    return seconds


if __name__ == "__main__":
    print(in_pytorch(**json.loads(Path(sys.argv[1]).read_text())))

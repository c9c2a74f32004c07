"""Running a converted model on CTranslate2, as fast as this machine allows."""

from __future__ import annotations

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

_SUBWORDS_A_BATCH = {"cpu": 192, "cuda": 4096}  # on a CPU, a batch's vectors should stay in the core's cache
# CTranslate2 does not choose these by itself. Where the CPU has 8-bit dot products, they are a quarter faster.
_WITH_VNNI = {"CT2_FORCE_CPU_ISA": "AVX512", "CT2_USE_MKL": "0"}


class Runtime:
    """A loaded model. On a CPU each core takes whole batches, which is faster than sharing each one out."""

    def __init__(self, folder: Path) -> None:
        if "AVX512_ICL" in np.show_config(mode="dicts")["SIMD Extensions"].get("found", ()):
            for name, value in _WITH_VNNI.items():
                os.environ.setdefault(name, value)
        import ctranslate2

        device = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
        self._width = _cores() if device == "cpu" else 1
        self._size = _SUBWORDS_A_BATCH[device]
        self._model = ctranslate2.Encoder(
            str(folder), device=device, compute_type="auto", inter_threads=self._width, intra_threads=1
        )

    def states(self, rows: list[list[int]]) -> list[np.ndarray]:
        """The vectors of each row of ids. The rows are sorted by length."""
        pool = ThreadPoolExecutor(self._width)
        try:
            return [own for batch in pool.map(self._forward, batches(rows, self._size)) for own in batch]
        finally:
            pool.shutdown(cancel_futures=True)

    def _forward(self, batch: list[list[int]]) -> list[np.ndarray]:
        import ctranslate2

        hidden = self._model.forward_batch(batch).last_hidden_state
        if hidden.device != "cpu":
            hidden = hidden.to_device(ctranslate2.Device.cpu)
        return [own[: len(row)] for row, own in zip(batch, np.array(hidden, dtype=np.float32), strict=True)]


def _cores() -> int:
    """How many this process may use: one, if it is a worker of a pool."""
    from joblib import cpu_count

    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdecimal() else int(cpu_count())


def batches(rows: list[list[int]], size: int) -> Iterator[list[list[int]]]:
    """Cut rows of ids, sorted by length, into batches of about `size` ids that need little padding."""
    batch: list[list[int]] = []
    for row in rows:
        if batch and (len(batch) + 1) * len(row) > size:
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch

"""What 8-bit weights cost in accuracy: Senseval-2 in a fresh store, with the encoders as usual and in fp32."""

import os
import shutil
from contextlib import ExitStack
from unittest import mock

import ctranslate2

import vsdb
from benchmarks.accuracy import build_fresh, load_set, score
from benchmarks.harness import Bench
from vsdb.wsd.methods.auto.encoder_pair import encoder


def run(bench: Bench) -> None:
    built = bench.prepared("accuracy-fresh.duckdb", lambda path: build_fresh(bench, path))
    db = vsdb.open(shutil.copy(built, bench.fresh("accuracy-run.duckdb")))
    load_set(db, bench.shared / "data", "senseval2")
    load = ctranslate2.Encoder

    def exact(*arguments, **options):
        return load(*arguments, **options | {"compute_type": "float32"})

    for precision in "int8", "fp32":
        with ExitStack() as stack:
            if precision == "fp32":
                stack.enter_context(mock.patch.dict(os.environ, VSDB_CACHE=str(bench.work / "fp32")))
                stack.enter_context(mock.patch("ctranslate2.specs.model_spec.LayerSpec._quantize"))
                stack.enter_context(mock.patch("ctranslate2.Encoder", exact))
                stack.callback(encoder.cache_clear)
            encoder.cache_clear()
            for protocol in {}, {"folds": 5}:
                score(bench, db, f"fresh, {precision}", "senseval2", ["auto"], protocol)

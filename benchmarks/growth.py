"""Load time, memory and look-ups from 22 to 220 million tokens.

The larger corpora are ParlaMint followed by altered copies of it. In each copy, three in ten nouns,
adjectives and verbs are replaced by a random token with the same tag, which makes new patterns; and enough
rare types are respelled for the vocabulary to follow Heaps' law, with the exponent of ParlaMint's second half.
"""

from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

import vsdb
from benchmarks.harness import Bench, Measure
from benchmarks.load import TOKENS
from benchmarks.patterns import mean_time, opened, sample

SWAPPED = 0.3
RARE = 3
STEP = 2_000_000


def _grow(bench: Bench, tokens: int, path: Path) -> None:
    text = pa.array([bench.vertical().read_text(encoding="utf-8")[:-1]], pa.large_string())
    encoded = pc.split_pattern(text, "\n").flatten().dictionary_encode()
    lines, line_of = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
    tags = np.array([line.split("\t")[1] if "\t" in line else "" for line in lines])
    exponent = np.log2(len(lines) / (line_of[: len(line_of) // 2].max() + 1))
    rare = np.flatnonzero((np.bincount(line_of) <= RARE) & np.isin(tags, ["NOUN", "PROPN", "ADJ", "VERB"]))
    classes = [np.flatnonzero((tags == tag)[line_of]) for tag in ("NOUN", "ADJ", "VERB")]
    ends = np.flatnonzero(line_of == lines.index("</text>")) + 1
    random = np.random.default_rng(0)
    with path.open("wb") as output:
        for copy in range(-(-tokens // TOKENS)):
            own, own_of = list(lines), line_of.copy()
            if copy:
                new = int(len(lines) * ((copy + 1) ** exponent - copy**exponent))
                for index in random.choice(rare, min(new, len(rare)), replace=False):
                    form, tag, lemma = lines[index].split("\t")
                    own[index] = f"{form}{copy}\t{tag}\t{lemma}{copy}"
                for places in classes:
                    chosen = places[random.random(len(places)) < SWAPPED]
                    own_of[chosen] = line_of[random.choice(places, len(chosen))]
            share = min(1, tokens / TOKENS - copy)
            own_of = own_of[: ends[np.searchsorted(ends, share * len(own_of))]]
            spelled = pa.array([f"{line}\n" for line in own])
            for start in range(0, len(own_of), STEP):
                part = spelled.take(own_of[start : start + STEP])
                output.write(part.buffers()[2][: pc.sum(pc.binary_length(part)).as_py()])


def run(bench: Bench) -> None:
    patterns = sample(vsdb.open(bench.parlamint()))
    first: list[Measure] = []
    for millions in (22, 75, 220):
        source = bench.vertical()
        if first:
            source = bench.prepared(f"grown-{millions}.vrt", partial(_grow, bench, millions * 1_000_000))
        database = bench.fresh("grown.duckdb")
        times = [bench.vsdb(database, "--memory-limit", "4GB", "load", source, "--corpus", "grown")]
        with vsdb.open(database) as db:
            times.append(mean_time(patterns, lambda p: db.substitutes(" ".join(opened(p))).rows))
            times.append(mean_time(patterns, lambda p: db.cooccurrents(str(p)).rows))
            sizes = db.sql("SELECT (SELECT count(*) FROM _types), count(*) // 2 FROM _slots").rows[0]
        first = first or times
        for work, ours, base in zip(("load", "S1", "S2"), times, first, strict=True):
            interface = "command" if work == "load" else "Python"
            bench.record(f"{work} at {millions}M tokens", interface, ours, base, "the same at 22M")
        for unit, size in zip(("types", "patterns"), sizes, strict=True):
            bench.record(f"{unit} at {millions}M tokens", "", Measure(size), unit=unit)

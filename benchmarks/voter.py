"""The voter on all of AnCora's nouns, beside a peer on English nouns.

The peer is pywsd's `adapted_lesk` if PYWSD_PYTHON names a Python that has it, else NLTK's path similarity.
Both sides are given lemmas. The peer's time leaves out its start and the loading of its data, as does the row "Python".
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import vsdb
from benchmarks.harness import Bench, Measure
from vsdb import resources
from vsdb.evaluation.experiment import prepare
from vsdb.evaluation.protocol import Protocol
from vsdb.wsd.methods.voter.method import Voter

UNIT = "ms per word"


def database(bench: Bench) -> Path:
    """ParlaMint, the Spanish wordnet, AnCora and Senseval-2. Do not write to it."""

    def build(path: Path) -> None:
        data = bench.shared / "data"
        maps, senseval = data / "wordnet-maps", data / "senseval2-es"
        db = vsdb.open(shutil.copy(bench.parlamint(), path))
        db.load_lexicon(data / "wordnet-es")
        db.load_lexicon(senseval / "senseval.dict", name="senseval2", map=maps)
        db.load(data / "ancora-es.tar.xz", "ancora", map=maps)
        db.load(senseval / "test.xml", "senseval2", key=senseval / "key")

    return bench.prepared("voter.duckdb", build)


def peer(bench: Bench, python: str, name: str) -> Measure:
    command = [
        python,
        Path(__file__).with_name("voter_peer.py"),
        name,
        bench.shared / "data/all-words/ALL.data.xml",
    ]
    environment = {"NLTK_DATA": str(resources.locate("wordnet").parents[1])} if name == "path" else {}
    printed = subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE, check=True).stdout
    return Measure(1000 * float(printed.split()[-1]))


def run(bench: Bench) -> None:
    path = Path(shutil.copy(database(bench), bench.fresh("voter-run.duckdb")))
    task = prepare(vsdb.open(path).store, "ancora", Protocol(pos="NOUN")).task()
    each = 1000 / len(task.targets)
    method = Measure(each * bench.call(lambda: Voter().predict(task), repeat=1).value)
    whole = bench.vsdb(path, "evaluate", "ancora", "--method", "voter", "--pos", "NOUN")
    work = "Voter on AnCora's nouns"
    if python := os.environ.get("PYWSD_PYTHON"):
        name, cost = "pywsd adapted_lesk, given lemmas", peer(bench, python, "lesk")
    else:
        name, cost = "NLTK path similarity", peer(bench, sys.executable, "path")
    bench.record(work, "Python", method, cost, name, unit=UNIT)
    bench.record(work, "command", Measure(each * whole.value, whole.peak_mb), cost, name, unit=UNIT)

"""Raw text to a searchable database, beside a plain spaCy script that writes CoNLL-U.

Neither side runs the entity recogniser. Both are timed with one process, and with one process per core.
"""

import sys
from pathlib import Path

from joblib import cpu_count

import vsdb
from benchmarks.harness import Bench, Measure
from vsdb import resources
from vsdb.ingest.tagger import clean, pieces
from vsdb.loaders.sources import sources

WORDS = 600_000
PLAIN = """
import sys, spacy
nlp = spacy.load(sys.argv[1], exclude=["ner"])
with open(sys.argv[2], encoding="utf-8") as text, open(sys.argv[3], "w", encoding="utf-8") as output:
    for doc in nlp.pipe((line.strip() for line in text if line.strip()), n_process=int(sys.argv[4])):
        for sentence in doc.sents:
            for t in sentence:
                head = 0 if t.head == t else t.head.i - sentence.start + 1
                row = t.i - sentence.start + 1, t.text, t.lemma_, t.pos_, t.tag_, t.morph or "_", head, t.dep_, "_", "_"
                print(*row, sep="\\t", file=output)
            print(file=output)
"""


def run(bench: Bench) -> None:
    def build(path: Path) -> None:
        words = 0
        with path.open("w", encoding="utf-8") as output:
            for source in sources([bench.shared / "data/novels-conha19.tar.xz"]):
                for line in source.lines():
                    output.writelines(f"{piece}\n\n" for _, piece in pieces(clean(line)))
                    if (words := words + len(line.split())) >= WORDS:
                        return

    text, conllu = bench.prepared("novels.txt", build), bench.fresh("novels.conllu")
    for processes in sorted({1, cpu_count()}):
        database = bench.fresh("raw.duckdb")
        ours = bench.vsdb(database, "load", text, "--corpus", "novels", "--processes", processes)
        plain = bench.process(
            sys.executable, "-c", PLAIN, resources.spacy_model("es"), text, conllu, processes
        )
        work = f"tag and load {WORDS:,} words of raw text, processes={processes}"
        bench.record(work, "command", ours, plain, "nlp.pipe script without NER")

    rows = [line.split("\t") for line in conllu.read_text(encoding="utf-8").splitlines() if line]
    theirs = [(row[1], row[3], int(row[6]), row[7].lower()) for row in rows]
    own = vsdb.open(database).sql(
        "SELECT form, upos, head, deprel FROM tokens ORDER BY sentence_id, position"
    )
    differing = sum(a != b for a, b in zip(own, theirs, strict=True))
    bench.record(
        f"tokens of {len(theirs):,} whose tag or parse differs from the script's",
        "",
        Measure(differing),
        unit="tokens",
    )

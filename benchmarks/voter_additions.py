"""What each addition to the voter gives, and how its accuracy grows with the search corpus."""

import shutil
from pathlib import Path

import vsdb
from benchmarks.harness import Bench
from benchmarks.voter import database

# The settings that the paper leaves open were chosen on part 1/3 of AnCora's lemmas, which 2/6 is no part of.
SETS = {"senseval2": {}, "ancora": {"lemma_part": "2/6"}}
LOOSE = {"min_frequency": 0, "ranking": "logdice"}
ADDITIONS = [
    {},
    {"max_substitutes": 0},
    {"ranking": "logdice"},
    {"min_frequency": 0},
    {"patterns": "basic,verb"},
    {"patterns": "basic,dependency"},
    {"overlap": "most"},
    LOOSE | {"patterns": "basic,verb", "overlap": "most"},
]
MILLIONS = 1, 5
ALL_MILLIONS = 22


def write_sample(source: Path, path: Path, share: float) -> None:
    """Evenly spaced documents of a CoNLL-U file."""
    documents, keep = 0, False
    with source.open(encoding="utf-8") as file, path.open("w", encoding="utf-8") as output:
        for line in file:
            if line.startswith("# newdoc"):
                documents += 1
                keep = int(documents * share) > int((documents - 1) * share)
            if keep:
                output.write(line)


def run(bench: Bench) -> None:
    db = vsdb.open(shutil.copy(database(bench), bench.fresh("voter-run.duckdb")))

    def score(work, settings, method="voter", pos="NOUN", sets=SETS):
        for corpus, protocol in sets.items():
            row = db.evaluate(corpus, method, settings=settings, pos=pos, **protocol).to_dicts()[-1]
            shown = " ".join(f"{name}={value}" for name, value in settings.items())
            figures = {name: row[name] for name in ("instances", "precision", "recall", "coverage")}
            bench.rows.append({"work": work, "method": method, "settings": shown, "corpus": corpus} | figures)

    score("baseline", {}, "random")
    for settings in ADDITIONS:
        score("addition", settings)
    for combine in "cascade", "vote":
        score("marks", {"combine": combine}, "marks")
    for pos in "VERB", "ADJ":
        score(pos, {}, "random", pos, {"senseval2": {}})
        for settings in {"heuristics": "II"}, {}, LOOSE, LOOSE | {"patterns": "dependency"}:
            score(pos, settings, pos=pos, sets={"senseval2": {}})
    db.tag_patterns("parlamint")
    score("patterns tagged by the voter", {"tagged": True})
    db.tag_patterns("ancora", labels=True)
    score("and by AnCora's labels", {"tagged": True}, sets={"senseval2": {}})
    folds = {"ancora": SETS["ancora"] | {"folds": 5, "keep_rare": True}}
    score("and by the labels of other folds", {"tagged": True}, sets=folds)

    for millions in MILLIONS:
        sample = bench.fresh(f"parlamint-{millions}.conllu")
        write_sample(bench.conllu(), sample, millions / ALL_MILLIONS)
        db.load(sample, sample.stem, role="evaluation")
    for corpus in *(f"parlamint-{millions}" for millions in MILLIONS), "parlamint":
        tokens = db.store.scalar("SELECT tokens FROM corpora WHERE corpus = ?", [corpus])
        for settings in {}, {"heuristics": "I"}, LOOSE:
            score(f"{tokens:,} tokens", settings | {"search": corpus})

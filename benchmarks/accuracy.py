"""The accuracy of `knowledge` and `auto`, and what each source of evidence adds.

Each set is loaded into its own copy of the store, so that none lends its labels to another.
"""

import shutil
from pathlib import Path

import vsdb
from benchmarks.harness import Bench
from vsdb.wsd.methods.auto.judgement import SOURCES

VERBS = {"pos": "VERB", "folds": 5, "min_examples": 20, "max_examples": 500}
BOTH = ["knowledge", "auto"]
SPANISH = {
    "senseval2": [(BOTH, {"pos": "NOUN"}), (BOTH, {}), (["auto"], {"folds": 5})],
    "dev-es": [(BOTH, {})],
}
OTHERS = {
    "ancora": [(["auto"], VERBS), (["auto"], VERBS | {"lemma_part": "2,3/3"})],
    "dev-ca": [(BOTH, {"withhold_examples": True})],
    "ALL": [(BOTH, {})],
}
ABLATED = [source for source in SOURCES if source != "trained"]
FIGURES = "instances", "f1", "lemma_accuracy", "lemma_macro_recall", "calibration_error"
WITHOUT_2007 = """SELECT count(*), avg(credit) FROM predictions JOIN instances USING (corpus, instance_id)
                  WHERE run_id = ? AND NOT starts_with(instances.name, 'semeval2007')"""


def build_full(bench: Bench, path: Path) -> None:
    data, db = bench.shared / "data", vsdb.open(shutil.copy(bench.parlamint(), path))
    db.load_lexicon(data / "wordnet-es", name="wordnet-es")
    db.load(data / "ancora-es.tar.xz", "ancora", map=data / "wordnet-maps")
    db.load("semcor", "semcor", lang="en")


def build_fresh(bench: Bench, path: Path) -> None:
    """Only what `vsdb fetch es` brings."""
    vsdb.open(path).ensure_lexicon("es")


def load_set(db: vsdb.Database, data: Path, name: str) -> None:
    maps, files, lang = data / "wordnet-maps", data / "all-words", name.partition("-")[2] or "en"
    if name == "senseval2":
        db.load_lexicon(data / "senseval2-es/senseval.dict", name=name, map=maps)
        db.load(data / "senseval2-es/test.xml", name, key=data / "senseval2-es/key")
    elif name != "ancora":
        if lang == "ca":
            db.load_lexicon(data / "wordnet-ca", name="wordnet-ca", lang=lang)
        if lang != "en":
            db.load_lexicon(files / f"inventory.{lang}.txt", name=f"xlwsd-{lang}", map=maps)
        db.load(files / f"{name}.data.xml", name, lang=lang, key=files / f"{name}.gold.key.txt", map=maps)


def score(bench: Bench, db: vsdb.Database, store: str, corpus: str, methods, protocol, without=()) -> None:
    db.evaluate(corpus, methods, settings={"without": without}, **protocol)
    for row in db.sql("FROM run_scores ORDER BY run_id").to_dicts()[-len(methods) :]:
        work = {"store": store, "corpus": corpus, "protocol": str(protocol), "method": row["method"]}
        work["without"] = ",".join(without)
        bench.rows.append(work | {name: row[name] for name in FIGURES})
        if corpus == "ALL":
            [(instances, f1)] = db.store.rows(WITHOUT_2007, [row["run_id"]])
            bench.rows.append(work | {"corpus": "ALL less semeval2007", "instances": instances, "f1": f1})


def run(bench: Bench) -> None:
    for store, build, sets in ("full", build_full, SPANISH | OTHERS), ("fresh", build_fresh, SPANISH):
        built = bench.prepared(f"accuracy-{store}.duckdb", lambda path, build=build: build(bench, path))
        for corpus, trials in sets.items():
            db = vsdb.open(shutil.copy(built, bench.fresh("accuracy-run.duckdb")))
            load_set(db, bench.shared / "data", corpus)
            for methods, protocol in trials:
                score(bench, db, store, corpus, methods, protocol)
            for source in ABLATED if store == "full" and corpus in SPANISH else ():
                score(bench, db, store, corpus, ["auto"], {}, (source,))

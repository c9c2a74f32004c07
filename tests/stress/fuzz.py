"""Coverage-guided fuzzing of the parsers: any input is read, or refused with a VsdbError, and soon.

    pip install atheris
    python -m tests.stress.fuzz FOLDER [PARSER...] [--seconds 600]

Each parser gets that much processor time. FOLDER keeps the inputs that were found, so a later run goes on
from them, and one input for each distinct failure.
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

SAMPLES = Path(__file__).parents[1] / "formats/samples"
SLOW = 3  # seconds of processor time for one input
CORPORA = {
    "conllu": ["ud.conllu", "plus.conllup", "x.conll"],
    "vertical": ["cwb.vrt", "treetagger.txt", "freeling.txt"],
    "table": ["texts.csv", "texts.tsv", "texts.json", "texts.jsonl", "labels.csv"],
    "text": ["raw.txt"],
    "cess": ["cess.tbf"],
    "tei": ["tei.xml"],
    "senseval": ["senseval.xml", "words.data.xml", "semcor.xml"],
    "ancora": ["ancora.xml"],
    "sensem": ["sensem.conll", "databank.xml", "spsemcor.xml"],
}
LEXICONS = {
    "lexicon-xml": ["lmf", "minidir"],
    "lexicon-lines": ["omw", "freeling", "inventory", "senseval", "csv", "jsonl", "glosses", "examples"],
}
PARSERS = [*CORPORA, "parquet", "docbin", *LEXICONS, "wndb", "maps", "vectors", "cql", "schemes"]
QUERIES = [
    '[lemma="tomar"] []{0,3} a:[word="decisi[oó]n"%cd & pos!="ADJ"]+ :: a.lemma="x" within s',
    '(?traditional) <s> ("la" | @[head.lemma="\\p{Lu}.*"])* </s> within <text year="2020"/>',
]


def cases(parser, scratch):
    """For a parser: well-formed files, each with its path and the call that reads it."""
    from tests.classifiers import test_vector_files as vectors
    from tests.formats import test_properties as corpora
    from tests.formats.conftest import Read
    from tests.lexicon import test_properties as lexicons
    from tests.lexicon.conftest import write_wordnet
    from vsdb.loaders.lexicons import read_path
    from vsdb.loaders.maps import SenseMap
    from vsdb.patterns.kinds import Kind, compile_schemes
    from vsdb.search.parser import parse

    def corpus(path):
        Read(path, lang="en")

    def schemes(path):
        lines = tuple(path.read_text("utf-8", "replace").splitlines())
        compile_schemes.__wrapped__((Kind(1, "k", "user", "NOUN", "NOUN", lines),))

    file = scratch / "file"
    for name in CORPORA.get(parser, ()):
        yield (SAMPLES / name).read_bytes(), scratch / name, corpus
    for name in LEXICONS.get(parser, ()):
        yield lexicons.written(name, ["banco", "órgano"]).encode(), file, read_path
    if parser in ("parquet", "docbin"):
        yield getattr(corpora, parser)([["El", "órgano"], ["Sí"]]), file, corpus
    elif parser == "senseval":
        key = (SAMPLES / "senseval.key").read_bytes()
        yield key, file, lambda path: Read(SAMPLES / "senseval.xml", lang="en", key=path)
    elif parser == "wndb":
        for name in ("data.noun", "data.adj", "index.sense", "lexnames"):
            path = scratch / f"with {name}" / name
            write_wordnet(path.parent)
            yield path.read_bytes(), path, lambda path: read_path(path.parent)
    elif parser == "maps":
        yield b"00000001 00000002 0.6 00000003 0.4\n", scratch / "wn16-30.noun", SenseMap
        yield b"bn:00000001n wn:00000002n\n", file, SenseMap
    elif parser == "vectors":
        for name in ("text", "no header", "binary"):
            yield vectors.VARIANTS[name], file, lambda path: vectors.read(path.read_bytes())
    elif parser == "cql":
        for query in QUERIES:
            yield query.encode(), file, lambda path: parse(path.read_text("utf-8", "replace"))
    elif parser == "schemes":
        yield b"X ADV? R:ADP DET|ADJ? Y\nnmod+case", file, schemes


def fuzz(parser, folder, seconds, scratch):
    """Run one parser's fuzzer in this process, which it ends."""
    with atheris.instrument_imports(include=["vsdb"], enable_loader_override=False):
        from vsdb import VsdbError, loaders

        for name in loaders.FORMATS:
            loaders.loader(name)
        known = list(cases(parser, scratch))
    logging.disable()
    inputs = folder / parser
    inputs.mkdir(parents=True, exist_ok=True)
    for number, (content, path, read) in enumerate(known):
        path.write_bytes(content)
        read(path)
        (inputs / f"seed-{number}").write_bytes(bytes([number]) + content)
    started, tried, failures = time.process_time(), 0, set()

    def attempt(data):
        """The first byte chooses the case, and the rest is its file."""
        nonlocal tried
        _, path, read = known[data[0] % len(known) if data else 0]
        path.write_bytes(data[1:])
        before, failure = time.process_time(), None
        try:
            read(path)
        except VsdbError:
            pass
        except Exception as error:
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__
            ]
            failure = f"{type(error).__name__}-{Path(frames[-1].filename).stem}-{frames[-1].lineno}"
        now, tried = time.process_time(), tried + 1
        failure = failure or ("slow" if now - before > SLOW else None)
        if failure and failure not in failures:
            failures.add(failure)
            (folder / f"{parser}.{failure}").write_bytes(data)
        if now - started > seconds:
            print(
                f"{parser}: {now - started:.0f} s, {tried:,} inputs, failures: {sorted(failures)}", flush=True
            )
            os._exit(bool(failures))

    # The process grows by a few kilobytes with each input, which the parsers alone do not.
    limits = ["-max_len=8192", "-len_control=20", "-rss_limit_mb=8192", "-malloc_limit_mb=2048"]
    atheris.Setup([__file__, str(inputs), *limits, f"-artifact_prefix={inputs}."], attempt)
    atheris.Fuzz()


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("folder", type=Path)
    options.add_argument("parsers", nargs="*", default=PARSERS, help=", ".join(PARSERS))
    options.add_argument("--seconds", type=float, default=600)
    options.add_argument("--scratch", type=Path, help=argparse.SUPPRESS)  # given to each parser's process
    given = options.parse_args()
    if given.scratch:
        fuzz(given.parsers[0], given.folder, given.seconds, given.scratch)
    given.folder.mkdir(parents=True, exist_ok=True)
    failed = []
    for parser in given.parsers:
        with tempfile.TemporaryDirectory() as scratch, (given.folder / f"{parser}.log").open("w") as log:
            arguments = [given.folder, parser, f"--seconds={given.seconds}", f"--scratch={scratch}"]
            if subprocess.run([sys.executable, "-m", __spec__.name, *arguments], stderr=log).returncode:
                failed.append(parser)
    sys.exit(f"Failed: {', '.join(failed)}. See {given.folder}." if failed else 0)


if __name__ == "__main__":
    main()

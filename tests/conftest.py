import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import vsdb
from vsdb.cli import main

os.environ["VSDB_SOURCE"] = "conda-forge"
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=30,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data; the test is skipped without it."""
    folder = Path(os.environ.get("VSDB_SHARED", Path(__file__).parents[2] / "shared")) / "data"
    if not folder.is_dir():
        pytest.skip(f"no real data at {folder}; set VSDB_SHARED")
    return folder


@pytest.fixture
def db(tmp_path):
    """A database that does not exist yet."""
    return vsdb.open(tmp_path / "test.duckdb", wait=0)


@pytest.fixture
def cli(db):
    """Run a command on `db`. `cli.rows(...)` gives its rows as dictionaries."""

    def run(*arguments, status=0, input=None):
        arguments = ["--db", str(db.store.path), *map(str, arguments)]
        result = CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    run.rows = lambda *arguments: json.loads(run(*arguments, "--format", "json").stdout)
    return run


@pytest.fixture(scope="session")
def conllu():
    """CoNLL-U from sentences written as words `form/UPOS[/lemma[/head/deprel]]`."""

    def build(*sentences):
        lines = []
        for sentence in sentences:
            for position, word in enumerate(sentence.split(), 1):
                form, upos, lemma, head, deprel = [*word.split("/"), "", "", ""][:5]
                columns = [
                    position,
                    form,
                    lemma or form.lower(),
                    upos,
                    "_",
                    "_",
                    head or "_",
                    deprel or "_",
                    "_",
                    "_",
                ]
                lines.append("\t".join(map(str, columns)))
            lines.append("")
        return "\n".join(lines) + "\n"

    return build


@pytest.fixture
def load(db, tmp_path, conllu):
    """Load sentences, written as for `conllu`, into a corpus of `db`."""

    def run(*sentences, corpus="c", **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.conllu"
        path.write_text(conllu(*sentences), encoding="utf-8")
        return db.load(path, corpus=corpus, **options)

    return run

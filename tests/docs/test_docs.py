"""The docs' examples. Blocks of sh, sql and python are run; those of console are for a user's own machine."""

import itertools
import re
import runpy
import shlex
import shutil
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import vsdb
from vsdb.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
RUN = ["README.md", "docs/patterns.md", "docs/database.md", "docs/disambiguation.md", "docs/python.md"]
TUTORIALS = ["lexicographer", "researcher", "engineer"]
SENSES = {
    "1": ["El partido socialista ganó las elecciones", "Los votantes del partido eligieron al líder"],
    "2": ["El árbitro suspendió el partido de fútbol", "Los jugadores ganaron el partido amistoso"],
}
ENDINGS = ["ayer", "en mayo", "sin ganas", "de nuevo", "muy tarde", "por fin"]
EXAMPLES = [
    (sense, f"{start} {ending}.")
    for sense in SENSES
    for start, ending in itertools.product(SENSES[sense], ENDINGS)
]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def commands(block):
    """The arguments of each vsdb command in a block of shell."""
    lines = [
        shlex.split(line.removeprefix("$ "), comments=True)
        for line in block.replace("\\\n", " ").splitlines()
    ]
    return [
        list(itertools.takewhile(lambda w: w not in ("<", ">", "|", "&&"), line[1:]))
        for line in lines
        if line[:1] == ["vsdb"]
    ]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A folder with the files that the examples name, and a database that has loaded them."""
    folder = tmp_path_factory.mktemp("docs")
    (folder / "textos").mkdir()
    lines = [
        text.lower().capitalize() + " Lo dice un informe del órgano de gobierno." for _, text in EXAMPLES
    ]
    (folder / "textos/uno.txt").write_text("\n".join(lines), encoding="utf-8")
    instances = "".join(
        f'<instance id="partido.{n}"><context>{text.replace("partido", "<head>partido</head>")}</context></instance>\n'
        for n, (_, text) in enumerate(EXAMPLES)
    )
    (folder / "sample.xml").write_text(
        f'<corpus><lexelt item="partido.n">{instances}</lexelt></corpus>', encoding="utf-8"
    )
    (folder / "sample.key").write_text(
        "".join(f"partido.n partido.{n} {s}\n" for n, (s, _) in enumerate(EXAMPLES))
    )
    (folder / "senses.csv").write_text(
        "word,sense,definition,synsets\npartido,1,Grupo político,08256968-n\npartido,2,Prueba deportiva,07470671-n\n",
        encoding="utf-8",
    )
    db = vsdb.open(folder / "vsdb.duckdb")
    db.load(folder / "textos", "parlamint")
    db.ensure_lexicon("es")
    return folder


def follow(page, prepared, tmp_path, monkeypatch, ignored=()):
    shutil.copytree(prepared, tmp_path / "work", ignore=shutil.ignore_patterns(*ignored))
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.delenv("VSDB_DB", raising=False)
    monkeypatch.setenv("VSDB_ENCODER", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@2")
    names = {}
    for kind, block in blocks(page):
        if kind == "csv":
            Path("acepciones.csv").write_text(block, encoding="utf-8")
        elif kind == "python":
            exec(block, names)
        elif kind == "sql":
            assert all(vsdb.open().sql(query).columns for query in block.split(";\n") if query.strip())
        elif kind == "sh":
            for arguments in commands(block):
                result = CliRunner().invoke(
                    main, arguments, input="El órgano decide.", catch_exceptions=False
                )
                assert result.exit_code == 0, (arguments, result.output)
    return names


@pytest.mark.parametrize("page", RUN)
def test_a_page_runs(page, prepared, tmp_path, monkeypatch):
    follow(ROOT / page, prepared, tmp_path, monkeypatch)


@pytest.mark.parametrize("name", TUTORIALS)
def test_a_tutorial_runs_from_no_database(name, prepared, tmp_path, monkeypatch):
    names = follow(ROOT / f"docs/tutorials/{name}.md", prepared, tmp_path, monkeypatch, ["*.duckdb"])
    if name == "lexicographer":
        assert "partido" in Path("ejemplos.csv").read_text(encoding="utf-8")
    elif name == "researcher":
        assert vsdb.open().sql("SELECT method FROM runs WHERE run_id IN (6, 8) ORDER BY run_id").rows == [
            ("svm",),
            ("auto",),
        ]
        assert any(Path("figures").glob("*.svg"))
    else:
        assert len(names["frame"]) == len(EXAMPLES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_links_exist(page):
    for arguments in (
        each for kind, block in blocks(page) if kind in ("sh", "console") for each in commands(block)
    ):
        context = click.Context(main)
        while isinstance(context.command, click.Group) and arguments and not arguments[0].startswith("-"):
            command = context.command.get_command(context, arguments.pop(0))
            assert command is not None
            context = click.Context(command, context)
        context.command.make_parser(context).parse_args(arguments)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_references_are_current():
    pages = runpy.run_path(str(ROOT / "docs/reference/generate.py"))["pages"]()
    stale = [path.name for path, text in pages.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run python docs/reference/generate.py"

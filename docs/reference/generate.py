"""Write the reference pages in this folder from the help texts, docstrings and schema comments."""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import click
import duckdb

import vsdb
from vsdb import schema
from vsdb.cli import main
from vsdb.reader import CorpusReader

_NOTE = "<!-- Written by generate.py; do not edit. -->\n"
_COMMON = {"--db", "--memory-limit", "--wait", "--format", "--output", "--help"}


def _cell(text: str | None) -> str:
    return " ".join((text or "").split()).replace("|", r"\|").replace("<", "&lt;")


def _command(ctx: click.Context) -> Iterator[str]:
    command = ctx.command
    yield f"\n{'#' * (ctx.command_path.count(' ') + 1)} {ctx.command_path}\n"
    yield f"`{' '.join([ctx.command_path, *command.collect_usage_pieces(ctx)])}`\n"
    yield inspect.cleandoc(command.help or "").replace("\b\n", "")
    own = (option for option in command.params if not (ctx.parent and _COMMON & set(option.opts)))
    if records := [record for option in own if (record := option.get_help_record(ctx))]:
        yield "\n| Option | |\n|---|---|"
        yield from (f"| `{_cell(name)}` | {_cell(text)} |" for name, text in records)
    if ctx.parent is None:
        yield "\nEvery command that prints rows also takes [`--format` and `--output`](../database.md#output)."
    if isinstance(command, click.Group):
        for name in command.list_commands(ctx):
            yield from _command(click.Context(command.get_command(ctx, name), ctx, name))


def cli() -> Iterator[str]:
    yield from _command(click.Context(main, info_name="vsdb", show_default=True))


def _docstring(member: object) -> str:
    """The docstring, with its examples as blocks of code."""
    return re.sub(r"(?m)^>>> .*(\n.+)*", r"```pycon\n\g<0>\n```", inspect.getdoc(member) or "")


def _function(name: str, member: object) -> Iterator[str]:
    if not isinstance(member, property):
        signature = inspect.signature(member)
        bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
        name += str(signature.replace(parameters=bare, return_annotation=signature.empty))
    yield f"\n### `{name.partition('(')[0]}`\n\n`{name}`\n\n{_docstring(member)}"


def python() -> Iterator[str]:
    yield "# Python API\n\nA user's mistake raises `vsdb.VsdbError`, or its subclass `InputError` or `StoreError`."
    yield "\n## Functions"
    yield from _function("vsdb.spacy_model", vsdb.spacy_model)
    yield from _function("vsdb.open", vsdb.open)
    for owner, prefix in ((vsdb.Database, "db"), (vsdb.Result, "result"), (CorpusReader, "reader")):
        yield f"\n## {owner.__name__}\n\n{_docstring(owner)}"
        for part in owner.__mro__[:-1]:
            for name in vars(part):
                if not name.startswith("_"):
                    yield from _function(f"{prefix}.{name}", getattr(part, name))


def tables() -> Iterator[str]:
    connection = duckdb.connect()
    connection.execute(text := schema.script())
    yield f"# Schema\n\nThe public tables, views and macros of format {schema.FORMAT}."
    for kind, name in re.findall(r"COMMENT ON (TABLE|VIEW|MACRO TABLE|MACRO) ([a-z]\w*) IS", text):
        if kind.startswith("MACRO"):
            parameters = " ".join(re.search(rf"MACRO {name}\((.*?)\)\s+AS\b", text, re.DOTALL)[1].split())
            query = "SELECT comment FROM duckdb_functions() WHERE function_name = ? AND NOT internal"
            yield f"\n## {name}\n\n`{name}({parameters})`\n\n{connection.execute(query, [name]).fetchone()[0]}"
            continue
        query = f"SELECT comment FROM duckdb_{kind.lower()}s() WHERE {kind}_name = ? AND NOT internal"
        yield f"\n## {name}\n\n{connection.execute(query, [name]).fetchone()[0]}\n"
        query = "SELECT column_name, comment FROM duckdb_columns() WHERE table_name = ? AND NOT internal"
        columns = connection.execute(f"{query} ORDER BY column_index", [name]).fetchall()
        yield "Columns: " + ", ".join(f"`{column}`" for column, _ in columns) + "."
        if notes := [f"- `{column}`: {comment}" for column, comment in columns if comment]:
            yield "\n" + "\n".join(notes)


def pages() -> dict[Path, str]:
    made = {"cli": cli(), "python": python(), "schema": tables()}
    return {
        Path(__file__).with_name(f"{name}.md"): _NOTE + "\n".join(lines) + "\n"
        for name, lines in made.items()
    }


if __name__ == "__main__":
    for path, page in pages().items():
        path.write_text(page, encoding="utf-8")

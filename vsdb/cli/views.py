"""How some results are laid out for a person to read. Other formats and files get the rows as they are.

Each view returns the rows that are still to be printed, or None.
"""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import click

from vsdb.cli.options import on_screen
from vsdb.cli.output import write
from vsdb.progress import log
from vsdb.result import Result
from vsdb.tabular import printable

if TYPE_CHECKING:
    from vsdb.search.concordance import Concordance
    from vsdb.search.frequencies import Frequencies

_OF_RUNS = ("run_id", "corpus", "kind", "method", "variant", "predictions", "f1", "finished")


def without(result: Result, columns: Collection[str]) -> Result:
    """The result less some columns, which would crowd a table."""
    if not on_screen():
        return result
    kept = [i for i, name in enumerate(result.columns) if name not in columns]
    return Result([result.columns[i] for i in kept], ([row[i] for i in kept] for row in result))


def runs(listed: Result) -> Result:
    """The main columns of a list of runs."""
    return Result(_OF_RUNS, zip(*map(listed.column, _OF_RUNS), strict=True)) if on_screen() else listed


def count(total: int) -> Result | None:
    """A bare number, unless it goes to a file."""
    if click.get_current_context().params["output"]:
        return Result(["count"], [[total]])
    click.echo(total)
    return None


def frequencies(rows: Frequencies, page: int | None) -> Result:
    """At most a `page` of a frequency list, with a notice of what was searched."""
    if rows:
        log.info("%s", rows.basis)
    if page is None or len(rows) <= page:
        return rows
    log.info("The first %d of %s rows; --all prints them all.", page, f"{len(rows):,}")
    return Result(rows.columns, rows.rows[:page])


def concordance(lines: Concordance, shown: Sequence[str]) -> Result:
    """The lines without their addresses, except for those `shown`, with a notice if there are more."""
    if len(lines) < lines.total:
        log.info("%s of %s matches; see --offset, --limit and --all.", f"{len(lines):,}", f"{lines.total:,}")
    return without(lines, {"corpus", "document", "position"}.difference(shown))


def entry(senses: Result, queries: bool) -> Result | None:
    """A paragraph for each sense, with its collocates and examples."""
    if not on_screen():
        return senses
    for sense in senses.to_dicts():
        for line in _sense_lines(sense, queries):
            click.echo(printable(line))
    return None


def _sense_lines(sense: dict[str, Any], queries: bool) -> list[str]:
    lines = [
        f"{sense['sense']}  {sense['share']:.1%}  {sense['gloss'] or ''}".rstrip(),
        f"  {sense['frequency']:,} of {sense['tagged']:,} tagged occurrences, predicted by {sense['predicted_by']}",
        *([f"  {sense['query']}"] if queries else []),
    ]
    width = max((len(row["relation"]) for row in sense["collocates"]), default=0)
    for relation, group in groupby(sense["collocates"], itemgetter("relation")):
        rows = list(group)
        words = (f"{row['collocate']} {row['frequency']} ({row['logdice']:.1f})" for row in rows)
        lines.append(f"  {relation:{width}}  {', '.join(words)}")
        lines += [f"    {row['query']}" for row in rows if queries]
    return [*lines, *(f"  > {row['example']}" for row in sense["examples"]), ""]


def disambiguation(words: Result, explain: bool) -> Result | None:
    """A row for each word, or with `explain` a paragraph."""
    if not on_screen():
        return words
    if explain:
        click.echo("\n\n".join(map(_explained, words.to_dicts())))
        return None
    return Result.from_dicts(map(_for_reading, words.to_dicts())) if len(words) else words


def _for_reading(row: dict[str, Any]) -> dict[str, Any]:
    """A row for a table: a tie in one cell, and the long gloss last."""
    shown = {name: value for name, value in row.items() if name not in ("senses", "synsets", "gloss")}
    return shown | {"sense": row["senses"], "gloss": row["gloss"]}


def _explained(row: dict[str, Any]) -> str:
    """A word's answer, its candidates and the evidence, as indented lines."""
    answer = " or ".join(row["senses"]) or "no answer"
    notes = [] if row["confidence"] is None else [f"confidence {row['confidence']:.2f}"]
    notes += [row["fallback"]] if row["fallback"] else []
    lines = [
        f"{row['word']} ({row['lemma']}, {row['pos']}): {answer}" + f" [{'; '.join(notes)}]" * bool(notes)
    ]
    width = max((len(sense["sense"]) for sense in row["candidates"]), default=0)
    for sense in row["candidates"]:
        chance = "" if sense["probability"] is None else f"{sense['probability']:.2f}  "
        mark = "*" if sense["sense"] in row["senses"] else " "
        lines.append(f"  {mark} {sense['sense']:{width}}  {chance}{sense['gloss'] or ''}")
    width = max((len(item["source"]) for item in row["evidence"]), default=0)
    lines += [""] * bool(row["evidence"])
    for item in row["evidence"]:
        vote = f"-> {item['sense']}  " if item.get("sense") else ""
        lines.append(f"    {item['source']:{width}}  {vote}{item.get('detail', '')}")
    return "\n".join(printable(line).rstrip() for line in lines)


def scores(result: Result) -> Result:
    """A terminal is too narrow for all the scores: print Senseval's now, and return the means over lemmas."""
    means = [name for name in result.columns if name.startswith("lemma_")]
    if not (means and sys.stdout.isatty() and on_screen()):
        return result
    rows = result.to_dicts()
    write(Result.from_dicts({name: row[name] for name in row if name not in means} for row in rows))
    click.echo("\nMeans over lemmas:")
    names = ["run_id", "method", *means]
    headers = [
        name.removeprefix("lemma_").replace("_precision", " P").replace("_recall", " R") for name in names
    ]
    return Result(headers, ([row[name] for name in names] for row in rows))

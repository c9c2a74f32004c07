"""Commands for sketches, collocations, the thesaurus, keywords and examples."""

import functools
from itertools import groupby
from operator import itemgetter
from typing import Any

import click

from vsdb import Database, Result
from vsdb.api.sketches import SAMPLE
from vsdb.cli.options import Command, corpus_options, on_screen, prints_rows, stacked, with_database
from vsdb.cli.search import refuse_with, tagger_options, without
from vsdb.sketches.tables import FAMILIES, MEASURES
from vsdb.tabular import printable

_SIZE = click.IntRange(0)
_TAGGING = ("sample", "method", "lexicon")


def _listing(command: Command) -> Command:
    """For a command whose rows have queries and a default limit."""

    @click.option("--limit", type=_SIZE, help="At most this many rows (of each relation or sense).")
    @click.option("--all", "whole", is_flag=True, help="Every row, and not only the best.")
    @click.option(
        "--queries", is_flag=True, help="Show, in a table too, the query for each row's concordance."
    )
    @prints_rows
    @with_database
    @functools.wraps(command)
    def wrapper(db: Database, whole: bool, queries: bool, **options: Any) -> Result | None:
        for bound in ("limit", "relations"):
            if not whole and options.get(bound) is None:
                options.pop(bound, None)
        result: Result | None = command(db, **options)
        if result is None or queries or not on_screen():
            return result
        return without(result, {"query", "query_a", "query_b"})

    return wrapper


_word = stacked(
    click.argument("word"),
    corpus_options,
    click.option("--pos", help="The word's part of speech; otherwise its commonest."),
)
_family = click.option(
    "--family",
    type=click.Choice(FAMILIES),
    help="Of relations; otherwise dependency, where a corpus is parsed.",
)
_relations = stacked(
    _family,
    click.option("--relation", help='Only this relation, such as "object of" or "~ de NOUN".'),
    click.option("--relations", type=_SIZE, help="At most this many relations, the largest first."),
)
_min_frequency = click.option("--min-frequency", default=1, help="Leave out rarer rows.")
_measures = stacked(
    click.option("--measure", "measures", multiple=True, type=click.Choice(MEASURES), help="Add this score."),
    click.option(
        "--sort", default="logdice", type=click.Choice([*MEASURES, "frequency"]), help="Rank by this."
    ),
)
_senses = stacked(
    click.option(
        "--by-sense", is_flag=True, help="Split by sense, predicting and storing senses where needed."
    ),
    click.option("--sample", default=SAMPLE, type=_SIZE, help="Tag at most this many sentences; 0 tags all."),
    tagger_options,
    click.option(
        "--run", "runs", multiple=True, type=int, help="Use this stored run's senses, and tag nothing."
    ),
)


def _tag(db: Database, options: dict[str, Any]) -> None:
    """Replace the options that say how to tag by the runs that they give."""
    sample, method, lexicon = map(options.pop, _TAGGING)
    if not options["by_sense"]:
        refuse_with("a command without --by-sense", "runs", *_TAGGING)
    elif options["runs"]:
        refuse_with("--run", *_TAGGING)
    else:
        word = {name: options[name] for name in ("word", "corpus", "lang", "pos")}
        options["runs"] = db.tag_word(**word, sample=sample or None, method=method, lexicon=lexicon)


@click.command()
@_word
@_relations
@_min_frequency
@_measures
@_senses
@click.option(
    "--shares-by", metavar="KEY", help="Print only the senses' shares, by corpus, document or metadata."
)
@click.option("--examples", default=3, type=_SIZE, help="For each sense.")
@_listing
def sketch(db: Database, shares_by: str | None, examples: int, **options: Any) -> Result | None:
    """List a word's collocates by grammatical relation, in which ~ stands for the word."""
    options["by_sense"] |= shares_by is not None
    if options["by_sense"]:
        refuse_with("--by-sense", "measures")
    _tag(db, options)
    if shares_by is not None:
        return db.sense_shares(
            by=shares_by, **{n: options[n] for n in ("word", "corpus", "lang", "pos", "runs")}
        )
    if not options.pop("by_sense"):
        return db.sketch(**options)
    entry = db.entry(examples=examples, **options)
    if not on_screen():
        return entry
    for sense in entry.to_dicts():
        for line in _sense_lines(sense, click.get_current_context().params["queries"]):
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


@click.command()
@_word
@click.option("--before", default=5, type=_SIZE, help="Tokens of the window before the word.")
@click.option("--after", default=5, type=_SIZE, help="Tokens of the window after it.")
@_min_frequency
@_measures
@_listing
def collocations(db: Database, **options: Any) -> Result:
    """List the words in a window around a word."""
    return db.collocations(**options)


@click.command()
@_word
@_family
@_listing
def similar(db: Database, **options: Any) -> Result:
    """List the words that are used like a word: a distributional thesaurus."""
    return db.similar(**options)


@click.command()
@_word
@click.argument("other", required=False)
@click.option("--other-corpus", metavar="NAME", help="The corpus of side b.")
@_relations
@_min_frequency
@_listing
def diff(db: Database, **options: Any) -> Result:
    """Compare the sketches of two words (a and b), or of one word in two corpora."""
    return db.diff(**options)


@click.command()
@click.argument("corpus")
@click.argument("reference")
@click.option("--pos", help="Only this part of speech; otherwise nouns, verbs, adjectives and adverbs.")
@click.option(
    "--smoothing", default=1.0, help="Added to frequencies per million; more favours commoner words."
)
@_min_frequency
@_listing
def keywords(db: Database, **options: Any) -> Result:
    """List the words that are typical of a corpus, against a reference corpus."""
    return db.keywords(**options)


@click.command()
@_word
@_senses
@_listing
def examples(db: Database, **options: Any) -> Result:
    """Rank the sentences of a word, or of a CQL query, as dictionary examples."""
    _tag(db, options)
    return db.examples(**options)

"""`vsdb voter`: the experiments and stored settings of the voter of Nica et al."""

import click

from vsdb.api import Database
from vsdb.api.voter import FAMILIES
from vsdb.cli.options import prints_rows, settings_option, with_database
from vsdb.languages.tagsets import CONTENT
from vsdb.result import Result

_pos = click.option(
    "--pos", type=click.Choice(CONTENT, case_sensitive=False), default="NOUN", help="The part of speech."
)
_lexicon = click.option("--lexicon", metavar="NAME", help="Take the candidate senses from this lexicon.")
_set = settings_option("A setting of the voter.")


@click.group()
def voter() -> None:
    """The experiments of Nica et al., and what their voter stores.

    To run the voter itself, give --method voter to disambiguate or evaluate.
    """


@voter.command()
@click.argument("corpus")
@_pos
@_lexicon
@_set
@prints_rows
@with_database
def tables(db: Database, corpus: str, pos: str, lexicon: str | None, settings: dict[str, str]) -> Result:
    """Measure the paper's Tables 2, 3 and 4 on a labelled corpus.

    `all` is for its ambiguous words, `mapped` for those whose correct sense has a synset, and `published`
    is the paper's figure for 688 nouns of Senseval-2. H1k to H4k are scored on patterns.
    """
    return db.voter_tables(corpus, pos, lexicon, settings)


@voter.command("one-sense")
@click.argument("corpus")
@_pos
@click.option("--family", type=click.Choice([*FAMILIES, "all"]), default="basic", help="Which patterns.")
@prints_rows
@with_database
def one_sense(db: Database, corpus: str, pos: str, family: str) -> Result:
    """Test "almost one sense per syntactic pattern" on a labelled corpus.

    Of the repeated patterns of lemmas that have several senses there, `rate` is the share with one sense, and
    `chance` the share expected if each lemma's labels were shuffled. The paper found 49 of 53.
    """
    return db.one_sense_per_pattern(corpus, pos, None if family == "all" else family)


@voter.command()
@click.argument("corpus")
@click.option("--word", "words", multiple=True, metavar="LEMMA", help="Only the patterns of this word.")
@_pos
@click.option("--labels", is_flag=True, help="Take the senses from the corpus's labels, not from the voter.")
@_lexicon
@_set
@prints_rows
@with_database
def tag(
    db: Database,
    corpus: str,
    words: tuple[str, ...],
    pos: str,
    labels: bool,
    lexicon: str | None,
    settings: dict[str, str],
) -> Result:
    """Decide the patterns of a corpus once, and store them with their senses.

    They go to the table tagged_patterns; the view tagged_occurrences has the occurrences that they
    pre-disambiguate. The voter reuses them with --set tagged=true.
    """
    return db.tag_patterns(corpus, words, pos, labels, lexicon, settings)


@voter.command()
@click.argument("heuristics", nargs=-1)
@click.option("--measure", metavar="CORPUS", help="Store the order that they have on this labelled corpus.")
@click.option("--reset", is_flag=True, help="Go back to the order of the paper's Table 2.")
@_pos
@_lexicon
@prints_rows
@with_database
def order(
    db: Database, heuristics: tuple[str, ...], measure: str | None, reset: bool, pos: str, lexicon: str | None
) -> Result:
    """Show or store which heuristics are the most precise, as in `vsdb voter order H3k H4k H2`."""
    if sum(map(bool, (heuristics, measure, reset))) > 1:
        raise click.UsageError("Give heuristics, --measure or --reset: one of them.")
    if measure:
        return db.measure_heuristic_order(measure, pos, lexicon)
    return db.set_heuristic_order(heuristics) if heuristics or reset else db.heuristic_order()

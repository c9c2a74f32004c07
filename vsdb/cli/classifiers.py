"""Word vectors, features and the per-lemma classifiers."""

from typing import Any

import click

from vsdb.api import Database
from vsdb.cli.options import prints_rows, settings_option, with_database
from vsdb.cli.prompts import confirmed
from vsdb.result import Result

_COUNT = click.IntRange(1, 2**31 - 1)
_SEED = click.IntRange(0, 2**32 - 1)
_replace = click.option("--replace", is_flag=True, help="Replace a set that has this name.")
_without_test = click.option("--without-test", is_flag=True, help="Leave out the corpus's own test part.")
_pos = click.option("--pos", metavar="TAG", help="Only this part of speech, such as VERB.")


@click.group()
def embeddings() -> None:
    """Train, load and look into sets of word vectors."""


@embeddings.command("train")
@click.argument("corpus")
@click.option("--name", help="What to call the set; else the corpus's name.")
@click.option("--dimensions", type=_COUNT, default=50, help="The length of a vector.")
@click.option("--min-count", type=_COUNT, default=3, help="Leave out rarer forms.")
@click.option("--window", type=_COUNT, default=5, help="Words of context on each side.")
@click.option("--epochs", type=_COUNT, default=5, help="Passes over the text.")
@click.option("--sample", type=_COUNT, metavar="TOKENS", help="Train on a seeded sample of whole sentences.")
@_without_test
@click.option(
    "--without-run",
    "without_runs",
    type=_COUNT,
    multiple=True,
    metavar="RUN",
    help="Leave out the sentences that this run was tested on.",
)
@click.option("--seed", type=_SEED, default=0, help="Of the sample and the training.")
@click.option(
    "--workers", type=click.IntRange(1, 256), default=1, help="More are faster, but not repeatable."
)
@_replace
@prints_rows
@with_database
def train_embeddings(db: Database, **options: Any) -> Result:
    """Train skip-gram vectors on the forms of a stored CORPUS."""
    return db.train_embeddings(**options)


@embeddings.command("load")
@click.argument("source")
@click.option("--name", help="What to call the set; else the file's or model's name.")
@click.option("--lang", default="es", help="The language of the words.")
@click.option("--encoding", help="Of the words, where it is not recognised.")
@click.option(
    "--skip-bad", is_flag=True, help="Go on past malformed records, keeping them in rejected_vectors."
)
@_replace
@prints_rows
@with_database
def load_embeddings(db: Database, **options: Any) -> Result:
    """Load word vectors from SOURCE.

    It is a word2vec file (text or binary, compressed or not), a fastText .vec file, a spaCy model's name or
    folder, or `spacy` for the model that tags --lang.
    """
    return db.load_embeddings(**options)


@embeddings.command("list")
@prints_rows
@with_database
def list_embeddings(db: Database) -> Result:
    """List the sets of word vectors."""
    return db.embeddings()


@embeddings.command()
@click.argument("word")
@click.option("--embeddings", "--name", "name", metavar="NAME", help="The set, where there are several.")
@click.option("--limit", "-n", type=_COUNT, default=10, help="How many to list.")
@prints_rows
@with_database
def neighbours(db: Database, **options: Any) -> Result:
    """List the words nearest to WORD, by cosine."""
    return db.neighbours(**options)


@embeddings.command("drop")
@click.argument("name")
@confirmed("This would remove the vectors.")
@with_database
def drop_embeddings(db: Database, name: str) -> None:
    """Remove the set of word vectors NAME."""
    db.drop_embeddings(name)


@click.command()
@click.argument("corpus")
@click.argument("lemma", required=False)
@_pos
@click.option("--hashed", type=_COUNT, metavar="BUCKETS", help="List LEMMA's features after hashing.")
@click.option("--best", type=_COUNT, metavar="N", help="List LEMMA's best features, by ANOVA F-value.")
@prints_rows
@with_database
def features(db: Database, **options: Any) -> Result:
    """Store the handcrafted features of the instances of CORPUS, and count them; with LEMMA, list them.

    A corpus with no parse gets one first. `train` and `evaluate` do the same for the instances that they use.
    """
    return db.features(**options)


@click.command()
@click.argument("corpus")
@click.option("--method", "-m", default="svm", metavar="M", help="svm, logreg, nb, tree or mlp.")
@click.option(
    "--features",
    type=click.Choice(["handcrafted", "embeddings", "combined"]),
    default="handcrafted",
    help="What the classifiers read.",
)
@click.option("--embeddings", metavar="NAME", help="The set of word vectors, where there are several.")
@settings_option("A setting, such as reduction=hashed.")
@click.option("--name", help="What to call the model; else corpus-method-features.")
@_pos
@click.option("--word", "words", multiple=True, help="Only this lemma; repeatable.")
@click.option(
    "--lexicon", metavar="NAME", help="Name the senses as this lexicon does; else as the one that fits."
)
@_without_test
@click.option("--seed", type=_SEED, default=0, help="Of the tree and the perceptron.")
@prints_rows
@with_database
def train(db: Database, **options: Any) -> Result:
    """Fit a classifier for each labelled lemma of CORPUS, and store them for `vsdb disambiguate`."""
    return db.train(**options)


@click.group()
def models() -> None:
    """List and remove the models that `vsdb train` stored."""


@models.command("list")
@prints_rows
@with_database
def list_models(db: Database) -> Result:
    """List the stored models."""
    return db.models()


@models.command("drop")
@click.argument("name")
@confirmed("This would remove the model.")
@with_database
def drop_model(db: Database, name: str) -> None:
    """Remove the model NAME."""
    db.drop_model(name)

"""Finding a resource: the user's own copy, else its publisher's, else conda-forge's."""

import importlib.util
import os
from collections.abc import Callable
from pathlib import Path

from vsdb.errors import VsdbError, unknown
from vsdb.progress import log
from vsdb.resources.catalogue import Resource, cache_folder, names, resource

Route = Callable[[Resource], None]


class Unavailable(VsdbError):
    """A resource is not on this machine, and could not be fetched."""


def find(name: str) -> Path | None:
    """The folder of a resource that is on this machine, ready to use."""
    entry = resource(name)
    if entry.hub:
        from vsdb.resources.publishers import hub_copy

        return hub_copy(entry)
    if entry.package and (spec := importlib.util.find_spec(entry.package)) and spec.origin:
        for config in Path(spec.origin).parent.glob("*/config.cfg"):
            return config.parent
    if entry.home.is_dir():
        return entry.home
    return _in_nltk_data(entry.nltk) if entry.nltk else None


def _in_nltk_data(name: str) -> Path | None:
    import nltk.data

    return next((path for root in nltk.data.path if (path := Path(root, name)).exists()), None)


def locate(name: str) -> Path:
    """The folder of a resource, which is fetched on first use."""
    if path := find(name):
        return path
    from filelock import FileLock

    cache_folder().mkdir(parents=True, exist_ok=True)
    entry, failures = resource(name), []
    with FileLock(cache_folder() / "fetch.lock"):
        if path := find(name):  # another process fetched it meanwhile
            return path
        for source, route in _routes(entry).items():
            log.info("Fetching %s from %s (licence: %s).", name, source, entry.licence)
            try:
                route(entry)
            except Exception as error:  # each client and decompressor has error classes of its own
                failures.append(f"From {source}: {str(error).strip().rstrip('.')}.")
            if path := find(name):
                return path
    remedy = "Check the connection" if failures else "It is not on conda-forge: unset VSDB_SOURCE"
    by_hand = "" if entry.hub else f", or put its files in {entry.home}"
    raise Unavailable(" ".join([f"Cannot fetch {name}.", *failures, f"{remedy}{by_hand}."]))


def _routes(entry: Resource) -> dict[str, Route]:
    """The ways to get a resource, in the order in which they are tried."""
    from vsdb.resources import publishers

    source = os.environ.get("VSDB_SOURCE") or "publisher"
    if source not in ("publisher", "conda-forge"):
        raise unknown("VSDB_SOURCE", source, ["publisher", "conda-forge"])
    routes: dict[str, Route] = {}
    if entry.nltk and _in_nltk_data(f"{entry.nltk}.zip"):
        routes["NLTK's data"] = _unzip_nltk_copy
    if entry.hub:
        routes["Hugging Face"] = publishers.fetch_from_hub
    if (entry.url or entry.zenodo) and source == "publisher":
        routes["its publisher"] = publishers.fetch
    if entry.conda:
        from vsdb.resources import conda

        routes["conda-forge"] = conda.fetch
    return routes


def _unzip_nltk_copy(entry: Resource) -> None:
    from vsdb.resources.archives import staging

    with staging([entry]) as stage:
        stage.unpack(Path(str(_in_nltk_data(f"{entry.nltk}.zip"))))


def locate_corpus(name: str, lang: str) -> Path:
    """The folder of a corpus's text in a language. A corpus in another language is refused."""
    entry = resource(name)
    langs = list(entry.languages) or [str(entry.lang)]
    if lang not in langs:
        raise VsdbError(f"The corpus {name} is not in {lang!r}. Add --lang {' or '.join(langs)}.")
    return locate(name) / entry.languages.get(lang, "")


def omw_release(lang: str) -> str:
    """The resource with the best wordnet of a language that can be had, which is fetched."""
    newer = f"omw-{lang}:2.0"
    if newer in names():
        try:
            locate(newer)
            return newer
        except Unavailable:
            log.info("%s cannot be fetched, so the smaller wordnet of OMW 1.4 is used.", newer)
    name = "wordnet" if lang == "en" else "omw"
    locate(name)
    return name


def spacy_model(lang: str) -> str:
    """What to give `spacy.load` for a language: a model that the user has, else the first listed."""
    models = names("tagger", lang)
    if not models:
        raise VsdbError(
            f"vsdb has no tagger for the language {lang!r}. Tag the text first, and load it as CoNLL-U."
        )
    return str(next(filter(None, map(find, models)), None) or locate(models[0]))

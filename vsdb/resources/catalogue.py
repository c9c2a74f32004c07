"""The resources that vsdb knows of, as catalogue.toml lists them."""

import os
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import platformdirs

from vsdb.errors import unknown


@dataclass(frozen=True)
class Resource:
    """An entry of the catalogue, which describes the fields."""

    name: str
    kind: str
    about: str
    megabytes: int
    licence: str
    lang: str | None = None
    package: str | None = None
    nltk: str | None = None
    url: str | None = None
    zenodo: str | None = None
    hub: str | None = None
    conda: str | None = None
    folder: str | None = None
    languages: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def home(self) -> Path:
        """Its folder in the cache, which is laid out so that NLTK can read it too."""
        return cache_folder() / (f"nltk_data/{self.nltk}" if self.nltk else self.name.replace(":", "-"))


def cache_folder() -> Path:
    """Where downloads, and what is built from them, are kept: VSDB_CACHE, else the user's cache."""
    return Path(os.environ.get("VSDB_CACHE") or platformdirs.user_cache_path("vsdb")).expanduser().absolute()


@cache
def catalogue() -> dict[str, Resource]:
    """Every resource, by name."""
    entries = tomllib.loads(Path(__file__).with_name("catalogue.toml").read_text(encoding="utf-8"))
    return {name: Resource(name, **fields) for name, fields in entries.items()}


def resource(name: str) -> Resource:
    """The catalogue's entry for `name`."""
    if name not in catalogue():
        raise unknown("resource", name, catalogue())
    return catalogue()[name]


def names(kind: str | None = None, lang: str | None = None) -> list[str]:
    """The names of the resources, or of those of a kind (tagger, lexicon, corpus, encoder) or language."""
    return [
        name
        for name, entry in catalogue().items()
        if kind in (None, entry.kind) and lang in (None, entry.lang)
    ]

"""Models, wordnets and corpora that vsdb fetches for the user."""

from pathlib import Path

from vsdb.loaders.maps import SenseMap
from vsdb.resources.catalogue import cache_folder, names, resource
from vsdb.resources.locating import find, locate, locate_corpus, omw_release, spacy_model

__all__ = [
    "cache_folder",
    "find",
    "locate",
    "locate_corpus",
    "names",
    "omw_release",
    "resource",
    "sense_map",
    "spacy_model",
]


def sense_map(path: str | Path | None) -> SenseMap:
    """The maps in the file or folder `path`. WordNet is fetched only if a sense key is looked up."""
    return SenseMap(path, wordnet=lambda: locate("wordnet"))

"""Models, wordnets and corpora that vsdb fetches for the user."""

from pathlib import Path

from vsdb.loaders.maps import SenseMap
from vsdb.resources.catalogue import cache_folder, names, resource, shared_bundle
from vsdb.resources.locating import Unavailable, find, locate, spacy_model

__all__ = [
    "Unavailable",
    "cache_folder",
    "find",
    "locate",
    "names",
    "resource",
    "sense_map",
    "shared_bundle",
    "spacy_model",
]


def sense_map(path: str | Path | None) -> SenseMap:
    """The maps in the file or folder `path`. WordNet is fetched only if a sense key is looked up."""
    return SenseMap(path, wordnet=lambda: locate("wordnet"))

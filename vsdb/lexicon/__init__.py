"""Wordnets and dictionaries: loading them, their senses, and the graph that they share."""

from vsdb.lexicon.defaults import default_store, ensure_lexicon, has_lexicon, store_with_lexicon

__all__ = ["default_store", "ensure_lexicon", "has_lexicon", "store_with_lexicon"]

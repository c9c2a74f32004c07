"""Guessing the singular of a noun, where the tagger's lemma is of no use."""

from __future__ import annotations

from vsdb.languages import Language


def singulars(form: str, rules: Language) -> list[str]:
    """What a plural may be the plural of. Only a lexicon can tell which of these is a word."""
    endings = [(ending, "") for ending in sorted(rules.plural_endings, key=len)]
    if rules.code == "en":
        # These are the rules of `morphy`, which itself must first read all of WordNet's index.
        from nltk.corpus.reader.wordnet import NOUN, WordNetCorpusReader

        endings += WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[NOUN]
    return list(dict.fromkeys(form.removesuffix(old) + new for old, new in endings if form.endswith(old)))

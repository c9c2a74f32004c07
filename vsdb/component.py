"""`nlp.add_pipe("vsdb")`: word senses on spaCy tokens.

spaCy imports this module whenever it makes a pipeline, so it imports the rest of vsdb only when it is used.
"""

from __future__ import annotations

from itertools import accumulate
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

ATTRIBUTES = ("sense", "gloss", "confidence", "synsets", "fallback")


class SenseTagger:
    """Sets `token._.sense`, `gloss`, `confidence`, `synsets` and `fallback`, and `doc.spans["senses"]`."""

    def __init__(
        self, lang: str, db: str | None, method: str, settings: dict[str, Any], **options: Any
    ) -> None:
        import vsdb
        from vsdb.wsd.disambiguator import Disambiguator
        from vsdb.wsd.registry import Choice

        self._engine = Disambiguator(vsdb.open(db).store, lang, Choice(method, settings), **options)
        self._engine.use_default_lexicon_if_needed()
        for name in ATTRIBUTES:
            if not Token.has_extension(name):
                Token.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        from vsdb.errors import VsdbError
        from vsdb.ingest.tagger import sentences_of_doc

        if len(doc) and not (doc.has_annotation("POS") and doc.has_annotation("LEMMA")):
            raise VsdbError(
                "The vsdb component needs tags and lemmas: add it after the tagger and the lemmatizer."
            )
        sentences = sentences_of_doc(doc, self._engine.lang)
        starts = dict(zip(sentences, accumulate(map(len, sentences), initial=0), strict=False))
        targets = self._engine.targets(sentences)
        spans = []
        for target, row in zip(targets, self._engine.predictions(targets), strict=True):
            start = starts[target.sentence] + target.position - 1
            span = Span(doc, start, start + target.length, label=row["sense"] or "")
            spans += [span] if row["sense"] else []
            for token in span:
                for name in ATTRIBUTES:
                    token._.set(name, row[name])
        doc.spans["senses"] = spans
        return doc


@Language.factory(
    "vsdb",
    default_config={"db": None, "method": "auto", "lexicon": None, "min_confidence": 0.0, "settings": {}},
    requires=["token.pos", "token.lemma"],
    assigns=[*(f"token._.{name}" for name in ATTRIBUTES), "doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    db: str | None,
    method: str,
    lexicon: str | None,
    min_confidence: float,
    settings: dict[str, Any],
) -> SenseTagger:
    """The factory. Its `config` takes the arguments of `Database.disambiguate`, and the database as `db`."""
    return SenseTagger(nlp.lang or "", db, method, settings, lexicon=lexicon, min_confidence=min_confidence)

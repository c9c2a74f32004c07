"""What the lexicon says of a sense, as texts for the encoders to read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import NamedTuple

import pyarrow as pa

from vsdb.encoders.encoder import Span
from vsdb.languages import folded
from vsdb.lexicon.sense import Sense
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.wsd.task import Target

_TOKEN = re.compile(r"\w+(?:[-'’·]\w+)*|[^\w\s]")
_WORDS_DEFINED = 4
_GLOSSES_A_LANGUAGE = 200
# A small dictionary's own glosses are too few and too alike to show what is average.
_PADDING = {
    "lluvia": "agua que cae de las nubes",
    "correr": "andar muy deprisa",
    "miedo": "angustia ante un peligro",
    "ley": "norma que dicta un parlamento",
    "amarillo": "del color del limón",
    "semana": "serie de siete días",
    "cuchillo": "utensilio para cortar",
    "decir": "expresar algo con palabras",
    "hermano": "hijo de los mismos padres",
    "ciudad": "población grande",
    "raro": "que ocurre pocas veces",
    "pan": "alimento de harina cocida",
    "song": "music for the voice",
    "buy": "get something by paying",
    "fever": "a high body temperature",
    "reason": "what explains an event",
    "engine": "a machine that produces motion",
    "forget": "fail to remember",
    "tree": "a tall plant with a trunk",
    "half": "one of two equal parts",
}


class Excerpt(NamedTuple):
    """A span of a text, and the text's language."""

    span: Span
    lang: str

    @classmethod
    def of(cls, target: Target, lang: str) -> Excerpt:
        start = target.position - 1
        return cls(Span(tuple(target.sentence.forms), start, start + target.length), lang)

    @property
    def text(self) -> str:
        return " ".join(self.span.words)


@dataclass(frozen=True)
class SynsetFacts:
    """A row of queries/describe_synsets.sql."""

    words: list[str]
    gloss: str
    examples: list[str]
    count: int
    relatives: list[str]
    own_words: list[str]
    own_examples: list[str]
    own_gloss: str | None
    typicality: float

    def definition(self) -> Excerpt:
        return _definition(self.words, self.gloss, self.relatives, "en")

    def illustrations(self, lang: str) -> list[Excerpt]:
        english = [_illustration(text, self.words, "en") for text in self.examples]
        return english + [_illustration(text, self.own_words, lang) for text in self.own_examples]


def read_synsets(store: Store, lang: str, synsets: Iterable[str]) -> dict[str, SynsetFacts]:
    """Those of the synsets that the store describes, with their words, examples and gloss in `lang`."""
    wanted = pa.table({"synset": pa.array(sorted(set(synsets)), pa.string())})
    rows = store.rows(sql("describe_synsets"), {"lang": lang}, wanted=wanted)
    return {name: SynsetFacts(*fields) for name, *fields in rows if fields[0] or fields[1]}


def own_definitions(sense: Sense, lang: str) -> list[Excerpt]:
    """A dictionary's definition of a sense: under its word and synonyms, and alone."""
    headed = _definition([sense.lemma, *sense.synonyms], sense.definition or "", (), lang)
    words = _TOKEN.findall(sense.definition or "")
    return [headed, Excerpt(Span.whole(words), lang)] if words else [headed]


def entry(lemma: str, synonyms: Sequence[str], gloss: str, lang: str) -> Excerpt:
    """`bank (riverside): sloping land`, to be read as an occurrence of its first word."""
    others = [word for word in synonyms[: _WORDS_DEFINED - 1] if word.lower() != lemma]
    rest = _TOKEN.findall(f"({', '.join(others)})" * bool(others) + f": {gloss}")
    return Excerpt(Span((lemma, *rest), 0, 1), lang)


def own_illustrations(sense: Sense, lang: str) -> list[Excerpt]:
    return [_illustration(text, [sense.lemma, *sense.synonyms], lang) for text in sense.examples]


def gloss_sample(store: Store) -> tuple[list[Excerpt], list[Excerpt]]:
    """Some of the store's glosses in each language: their longest words as occurrences, and as definitions."""
    rows = store.rows(sql("sample_glosses"), [_GLOSSES_A_LANGUAGE])
    counts = Counter(lang for lang, _, _ in rows) or Counter({"en": 0})
    rows += [
        (lang, *pair) for lang in counts if counts[lang] < _GLOSSES_A_LANGUAGE for pair in _PADDING.items()
    ]
    return (
        [
            _illustration(gloss, [max(_TOKEN.findall(gloss), key=len, default="")], lang)
            for lang, _, gloss in rows
        ],
        [_definition([lemma], gloss, (), lang) for lang, lemma, gloss in rows],
    )


def _definition(words: Sequence[str], gloss: str, relatives: Sequence[str], lang: str) -> Excerpt:
    """`bank, riverside: sloping land (slope)`, with the words being defined as its span."""
    head = _TOKEN.findall(", ".join(words[:_WORDS_DEFINED])) or ["-"]
    body = _TOKEN.findall(f": {gloss}" * bool(gloss) + f"({', '.join(relatives)})" * bool(relatives))
    return Excerpt(Span((*head, *body), 0, len(head)), lang)


def _illustration(text: str, words: Sequence[str], lang: str) -> Excerpt:
    """An untagged example, with the word that it shows as its span; the whole text if none looks like it."""
    tokens = tuple(_TOKEN.findall(text)) or ("-",)
    plain = [folded(token) for token in tokens]
    best, span = 0.0, Span.whole(tokens)
    for word in words:
        first, *rest = folded(word).split("_")
        for start, token in enumerate(plain):
            stem = len(commonprefix([first, token]))  # noqa: RUF071 (they are words, not paths)
            likeness = 2 * stem / (len(first) + len(token))
            if likeness > max(best, 0.45) and stem >= min(len(first), 3) - (len(first) in (4, 5)):
                length = 1 + len(rest) * (plain[start + 1 : start + 1 + len(rest)] == rest)
                best, span = likeness, Span(tokens, start, start + length)
    return Excerpt(span, lang)

"""Tagging and parsing with spaCy."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.errors import VsdbError
from vsdb.languages import language
from vsdb.languages.repair import repair
from vsdb.loaders.batch import NO_HEAD, TYPE_COLUMNS
from vsdb.progress import log
from vsdb.text import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PIECE = 5_000  # characters; longer text is cut, at a sentence's end where there is one
Item = str | Sequence[str]  # raw text, or the words of one sentence
_BREAKS = [
    re.compile(pattern, re.DOTALL) for pattern in (r".*[.!?…][\"»”)]? (?=[^a-zà-ÿ])", r".*[;:,] ", r".* ")
]
_SCHEMA = pa.schema(
    dict.fromkeys(("item", "offset", "head"), pa.int32())
    | dict.fromkeys(("first", "space"), pa.bool_())
    | dict.fromkeys((*TYPE_COLUMNS, "deprel"), pa.string())
)


def clean(text: str) -> str:
    """Text as the tagger gets it: composed accents and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """Clean text in pieces that the tagger can take, each with its offset."""
    start = 0
    while start < len(text):
        window = text[start : start + PIECE]
        if start + PIECE < len(text):
            window = next((found[0] for pattern in _BREAKS if (found := pattern.match(window))), window)
        if window.strip():
            yield start + len(window) - len(window.lstrip()), window.strip()
        start += len(window)


@cache
def has_model(lang: str) -> bool:
    """Whether a spaCy model can be had for the language. If not, the user is told why, once."""
    from vsdb import resources

    try:
        return bool(resources.spacy_model(lang))
    except VsdbError as error:
        log.warning("Missing tags and parses are not filled in. %s", error)
        return False


@cache
def pipeline(lang: str, tag: bool = True) -> Language:
    """The language's spaCy model without its entity recogniser, or only a tokeniser."""
    import spacy

    from vsdb import resources

    if tag:
        return spacy.load(resources.spacy_model(lang), exclude=["ner"])
    try:
        nlp = spacy.blank(lang)
    except ImportError:
        raise VsdbError(f"spaCy has no tokeniser for the language {lang!r}. Load tokenised text.") from None
    nlp.add_pipe("sentencizer")
    return nlp


def tag_items(lang: str, items: Sequence[Item], tag: bool = True) -> pa.Table:
    """A row a token: the worker function of a load, on one machine or many."""
    from spacy.tokens import Doc

    nlp = pipeline(lang, tag)
    with nlp.memory_zone():  # or the vocabulary grows for ever
        docs = (
            nlp.make_doc(item)
            if isinstance(item, str)
            else Doc(nlp.vocab, words=list(item), sent_starts=[not i for i in range(len(item))])
            for item in items
        )
        return _tokens(nlp.pipe(docs, batch_size=32), lang)


def _tokens(docs: Iterable[Doc], lang: str) -> pa.Table:
    """The tokens of spaCy documents, with repaired lemmas."""
    arrays, names, strings = [], [], None
    attributes = ["ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP", "IDX", "SPACY", "SENT_START", "HEAD"]
    for doc in docs:
        arrays.append(doc.to_array([*attributes]))
        names.append(doc.has_annotation("DEP"))
        strings = doc.vocab.strings
    if strings is None:
        return _SCHEMA.empty_table()
    sizes = np.array([len(array) for array in arrays])
    values = np.concatenate(arrays)
    columns: dict[str, Any] = {}
    for index, name in enumerate((*TYPE_COLUMNS, "deprel")):
        hashes, which = np.unique(values[:, index], return_inverse=True)
        texts = [strings[key] for key in hashes.tolist()]
        missing = () if name == "form" else ("", "_")
        spelled = [
            None if text in missing else "root" if (name, text) == ("deprel", "ROOT") else text
            for text in texts
        ]
        columns[name] = pa.array(spelled, pa.string()).take(which)
    columns["xpos"] = pc.if_else(pc.equal(columns["xpos"], columns["upos"]), None, columns["xpos"])
    repaired = repair(pa.table({name: columns[name] for name in TYPE_COLUMNS}), language(lang))
    kept = pc.equal(pc.utf8_lower(columns["lemma"]), repaired["headword"])  # a name keeps its capitals
    columns["lemma"] = pc.if_else(kept.fill_null(False), columns["lemma"], repaired["headword"])

    offset, space, opens, distance = values[:, 6:].astype(np.int64).T
    first = opens == 1
    first[(np.cumsum(sizes) - sizes)[sizes > 0]] = True
    token = np.arange(len(first))
    position = token - np.maximum.accumulate(np.where(first, token, 0)) + 1
    head = np.where(np.repeat(names, sizes), np.where(distance == 0, 0, position + distance), NO_HEAD)
    item = np.repeat(np.arange(len(sizes)), sizes)
    space[(np.cumsum(sizes) - 1)[sizes > 0]] = 1
    columns |= {"item": item, "offset": offset, "head": head, "first": first, "space": space > 0}
    return pa.table(columns).select(_SCHEMA.names).cast(_SCHEMA)


def by_sentence(tokens: pa.Table) -> Iterator[dict[str, list[Any]]]:
    """The columns of each sentence in a table of tokens."""
    columns = tokens.to_pydict()
    for start, end in pairwise([*np.flatnonzero(columns["first"]).tolist(), len(tokens)]):
        yield {name: column[start:end] for name, column in columns.items()}


def _sentences(tokens: pa.Table, lang: str) -> Iterator[tuple[int, Sentence]]:
    repaired = repair(tokens.select(TYPE_COLUMNS), language(lang))
    tokens = tokens.append_column("headword", repaired["headword"]).append_column("pos", repaired["pos"])
    names = (*TYPE_COLUMNS, "headword", "pos", "head", "deprel", "space")
    for columns in by_sentence(tokens):
        yield columns["item"][0], Sentence(None, None, *(columns[name] for name in names))


def tag_texts(texts: Sequence[str], lang: str) -> list[list[Sentence]]:
    """The sentences of each text, tagged and parsed in this process."""
    cut = [(index, piece) for index, text in enumerate(texts) for _, piece in pieces(clean(text))]
    found: list[list[Sentence]] = [[] for _ in texts]
    if cut:
        for item, sentence in _sentences(tag_items(lang, [piece for _, piece in cut]), lang):
            found[cut[item][0]].append(sentence)
    return found


def tag_text(text: str, lang: str) -> list[Sentence]:
    """The sentences of one text."""
    return tag_texts([text], lang)[0]


def sentences_of_doc(doc: Doc, lang: str) -> list[Sentence]:
    """The sentences of a document that the user's own pipeline has tagged, token for token."""
    return [sentence for _, sentence in _sentences(_tokens([doc], lang), lang)] if len(doc) else []

"""spaCy's DocBin (`.spacy`). Each Doc is a document."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from vsdb.errors import InputError
from vsdb.loaders.records import Document, Options, Passage, Record
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, tagged

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

MAX_BYTES = 1 << 30  # uncompressed; spaCy holds a whole DocBin in memory


def sniff(source: Source) -> bool:
    try:
        start = zlib.decompressobj().decompress(source.head, 64)
    except zlib.error:
        return False
    return b"version" in start and b"attrs" in start


def read(source: Source, options: Options) -> Iterator[Record]:
    for number, doc in enumerate(_docs(source), 1):
        scalars = {
            k: v for k, v in doc.user_data.items() if isinstance(k, str) and isinstance(v, str | int | float)
        }
        yield Document(
            f"{source.filename.stem}.{number}", {name: str(value) for name, value in scalars.items()}
        )
        has_sentences = doc.has_annotation("SENT_START", require_complete=True) or doc.has_annotation("DEP")
        if not has_sentences and not doc.has_annotation("POS") and not doc.has_annotation("TAG"):
            yield Passage(doc.text)
            continue
        for sentence in doc.sents if has_sentences and len(doc) else [doc[:]]:
            if words := _words(sentence):
                yield tagged(words, None)


def _docs(source: Source) -> Iterator[Doc]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    content = source.binary()
    try:
        _check_size(source, content)
        for doc in DocBin(store_user_data=True).from_bytes(content).get_docs(Vocab()):
            for token in doc:  # a string that the file lacks fails only when it is read
                _ = token.text, token.lemma_, token.pos_, token.tag_, token.dep_, str(token.morph)
            yield doc
    except InputError:
        raise
    except Exception as error:  # spaCy does not validate the file, so damage can surface as anything
        raise InputError(
            source.name, None, f"the DocBin is cut short or damaged ({error}); get it again"
        ) from None


def _check_size(source: Source, content: bytes) -> None:
    stream, size = zlib.decompressobj(), 0
    while content and not stream.eof:
        size += len(stream.decompress(content, 1 << 26))
        content = stream.unconsumed_tail
        if size > MAX_BYTES:
            raise InputError(
                source.name, None, f"it unpacks to over {MAX_BYTES >> 20} MB, the limit; split it"
            )


def _words(sentence: Span) -> list[WordColumns]:
    """The tokens that are not white space. A word that depends on white space takes that one's head."""
    tokens = [token for token in sentence if token.text.strip()]
    positions = {token.i: position for position, token in enumerate(tokens, 1)}
    words = []
    for token in tokens:
        above = next((positions[each.i] for each in token.ancestors if each.i in positions), 0)
        spaced = token.whitespace_ or token.i + 1 == len(token.doc) or token.nbor().text.isspace()
        words.append(
            WordColumns(
                token.text,
                token.lemma_ or None,
                token.pos_ or None,
                token.tag_ or None,
                str(token.morph) or None,
                above if token.dep_ else None,
                ("root" if token.dep_ == "ROOT" else token.dep_) or None,
                misc=None if spaced else "SpaceAfter=No",
            )
        )
    return words

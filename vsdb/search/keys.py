"""Keys, which say what of a match to sort, group or filter by: `lemma`, `target.pos`, `text_year`."""

from __future__ import annotations

import re
import unicodedata
from functools import partial

import numpy as np

from vsdb.errors import VsdbError, unknown
from vsdb.search.arrays import Ints, Strings, ranges
from vsdb.search.attributes import (
    ATTRIBUTES,
    DOCUMENT,
    MULTIWORD,
    SENSE,
    WRITTEN,
    Attribute,
    Attributes,
    folded_sql,
)
from vsdb.search.conditions import heads
from vsdb.search.matcher import Hits
from vsdb.search.syntax import FAR

CONTEXT_WORDS = 3  # in the keys `left` and `right`
_KEY = re.compile(
    r"(?:(?P<anchor>\w+)(?:\[(?P<offset>[-+]?[0-9]{1,4})\])?(?P<head>\.head)?\.)?"
    r"(?P<name>[\w-]+)(?: ?%(?P<flags>[cd]+))?"
)


class Key:
    """`ATTRIBUTE` is that of the whole match, and `ANCHOR.ATTRIBUTE` or `ANCHOR[OFFSET].ATTRIBUTE` that of a token."""

    def __init__(self, text: str, labels: tuple[str, ...], attributes: Attributes) -> None:
        self.text, self._attributes = text, attributes
        anchors = ["match", "matchend", "left", "right", "head", *labels]
        text = re.sub(r"^(?:doc|text)\.", "text_", text.strip())
        bare = re.fullmatch(r"(\w+)(\[.*\])?( ?%.*)?", text)
        if bare and bare[1] in anchors:
            whole = bare[1] == "match" and not bare[2]
            text = ("word" if whole else f"{bare[1]}{bare[2] or ''}.word") + (bare[3] or "")
        parts = _KEY.fullmatch(text)
        if not parts or (parts["anchor"] in ("left", "right") and (parts["offset"] or parts["head"])):
            raise VsdbError(
                f"Cannot read the key {self.text!r}. Keys look like lemma, target.pos, match[-1].word%c."
            )
        self._anchor, self._offset = parts["anchor"], int(parts["offset"] or 0)
        if self._anchor and self._anchor not in anchors:
            raise unknown("label", self._anchor, anchors)
        self._head = bool(parts["head"]) or self._anchor == "head"
        if self._head:
            attributes.require_parse()
        name = parts["name"]
        if name not in ATTRIBUTES and name.replace("-", "_") in attributes.metadata:
            name = f"text_{name}"
        level, sql = attributes.resolve(name)
        self.name, self.flags, self.written = name, parts["flags"] or "", name in WRITTEN
        self.attribute = Attribute(level, folded_sql(sql, self.flags))

    def values(self, hits: Hits) -> Strings:
        """The key of each match. It is empty where the token is missing or outside the sentence."""
        block, attribute = hits.block, self.attribute
        if attribute.level == DOCUMENT:
            return self._attributes.values(attribute, block, hits.first)
        read = partial(spans, self._attributes, attribute, written=self.written)
        if self._anchor is None:
            joined = read(hits, hits.first, hits.last)
            if attribute.level == SENSE:  # most tokens have none
                return np.array([" ".join(text.split()) for text in joined], object)
            return joined
        if self._anchor in ("left", "right"):
            start, end = hits.first - CONTEXT_WORDS, hits.last + CONTEXT_WORDS
            if self.written:
                hits = widened(self._attributes, hits)
                start, end = context_of(self._attributes, hits, CONTEXT_WORDS)
            if self._anchor == "left":
                return read(hits, start, hits.first - 1, step=-1)
            return read(hits, hits.last + 1, end)
        anchors = hits.anchors["match" if self._anchor == "head" else self._anchor]
        places = np.where(anchors != 0, anchors + self._offset, -FAR)
        if self._head:
            sentences = block.sentences(hits.first)
            inside = (block.starts[sentences] <= places) & (places <= block.ends[sentences])
            places = heads(self._attributes, block, np.where(inside, places, 0))
        return read(hits, places, places)


def widened(attributes: Attributes, hits: Hits) -> Hits:
    """The matches, with the rest of any multiword token that they start or end in."""
    multiwords = attributes.multiwords(hits.block)
    if multiwords is None:
        return hits
    return hits._replace(first=multiwords.bounds(hits.first)[0], last=multiwords.bounds(hits.last)[1])


def context_of(attributes: Attributes, hits: Hits, tokens: int) -> tuple[Ints, Ints]:
    """The first and the last place of so many written tokens around each match."""
    multiwords = attributes.multiwords(hits.block)
    if multiwords is None:
        return hits.first - tokens, hits.last + tokens
    return multiwords.moved(hits.first, -tokens), multiwords.moved(hits.last, tokens + 1) - 1


def spans(
    attributes: Attributes,
    attribute: Attribute,
    hits: Hits,
    first: Ints,
    last: Ints,
    step: int = 1,
    written: bool = False,
) -> Strings:
    """The attribute of the tokens from `first` to `last` that lie in each match's sentence, joined by spaces.

    With `written`, a multiword token stands for its words, unless they lie across an edge of the match.
    One that only the end of the match cuts is still whole inside the match.
    """
    block, sentences = hits.block, hits.block.sentences(hits.first)
    first, last = np.maximum(first, block.starts[sentences]), np.minimum(last, block.ends[sentences])
    places, lengths = ranges(first, last), np.maximum(last - first + 1, 0)
    values = attributes.values(attribute, block, places)
    if written and (multiwords := attributes.multiwords(block)):
        rows = np.repeat(np.arange(len(first)), lengths)
        (opening, closing), start, end = multiwords.bounds(places), hits.first[rows], hits.last[rows]
        cut = ((opening < start) & (start <= closing)) | ((opening <= end) & (end < places))
        whole = (opening < closing) & ~cut
        values[whole] = attributes.values(attribute._replace(level=MULTIWORD), block, places[whole])
        kept = ~whole | (places == np.maximum(opening, first[rows]))
        values, lengths = values[kept], np.bincount(rows[kept], minlength=len(first))
    if (first == last).all():
        return values
    words, ends = values.tolist(), np.cumsum(lengths).tolist()
    return np.array(
        [" ".join(words[start:end][::step]) for start, end in zip([0, *ends], ends, strict=False)], object
    )


def alphabetical(values: Strings) -> Ints:
    """The rank of each value in a dictionary's order: case and accents break ties, and ñ follows n."""

    def weight(text: str) -> tuple[str, str]:
        letters = unicodedata.normalize("NFD", text.casefold()).replace("n\u0303", "n\U0010ffff")
        return re.sub("[\u0300-\u036f]", "", letters), text

    ranks = {text: rank for rank, text in enumerate(sorted(set(values), key=weight))}
    return np.fromiter(map(ranks.__getitem__, values), np.int64, len(values))

"""Keys, which say what of a match to sort, group or filter by: `lemma`, `target.pos`, `text_year`."""

from __future__ import annotations

import re
import unicodedata

import numpy as np

from vsdb.errors import VsdbError, unknown
from vsdb.search.arrays import Ints, Strings, ranges
from vsdb.search.attributes import ATTRIBUTES, DOCUMENT, SENSE, Attribute, Attributes, folded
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
        self.attribute = Attribute(level, folded(sql, parts["flags"] or ""))

    def values(self, hits: Hits) -> Strings:
        """The key of each match. It is empty where the token is missing or outside the sentence."""
        block, attribute = hits.block, self.attribute
        if attribute.level == DOCUMENT:
            return self._attributes.values(attribute, block, hits.first)
        if self._anchor is None:
            joined = spans(self._attributes, attribute, hits, hits.first, hits.last)
            if attribute.level == SENSE:  # most tokens have none
                return np.array([" ".join(text.split()) for text in joined], object)
            return joined
        if self._anchor == "left":
            return spans(
                self._attributes, attribute, hits, hits.first - CONTEXT_WORDS, hits.first - 1, step=-1
            )
        if self._anchor == "right":
            return spans(self._attributes, attribute, hits, hits.last + 1, hits.last + CONTEXT_WORDS)
        anchors = hits.anchors["match" if self._anchor == "head" else self._anchor]
        places = np.where(anchors != 0, anchors + self._offset, -FAR)
        if self._head:
            sentences = block.sentences(hits.first)
            inside = (block.starts[sentences] <= places) & (places <= block.ends[sentences])
            places = heads(self._attributes, block, np.where(inside, places, 0))
        return spans(self._attributes, attribute, hits, places, places)


def spans(
    attributes: Attributes, attribute: Attribute, hits: Hits, first: Ints, last: Ints, step: int = 1
) -> Strings:
    """The attribute of the tokens from `first` to `last` that lie in each match's sentence, joined by spaces."""
    block, sentences = hits.block, hits.block.sentences(hits.first)
    first, last = np.maximum(first, block.starts[sentences]), np.minimum(last, block.ends[sentences])
    values = attributes.values(attribute, block, ranges(first, last))
    if (first == last).all():
        return values
    words, ends = values.tolist(), np.cumsum(np.maximum(last - first + 1, 0)).tolist()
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

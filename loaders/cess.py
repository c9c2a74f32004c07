"""Bracketed CESS treebanks, whose leaves are `(tag form lemma)`. The constituents are not kept.

NLTK's `Tree.fromstring` refuses the published trees whose brackets do not pair up, and its errors name no line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from vsdb.loaders.records import Options, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, check_length, tagged

_ATOM = r"[^\s()]++"
# A lemma can hold brackets, as in (Zp 1,1% 1.1(100)), and the leaf's own may then be missing.
_LEAF = rf"\(({_ATOM})[ \t]++({_ATOM})(?:[ \t]++([^\s()]*+\({_ATOM}\)|{_ATOM}))?[ \t]*+(?:\)|(?<=\))\n)"
_TOKEN = re.compile(rf"{_LEAF}|(?P<open>\([ \t]*+[^\s()]*+)|(?P<close>\))|{_ATOM}")
_START = re.compile(rf"\s*+(?:\(\s*+(?:{_ATOM}\s*+)?)+?{_LEAF}")
_ESCAPES = {"-fpa-": "(", "-lrb-": "(", "-fpt-": ")", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-fe-": '"'}


def sniff(source: Source) -> bool:
    return bool(_START.match(source.sample[:4096]))


@dataclass
class _Tree:
    line: int
    depth: int = 0
    words: list[WordColumns] = field(default_factory=list)
    fault: Rejected | None = None

    def records(self) -> Iterator[Record]:
        if self.depth > 1 and not self.fault:
            self.fault = Rejected(self.line, "the tree is cut short: its brackets are not closed")
        if self.fault:
            self.fault.record = " ".join(word.form for word in self.words)
            yield self.fault
        elif self.words:
            yield tagged(self.words, self.line)


def read(source: Source, options: Options) -> Iterator[Record]:
    # Published trees can be one bracket out, but each opens with a line of its own, which is then trusted.
    by_lines = source.sample.lstrip().partition("\n")[0].strip() == "("
    tree = _Tree(1)
    for number, line in enumerate(source.lines(), 1):
        for token in _TOKEN.finditer(line.replace("\0", " ")):
            if token.lastgroup == "open" and (line.rstrip() == "(" if by_lines else tree.depth <= 0):
                yield from tree.records()
                tree = _Tree(number)
            tag, form, lemma = token.group(1, 2, 3)
            if token.lastgroup:
                tree.depth += 1 if token.lastgroup == "open" else -1
            elif not tag:
                reason = f"expected (tag form lemma) or a bracket, not {token[0][:40]!r}"
                tree.fault = tree.fault or Rejected(number, reason)
            elif escaped := _ESCAPES.get(form.lower()):
                tree.words.append(WordColumns(escaped, escaped, xpos=tag))
            elif form != "*0*" and tag != "-NONE-":  # an elided word
                tree.words.append(WordColumns(form, lemma, xpos=tag))
            check_length(tree.words, source, tree.line)
    yield from tree.records()

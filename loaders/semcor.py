"""SemCor's tag files, in the XML form that NLTK distributes. Senses are WordNet sense keys."""

from __future__ import annotations

from collections.abc import Iterator

from vsdb.loaders import xml
from vsdb.loaders.records import Label, Options, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, tagged

_POS = {"1": "NOUN", "2": "VERB", "3": "ADJ", "4": "ADV", "5": "ADJ"}  # a sense key's first digit


def sniff(source: Source) -> bool:
    return xml.root_name(source) == "contextfile"


def read(source: Source, options: Options) -> Iterator[Record]:
    for number, sentence in enumerate(xml.elements(source, "s"), 1):
        name, words, labels = (
            f"{source.filename.stem}.s{sentence.get('snum', number)}",
            list[WordColumns](),
            [],
        )
        for element in sentence.iter("wf", "punc"):
            form, lemma, lexsn = xml.text(element), element.get("lemma"), element.get("lexsn")
            if not form:
                continue
            if element.tag == "punc":
                words.append(WordColumns(form, form, "PUNCT"))
                continue
            # A name's lemma is its sense (person, group, location), which the token must not give away.
            words.append(WordColumns(form, form if element.get("pn") else lemma, xpos=element.get("pos")))
            if not lemma or not lexsn:
                continue
            keys = [f"{lemma}%{part}" for part in lexsn.split(";")]
            if element.get("wnsn") == "0":
                yield Rejected(
                    element.sourceline, "a sense that WordNet no longer has", keys[0], malformed=False
                )
            else:
                at = len(words)
                labels.append(Label(at - 1, at, f"{name}.t{at}", keys, lemma=lemma, pos=_POS.get(lexsn[0])))
        if words:
            yield tagged(words, sentence.sourceline, labels, name)

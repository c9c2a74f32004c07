"""The unified all-words XML of Raganato et al. and XL-WSD, whose answers are in a key."""

from __future__ import annotations

from collections.abc import Iterator

from vsdb.loaders import xml
from vsdb.loaders.keys import UNANSWERED, warn_unlabelled
from vsdb.loaders.records import Document, Label, Options, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, tagged

_UD = {".": "PUNCT", "CONJ": "CCONJ", "PRT": "PART"}  # the files use the older universal tags


def sniff(source: Source) -> bool:
    sample = source.sample
    return (
        xml.root_name(source) == "corpus"
        and "<sentence" in sample
        and ("<wf" in sample or "<instance" in sample)
    )


def read(source: Source, options: Options) -> Iterator[Record]:
    key, text = options.keys.of(source), None
    for sentence in xml.elements(source, "sentence"):
        if sentence.getparent() is not text:
            text = sentence.getparent()
            metadata = {name: value for name, value in text.items() if name != "id"}
            yield Document(text.get("id") or source.filename.stem, metadata)
        words, labels = list[WordColumns](), []
        for element in sentence.iter("{*}wf", "{*}instance"):
            form, lemma, pos = xml.text(element), element.get("lemma"), element.get("pos")
            name = element.get("id") if xml.name(element) == "instance" else None
            if not form:
                yield Rejected(element.sourceline, "a word with no text", name, malformed=bool(name))
                continue
            # XL-WSD writes X and no lemma for a word that nobody tagged.
            words.append(WordColumns(form, lemma, None if pos == "X" and not lemma else _UD.get(pos, pos)))
            if name:
                labels.append(
                    Label(
                        len(words) - 1, len(words), name, key.senses(name) if key else (), pos=words[-1].upos
                    )
                )
                if key and not labels[-1].senses:
                    yield Rejected(element.sourceline, UNANSWERED, name, malformed=False)
        if words:
            yield tagged(words, sentence.sourceline, labels, sentence.get("id"))
    if not key:
        warn_unlabelled(source)

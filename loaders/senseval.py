"""Senseval lexical samples. Each instance is a document, whose context is raw text or tagged `wf` words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from vsdb.loaders import xml
from vsdb.loaders.keys import UNANSWERED, Key, warn_unlabelled
from vsdb.loaders.records import Document, Label, Options, Passage, Record, Rejected, Tagged
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, head_of, marked, tagged

POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "j": "ADJ", "r": "ADV"}
_ITEM = re.compile(r"(.+)[.-]([nvajr])", re.IGNORECASE)
_PARTS = ("previous", "target", "following")

Piece = tuple[str, bool]  # text, and whether it is inside a <head>


def sniff(source: Source) -> bool:
    return bool(xml.root_name(source)) and "<instance" in source.sample and "<context" in source.sample


def read(source: Source, options: Options) -> Iterator[Record]:
    key, labelled = options.keys.of(source), False
    for instance in xml.elements(source, "instance", rootless=True):
        label = _label(instance, key)
        labelled = labelled or bool(label.senses)
        line, parts = instance.sourceline, list(_parts(instance, label))
        heads = [(name, part) for name, part in parts if part.labels]
        if not heads:
            yield Rejected(line, "the instance has no <head> in a <context>", label.name)
            continue
        chosen = next((part for name, part in heads if name == "target"), heads[0][1])
        if sum(len(part.labels) for _, part in heads) > 1:
            yield Rejected(line, "a further <head> of an instance", label.name, malformed=False)
        if key and not label.senses:
            yield Rejected(line, UNANSWERED, label.name, malformed=False)
        metadata = {"docsrc": instance.get("docsrc")} if instance.get("docsrc") else {}
        yield Document(instance.get("document") or label.name or f"{source.filename.stem}.{line}", metadata)
        for _, part in parts:
            part.labels = part.labels[:1] if part is chosen else ()
            yield part
    if not key and not labelled:
        warn_unlabelled(source)


def _label(instance: xml.Element, key: Key | None) -> Label:
    lexelt = next(instance.iterancestors("{*}lexelt"), None)
    item = _attribute(lexelt, "item") if lexelt is not None else None
    name = _attribute(instance, "id")
    suffixed = _ITEM.fullmatch(item or "")
    lemma, letter = suffixed.groups() if suffixed else (item, "" if lexelt is None else lexelt.get("pos", ""))
    answers = [_attribute(answer, "senseid") for answer in instance.iter("{*}answer")]
    senses = key.senses(name, item) if key and name else []
    return Label(
        0,
        0,
        name,
        senses or list(dict.fromkeys(filter(None, answers))),
        instance.get("synsets", "").split(),
        _attribute(instance, "lemma") or lemma,
        instance.get("upos") or POS.get(letter.lower()),
        instance.get("item", item) or None,
        instance.get("split"),
    )


def _attribute(element: xml.Element, name: str) -> str | None:
    return unicodedata.normalize("NFC", element.get(name, "")).strip() or None


def _parts(instance: xml.Element, label: Label) -> Iterator[tuple[str, Passage | Tagged]]:
    """The parts of the context by name, with a copy of `label` on every head."""
    for context in instance.iterfind("{*}context"):
        if context.find(".//{*}wf") is not None:
            yield from (("context", sentence) for sentence in _sentences(context, label))
            continue
        groups: list[tuple[str, list[Piece]]] = [("context", [(context.text or "", False)])]
        for child in context:
            if xml.name(child) in _PARTS:
                groups += [(xml.name(child), []), ("context", [])]
            groups[-2 if xml.name(child) in _PARTS else -1][1].extend(_pieces(child, False))
            groups[-1][1].append((child.tail or "", False))
        for name, pieces in groups:
            text, spans = marked(pieces)
            if text:
                labels = [replace(label, start=start, end=end) for start, end in spans]
                yield name, Passage(text, labels, instance.sourceline)


def _pieces(element: xml.Element, in_head: bool) -> Iterator[Piece]:
    in_head = in_head or xml.name(element) == "head"
    yield element.text or "", in_head
    for child in element:
        yield from _pieces(child, in_head)
        yield child.tail or "", in_head


def _sentences(context: xml.Element, label: Label) -> Iterator[Tagged]:
    """Tagged words, with a new sentence at each <s>."""
    groups: list[tuple[xml.Element, list[WordColumns], list[Label]]] = [(context, [], [])]
    for word, in_head in _words(context, False):
        _, words, labels = groups[-1]
        if not isinstance(word, WordColumns):
            groups.append((word, [], []))
            continue
        if in_head and labels and labels[-1].end == len(words):
            labels[-1].end += 1
        elif in_head:
            labels.append(replace(label, start=len(words), end=len(words) + 1))
        words.append(word)
    for start, words, labels in groups:
        if words:
            yield tagged(words, start.sourceline, labels, start.get("name"), start.get("text"))


def _words(element: xml.Element, in_head: bool) -> Iterator[tuple[WordColumns | xml.Element, bool]]:
    """The words and the <s> elements, in order."""
    name, get = xml.name(element), element.get
    in_head = in_head or name == "head"
    if name == "wf":
        if form := xml.text(element):
            columns = get("lemma"), get("upos"), get("pos") or None, get("feats"), head_of(get("governor"))
            word = WordColumns(form, *columns, get("deprel"), get("deps"), get("misc"))
            yield word, in_head or element.find("{*}head") is not None
        return
    if name == "s":
        yield element, False
    yield from ((WordColumns(form), in_head) for form in (element.text or "").split())
    for child in element:
        yield from _words(child, in_head)
        yield from ((WordColumns(form), in_head) for form in (child.tail or "").split())

"""SenSem: `sensem.conll`, `spsemcor.utf8.xml` and the Databank XML. Each sentence is a document.

Its CoNLL has META lines and columns of its own, which no library reads.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq

from vsdb.languages import folded
from vsdb.loaders import xml
from vsdb.loaders.records import Document, Label, Options, Record, Rejected
from vsdb.loaders.sources import Source
from vsdb.loaders.words import WordColumns, check_length, head_of, squeezed, tagged

NEAR = 2  # how far off a listed position can be
_OLDER_FIELDS = {
    "verb_lemma": "main_lemma",
    "verb_position": "main_lemma_index",
    "sensem_sense": "sense",
    "sensem_sentence": "resource_sentence",
}
_SYNSET = re.compile(r"(\d{8})-?([nvar])?")


def sniff(source: Source) -> bool:
    if xml.root_name(source):
        return "lema_verbo" in source.sample or ("<lexical" in source.sample and "<sentence" in source.sample)
    return bool(re.match(r"\s*META:\S*[ \t]+\w+:", source.sample))


def read(source: Source, options: Options) -> Iterator[Record]:
    if not xml.root_name(source):
        for block in _blocks(source):
            yield from _conll(block)
    elif "lema_verbo" in source.sample:
        for sentence in xml.elements(source, "s"):
            yield from _spsemcor(sentence)
    else:
        for sentence in xml.elements(source, "sentence"):
            yield from _databank(sentence)


def _blocks(source: Source) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines from each META line to the next."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate(source.lines(), 1):
        if line.lstrip().startswith("META:") and block:
            yield block
            block = []
        if line.strip():
            block.append((number, line.strip()))
            check_length(block, source, block[0][0])
    if block:
        yield block


def _fields(line: str) -> list[str]:
    """Split at tabs, else at four spaces or aligned ones."""
    return [field.strip() for field in line.split("\t")] if "\t" in line else line.split()


def _given(value: str | None) -> str | None:
    return None if value is None or value.strip() in ("", "-") else squeezed(value).strip()


def _conll(block: list[tuple[int, str]]) -> Iterator[Record]:
    (start, first), words = block[0], list[WordColumns]()
    record = "\n".join(line for _, line in block)
    if not first.startswith("META:"):
        yield Rejected(start, "the sentence has no META line", record)
        return
    pairs = (field.partition(":") for field in re.split(r"\s(?=\w+:)", first))
    meta = {_OLDER_FIELDS.get(name, name): _given(value) for name, _, value in pairs}
    for position, (number, line) in enumerate(block[1:], 1):
        fields = _fields(line)
        if len(fields) not in (6, 8, 9):
            yield Rejected(number, f"a word has 6, 8 or 9 columns, and this line has {len(fields)}", record)
            return
        form, lemma = fields[1:3]
        if len(fields) == 6:
            words.append(WordColumns(form, lemma, xpos=_given(fields[3])))
            continue
        feats, _, head, deprel = map(_given, fields[-4:])
        if fields[0] != str(position) or (head and head_of(head) is None):
            yield Rejected(number, f"expected word {position}, with a number as its head", record)
            return
        tag = _given(max(fields[3:-4], key=len))
        words.append(WordColumns(form, lemma, None, tag, feats, head_of(head), deprel))
    positions = [_position(_fields(line)[0]) for _, line in block[1:]]
    label = _label(meta.get("sentence"), meta.get("main_lemma"), meta.get("sense"), meta.get("wn30"))
    label.split = meta.get("corpus")
    metadata = {name: value for name in ["resource_sentence"] if (value := meta.get(name))}
    yield from _sentence(
        words, label, _find(words, positions, label, meta.get("main_lemma_index")), start, metadata
    )


def _spsemcor(sentence: xml.Element) -> Iterator[Record]:
    elements = [word for word in sentence.iter("{*}w") if word.get("forma", "").strip()]
    words = [
        WordColumns(w.get("forma").strip(), w.get("lema") or None, xpos=_given(w.get("etiqueta")))
        for w in elements
    ]
    positions = [_position(w.get("id_sensem") or w.get("id") or str(n)) for n, w in enumerate(elements, 1)]
    label = _label(*map(sentence.get, ("id", "lema_verbo", "sentido", "WN30_S")))
    yield from _sentence(
        words, label, _find(words, positions, label, sentence.get("verbo")), sentence.sourceline, {}
    )


def _databank(sentence: xml.Element) -> Iterator[Record]:
    lexical = sentence.find("{*}lexical")
    verb, sense = (None, None) if lexical is None else (lexical.get("verb"), lexical.get("sense"))
    label = _label(sentence.get("id"), verb, sense, None)
    content = sentence.find("{*}content")
    forms = [] if content is None else list(_forms(content))
    marked = [index for index, (_, is_verb) in enumerate(forms) if is_verb]
    # Of "se ha abierto", the word most like the verb; among equals the last, since auxiliaries come first.
    lemma = folded(label.lemma or "")
    found = sorted(marked, key=lambda index: _shared(folded(forms[index][0]), lemma))[-1:]
    yield from _sentence([WordColumns(form) for form, _ in forms], label, found, sentence.sourceline, {})


def _shared(first: str, second: str) -> int:
    """How many letters two words start with in common."""
    return len(list(takewhile(bool, map(eq, first, second))))


def _forms(element: xml.Element) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is marked as the verb. Text between the words is kept."""
    if xml.name(element) == "word":
        if form := xml.text(element):
            yield form, element.get("verb", "").lower() == "true"
        return
    yield from ((form, False) for form in (element.text or "").split())
    for child in element:
        yield from _forms(child)
        yield from ((form, False) for form in (child.tail or "").split())


def _label(name: str | None, verb: str | None, sense: str | None, wn30: str | None) -> Label:
    synsets = [f"{offset}-{letter or 'v'}" for offset, letter in _SYNSET.findall(wn30 or "")]
    return Label(0, 0, _given(name), list(filter(None, [_given(sense)])), synsets, _given(verb), "VERB")


def _position(text: str) -> int | None:
    """A position, of which a decimal one (3.1) is a part."""
    return head_of(re.split("[.,]", text.strip())[0])


def _bare(lemma: str | None) -> str:
    """A verb's lemma without case, accents or pronouns: acordarse, acordar+se."""
    return folded(lemma or "").partition("+")[0].removesuffix("se")


def _find(
    words: Sequence[WordColumns], positions: Sequence[int | None], label: Label, listed: str | None
) -> list[int]:
    """The words that could be the target: the verb at a listed position, else anywhere, else nearby."""
    wanted = {_position(part) for part in (listed or "").split(",")}
    verbs = [index for index, word in enumerate(words) if _bare(word.lemma) == _bare(label.lemma)]
    if exact := [index for index in verbs if positions[index] in wanted - {None}]:
        return exact[:1]
    nearby = {
        position + step for position in wanted if position is not None for step in range(-NEAR, NEAR + 1)
    }
    return [index for index in verbs if positions[index] in nearby] or verbs


def _sentence(
    words: Sequence[WordColumns], label: Label, found: list[int], line: int, metadata: dict[str, str]
) -> Iterator[Record]:
    record = " ".join(filter(None, [label.name, *(word.form for word in words)]))
    if not label.senses:
        yield Rejected(line, "a sentence with no sense", record, malformed=False)
    elif not label.lemma or not found:
        yield Rejected(line, "a sentence with no verb", record, malformed=False)
    elif len(found) > 1:
        yield Rejected(line, "a sentence in which several words could be the verb", record, malformed=False)
    else:
        label.start, label.end = found[0], found[0] + 1
        yield Document(label.name or f"line {line}", metadata)
        yield tagged(words, line, [label], label.name)

"""Writing a corpus out, some sentences at a time, in forms that `vsdb load` reads back."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from vsdb import corpora
from vsdb.errors import VsdbError, unknown
from vsdb.files import replacing
from vsdb.queries import sql
from vsdb.store import Store
from vsdb.suffixes import check_output
from vsdb.tabular import printable

PAGE_TOKENS = 300_000
_PAGE_INSTANCES = 2_000
_LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_ESCAPES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;", " id=": " id&#61;"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export(store: Store, name: str, to: str, output: Path | None) -> None:
    """Write a corpus to a file, which appears whole or not at all, or to standard output."""
    writers = {"conllu": _conllu, "vrt": _vrt, "senseval": _senseval}
    if to not in (*writers, "parquet"):
        raise unknown("export format", to, [*writers, "parquet"])
    if output:
        check_output(output, to)
    with store.hold():
        corpus = corpora.find(store, name)
        if output is None:
            if to == "parquet":
                raise VsdbError("Parquet goes to a file: add --output FILE.")
            for text in writers[to](store, corpus):
                sys.stdout.buffer.write(
                    (printable(text, keep="\n\t") if sys.stdout.isatty() else text).encode()
                )
            sys.stdout.buffer.flush()
            return
        with replacing(output) as draft:
            if to == "parquet":
                _parquet(store, corpus, draft)
                return
            from xopen import xopen

            with xopen(draft, "wb", threads=0) as file:
                for text in writers[to](store, corpus):
                    file.write(text.encode())


def _pages(store: Store, corpus: corpora.Corpus) -> list[dict[str, Any]]:
    """The parameters that select each run of about PAGE_TOKENS tokens."""
    ranges = store.rows(sql("export_pages"), {"tokens": PAGE_TOKENS, "corpus": corpus.corpus})
    return [{"corpus": corpus.corpus, "first": first, "last": last} for first, last in ranges]


def _sentences(store: Store, corpus: corpora.Corpus, conllu: bool) -> Iterator[tuple[Any, ...]]:
    """The rows of export_sentences.sql, each after the name and metadata of any document that it starts."""
    previous = None
    for page in _pages(store, corpus):
        rows = store.rows(sql("export_sentences"), page | {"conllu": conllu})
        documents = store.rows(
            "SELECT document_id, name, metadata FROM documents WHERE document_id BETWEEN ? AND ?",
            [rows[0][0], rows[-1][0]],
        )
        known = {document_id: document for document_id, *document in documents}
        for document_id, *row in rows:
            yield known[document_id] if document_id != previous else None, *row
            previous = document_id


def _conllu(store: Store, corpus: corpora.Corpus) -> Iterator[str]:
    """A corpus that came from CoNLL-U gets its own comments back and no others."""
    verbatim = store.scalar(
        "SELECT bool_and(format = 'conllu') FROM sources WHERE corpus = ?", [corpus.corpus]
    )
    for document, sentence_id, name, text, _, comments, lines in _sentences(store, corpus, conllu=True):
        if comments is None and not verbatim:
            pairs = [("sent_id", name or str(sentence_id)), ("text", text)]
            if document:
                pairs[:0] = [("newdoc id", document[0]), *((f"meta::{k}", v) for k, v in document[1].items())]
            comments = "\n".join(re.sub(r"[\n\r]+", " ", f"# {key} = {value}") for key, value in pairs)
        elif comments and "global.columns" in comments:  # the columns are now the usual ten
            comments = re.sub(r"(?m)^#\s*global\.columns\s*=.*\n?", "", comments).rstrip("\n")
        yield f"{comments}\n{lines}\n\n" if comments else f"{lines}\n\n"


def _tag(element: str, attributes: dict[str, str | None], end: str = ">") -> str:
    given = (f' {key}="{escape(value, _ESCAPES)}"' for key, value in attributes.items() if value is not None)
    return f"<{element}{''.join(given)}{end}"


def _vrt(store: Store, corpus: corpora.Corpus) -> Iterator[str]:
    yield "<!-- #vrt positional-attributes: word lemma upos xpos feats head deprel deps misc -->\n"
    closing = ""
    for document, _, name, text, differs, _, lines in _sentences(store, corpus, conllu=False):
        if document:
            metadata = {re.sub(r"[^\w:.-]", "_", key) or "_": value for key, value in document[1].items()}
            yield f"{closing}{_tag('text', {'id': document[0]} | metadata)}\n"
            closing = "</text>\n"
        yield f"{_tag('s', {'id': name, 'text': text if differs else None})}\n{lines}\n</s>\n"
    yield closing


def _parquet(store: Store, corpus: corpora.Corpus, path: Path) -> None:
    import pyarrow.parquet as pq

    pages = (store.arrow(sql("export_tokens"), page) for page in _pages(store, corpus))
    first = next(pages)
    with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
        writer.write_table(first)
        for rows in pages:
            writer.write_table(rows)


def _senseval(store: Store, corpus: corpora.Corpus) -> Iterator[str]:
    instances = store.arrow(sql("export_contexts"), {"corpus": corpus.corpus})
    if not len(instances):
        raise VsdbError(
            f"The corpus {corpus.corpus!r} has no instances. Export it --to conllu, vrt or parquet."
        )
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{_tag("corpus", {"lang": corpus.lang})}\n'
    written = (
        pair for page in instances.to_batches(_PAGE_INSTANCES) for pair in _instances(store, page.to_pylist())
    )
    for item, group in groupby(written, key=lambda pair: pair[0]):
        yield f"{_tag('lexelt', {'item': item})}\n"
        yield from (text for _, text in group)
        yield "</lexelt>\n"
    yield "</corpus>\n"


def _instances(store: Store, instances: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """Each instance's item and XML."""
    import pyarrow as pa

    wanted = {sentence for each in instances for sentence in range(each["first"], each["last"] + 1)}
    rows = store.rows(sql("export_words"), wanted=pa.table({"sentence_id": list(wanted)}))
    sentences = {
        sentence_id: (_tag("s", {"name": name, "text": text}, "/>"), [_word(**word) for word in words])
        for sentence_id, name, text, words in rows
    }
    for each in instances:
        name = each["name"]
        attributes = {"id": name, "docsrc": each["docsrc"], "document": each["document"]}
        attributes |= {"lemma": each["lemma"], "upos": each["pos"], "split": each["split"]}
        attributes |= {"synsets": " ".join(each["synsets"]) or None, "item": None if each["item"] else ""}
        lines = [_tag("instance", attributes)]
        lines += [_tag("answer", {"instance": name, "senseid": sense}, "/>") for sense in each["senses"]]
        lines.append("<context>")
        for sentence_id in range(each["first"], each["last"] + 1):
            opener, words = sentences[sentence_id]
            if sentence_id == each["sentence_id"]:
                start, end = each["position"] - 1, each["position"] - 1 + each["length"]
                words = [*words[:start], f"<head>{' '.join(words[start:end])}</head>", *words[end:]]
            lines.append(opener + " ".join(words))
        text = "\n".join([*lines, "</context>", "</instance>", ""])
        if _NOT_XML.search(text):
            raise VsdbError(
                f"Instance {name} has a control character, which XML cannot hold. Use --to parquet."
            )
        yield each["item"] or f"{each['lemma']}.{_LETTERS.get(each['pos'], 'x')}", text


def _word(form: str, **attributes: str | None) -> str:
    attributes["pos"] = attributes["pos"] or ""  # other readers need it on every word
    return f"{_tag('wf', attributes)}{escape(form)}</wf>"

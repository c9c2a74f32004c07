"""The one way XML is read: streamed, already decoded, with nothing fetched.

The limits are libxml2's own, which hold as long as `huge_tree` is off; `_LIMITS` puts them in words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from html.entities import html5
from typing import Any, TypeAlias

from lxml import etree

from vsdb.errors import InputError
from vsdb.loaders.sources import Source

Element: TypeAlias = Any  # an lxml element; `sourceline` is its line
ID = "{http://www.w3.org/XML/1998/namespace}id"

MAX_RECORD = 16 << 20  # bytes of an element that is read whole
_PIECE = 256 << 10
_LIMITS = {
    "Excessive depth": "elements are nested more than 256 deep, which is the limit",
    "amplification": "entities expand past the limit (1 MB, and five times the file's size)",
    "entity nesting depth": "entities are nested past the limit of 20",
    "XML_PARSE_HUGE": "a single text or attribute is longer than the limit of 10 MB",
}
_PROLOG = re.compile(
    r"""(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<(?:[\w.-]++:)?([^\W\d][\w.-]*+)[\s/>]""",
    re.DOTALL,
)
_DECLARATION = re.compile(rb"\A\s*<\?xml\s[^>]*>")
_SPECIAL = re.compile(rb"<!\[CDATA\[|<!--|<!ENTITY\s+([^\s>]+)|&(?:(#\d+|#x[\da-fA-F]+|[^\s&;<>#]{1,64});)?")
_VERBATIM = {b"<![CDATA[": b"]]>", b"<!--": b"-->"}


class IllFormed(InputError):
    """The file cannot be read beyond this point."""


class _Nothing(etree.Resolver):  # type: ignore[misc]
    """Gives any outside file as empty: with `collect_ids` off, libxml2 reads a DTD despite `load_dtd`."""

    def resolve(self, url: str, public_id: str | None, context: object) -> Any:
        return self.resolve_string(" ", context)


def root_name(source: Source) -> str | None:
    """The name of the first element, without its namespace; None if the file does not start as XML."""
    found = _PROLOG.match(source.sample)
    return found[1] if found else None


def name(element: Element) -> str:
    """An element's name, without its namespace."""
    return str(element.tag).rpartition("}")[2]


def text(element: Element) -> str:
    """All the text inside an element, with each run of white space as one space."""
    return " ".join("".join(element.itertext()).split())


def elements(source: Source, *names: str, rootless: bool = False) -> Iterator[Element]:
    """Each outermost element with one of these names, in any namespace, once it is complete.

    An element and whatever precedes it are discarded when the next is asked for; its ancestors keep their
    attributes. With `rootless`, the file may be a series of elements with nothing around them.
    """
    depth = 0
    for event, element in events(source, *names, rootless=rootless):
        depth += 1 if event == "start" else -1
        if not depth:
            yield element
            discard(element)


def discard(element: Element) -> None:
    """Free a finished element and all that came before it."""
    element.clear(keep_tail=True)
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def events(source: Source, *names: str, rootless: bool = False) -> Iterator[tuple[str, Element]]:
    """("start" or "end", element) for the elements with these names, or for all."""
    parser = etree.XMLPullParser(
        events=("start", "end"),
        tag=[f"{{*}}{wanted}" for wanted in names] or None,
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_Nothing())
    opened: list[int] = []  # the lines of the named elements that are open
    held = 0  # the bytes read inside the outermost
    ended = False
    try:
        for piece in _escaped(_pieces(source, rootless)):
            parser.feed(piece)
            for event, element in parser.read_events():
                if names:
                    opened = [*opened, element.sourceline] if event == "start" else opened[:-1]
                    held *= bool(opened)
                yield event, element
            held += len(piece) * bool(opened)
            if held > MAX_RECORD:
                raise InputError(
                    source.name, opened[0], f"this element is longer than the limit of {MAX_RECORD >> 20} MB"
                )
        ended = True
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        cause = re.sub(r"\s*, line \d+, column \d+\Z", "", error.msg or "it is empty")
        limit = next((words for sign, words in _LIMITS.items() if sign in cause), None)
        if limit:
            raise InputError(source.name, error.lineno, limit) from None
        if not ended:  # at the end of a cut file, the parser hands over half an element as if it were whole
            yield from parser.read_events()  # what came before the fault
        raise IllFormed(source.name, error.lineno, f"the XML is not well formed: {cause}") from None


def _pieces(source: Source, rootless: bool) -> Iterator[bytes]:
    """The text without its declaration, which may be wrong, in pieces that cut no reference or delimiter."""
    prolog = _PROLOG.match(source.sample) if rootless else None
    rest = b""
    for number, chunk in enumerate(iter(partial(source.utf8().read, _PIECE), b"")):
        if not number:
            if prolog:
                root = len(source.sample[: source.sample.rindex("<", 0, prolog.end())].encode())
                chunk = chunk[:root] + b"<file>" + chunk[root:]
            chunk = _DECLARATION.sub(lambda found: b"\n" * found[0].count(b"\n"), chunk)
        chunk = rest + chunk
        end = chunk.rfind(b">") + 1
        if not end and len(chunk) > _PIECE:
            end = chunk.rfind(b" ") + 1 or len(chunk)
        yield chunk[:end]
        rest = chunk[end:]
    yield rest + (b"</file>" if prolog else b"")


def _escaped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Make text of each `&` that starts no reference, and characters of HTML's entities (`&eacute;`)."""
    declared = {b"amp", b"lt", b"gt", b"quot", b"apos"}
    closer = b""  # of the CDATA section or comment that is open
    for piece in pieces:
        parts, copied, at = [], 0, 0
        while True:
            if closer:
                if (at := piece.find(closer, at)) < 0:
                    break
                closer = b""
            if not (found := _SPECIAL.search(piece, at)):
                break
            at, entity = found.end(), found[2] or b""
            if found[0] in _VERBATIM:
                closer = _VERBATIM[found[0]]
            elif found[1]:
                declared.add(found[1])
            elif entity not in declared and not entity.startswith(b"#"):
                characters = "".join(f"&#{ord(each)};" for each in html5.get(f"{entity.decode()};", ""))
                parts += [piece[copied : found.start()], characters.encode() or b"&amp;" + found[0][1:]]
                copied = at
        yield b"".join([*parts, piece[copied:]])

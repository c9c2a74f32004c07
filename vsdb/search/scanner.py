"""The symbols of a CQL query, and a cursor over them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from vsdb.search.syntax import MAX_DEPTH, MAX_LENGTH, QueryError

_SYMBOL = re.compile(
    r"""(?P<string>"(?:\\.|""|[^"\\])*"|'(?:\\.|''|[^'\\])*')
      | (?P<number>[0-9]+) | (?P<name>[^\W0-9]\w*(?:-\w+)*) | (?P<flags>%[a-zA-Z]*)
      | (?P<sign>::|\[:|\(\?|</|/>|<=|>=|!==|!=|==|->|\S)""",
    re.VERBOSE,
)
_UNSUPPORTED = {
    "[:": "lookahead patterns [: ... :] are not supported; use near(...) or a label",
    "/": "macros are not supported",
    "$": 'word lists ($name) are not supported; write the words as "a|b|c"',
    "~": "the thesaurus operator ~ is not supported; see `vsdb similar`",
    "#": "comments and corpus positions (#) are not supported",
    "MU": "meet-union (MU) queries are not supported; use near(...) for meet, and | for union",
    "meet": "meet is not supported; use near(...)",
    "union": "union is not supported; use |",
    "TAB": "TAB queries are not supported; write the gaps as []{m,n}",
    "containing": "containing is not supported; use near(...)",
    "cut": "cut is not supported; use --limit",
}


class Symbol(NamedTuple):
    kind: str  # string, number, name, flags, sign or end
    text: str
    at: int


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        if len(text) > MAX_LENGTH:
            raise QueryError(text, MAX_LENGTH, f"a query may have at most {MAX_LENGTH:,} characters.")
        if stray := re.search("[\0\ud800-\udfff]", text):
            raise QueryError(text[: stray.start()], stray.start(), "this is not text; queries are UTF-8.")
        self.text = unicodedata.normalize("NFC", text)
        self._symbols = [Symbol(str(s.lastgroup), s[0], s.start()) for s in _SYMBOL.finditer(self.text)]
        self._next = 0
        self._depth = 0

    def peek(self, ahead: int = 0) -> Symbol:
        index = self._next + ahead
        return self._symbols[index] if index < len(self._symbols) else Symbol("end", "", len(self.text))

    def advance(self) -> Symbol:
        self._next += 1
        return self.peek(-1)

    def accept(self, *texts: str) -> bool:
        """Step over these symbols if they come next."""
        found = all(self.peek(ahead).text == text for ahead, text in enumerate(texts))
        self._next += found * len(texts)
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(repr(text))

    def take(self, kind: str, expected: str) -> Symbol:
        if self.peek().kind != kind:
            raise self.unexpected(expected)
        return self.advance()

    def string(self) -> str:
        """The next string, without its quotes but with its backslashes."""
        text = self.take("string", 'a string in quotes, such as "casa"').text
        return re.sub(rf"(\\.)|({text[0]}){text[0]}", r"\1\2", text[1:-1])

    def integer(self) -> int:
        sign = -1 if self.accept("-") else 1
        digits = self.take("number", "a number")
        if len(digits.text) > 9:
            raise self.error("this number is too large.", digits.at)
        return sign * int(digits.text)

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self.error(f"a query may nest at most {MAX_DEPTH} levels deep.")
        yield
        self._depth -= 1

    def error(self, cause: str, at: int | None = None) -> QueryError:
        return QueryError(self.text, self.peek().at if at is None else at, cause)

    def unexpected(self, expected: str) -> QueryError:
        found = self.peek()
        if found.text in _UNSUPPORTED:
            return self.error(f"{_UNSUPPORTED[found.text]}.")
        if found.text in ("'", '"'):
            return self.error("this quote is never closed.")
        return self.error(
            f"expected {expected}, but {f'found {found.text!r}' if found.text else 'the query ends'}."
        )


def unescape(string: str) -> str:
    """The text that a string stands for where it is not a regular expression."""
    return re.sub(r"\\(.)", r"\1", string)

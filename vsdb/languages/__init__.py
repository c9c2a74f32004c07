"""What is particular to a language. The rules are data: one <code>.toml a language, in this folder."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from vsdb.errors import VsdbError

_ACCENT = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """`text` without case or accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.lower()))


@dataclass(frozen=True, eq=False)
class Language:
    """A language's rules; es.toml explains each."""

    code: str
    function_words: frozenset[str]
    contractions: dict[str, str]
    perfect_auxiliaries: frozenset[str]
    plural_endings: tuple[str, ...]
    pronominal_endings: tuple[str, ...]
    repairs: list[dict[str, Any]]
    participles: list[dict[str, Any]]
    conjugation: dict[str, Any]


def known_languages() -> list[str]:
    """The codes of the languages that have rules."""
    return sorted(path.stem for path in Path(__file__).parent.glob("*.toml"))


@cache
def language(code: str) -> Language:
    """The rules of a language. One that has no file gets none, and works from its tags alone."""
    if not re.fullmatch("[a-z]{2,3}", code):
        raise VsdbError(f"{code!r} is not a language code. Use one such as {', '.join(known_languages())}.")
    path = Path(__file__).with_name(f"{code}.toml")
    rules = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return Language(
        code,
        frozenset(rules.get("function_words", "").split()),
        rules.get("contractions", {}),
        frozenset(rules.get("perfect_auxiliaries", ())),
        tuple(rules.get("plural_endings", ())),
        tuple(rules.get("pronominal_endings", ())),
        rules.get("repairs", []),
        rules.get("participles", []),
        rules.get("conjugation", {}),
    )


def headword(text: str) -> str:
    """A word as patterns and lexicons spell it: lower case, NFC, with _ inside a multiword."""
    return "_".join(unicodedata.normalize("NFC", text.lower()).split())

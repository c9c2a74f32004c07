"""Which lexicon each file goes into."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from vsdb.errors import InputError, VsdbError
from vsdb.lexicon.inventory import DEFAULT_LANG
from vsdb.loaders.lexicons import wndb
from vsdb.loaders.lexicons.parts import Part, language_code
from vsdb.progress import log


def checked_language(lang: str) -> str:
    """`lang` as the code that is stored."""
    if not re.fullmatch("[a-z]{2,3}", code := language_code(lang)):
        raise VsdbError(f"{lang!r} is not a language code such as es, ca or en.")
    return code


def settle_path(parts: list[Part], path: Path, lang: str | None) -> list[Part]:
    """The parts to load of one path, with their language. A folder that is one lexicon gives it its name."""
    stated = {part.lang for part in parts if part.lang}
    if lang and stated and lang not in stated and parts[0].source != wndb.ORIGIN:
        raise InputError(
            str(path), None, f"its language is {', '.join(sorted(stated))}, and --lang says {lang}"
        )
    for part in parts:
        part.lang = part.lang or lang or (min(stated) if len(stated) == 1 else None)
    if lang and lang in stated:
        parts = [part for part in parts if part.lang == lang]
    several = len({part.source for part in parts}) > 1
    parts = _newest_releases(parts) if several else parts
    lexicons = {(part.lang, part.kind) for part in parts if part.kind != "glosses"}
    if (several or path.is_dir()) and len(lexicons) <= 1 and parts[0].source != wndb.ORIGIN:
        for part in parts:
            part.name = path.resolve().name if path.is_dir() else re.sub(r"\.(tar.*|tgz)\Z", "", path.name)
    return parts


def _newest_releases(parts: list[Part]) -> list[Part]:
    """Leave out a wordnet if most of its senses are in a larger one beside it."""
    senses = {id(part): {entry[:3] for entry in part.entries} for part in parts if part.kind == "wordnet"}
    kept: list[Part] = []
    for part in sorted(parts, key=lambda part: -len(part.entries)):
        own = senses.get(id(part), set())
        for larger in kept:
            if larger.lang == part.lang and 2 * len(own & senses.get(id(larger), set())) > len(own):
                log.info(
                    "Left out %s, a smaller release of %s. Name it to load it.", part.source, larger.source
                )
                break
        else:
            kept.append(part)
    return [part for part in parts if any(part is other for other in kept)]


def settle_load(parts: Sequence[Part], name: str | None) -> None:
    """Give each part of a load its language and lexicon. Glosses join the wordnet that they come with."""
    own = [part for part in parts if part.source != wndb.ORIGIN] or parts
    stated = {part.lang for part in own if part.lang}
    for part in own:
        if part.kind == "glosses" and len(stated) == 1:
            part.lang = part.lang or min(stated)
        part.lang = part.lang or DEFAULT_LANG
        part.name = name or part.name
    wordnets = {
        part.lang: part for part in sorted(own, key=lambda part: len(part.entries)) if part.kind == "wordnet"
    }
    for part in own:
        if part.kind == "glosses" and part.lang in wordnets:
            part.name = wordnets[part.lang].name
        elif not name and any(other.name == part.name and other.lang != part.lang for other in own):
            for other in [other for other in own if other.name == part.name]:
                other.name = f"{other.name}-{other.lang}"
    for lexicon in dict.fromkeys(part.name for part in own):
        _check_together([part for part in own if part.name == lexicon])


def _check_together(parts: Sequence[Part]) -> None:
    """Refuse parts that cannot be one lexicon, or not without losing a sense."""
    if len({part.lang for part in parts}) > 1 or len({part.kind for part in parts} - {"glosses"}) > 1:
        described = "; ".join(f"{part.source} ({part.kind}, {part.lang})" for part in parts)
        raise VsdbError(f"These cannot be one lexicon: {described}. Load each with its own --name.")
    definitions: dict[object, str | None] = {}
    for part in parts:
        for entry in part.entries if part.kind == "dictionary" else ():
            if definitions.setdefault(entry[:3], entry.definition) != entry.definition:
                cause = (
                    f"sense {entry.sense} of {entry.lemma} was already defined; give each sense its own id"
                )
                raise InputError(part.source, entry.line, cause)

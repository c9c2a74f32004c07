"""CQP's regular expressions (PCRE, with Unicode classes) in the syntax of DuckDB's RE2."""

import re

from vsdb.search.scanner import unescape

_PLAIN = r"(?:[^\\.^$|?*+()\[\]{}]|\\[^0-9A-Za-z])*"
_CLASSES = {
    r"\w": r"\pL\pN_",
    r"\d": r"\p{Nd}",
    r"\s": r"\pZ\s",
    "[:alpha:]": r"\pL",
    "[:alnum:]": r"\pL\pN",
    "[:word:]": r"\pL\pN_",
    "[:digit:]": r"\p{Nd}",
    "[:lower:]": r"\p{Ll}",
    "[:upper:]": r"\p{Lu}",
    "[:space:]": r"\pZ\s",
    "[:punct:]": r"\pP$+<=>\^`|~",
}
_SET = r"\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]?"  # RE2 reports one that is never closed
_UNSUPPORTED = {
    r"\(\?<?[=!]": "lookaround is",
    r"\\[1-9gk]": "backreferences are",
    r"\\[bB]": "word boundaries are",
    r"\(\?>|[*+?]\+": "possessive quantifiers and atomic groups are",
}


def literals(pattern: str) -> tuple[str, ...] | None:
    """The strings that a pattern such as `de|del` lists, or None if it does more than list strings."""
    if not re.fullmatch(rf"{_PLAIN}(?:\|{_PLAIN})*", pattern):
        return None
    return tuple(unescape(part) for part in re.findall(rf"({_PLAIN})\|", f"{pattern}|"))


def wildcards(pattern: str) -> str | None:
    """The SQL LIKE pattern, which is quicker, for one such as `re.*ción`; None if there is none."""
    gaps = pattern.count("*") + pattern.count("+")  # LIKE backtracks over many
    if gaps > 2 or not re.fullmatch(r"(?:[^\W_]|\.[*+]?)*", pattern):
        return None
    return pattern.replace(".*", "%").replace(".+", "_%").replace(".", "_")


def translate(pattern: str) -> str:
    """The pattern for RE2. Raises ValueError, naming the construct, if RE2 has no equivalent."""
    return re.sub("|".join([_SET, *_UNSUPPORTED, r"\\."]), _part, pattern)


def _part(found: re.Match[str]) -> str:
    part = found[0]
    for construct, name in _UNSUPPORTED.items():
        if re.fullmatch(construct, part):
            raise ValueError(f"{name} not supported in regular expressions.")
    if part.startswith("["):
        return re.sub(r"\[:\^?\w+:\]|\\.", _member, part)
    if part.lower() in _CLASSES:
        return f"[{'^' if part.isupper() else ''}{_CLASSES[part.lower()]}]"
    return _member(found)


def _member(found: re.Match[str]) -> str:
    member = found[0]
    if member in _CLASSES:
        return _CLASSES[member]
    if member.startswith("[") or member.lower() in _CLASSES:
        raise ValueError(f"{member} is not supported inside [...].")
    return member if member.isascii() else member[1:]  # RE2 refuses a needless escape

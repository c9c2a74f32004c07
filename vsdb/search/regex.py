"""CQP's regular expressions (PCRE, with Unicode classes) in the syntax of DuckDB's RE2."""

import re
from bisect import bisect_left
from functools import cache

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
_PROPERTY = r"\\[pP](?:\{[\w^&]*\}|[A-Z])"
_CASED = r"\\[pP]\{\^?L[ult]\}"
_MEMBER = rf"\[:\^?\w+:\]|{_PROPERTY}|\\."
_CHARACTER = r"\\x\{[0-9A-Fa-f]+\}|\\x[0-9A-Fa-f]{2}|\\.|[^\\]"
_GROUP = r"\((?:\?[a-zA-Z-]*[:)])?|\)"
_QUOTED = r"\\Q.*?(?:\\E|$)"
_LAST_CASED = 0x1E943  # the last letter of Adlam
_UNSUPPORTED = {
    r"\(\?<?[=!]": "lookaround is",
    r"\\[1-9gk]": "backreferences are",
    r"\\[bB]": "word boundaries are",
    r"\\C": "single bytes are",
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


def translate(pattern: str, caseless: bool = False) -> str:
    """The pattern for RE2. Raises ValueError, naming the construct, if RE2 has no equivalent.

    `caseless` says that it will be run without regard to case. RE2 then folds Unicode classes too, and PCRE
    does not, so they are set apart.
    """
    groups = [caseless]  # whether case is ignored, in each open group

    def part(found: re.Match[str]) -> str:
        text = found[0]
        for construct, name in _UNSUPPORTED.items():
            if re.fullmatch(construct, text):
                raise ValueError(f"{name} not supported in regular expressions.")
        if text.startswith("("):
            on, _, off = text.partition("-")
            if not text.endswith(")"):
                groups.append(groups[-1])
            groups[-1] = (groups[-1] or "i" in on) and "i" not in off
            return text
        if text == ")":
            groups[:] = groups[:-1] or groups
            return text
        if text.startswith("["):
            return _set(text, groups[-1])
        if text.startswith(r"\Q"):
            return text
        if text.lower() in _CLASSES:
            return f"[{'^' if text.isupper() else ''}{_CLASSES[text.lower()]}]"
        return f"(?-i:{text})" if groups[-1] and re.fullmatch(_PROPERTY, text) else _member(text)

    return re.sub("|".join([_QUOTED, _SET, *_UNSUPPORTED, _GROUP, _PROPERTY, r"\\."]), part, pattern)


def _set(text: str, caseless: bool) -> str:
    if not caseless:
        return re.sub(_MEMBER, lambda found: _member(found[0]), text)
    alphabetic = {"[:lower:]": "[:alpha:]", "[:upper:]": "[:alpha:]"}  # as in PCRE
    text = re.sub(_MEMBER, lambda found: _member(alphabetic.get(found[0], found[0])), text)
    cased = next((found for found in re.finditer(_MEMBER, text) if re.fullmatch(_CASED, found[0])), None)
    if cased is None:
        return text
    # The other cases go between two copies of the class, where they can make no range with a hyphen.
    end = cased.end()
    return f"(?-i:{text[:end]}{_other_cases(text[1:-1].removeprefix('^'))}{cased[0]}{text[end:]})"


def _other_cases(members: str) -> str:
    """The other case of each letter that a set lists, alone or in a range."""
    ends = re.findall(rf"{_PROPERTY}|({_CHARACTER})(?:-(?!\\[pP])({_CHARACTER}))?", members)
    cases, others = _cases(), set()
    for low, high in ends:
        if low:
            start, end = bisect_left(cases, (_code(low),)), bisect_left(cases, (_code(high or low) + 1,))
            others.update(cases[start:end])
    return "".join(other for _, other in sorted(others))


@cache
def _cases() -> list[tuple[int, str]]:
    """The code of each letter that has another case, with that case."""
    letters = [letter for letter in map(chr, range(_LAST_CASED + 1)) if letter.swapcase() != letter]
    return [(ord(letter), letter.swapcase()) for letter in letters if len(letter.swapcase()) == 1]


def _code(character: str) -> int:
    if len(character) > 2:
        return int(character[2:].strip("{}"), 16)
    return 0 if re.fullmatch(r"\\\w", character) else ord(character[-1])


def _member(member: str) -> str:
    if member in _CLASSES:
        return _CLASSES[member]
    if member.startswith("[") or member.lower() in _CLASSES:
        raise ValueError(f"{member} is not supported inside [...].")
    return member if member.isascii() else member[1:]  # RE2 refuses a needless escape

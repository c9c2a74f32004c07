"""Kinds of pattern, and their search schemes compiled to the tables that the mining SQL reads."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import pyarrow as pa

from vsdb.errors import VsdbError, unknown
from vsdb.languages.tagsets import UD_TAGS
from vsdb.store import Store

SPAN = 9  # X and the eight tokens after it, which are one 64-bit word
MAX_SEQUENCES = 20_000
# Every token has one symbol; 0 is the end of the sentence. NOUN covers proper nouns.
SYMBOLS = {
    name: code
    for code, name in enumerate([*sorted(UD_TAGS - {"PROPN", "X"}), "PARTICIPLE", "COMMA", "OTHER"], 1)
}
_GROUPS = {"MODIFIER": ["ADJ", "PARTICIPLE"], "ANY": list(SYMBOLS)}
_ITEM = re.compile(r"(R:)?([A-Z|]+)(?:([?*+])|\{(\d),(\d)\})?")
_RELATION = re.compile(r"[a-z:]+(\+[a-z]+)?")


@dataclass(frozen=True)
class Kind:
    """A kind of pattern: the symbols of X and Y, and the schemes that may join them."""

    kind_id: int
    kind: str
    family: str
    x: str
    y: str
    schemes: tuple[str, ...]


@cache
def built_in() -> tuple[Kind, ...]:
    """The kinds of kinds.toml."""
    families = tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))
    entries = [(family, name, kind) for family, kinds in families.items() for name, kind in kinds.items()]
    return tuple(
        Kind(
            number,
            name,
            family,
            kind["x"],
            kind["y"],
            tuple(families[family][kind.get("like", name)]["schemes"]),
        )
        for number, (family, name, kind) in enumerate(entries, 1)
    )


def stored_kinds(store: Store) -> tuple[Kind, ...]:
    """The kinds that a database was mined with, so that new text is mined the same way."""
    query = "SELECT kind_id, kind, family, x_symbol, y_symbol, schemes FROM pattern_kinds ORDER BY kind_id"
    rows = store.rows(query) if store.path.exists() else []
    return tuple(Kind(a, b, c, d, e, tuple(schemes)) for a, b, c, d, e, schemes in rows) or built_in()


def kinds_table(kinds: Sequence[Kind]) -> pa.Table:
    """The rows of `pattern_kinds`."""
    pos = {"PARTICIPLE": "ADJ"}
    return pa.Table.from_pylist(
        [
            {"kind_id": k.kind_id, "kind": k.kind, "family": k.family, "schemes": list(k.schemes)}
            | {"x_pos": pos.get(k.x, k.x), "y_pos": pos.get(k.y, k.y), "x_symbol": k.x, "y_symbol": k.y}
            for k in kinds
        ]
    )


def is_relation(scheme: str) -> bool:
    """Whether a scheme names a dependency relation, and not a sequence of tags."""
    return bool(_RELATION.fullmatch(scheme))


def _symbols(names: str) -> list[int]:
    listed = [symbol for name in names.split("|") for symbol in _GROUPS.get(name, [name])]
    for name in listed:
        if name not in SYMBOLS:
            raise unknown("tag", name, [*SYMBOLS, *_GROUPS])
    return [SYMBOLS[name] for name in dict.fromkeys(listed)]


def _sequences(kind: Kind, scheme: str) -> set[tuple[tuple[int, ...], int]]:
    """Every run of symbols that a scheme matches, with the offset of R in it, or 0."""
    items = scheme.split()
    if len(items) < 2 or (items[0], items[-1]) != ("X", "Y") or scheme.count("R:") > 1:
        raise VsdbError(
            f"The scheme {scheme!r} must run from X to Y with one R at most, as in 'X R:ADP DET? Y'."
        )
    found: set[tuple[tuple[int, ...], int]] = {((SYMBOLS[kind.x],), 0)}
    for item in items[1:-1]:
        parts = _ITEM.fullmatch(item)
        if not parts or (parts[1] and (parts[3] or parts[4])):
            raise VsdbError(
                f"Cannot read {item!r} in the scheme {scheme!r}. Write it like DET?, ADJ|NUM{{0,2}} or R:ADP."
            )
        bounds = {"?": (0, 1), "*": (0, SPAN), "+": (1, SPAN)}
        least, most = bounds[parts[3]] if parts[3] else (int(parts[4] or 1), int(parts[5] or 1))
        symbols, longer, found = _symbols(parts[2]), found, found if least == 0 else set()
        for count in range(1, most + 1):
            longer = {
                ((*run, symbol), len(run) if parts[1] else offset)
                for (run, offset), symbol in product(longer, symbols)
                if len(run) < SPAN - 1
            }
            found = found | longer if count >= least else found
            if max(len(found), len(longer)) > MAX_SEQUENCES:
                raise VsdbError(
                    f"The scheme {scheme!r} allows over {MAX_SEQUENCES:,} tag sequences. Bound its gaps."
                )
    if not found:
        raise VsdbError(f"The scheme {scheme!r} is longer than the limit of {SPAN} tokens.")
    return {((*run, SYMBOLS[kind.y]), offset) for run, offset in found}


@cache
def compile_schemes(kinds: tuple[Kind, ...]) -> dict[str, pa.Table]:
    """The trie of all tag sequences, as `steps` and `accepts`, and the dependency `rules`.

    A step's `key` is 256 times a node plus a symbol. The node of X alone is X's symbol.
    """
    steps: dict[int, int] = {}
    accepts, rules = set(), []
    for kind in kinds:
        for name in (kind.x, kind.y):
            if name not in SYMBOLS:
                raise unknown("tag", name, SYMBOLS)
        for scheme in kind.schemes:
            if is_relation(scheme):
                relation, _, marker = scheme.partition("+")
                label = kind.schemes[0].partition("+")[0]
                rules.append((kind.kind_id, SYMBOLS[kind.x], SYMBOLS[kind.y], relation, marker, label))
                continue
            for run, offset in _sequences(kind, scheme):
                node = run[0]
                for symbol in run[1:]:
                    node = steps.setdefault(node * 256 + symbol, 256 + len(steps))
                accepts.add((node, kind.kind_id, offset, len(run) - 1))

    def table(rows: Sequence[Sequence[object]], **types: pa.DataType) -> pa.Table:
        return pa.table(
            {name: pa.array([row[i] for row in rows], t) for i, (name, t) in enumerate(types.items())}
        )

    number, small, text = pa.int32(), pa.int16(), pa.string()
    return {
        "steps": table(list(steps.items()), key=number, node=number),
        "accepts": table(sorted(accepts), node=number, kind_id=small, r_offset=number, y_offset=number),
        "rules": table(
            rules, kind_id=small, x=pa.uint8(), y=pa.uint8(), relation=text, marker=text, label=text
        ),
    }

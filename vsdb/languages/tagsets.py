"""From EAGLES (FreeLing, AnCora), TreeTagger and Penn tags to those of Universal Dependencies."""

import re
from collections.abc import Mapping
from functools import lru_cache

UD_TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
_OPEN_CLASS = {"PROPN": "NOUN", "AUX": "VERB"}

FIT = 0.9  # the share of a file's tokens whose tags a tagset must have

# Each pattern is tried in order against the whole tag.
_UD = {tag: f"(?i){tag}" for tag in UD_TAGS} | {"CCONJ": "(?i)C?CONJ"}
_PENN = {  # with the English variants of TreeTagger and FreeLing
    "NOUN": "NNS?",
    "PROPN": r"NN?PS?|NP00\w+",
    "AUX": "MD",
    "VERB": "V[BHVD][DGNPZ]?",
    "ADJ": "JJ[RS]?",
    "ADV": "W?RB[RS]?",
    "SCONJ": "IN/that",
    "ADP": "IN|TO",
    "DET": r"[PW]?DT|(PRP|PP|WP)\$",
    "PRON": "PRP|PP|WP|EX",
    "CCONJ": "CC",
    "NUM": "CD|Z[a-z]?|W",
    "PART": "POS|RP",
    "INTJ": "UH",
    "SYM": r"SYM|[$#]",
    "PUNCT": r"SENT|HYPH|-[LR][RSC]B-|F[a-z]{1,2}|\W+",
    "X": r"FW|LS|ADD|AFX|GW|NFP|XX|_SP|[A-Z]+\|[A-Z]+",  # NN|JJ was left undecided
}
_TREETAGGER = {  # its Spanish tagset
    "NOUN": "NC|NMEA|NMON",
    "PROPN": "NP|ACRNM",
    "AUX": "V[EHS](adj|fin|ger|inf)",
    "VERB": "V(L|M|CLI)(adj|fin|ger|inf)",
    "ADJ": "ORD",
    "ADV": "NEG",
    "ADP": "PREP(/DEL)?|PAL|PDEL",
    "DET": "ART|DM|PPO|QU",
    "PRON": "PP[CX]|REL|INT|SE",
    "CCONJ": "CC(AD|NEG)?",
    "SCONJ": "CQUE|CSUB[FIX]",
    "NUM": "CARD|CODE",
    "INTJ": "ITJN",
    "SYM": "PERCT",
    "PUNCT": r"BACKSLASH|CM|COLON|DASH|DOTS|FS|LP|QT|RP|SEMICOLON|SLASH|\W+",
    "X": "ALF[PS]|FO|PE|PNC|UMMX",
}
_EAGLES = {  # in either case, whole or cut short; a category's letter alone is in lower case, as in AnCora
    "PROPN": r"(?i:NP([MFCN0][SPN0]?\w{0,4})?)",
    "NOUN": r"n|(?i:N[C0]([MFCN0]([SPN0]\w{0,4})?)?)",
    "AUX": r"(?i:V[AS]([ISMNGPC0]\w{0,5})?)",
    "VERB": r"v|(?i:VM([ISMNGPC0]\w{0,5})?)",
    "ADJ": r"a|(?i:A[QOP0]([\dACSV]\w{0,5})?)",
    "ADV": "r|(?i:R[GN]0*)",
    "ADP": "s|(?i:SP([SC0][MF0]?[SP0]?0*)?)",
    "DET": r"d|(?i:D[ADPTEINR0](\d\w{0,4})?|T[DI][MFCN0][SP0]0?)",
    "PRON": r"p|(?i:P[PDXITRNE0](\d\w{0,6})?)",
    "SCONJ": "(?i:CS0*)",
    "CCONJ": "c|(?i:CC0*)",
    "NUM": "(?i:Z[DMPU]?|W|M[CO][MFC0][SP0]0*)",
    "INTJ": "[Ii]",
    "PUNCT": "(?i:F([ACEILPR][ATC]?|[DGHSTXZ0])?)",
    "X": "[Yy]",
}
_JOINERS = {"UD": "|+", "EAGLES": "|+-"}  # in ADP|DET, SP+DA and rg-cc, the first part counts
TAGSETS = {"UD": _UD, "TreeTagger": _TREETAGGER, "Penn": _PENN, "EAGLES": _EAGLES}


def open_class(pos: str) -> str:
    """The part of speech that lexicons file a tag under."""
    return _OPEN_CLASS.get(pos, pos)


@lru_cache(maxsize=1 << 14)
def universal_tag(tag: str, tagset: str) -> str | None:
    """The UD tag for a tag of this set, or None."""
    first = re.split(rf"(?<=\w)[{_JOINERS.get(tagset, '+')}](?=\w)", tag.strip())[0]
    patterns = (*_UD.items(), *TAGSETS[tagset].items())
    return next((upos for upos, pattern in patterns if re.fullmatch(pattern, first)), None)


def recognise(counts: Mapping[str, int], lang: str) -> str:
    """The tagset of a text whose tags occur this often. Where none fits, UD: its tags need no context."""

    def covered(tagset: str) -> int:
        return sum(count for tag, count in counts.items() if universal_tag(tag, tagset))

    needed = FIT * sum(counts.values())
    if covered("UD") >= needed:
        return "UD"
    best = max(
        ("Penn", "TreeTagger", "EAGLES") if lang == "en" else ("TreeTagger", "EAGLES", "Penn"), key=covered
    )
    return best if covered(best) >= needed else "UD"


def is_tag(text: str) -> bool:
    """Whether any known tagset has this tag."""
    return any(universal_tag(text, tagset) for tagset in TAGSETS)

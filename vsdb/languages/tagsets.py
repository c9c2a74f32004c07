"""From EAGLES (FreeLing, AnCora), TreeTagger and Penn tags to those of Universal Dependencies."""

import re
from functools import lru_cache

UD_TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())
CONTENT = ("NOUN", "VERB", "ADJ", "ADV")
_OPEN_CLASS = {"PROPN": "NOUN", "AUX": "VERB"}

# Each is tried in order against the whole tag. EAGLES comes in either case; the others are matched as written.
_PENN = {  # with TreeTagger's English variant
    "NOUN": "NNS?",
    "PROPN": "NN?PS?",
    "AUX": "MD",
    "VERB": "V[BHVD][DGNPZ]?",
    "ADJ": "JJ[RS]?",
    "ADV": "W?RB[RS]?",
    "SCONJ": "IN/that",
    "ADP": "IN|TO",
    "DET": r"[PW]?DT|(PRP|PP|WP)\$",
    "PRON": "PRP|PP|WP|EX",
    "CCONJ": "CC",
    "NUM": "CD",
    "PART": "POS|RP",
    "INTJ": "UH",
    "SYM": r"SYM|[$#]",
    "PUNCT": r"SENT|HYPH|-[LR][RSC]B-|\W+",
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
_EAGLES = {
    "PROPN": "NP.*",
    "NOUN": "N.*",
    "AUX": "V[AS].*",
    "VERB": "V.*",
    "ADJ": "A.*",
    "ADV": "R.*",
    "ADP": "S.*",
    "DET": "[DT].*",
    "PRON": "P.*",
    "SCONJ": "CS",
    "CCONJ": "C.*",
    "NUM": "[ZWM].*",
    "INTJ": "I",
    "PUNCT": "F.*",
}


def open_class(pos: str) -> str:
    """The part of speech that lexicons file a tag under."""
    return _OPEN_CLASS.get(pos, pos)


@lru_cache(maxsize=1 << 14)
def universal_tag(tag: str, lang: str) -> str:
    """The UD tag for a tag of any known set, or X."""
    if tag.upper() in UD_TAGS:
        return tag.upper()
    if tag == "CONJ":
        return "CCONJ"
    tagsets = [(_PENN, tag)] if lang == "en" else [(_TREETAGGER, tag), (_PENN, tag), (_EAGLES, tag.upper())]
    if lang != "en" and tag in ("PP", "DT"):  # FreeLing's short tags for pronouns and determiners
        tagsets.reverse()
    found = (
        upos for tagset, text in tagsets for upos, pattern in tagset.items() if re.fullmatch(pattern, text)
    )
    return next(found, "X")

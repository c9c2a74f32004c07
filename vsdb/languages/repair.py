"""Headwords: what taggers call lemmas and parts of speech, repaired by a language's rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from vsdb.languages import Language
from vsdb.languages.tagsets import recognise, universal_tag

NO_LEMMA = ("_", "", "<unknown>", "@card@")  # what taggers write where they have none
_COLUMNS = ("form", "lemma", "upos", "xpos", "feats")
_VERBS = pa.array(["VERB", "AUX"])


def repair(types: pa.Table, language: Language) -> pa.Table:
    """Tagged types with `upos` filled in, and with `headword`, `pos` and `participle` added.

    A load's types come with `pos`, as each file's tagset gives it. Others are taken as one text.
    """
    form, lemma, upos, xpos, feats = (types[name].combine_chunks() for name in _COLUMNS)
    if "pos" in types.column_names:
        pos = pc.coalesce(types["pos"].combine_chunks(), upos)
    else:
        pos = _universal(pc.coalesce(upos, xpos), language)
    upos = pc.coalesce(upos, pos)
    lemma = lemma.fill_null("_")
    lower = pc.utf8_lower(form)
    unknown = pc.is_in(lemma, pa.array(NO_LEMMA))
    words = {
        "form": lower,
        "headword": pc.if_else(unknown, lower, pc.utf8_lower(pc.utf8_trim_whitespace(lemma))),
        "pos": pos.fill_null("X"),
        "tags": pc.binary_join_element_wise(xpos.fill_null(""), feats.fill_null(""), " "),
    }

    contracted = pc.index_in(lower, pa.array(list(language.contractions), pa.string()))
    is_contraction = pc.and_(contracted.is_valid(), pc.is_in(words["pos"], pa.array(["ADP", "DET", "SCONJ"])))
    preposition = pa.array(language.contractions.values(), pa.string()).take(contracted)
    words["headword"] = pc.if_else(is_contraction, preposition, words["headword"])
    words["pos"] = pc.if_else(is_contraction, "ADP", words["pos"])
    for rule in language.repairs:
        words["headword"], hit = _apply(rule, words, words["headword"])
        if "becomes" in rule:
            words["pos"] = pc.if_else(hit, rule["becomes"], words["pos"])
    if language.conjugation:
        words["headword"] = _known_infinitives(words, language)
    participle = pa.nulls(len(types), pa.string())
    for rule in reversed(language.participles):
        participle, _ = _apply(rule, words, participle)
    headword = pc.replace_substring(words["headword"], " ", "_")
    return pa.table(
        [form, lemma, upos, xpos, feats, headword, words["pos"], participle],
        names=[*_COLUMNS, "headword", "pos", "participle"],
    )


def _universal(column: pa.Array, language: Language) -> pa.Array:
    counts = Counter(column.drop_null().to_pylist())
    tagset = recognise(counts, language.code)
    found = pa.array([universal_tag(tag, tagset) or "X" for tag in counts], pa.string())
    return found.take(pc.index_in(column, pa.array(list(counts), pa.string())))


def _apply(
    rule: Mapping[str, Any], words: Mapping[str, pa.Array], values: pa.Array
) -> tuple[pa.Array, pa.Array]:
    """`values` with the rule's result wherever it applies, and where that is."""
    hit = pc.is_in(words["pos"], pa.array(rule["pos"])).to_numpy(zero_copy_only=False)
    conditions = [column for column in ("form", "headword", "tags") if column in rule]
    for column in conditions:
        hit[hit] = np.asarray(pc.match_substring_regex(words[column].filter(hit), rule[column]))
    source = conditions[0]
    result = pc.replace_substring_regex(
        words[source].filter(hit), rule[source], rule["to"], max_replacements=1
    )
    return pc.replace_with_mask(values, pa.array(hit), result), pa.array(hit)


def _unaccented(words: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.utf8_normalize(words, "NFD"), "\u0301", "")


@cache
def _paradigms(language: Language) -> tuple[pa.Array, pa.Array]:
    """The forms of the listed verbs, without accents, and the infinitive of each."""
    forms, infinitives = [], []
    endings = {key: text.split() for key, text in language.conjugation["endings"].items()}
    for entry in language.conjugation["verbs"].split():
        infinitive, *stems = entry.split(":")
        own = endings[infinitive[-2:].replace("í", "i")]
        found = [infinitive[:-2] + ending for ending in own]
        found += [stem + ending for stem in stems for ending in (*own, *endings["irregular"])]
        forms += found
        infinitives += [infinitive] * len(found)
    return _unaccented(pa.array(forms)), pa.array(infinitives)


def _known_infinitives(words: Mapping[str, pa.Array], language: Language) -> pa.Array:
    """Replace an infinitive that is not listed, if the form belongs to one that is."""
    forms, infinitives = _paradigms(language)
    doubtful = pc.and_not(pc.is_in(words["pos"], _VERBS), pc.is_in(words["headword"], infinitives))
    plain = _unaccented(words["form"].filter(doubtful))
    readings = [
        plain,
        *(pc.replace_substring_regex(plain, *rule) for rule in language.conjugation["clitics"]),
    ]
    found = infinitives.take(pc.index_in(pa.concat_arrays(readings), forms))
    choices = [found[i * len(plain) : (i + 1) * len(plain)] for i in range(len(readings))]
    return pc.replace_with_mask(
        words["headword"], doubtful, pc.coalesce(*choices, words["headword"].filter(doubtful))
    )

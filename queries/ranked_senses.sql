-- The rows of `senses` for $lexicon: those that it has, merged with the new `entries`, which win.
-- Unless the senses come $ordered, they are ranked by the lexicon's own tag counts, then by the English tag count
-- of the synset, shared among the words that the lexicon has for it. In a $wordnet, those words are the synonyms.
WITH merged AS (
    SELECT * EXCLUDE (position, fresh), min(position) OVER (PARTITION BY lemma, pos, sense) AS position
    FROM (
        SELECT * EXCLUDE (lexicon, lang, rank, gloss), rank - 1000000 AS position, false AS fresh
        FROM senses WHERE lexicon = $lexicon
        UNION ALL BY NAME
        SELECT *, true AS fresh FROM entries
    ) united
    QUALIFY row_number() OVER (PARTITION BY lemma, pos, sense ORDER BY fresh DESC, united.position) = 1
), members AS (
    SELECT sense, list_sort(list(lemma)) AS lemmas FROM merged WHERE $wordnet OR NOT $ordered GROUP BY sense
)
SELECT $lexicon AS lexicon, $lang AS lang, lemma, m.pos, sense,
       row_number() OVER (
           PARTITION BY lemma, m.pos
           ORDER BY NOT used, if($ordered, position, 0), m.count DESC,
                    (english.count + 1) / len(lemmas) DESC NULLS LAST, position
       ) AS rank,
       synsets, definition, m.examples, if($wordnet, list_filter(lemmas, lambda other: other <> lemma), synonyms) AS synonyms,
       m.count, sense_key, used, m.origin
FROM merged m LEFT JOIN members USING (sense) LEFT JOIN synsets english ON english.synset = m.synsets[1]
ORDER BY lemma, m.pos, rank

-- The types that stand for one of $words, or for any where those hold NULL, and that could have one of the senses or
-- synsets $names, unless that is NULL. A lexicon may file a type under a phrase that it starts, or a pronominal verb.
WITH lemmas AS (
    SELECT strip_accents(split_part(lemma, '_', 1)) AS first
    FROM (SELECT lemma, sense, synsets FROM senses UNION ALL SELECT lemma, unnest(senses), synsets FROM instances)
    WHERE list_contains($names::VARCHAR[], sense) OR list_has_any($names::VARCHAR[], synsets)
), stems AS (SELECT unnest([first, first[:-3]]) AS stem FROM lemmas)
SELECT type_id FROM _types
WHERE (list_count($words::VARCHAR[]) < len($words::VARCHAR[])
       OR list_has_any($words::VARCHAR[], [headword, strip_accents(headword), lower(form)]))
  AND ($names::VARCHAR[] IS NULL OR strip_accents(split_part(headword, '_', 1)) IN (FROM stems))

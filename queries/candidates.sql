-- The senses in lexicon $1 of each word in `asked` (number, lemma, pos), in the lexicon's order.
-- A word with no entry takes that of the one word which differs from it only in that one of them drops its accents.
WITH entries AS NOT MATERIALIZED (FROM senses WHERE lexicon = $1 AND used),
missing AS (FROM asked a ANTI JOIN entries e ON e.lemma = a.lemma AND coalesce(e.pos, a.pos) = a.pos),
respelled AS (
    SELECT number, min(e.lemma) AS lemma
    FROM missing m JOIN entries e ON strip_accents(e.lemma) = strip_accents(m.lemma)
    WHERE coalesce(e.pos, m.pos) = m.pos AND strip_accents(m.lemma) IN (m.lemma, e.lemma)
    GROUP BY number HAVING count(DISTINCT e.lemma) = 1
),
words AS (SELECT number, coalesce(r.lemma, a.lemma) AS lemma, pos FROM asked a LEFT JOIN respelled r USING (number))
SELECT number, sense, lemma, w.pos, synsets, coalesce(gloss, definition), definition, examples, synonyms, count
FROM words w JOIN entries e USING (lemma)
WHERE coalesce(e.pos, w.pos) = w.pos AND w.pos IN ('NOUN', 'VERB', 'ADJ', 'ADV')
ORDER BY number, e.pos NULLS LAST, rank

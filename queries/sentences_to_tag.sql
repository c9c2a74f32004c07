-- The (sentence_id, word) pairs that tagging run $run has still to do, in corpus order; word is NULL for every word.
-- They are the sentences of $corpus, or those that hold one of $words; kept to $sentences and to a seeded
-- sample of $sample a word, where those are given.
WITH words AS (SELECT unnest($words::VARCHAR[]) AS word),
spellings AS (
    -- A multiword is one token, or else starts with its first word and holds its last.
    SELECT word, word AS spelling, 3 AS part FROM words
    UNION ALL SELECT word, string_split(word, '_')[1], 1 FROM words WHERE contains(word, '_')
    UNION ALL SELECT word, string_split(word, '_')[-1], 2 FROM words WHERE contains(word, '_')
), types AS (
    SELECT DISTINCT type_id, word, part
    FROM (SELECT type_id, headword, form, unnest([headword, strip_accents(headword), lower(form)]) AS spelling
          FROM _types WHERE corpus = $corpus AND EXISTS (FROM words))
    JOIN spellings USING (spelling)
    WHERE part < 3 OR spelling IN (headword, strip_accents(headword))
), asked AS (
    SELECT sentence_id, word FROM _tokens JOIN types USING (type_id) GROUP BY sentence_id, word HAVING bit_or(part) = 3
    UNION ALL
    SELECT sentence_id, NULL FROM _sentences WHERE corpus = $corpus AND NOT EXISTS (FROM words)
), sampled AS (
    FROM asked
    WHERE $sentences::INTEGER[] IS NULL OR sentence_id IN (SELECT unnest($sentences::INTEGER[]))
    QUALIFY $sample::BIGINT IS NULL
         OR row_number() OVER (PARTITION BY word ORDER BY md5_number($seed || ' ' || sentence_id)) <= $sample
)
SELECT sentence_id, word
FROM sampled s ANTI JOIN (FROM _tagged WHERE run_id = $run) t
     ON s.sentence_id = t.sentence_id AND (t.word IS NULL OR t.word IS NOT DISTINCT FROM s.word)
ORDER BY sentence_id, word

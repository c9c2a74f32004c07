-- For each pattern in `wanted` (id, kind, fixed, r, x_open, word, pos): the set S2, which is the $size other
-- words of its part of speech that most of its sentences in $corpora hold.
WITH holding AS MATERIALIZED (
    SELECT DISTINCT id, sentence_id
    FROM wanted JOIN pattern_kinds USING (kind) JOIN _slots USING (kind_id, fixed, r, x_open, word)
    JOIN _occurrences USING (kind_id, x_id, r_id, y_id)
    WHERE list_contains($corpora, corpus)
), words AS MATERIALIZED (  -- numbered in alphabetical order, so that counting and ranking handle integers
    SELECT type_id, headword, if(pos = 'PROPN', 'NOUN', pos) AS class,
           dense_rank() OVER (ORDER BY headword, class)::INTEGER AS word_id
    FROM _types WHERE list_contains($corpora, corpus) AND class IN (SELECT pos FROM wanted)
), present AS (
    SELECT DISTINCT sentence_id, word_id FROM _tokens JOIN words USING (type_id) SEMI JOIN holding USING (sentence_id)
), counted AS (
    SELECT id, word_id, count(*) AS sentences FROM holding JOIN present USING (sentence_id) GROUP BY ALL
)
SELECT id, min_by(headword, word_id - (sentences << 31), $size) AS words
FROM counted JOIN (SELECT DISTINCT word_id, headword, class FROM words) USING (word_id) JOIN wanted USING (id)
WHERE class = pos AND headword <> fixed AND headword <> word
GROUP BY id

-- For each pattern in `wanted` (id, kind, fixed, r, x_open, word): the $size words of $pos that most of its
-- sentences in $corpora hold, most frequent first and ties by word. Less the pattern's own, they are the set S2.
WITH stored AS MATERIALIZED (
    SELECT id, kind_id, x_id, r_id, y_id
    FROM _slots JOIN (SELECT id, kind_id, fixed, r, x_open, word FROM wanted JOIN pattern_kinds USING (kind))
    USING (kind_id, fixed, r, x_open, word)
    WHERE list_contains($corpora, corpus)
), holding AS MATERIALIZED (
    SELECT DISTINCT id, sentence_id FROM _occurrences JOIN stored USING (kind_id, x_id, r_id, y_id)
), words AS MATERIALIZED (  -- numbered in alphabetical order, so that counting and ranking handle integers
    SELECT type_id, headword, dense_rank() OVER (ORDER BY headword)::INTEGER AS word_id
    FROM _types WHERE list_contains($corpora, corpus) AND pos IN ($pos, if($pos = 'NOUN', 'PROPN', $pos))
), present AS MATERIALIZED (
    SELECT DISTINCT sentence_id, word_id FROM _tokens JOIN words USING (type_id) SEMI JOIN holding USING (sentence_id)
), best AS MATERIALIZED (
    SELECT id, unnest(min(word_id - sentences * 4294967296, $size)) AS rank
    FROM (SELECT id, word_id, count(*) AS sentences FROM holding JOIN present USING (sentence_id) GROUP BY ALL)
    GROUP BY id
)
SELECT id, list(headword ORDER BY rank)
FROM best JOIN (SELECT DISTINCT word_id, headword FROM words) ON word_id = (rank & 4294967295)
GROUP BY id

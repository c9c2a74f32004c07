-- For each pattern in `wanted` (id, kind, fixed, r, x_open, word): the first $size words of its set S2 in
-- $corpora, of the part of speech $pos.
WITH stored AS MATERIALIZED (
    SELECT id AS s_id, if(x_open, word, fixed) AS x_word, if(x_open, fixed, word) AS y_word, kind_id, x_id, r_id, y_id
    FROM _slots JOIN (SELECT id, kind_id, fixed, r, x_open, word FROM wanted JOIN pattern_kinds USING (kind))
    USING (kind_id, fixed, r, x_open, word)
    WHERE list_contains($corpora, corpus)
)
SELECT s_id, min_by(word, (-frequency, word), $size) FROM _cooccurrents('stored', $pos, false) GROUP BY s_id

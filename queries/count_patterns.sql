-- Adds to _slots the patterns of the occurrences whose word ids start at $first; `words` spells those ids,
-- and `rank` is each word's place in the alphabet.
INSERT INTO _slots
WITH counts AS MATERIALIZED (
    SELECT kind_id, x_id, r_id, y_id, count(*)::INTEGER AS frequency FROM _occurrences WHERE x_id >= $first GROUP BY ALL
), slots AS (
    SELECT *, x_id AS fixed_id, y_id AS word_id, false AS x_open FROM counts
    UNION ALL
    SELECT *, y_id, x_id, true FROM counts
)
SELECT $corpus, fixed.word, r.word, x_open, open.word, kind_id, frequency, x_id, r_id, y_id
FROM slots
JOIN words fixed ON fixed.id = fixed_id
JOIN words r ON r.id = r_id
JOIN words open ON open.id = word_id
ORDER BY fixed.rank

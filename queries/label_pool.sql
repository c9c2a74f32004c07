-- The labelled occurrences of $word, the earliest label first, then $limit of the others in a fixed random order.
-- Every row ends with the number of all the occurrences that have no label.
WITH labels AS (
    FROM instances WHERE senses <> []
    QUALIFY row_number() OVER (PARTITION BY sentence_id, position ORDER BY instance_id DESC) = 1
)
SELECT sentence_id, position, senses, synsets, count(*) FILTER (instance_id IS NULL) OVER () AS waiting
FROM _node_tokens($word, $pos, $corpus, $lang) LEFT JOIN labels USING (sentence_id, position)
QUALIFY instance_id IS NOT NULL
     OR row_number() OVER (ORDER BY instance_id NULLS FIRST, md5_number(sentence_id || ' ' || position)) <= $limit
ORDER BY instance_id NULLS LAST, md5_number(sentence_id || ' ' || position)

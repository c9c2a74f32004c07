-- The labelled occurrences of $word, the earliest label first, then $limit of the others in a fixed random order.
-- Every row ends with the number of all the occurrences that have no label.
WITH nodes AS MATERIALIZED (  -- or else the labels are joined to every token of the corpus
    FROM _node_tokens($word, $pos, $corpus, $lang)
), labelled AS (
    SELECT sentence_id, position, senses, synsets, instance_id
    FROM instances SEMI JOIN nodes USING (sentence_id, position) WHERE senses <> []
    QUALIFY row_number() OVER (PARTITION BY sentence_id, position ORDER BY instance_id DESC) = 1
), others AS (
    SELECT *, md5_number(sentence_id || ' ' || position) AS lot
    FROM nodes ANTI JOIN labelled USING (sentence_id, position) ORDER BY lot LIMIT $limit
)
SELECT sentence_id, position, senses, synsets, (SELECT count(*) FROM nodes) - (SELECT count(*) FROM labelled) AS waiting
FROM (FROM labelled UNION ALL BY NAME FROM others)
ORDER BY instance_id NULLS LAST, lot

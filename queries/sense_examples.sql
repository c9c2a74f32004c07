-- The $limit best sentences for each predicted sense of $word: their score as examples, times the
-- method's confidence in the sense where it gave one.
WITH tagged AS MATERIALIZED (
    SELECT sense, sentence_id, max(confidence) AS confidence, min(predicted_by) AS predicted_by,
           sum(count(*)) OVER (PARTITION BY sense) AS frequency
    FROM _sensed($word, $pos, $corpus, $lang, $runs) GROUP BY sense, sentence_id
), surest AS (  -- so that a rare sense is not crowded out of those that are scored
    FROM tagged QUALIFY row_number() OVER (PARTITION BY sense ORDER BY confidence DESC, sentence_id) <= greatest(200, $limit)
)
SELECT sense, example, e.score * coalesce(confidence, 1) AS score, confidence, corpus, document, sentence_id, predicted_by
FROM example_scores((SELECT list(sentence_id) FROM surest)) e JOIN surest USING (sentence_id)
QUALIFY coalesce(row_number() OVER (PARTITION BY sense ORDER BY e.score * coalesce(confidence, 1) DESC, sentence_id) <= $limit, true)
ORDER BY frequency DESC, sense, 3 DESC, sentence_id

-- Each feature of the instances of corpus $1, lemma $2 and part of speech $3, or its bucket if there are $4 buckets.
SELECT instance_id, senses, coalesce('bucket=' || feature_bucket(feature, $4), feature) AS feature, sum(count)::BIGINT AS count
FROM features
WHERE corpus = $1 AND lemma = coalesce($2, lemma) AND pos = coalesce(upper($3), pos)
GROUP BY ALL ORDER BY ALL

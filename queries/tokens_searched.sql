-- The number of documents that meet a condition, and of their tokens, for each combination of some keys.
SELECT {keys} count(*), coalesce(sum(tokens), 0)::BIGINT
FROM documents LEFT JOIN (SELECT document_id, sum(length) AS tokens FROM _sentences GROUP BY ALL) USING (document_id)
WHERE {where} GROUP BY ALL

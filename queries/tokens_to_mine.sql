-- The rows of `_tokens` of the sentences of $corpus whose ids run from $low to $high, in order.
FROM _tokens
WHERE sentence_id BETWEEN $low AND $high AND sentence_id IN (SELECT sentence_id FROM _sentences WHERE corpus = $corpus)
ORDER BY sentence_id, position

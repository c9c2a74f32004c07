-- The sentences of corpus $1 that embeddings may be trained on, in order, with their lengths: all but those
-- with a test instance of the corpus's own split ($2) or an answer of one of the runs in the list $3.
SELECT sentence_id, length FROM _sentences
WHERE corpus = $1 AND sentence_id NOT IN (
    SELECT sentence_id FROM instances WHERE $2 AND corpus = $1 AND split = 'test'
    UNION ALL SELECT sentence_id FROM predictions WHERE corpus = $1 AND list_contains($3::INTEGER[], run_id))
ORDER BY sentence_id

-- The distinct stored `places` that have no up-to-date features, in corpus order, with the other columns of
-- their rows in `_features`; $1 is the definition's digest.
SELECT DISTINCT corpus, revision, $1::VARCHAR AS definition, sentence_id, position, length
FROM (SELECT sentence_id, position, length FROM places)
JOIN (SELECT corpus, sentence_id FROM _sentences) USING (sentence_id)
JOIN corpora USING (corpus)
ANTI JOIN (FROM _features WHERE definition = $1) USING (revision, sentence_id, position, length)
ORDER BY sentence_id, position, length

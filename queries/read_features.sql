-- The stored features of those `places` that have them up to date; $1 is the definition's digest.
SELECT target, features, words
FROM places JOIN _features USING (sentence_id, position, length) JOIN corpora USING (corpus, revision)
WHERE definition = $1

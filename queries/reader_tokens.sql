-- The word and tag of each token of $corpus from sentence $first to $last, in order. A template: `word` and `tag` are columns.
SELECT {word}, {tag} FROM _tokens JOIN _types USING (type_id)
WHERE corpus = $corpus AND sentence_id BETWEEN $first AND $last
ORDER BY sentence_id, position

-- The sentence and the positions of X and Y for each occurrence of a pattern that `substitutes` would count, in corpus order.
SELECT sentence_id, x_position, y_position
FROM _occurrences
SEMI JOIN _fitting(_headword($x), _headword($r), _headword($y), $corpus, $lang, $pos, $kind) USING (kind_id, x_id, r_id, y_id)
ORDER BY sentence_id, least(x_position, y_position), greatest(x_position, y_position), x_position

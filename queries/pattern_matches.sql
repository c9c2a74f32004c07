-- The sentence and the positions of X and Y for each occurrence of a pattern that `substitutes` would count,
-- in corpus order. With $order, also those that have Y in the first slot and X in the second.
WITH fitting AS (
    SELECT *, false AS swapped FROM _matching($x, $r, $y, $corpus, $lang, $pos, $kind)
    UNION ALL
    SELECT *, true FROM _matching($y, $r, $x, $corpus, $lang, $pos, $kind)
    WHERE $order IS NOT NULL AND x_id != y_id
)
SELECT sentence_id, if(swapped, y_position, x_position) AS x, if(swapped, x_position, y_position) AS y
FROM _occurrences JOIN fitting USING (kind_id, x_id, r_id, y_id)
ORDER BY sentence_id, least(x, y), greatest(x, y), x

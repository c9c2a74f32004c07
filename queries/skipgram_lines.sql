-- The sentences in `wanted`, whose ids run from $1 to $2, as lines of forms. A space inside a form becomes _.
SELECT array_to_string(list_transform(list_sort(list((position, word))), lambda token: token[2]), ' ') AS line
FROM (FROM _tokens WHERE sentence_id BETWEEN $1 AND $2) SEMI JOIN wanted USING (sentence_id)
JOIN (SELECT type_id, regexp_replace(nfc_normalize(form), '[\pZ\pC]', '_', 'g') AS word FROM _types) USING (type_id)
GROUP BY sentence_id ORDER BY sentence_id

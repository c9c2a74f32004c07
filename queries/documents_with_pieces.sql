-- For each row `n` of `wanted`, the documents of $corpus that have its `word` in a sentence that is a piece of its
-- `text`, or of which the text is a piece. Spaces do not count.
WITH holding AS MATERIALIZED (
    SELECT DISTINCT sentence_id, form AS word FROM _tokens
    JOIN (SELECT type_id, form FROM _types WHERE corpus = $corpus AND form IN (SELECT word FROM wanted)) USING (type_id)
), joined AS (
    SELECT sentence_id, _unspaced(string_agg(form, '' ORDER BY position)) AS forms
    FROM _tokens SEMI JOIN holding USING (sentence_id) JOIN _types USING (type_id) GROUP BY sentence_id
)
SELECT DISTINCT n, d.name
FROM wanted w JOIN holding USING (word) JOIN joined USING (sentence_id)
JOIN _sentences USING (sentence_id) JOIN documents d USING (document_id)
WHERE contains(w.text, forms) OR contains(forms, w.text)
ORDER BY ALL

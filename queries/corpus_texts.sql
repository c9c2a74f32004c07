-- The words of each sentence of a corpus that holds an instance, joined by spaces.
SELECT string_agg(form, ' ' ORDER BY position) AS text
FROM _tokens JOIN _types USING (type_id)
WHERE sentence_id IN (SELECT sentence_id FROM instances WHERE corpus = ?)
GROUP BY sentence_id

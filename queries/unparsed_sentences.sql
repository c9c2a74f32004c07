-- The words of each sentence of a corpus that lacks a parse.
SELECT sentence_id, list(form ORDER BY position) AS forms
FROM tokens WHERE corpus = ? GROUP BY sentence_id HAVING count(head) < count(*) ORDER BY sentence_id

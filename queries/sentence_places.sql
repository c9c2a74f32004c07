-- For each `sentence_id` of `wanted`, in $corpus: its document's name, its number there from 0, and its source's text.
SELECT sentence_id, d.name, sentence_id - first AS number, text
FROM _sentences SEMI JOIN wanted USING (sentence_id)
JOIN (SELECT document_id, min(sentence_id) AS first FROM _sentences WHERE corpus = $corpus GROUP BY ALL) USING (document_id)
JOIN documents d USING (document_id)

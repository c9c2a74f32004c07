-- The ids of the sentences of a corpus's documents that have a given name, in order.
SELECT sentence_id FROM _sentences SEMI JOIN (FROM documents WHERE corpus = ? AND name = ?) USING (document_id)
ORDER BY sentence_id

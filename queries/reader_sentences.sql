-- The document and length of each sentence of a corpus, in order.
SELECT sentence_id, document_id, length FROM _sentences WHERE corpus = ? ORDER BY sentence_id

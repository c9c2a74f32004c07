-- The instances of $corpus, an item at a time, each with the first and last sentence of its context: its
-- document, where that is short and has no other instance, as in a lexical sample; else its own sentence.
WITH extents AS (
    SELECT document_id, min(sentence_id) AS first, max(sentence_id) AS last
    FROM _sentences WHERE corpus = $corpus GROUP BY document_id
), placed AS (
    SELECT i.*, d.name AS document, d.metadata['docsrc'] AS docsrc, first, last,
           count(*) OVER (PARTITION BY document_id) = 1 AND last - first < 50 AS alone,
           min(instance_id) OVER (PARTITION BY item, if(item IS NULL, [lemma, pos], NULL)) AS turn
    FROM instances i
    JOIN _sentences USING (sentence_id)
    JOIN documents d USING (document_id)
    JOIN extents USING (document_id)
    WHERE i.corpus = $corpus
)
SELECT name, item, lemma, pos, senses, synsets, split, document, docsrc, sentence_id, position, length,
       if(alone, first, sentence_id) AS first, if(alone, last, sentence_id) AS last
FROM placed ORDER BY turn, instance_id

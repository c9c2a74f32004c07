-- A row for each thing that holds in a whole database, with the number of rows that break it.
SELECT 'corpora has the counts of its documents and sentences' AS "check", count(*) AS failures
FROM corpora c
FULL JOIN (SELECT corpus, count(*) AS sentences, sum(length) AS tokens, count(DISTINCT document_id) AS documents
           FROM _sentences GROUP BY corpus) s USING (corpus)
WHERE (c.documents, c.sentences, c.tokens) IS DISTINCT FROM (s.documents, s.sentences, s.tokens)
UNION ALL
SELECT 'each sentence has a document', count(*) FROM _sentences ANTI JOIN documents USING (corpus, document_id)
UNION ALL
SELECT 'each sentence has all its tokens, with heads inside it', count(*)
FROM _sentences FULL JOIN (
    SELECT sentence_id, count(*) AS size, sum(position) AS total, max(head) AS head FROM _tokens GROUP BY sentence_id
) USING (sentence_id)
WHERE size IS DISTINCT FROM length OR 2 * total != size * (size + 1) OR head > size
UNION ALL
SELECT 'each token has a type, which counts it', count(*)
FROM _types FULL JOIN (SELECT type_id, count(*) AS size FROM _tokens GROUP BY type_id) USING (type_id)
WHERE size IS DISTINCT FROM frequency
UNION ALL
SELECT 'each token has a link', count(*) FROM _tokens ANTI JOIN _links USING (link_id)
UNION ALL
SELECT 'each pattern counts its occurrences', count(*)
FROM (SELECT kind_id, x_id, r_id, y_id, sum(frequency) AS twice FROM _slots GROUP BY ALL)
FULL JOIN (SELECT kind_id, x_id, r_id, y_id, count(*) AS size FROM _occurrences GROUP BY ALL) USING (kind_id, x_id, r_id, y_id)
WHERE twice IS DISTINCT FROM 2 * size
UNION ALL
SELECT 'each occurrence, instance and prediction lies in a sentence', count(*)
FROM (
    SELECT sentence_id, greatest(x_position, y_position) AS position FROM _occurrences
    UNION ALL SELECT sentence_id, position FROM instances
    UNION ALL SELECT sentence_id, position FROM predictions
) LEFT JOIN _sentences USING (sentence_id)
WHERE length IS NULL OR position > length
UNION ALL
SELECT 'each prediction has a run', count(*) FROM predictions ANTI JOIN runs USING (run_id)

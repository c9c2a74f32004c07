-- A row for each token of $corpus in the sentences $first to $last, in order. What belongs to a whole
-- sentence (text, comments, nonwords, instances and its document's metadata) stands on its first token.
WITH nonwords AS (
    SELECT sentence_id, list({'position': position, 'last': last, 'line': line} ORDER BY rowid) AS nonwords
    FROM _nonwords WHERE sentence_id BETWEEN $first AND $last GROUP BY sentence_id
), labels AS (
    SELECT sentence_id, list(
        struct_pack(position, length, name, item, lemma, pos, senses, synsets, split) ORDER BY instance_id
    ) AS instances
    FROM instances WHERE sentence_id BETWEEN $first AND $last GROUP BY sentence_id
)
SELECT s.document_id, d.name AS document, t.sentence_id, s.name AS sentence,
       position, form, lemma, headword, upos, xpos, feats, head, deprel, deps, misc,
       if(position = 1, s.text, NULL) AS text,
       if(position = 1, s.comments, NULL) AS comments,
       if(position = 1, nonwords, NULL) AS nonwords,
       if(position = 1, instances, NULL) AS instances,
       if(position = 1, d.metadata, NULL) AS metadata
FROM tokens t
JOIN _sentences s USING (sentence_id)
JOIN documents d USING (document_id)
LEFT JOIN nonwords USING (sentence_id)
LEFT JOIN labels USING (sentence_id)
WHERE s.corpus = $corpus AND t.sentence_id BETWEEN $first AND $last
ORDER BY t.sentence_id, position

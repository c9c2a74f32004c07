-- Stores, for each pattern that a labelled word of $corpus stands in (one of $words, if there are any), a row
-- for each sense that the word has there.
INSERT INTO tagged_patterns BY NAME
SELECT $corpus AS corpus, $lang AS lang, 'labels' AS origin, kind, x, r, y, open, tag AS pos, senses[1] AS sense,
       synsets, list(sentence_id ORDER BY sentence_id) AS sentence_ids
FROM _labelled_patterns($corpus)
WHERE tag = $pos AND (len($words::VARCHAR[]) = 0 OR list_contains($words::VARCHAR[], if(open = 'x', x, y)))
GROUP BY kind, x, r, y, open, tag, senses, synsets

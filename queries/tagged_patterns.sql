-- The stored senses of the patterns in `wanted`, in $lang, without those that the labels of $hidden corpora gave.
SELECT id, sense, synsets, corpus, sentence_ids
FROM tagged_patterns t JOIN wanted w USING (kind, r, pos)
WHERE x_open = (open = 'x') AND word = if(open = 'x', x, y) AND fixed = if(open = 'x', y, x) AND lang = $lang
  AND NOT (origin = 'labels' AND list_contains($hidden::VARCHAR[], corpus))
ORDER BY id, corpus, sense

-- The stored senses of the patterns in `wanted`, in $lang, without those that the labels of $hidden corpora gave,
-- whether directly or through the order of precision.
SELECT id, sense, synsets, corpus, sentence_ids
FROM (SELECT *, if(origin = 'labels', corpus, settings ->> 'order_measured_on') AS labels_from FROM tagged_patterns)
JOIN wanted USING (kind, r, pos)
WHERE x_open = (open = 'x') AND word = if(open = 'x', x, y) AND fixed = if(open = 'x', y, x) AND lang = $lang
  AND list_contains($hidden::VARCHAR[], labels_from) IS NOT TRUE
ORDER BY id, corpus, sense

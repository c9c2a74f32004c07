-- The best $limit rows of `collocations` for a headword. A template: `columns` are the measures, and `sort` ranks.
SELECT collocate, collocate_pos, {columns}, query
FROM collocations($word, corpus := $corpus, lang := $lang, pos := $pos, before := $before, after := $after)
WHERE frequency >= $min_frequency
ORDER BY {sort} DESC, collocate, collocate_pos LIMIT $limit

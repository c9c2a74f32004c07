-- The patterns that hold $word in either slot, most frequent first.
SELECT kind, if(open = 'x', word, fixed) AS x, r, if(open = 'x', fixed, word) AS y, sum(frequency)::BIGINT AS frequency
FROM pattern_slots
WHERE fixed = $word AND (open = 'y' OR word != fixed) AND ($kind IS NULL OR $kind IN (kind, family))
  AND corpus IN (FROM search_corpora(corpus := $corpus, lang := $lang))
GROUP BY ALL ORDER BY frequency DESC, kind, x, r, y LIMIT $limit

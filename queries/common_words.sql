-- The $limit commonest rows of `word_frequencies`, of $word and $pos where those are given.
FROM word_frequencies(corpus := $corpus, lang := $lang)
WHERE word = coalesce(_headword($word), word) AND pos = coalesce(upper($pos), pos)
ORDER BY frequency DESC, word, pos LIMIT $limit

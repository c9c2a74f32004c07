-- The headword $word in each of its parts of speech, with its frequency, the commonest first.
SELECT word, pos, frequency FROM word_frequencies(corpus := $corpus, lang := $lang)
WHERE word = _headword($word) ORDER BY frequency DESC, pos

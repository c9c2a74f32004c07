-- The rows of `sketch_diff`, with the columns that top_collocates.sql cuts them by.
SELECT *, frequency_a + frequency_b AS frequency, 0 AS whole, sum(frequency) OVER (PARTITION BY relation) AS relation_frequency
FROM sketch_diff($word, corpus := $corpus, lang := $lang, pos := $pos, family := $family, other := $other, other_corpus := $other_corpus)

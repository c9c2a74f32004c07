-- The corpora of language $1 that have sense labels.
SELECT corpus FROM corpora WHERE lang = $1 AND corpus IN (SELECT corpus FROM instances WHERE len(senses) > 0) ORDER BY corpus

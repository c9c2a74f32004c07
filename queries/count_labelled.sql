-- The number of labelled occurrences in each corpus.
SELECT corpus, count(*) AS instances FROM instances WHERE len(senses) > 0 GROUP BY ALL ORDER BY ALL

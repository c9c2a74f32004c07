-- Each lexicon with its size. A language's default comes first: its largest wordnet, else its largest lexicon.
SELECT lexicon, lang, kind,
       senses IS NOT NULL AND row_number() OVER (
           PARTITION BY lang ORDER BY kind = 'wordnet' AND senses IS NOT NULL DESC, senses DESC NULLS LAST, lexicon
       ) = 1 AS "default",
       coalesce(words, 0) AS words, coalesce(senses, 0) AS senses, coalesce(linked, 0) AS linked,
       coalesce(glosses, 0) AS glosses
FROM lexicons
LEFT JOIN (
    SELECT lexicon, count(*) FILTER (rank = 1) AS words, count(*) AS senses, count(*) FILTER (len(synsets) > 0) AS linked
    FROM senses GROUP BY lexicon
) USING (lexicon)
LEFT JOIN (
    SELECT lexicon, count(*) AS glosses
    FROM (SELECT lexicon FROM glosses
          UNION ALL SELECT lexicon FROM synsets WHERE gloss IS NOT NULL
          UNION ALL SELECT lexicon FROM senses WHERE definition IS NOT NULL)
    GROUP BY lexicon
) USING (lexicon)
ORDER BY lang, "default" DESC, lexicon

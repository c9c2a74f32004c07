-- For each corpus, the tokens that a comparison fits as their universal tag, as their xpos, and as just one
-- of the two; and whether the corpus has xpos from a format other than CoNLL-U, which may have called it pos.
WITH tags AS (
    SELECT corpus, coalesce(upos, pos) AS universal, xpos, sum(frequency) AS n FROM _types WHERE {in_corpora} GROUP BY ALL
), tried AS (
    SELECT corpus, n, xpos, coalesce({as_universal}, false) AS as_universal, coalesce({as_own}, false) AS as_own FROM tags
)
SELECT corpus, coalesce(sum(n) FILTER (as_universal), 0), coalesce(sum(n) FILTER (as_own), 0),
       coalesce(sum(n) FILTER (xpos IS NOT NULL AND as_universal != as_own), 0),
       count(xpos) > 0 AND corpus IN (SELECT s.corpus FROM sources s WHERE s.format != 'conllu')
FROM tried GROUP BY corpus ORDER BY corpus

-- The corpora that have a sentence of `places`, and lack a parse.
SELECT corpus FROM corpora WHERE NOT parsed AND corpus IN (SELECT corpus FROM _sentences SEMI JOIN places USING (sentence_id))

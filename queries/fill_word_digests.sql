-- Gives the rows of `_tagged_words` that have no digest that of their word's senses now.
UPDATE _tagged_words w SET digest = d.current FROM _word_digests d
WHERE w.digest IS NULL AND d.run_id = w.run_id AND d.lemma = w.lemma AND d.lexicon IS NOT DISTINCT FROM w.lexicon

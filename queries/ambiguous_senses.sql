-- (lexicon, lemma, pos, sense, synsets): the senses of the words that have several in a lexicon of $lang.
-- $lexicons names the lexicons, or is NULL for all.
SELECT lexicon, lemma, pos, sense, synsets FROM senses
WHERE lang = $lang AND ($lexicons IS NULL OR list_contains($lexicons, lexicon))
QUALIFY count(*) OVER (PARTITION BY lexicon, lemma, pos) > 1

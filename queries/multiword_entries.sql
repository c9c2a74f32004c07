-- Each entry of several words in the lexicon $1, with its parts of speech. One that states none is a noun.
SELECT lemma, list(DISTINCT coalesce(pos, 'NOUN')) FROM senses
WHERE lexicon = $1 AND contains(lemma, '_') GROUP BY lemma

-- The other lexicons that have a sense linked to a synset of the lexicon $1.
SELECT DISTINCT lexicon
FROM (SELECT lexicon, unnest(synsets) AS synset FROM senses WHERE lexicon <> $1)
SEMI JOIN (FROM synsets WHERE lexicon = $1) USING (synset)
ORDER BY lexicon

-- (is_word, name, ancestors): what lies above each synset of `wanted_synsets`, and above any sense of each
-- word of `wanted_words` in $lang. A synset counts as its own ancestor.
SELECT false, synset, list(ancestor) FROM ancestors JOIN wanted_synsets ON synset = name GROUP BY synset
UNION ALL
SELECT true, lemma, list(ancestor)
FROM (
    SELECT DISTINCT lemma, ancestor
    FROM synset_words JOIN wanted_words ON lemma = name JOIN ancestors USING (synset) WHERE lang = $lang
) GROUP BY lemma

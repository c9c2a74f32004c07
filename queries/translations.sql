-- (word, English words): for each word of `wanted` in $lang, the first English word of each of its $pos synsets.
SELECT lemma, list(DISTINCT lower(words[1]))
FROM synset_words JOIN wanted ON lemma = name JOIN synsets USING (synset)
WHERE lang = $lang AND pos = $pos AND len(words) > 0
GROUP BY lemma

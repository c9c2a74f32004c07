-- (synset, lang, is_gloss, text): the glosses and the compound words of the synsets in `wanted`, in $lang and
-- in English.
SELECT synset, 'en', true, gloss FROM synsets JOIN wanted ON synset = name WHERE gloss IS NOT NULL
UNION
SELECT synset, lang, true, gloss FROM glosses JOIN wanted ON synset = name WHERE lang IN ($lang, 'en')
UNION
SELECT synset, lang, false, lemma FROM synset_words JOIN wanted ON synset = name
WHERE lang IN ($lang, 'en') AND contains(lemma, '_')

-- The synset whose id is $name, or those of the word $name in the corpora's languages. A template: `corpora` is a condition.
SELECT synset FROM synsets WHERE synset = $name
UNION SELECT synset FROM synset_words
WHERE lemma = replace(_headword($name), ' ', '_') AND lang IN (SELECT lang FROM corpora WHERE {corpora})

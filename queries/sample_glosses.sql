-- A fixed sample of $1 glosses in each language, each with a word that it defines.
SELECT lang, lemma, gloss
FROM (SELECT 'en' AS lang, words[1] AS lemma, gloss FROM synsets
      UNION SELECT lang, lemma, definition FROM senses
      UNION SELECT lang, min(lemma), gloss FROM glosses JOIN synset_words USING (synset, lang) GROUP BY lang, gloss)
WHERE lemma IS NOT NULL AND gloss IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY lang ORDER BY md5(gloss), lemma) <= $1
ORDER BY ALL

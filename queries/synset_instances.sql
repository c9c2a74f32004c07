-- For each synset of the table `wanted`, up to $most occurrences labelled with it, in any language, outside the
-- corpora $hidden and the instances of the table `taken`. Sentences are drawn in one scrambled order, so that
-- synsets tend to share them and fewer have to be encoded.
SELECT synset, lang, sentence_id, position, length
FROM (SELECT corpus, instance_id, sentence_id, position, length, unnest(synsets) AS synset,
             (sentence_id - min(sentence_id) OVER (PARTITION BY corpus))::BIGINT * 2654435761 % 4294967296 AS draw
      FROM instances WHERE corpus NOT IN (SELECT unnest($hidden::VARCHAR[])))
JOIN corpora USING (corpus)
WHERE synset IN (FROM wanted) AND instance_id NOT IN (FROM taken)
QUALIFY row_number() OVER (PARTITION BY synset ORDER BY draw, corpus, position) <= $most
ORDER BY synset, draw, corpus, position

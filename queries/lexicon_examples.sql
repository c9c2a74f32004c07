-- The text of every example in every lexicon.
SELECT unnest(examples) AS text FROM synsets
UNION SELECT text FROM synset_examples
UNION SELECT unnest(examples) FROM senses

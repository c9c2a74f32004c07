-- The corpus of the token at $sentence_id and $position, if it is an occurrence of the headword.
SELECT corpus FROM _node_tokens($word, $pos, $corpus, $lang) JOIN _sentences USING (sentence_id)
WHERE sentence_id = $sentence_id AND position = $position

-- The patterns of $corpus, of the families or kinds in $kinds, that occur $least times or more with a word of
-- $pos (one of $words, if there are any) in a slot: the fields of vsdb.wsd.methods.context.Pattern, by that word.
SELECT kind, if(open = 'x', word, fixed), r, if(open = 'x', fixed, word), open, word_pos
FROM pattern_slots
WHERE corpus = $corpus AND word_pos = $pos AND frequency >= $least
  AND (list_contains($kinds, kind) OR list_contains($kinds, family))
  AND (len($words::VARCHAR[]) = 0 OR list_contains($words::VARCHAR[], word))
ORDER BY word, kind, fixed, r, open

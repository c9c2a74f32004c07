-- The tokens of the sentences in `wanted`, in order, with the columns of vsdb.text.Sentence.
SELECT sentence_id, document_id, form, lemma, upos, xpos, feats, headword, pos, head, deprel,
       NOT coalesce(contains(misc, 'SpaceAfter=No'), false) AS space
FROM _tokens
JOIN (SELECT sentence_id, document_id FROM _sentences SEMI JOIN wanted USING (sentence_id)) USING (sentence_id)
JOIN _types USING (type_id)
JOIN _links USING (link_id)
ORDER BY sentence_id, position

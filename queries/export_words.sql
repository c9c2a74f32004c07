-- A row for each sentence in the table `wanted`, with its words as the attributes of Senseval's <wf>.
SELECT sentence_id, name, text, words
FROM _sentences JOIN (
    SELECT sentence_id, list(
        struct_pack(form, pos := xpos, lemma, upos, feats, governor := head::VARCHAR, deprel, deps, misc)
        ORDER BY position
    ) AS words
    FROM tokens WHERE sentence_id IN (FROM wanted) GROUP BY sentence_id
) USING (sentence_id)

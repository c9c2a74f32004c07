-- Sets the gloss to show for each sense of language $1: its definition, else its own lexicon's gloss of its
-- synset, else another's in the language, else the English one. Returns nothing.
UPDATE senses SET gloss = best.gloss
FROM (
    SELECT s.rowid AS row, coalesce(s.definition, own.gloss, other.gloss, english.gloss) AS gloss
    FROM (SELECT rowid, lexicon, definition, coalesce(synsets[1], sense) AS synset FROM senses WHERE lang = $1) s
    LEFT JOIN (SELECT lexicon, synset, arg_min(gloss, rowid) AS gloss FROM glosses GROUP BY ALL) own
        ON own.lexicon = s.lexicon AND own.synset = s.synset
    LEFT JOIN (SELECT synset, arg_min(gloss, rowid) AS gloss FROM glosses WHERE lang = $1 GROUP BY ALL) other
        ON other.synset = s.synset
    LEFT JOIN synsets english ON english.synset = s.synset
) best
WHERE senses.rowid = best.row AND senses.gloss IS DISTINCT FROM best.gloss

-- Deletes the occurrences in $corpus of the patterns whose kind_id is in $kinds. Returns their number.
DELETE FROM _occurrences
WHERE list_contains($kinds, kind_id) AND sentence_id IN (SELECT sentence_id FROM _sentences WHERE corpus = $corpus)

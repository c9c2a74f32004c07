-- Deletes the tagged patterns of corpus $1 with origin $2 and part of speech $3; only those of the words $4, if it has any.
DELETE FROM tagged_patterns WHERE corpus = $1 AND origin = $2 AND pos = $3
  AND (len($4::VARCHAR[]) = 0 OR list_contains($4::VARCHAR[], if(open = 'x', x, y)))

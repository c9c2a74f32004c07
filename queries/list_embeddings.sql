-- The stored sets of word vectors, or the one named.
SELECT name, lang, words, dimensions, source, (settings ->> 'tokens')::BIGINT AS tokens
FROM embedding_sets WHERE name = coalesce(?, name) ORDER BY name

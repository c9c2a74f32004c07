-- The keys of the documents' metadata, each after its name in a query. A template: `corpora` is a condition.
SELECT DISTINCT _cql_name(key), key FROM (SELECT unnest(map_keys(metadata)) FROM documents WHERE {corpora}) keys(key)
ORDER BY ALL

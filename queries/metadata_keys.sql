-- The keys of the documents' metadata, each with its spelling in a query.
SELECT DISTINCT unnest(map_keys(metadata)) AS key, _cql_name(key) FROM documents ORDER BY key

-- The morphological features, each after its name in a query. A template: `corpora` is a condition.
SELECT DISTINCT _cql_name(key), key FROM (
    SELECT unnest(regexp_extract_all(feats, '([^|=]+)=[^|]*', 1)) FROM (SELECT DISTINCT corpus, feats FROM _types) WHERE {corpora}
) keys(key)
ORDER BY ALL

-- Each table, view and table macro that is not internal, with its columns or parameters and its comment.
SELECT name, kind, columns, comment FROM (
    SELECT table_name AS name, 'table' AS kind, comment, list(c.column_name ORDER BY c.column_index) AS columns
    FROM (SELECT table_oid, table_name, comment FROM duckdb_tables()
          UNION ALL SELECT view_oid, view_name, comment FROM duckdb_views() WHERE NOT internal)
    JOIN (SELECT table_oid, column_name, column_index FROM duckdb_columns()) c USING (table_oid)
    GROUP BY table_name, comment
    UNION ALL BY NAME
    SELECT function_name AS name, 'macro' AS kind, comment, parameters AS columns
    FROM duckdb_functions() WHERE function_type = 'table_macro' AND NOT internal
)
WHERE NOT starts_with(name, '_') ORDER BY kind DESC, name

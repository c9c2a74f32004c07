-- The occurrences of the patterns that tag sequences define: kind_id and the token indexes x, r (or -1) and y.
-- Each row of `anchors` is a possible X, with the symbols of the next eight tokens in the bytes of `ahead`.
-- It walks down the trie of all search schemes (`steps`) a byte at a time, so one pass finds every kind.
WITH RECURSIVE walk(token, node, ahead) AS (
    SELECT token, node, ahead >> 8 FROM anchors JOIN steps ON key = symbol::INTEGER * 256 + (ahead & 255)::INTEGER
    UNION ALL
    SELECT token, steps.node, ahead >> 8 FROM walk JOIN steps ON key = walk.node * 256 + (ahead & 255)::INTEGER
)
SELECT kind_id, token AS x, if(r_offset > 0, token + r_offset, -1) AS r, token + y_offset AS y
FROM walk JOIN accepts USING (node)

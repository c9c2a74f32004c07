-- For each pattern in `wanted` (id, kind, fixed, r, x_open, word): its frequency in $corpora, its number of
-- substitutes, and the first $size of them (the set S1), ranked by frequency or, with $logdice, by logDice.
WITH fillers AS MATERIALIZED (
    SELECT w.kind, w.given AS fixed, w.r, w.opens_x AS x_open, s.word, s.frequency
    FROM (SELECT DISTINCT kind, fixed AS given, r, x_open AS opens_x FROM wanted) w,
         _substitutes(if(w.opens_x, '_', w.given), w.r, if(w.opens_x, w.given, '_'), w.opens_x, $corpora, NULL, w.kind) s
), overall AS (  -- how often each word fills this slot, whatever the fixed word
    SELECT kind, r, x_open, word, sum(frequency)::BIGINT AS anywhere
    FROM _slots JOIN pattern_kinds USING (kind_id) SEMI JOIN fillers USING (kind, r, x_open, word)
    WHERE $logdice AND list_contains($corpora, corpus) GROUP BY ALL
), totals AS (
    SELECT kind, fixed, r, x_open, count(*) AS substitutes, sum(frequency)::BIGINT AS total FROM fillers GROUP BY ALL
), slots AS (  -- logDice is 14 + log2 of Dice, so Dice ranks the same
    SELECT kind, fixed, r, x_open, substitutes,
           min_by(word, (-if($logdice, 2 * frequency / (total + anywhere), frequency), word), $size) AS words
    FROM fillers JOIN totals USING (kind, fixed, r, x_open) LEFT JOIN overall USING (kind, r, x_open, word)
    GROUP BY ALL
)
SELECT id, coalesce(frequency, 0) AS frequency, substitutes, words
FROM wanted JOIN slots USING (kind, fixed, r, x_open) LEFT JOIN fillers USING (kind, fixed, r, x_open, word)

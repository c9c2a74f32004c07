-- The best rows of a sketch: $limit collocates in each of its $relations largest relations. A template:
-- `rows` is the sketch, with a relation_frequency; `part` divides it into several; `rank` chooses, `order` sorts.
SELECT {columns} FROM ({rows})
WHERE frequency >= $min_frequency AND coalesce(relation = $relation, true)
QUALIFY coalesce(row_number() OVER (PARTITION BY {part}, relation ORDER BY {rank} DESC, collocate) <= $limit, true)
    AND coalesce(dense_rank() OVER (PARTITION BY {part} ORDER BY relation_frequency DESC, relation) <= $relations, true)
ORDER BY {part}, relation_frequency DESC, relation, {order} DESC, collocate

-- (source, target, relation): the edges that leave each of `front` (synset, family) by a relation whose name holds
-- that of the family. An empty family takes every relation.
SELECT DISTINCT source, target, relation FROM relations JOIN front ON source = synset WHERE contains(relation, family)

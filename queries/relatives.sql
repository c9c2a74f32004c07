-- (origin, direction, synset, distance): each synset of `wanted` itself, all its hypernyms, and its hyponyms
-- down to $depth.
SELECT name, if(distance = 0, 'itself', 'hypernym'), ancestor, distance FROM wanted JOIN ancestors ON synset = name
UNION ALL
SELECT name, 'hyponym', synset, distance FROM wanted JOIN ancestors ON ancestor = name WHERE distance BETWEEN 1 AND $depth

-- The examples in $lang of the synsets in the list $synsets: synset, text.
SELECT synset, text FROM synset_examples WHERE lang = $lang AND list_contains($synsets, synset)
UNION ALL
SELECT synset, unnest(examples) FROM synsets WHERE $lang = 'en' AND list_contains($synsets, synset)

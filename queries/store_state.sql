-- One row that changes whenever something that any method may read does: corpora, labels, lexicons or pattern kinds.
SELECT (SELECT list([corpus, role, revision, parsed::VARCHAR] ORDER BY corpus) FROM corpora),
       (SELECT sum(hash(instance_id, sentence_id, position, lemma, pos, senses, synsets)) FROM instances),
       (SELECT list([lexicon, digest] ORDER BY lexicon, digest) FROM _lexicon_files),
       (SELECT sum(hash(lexicon, lemma, pos, sense, rank, synsets, gloss)) FROM senses),
       (SELECT sum(hash(kind, schemes)) FROM pattern_kinds)

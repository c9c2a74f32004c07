-- Deletes the features that another definition than $1 made, or whose corpus has changed since.
DELETE FROM _features WHERE definition <> $1 OR (corpus, revision) NOT IN (SELECT (corpus, revision) FROM corpora)

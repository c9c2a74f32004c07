-- Deletes the labels of the words that `restored` labels again. Returns their number.
DELETE FROM instances WHERE senses != [] AND (sentence_id, position) IN (SELECT (sentence_id, position) FROM restored)

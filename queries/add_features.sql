-- Stores the features in `extracted` for the places in the same rows of `batch`, unless another process already has.
INSERT INTO _features BY NAME FROM batch POSITIONAL JOIN extracted ANTI JOIN _features USING (sentence_id, position, length)

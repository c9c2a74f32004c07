"""The methods `knowledge` and `auto`, and the contextual encoders that they read text with."""
